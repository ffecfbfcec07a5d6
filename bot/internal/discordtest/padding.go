package discordtest

import (
	"encoding/json"
	"fmt"
)

// Padding makes a guild as large on the wire as a real one, at no cost in the
// fake's memory: its channels, roles and emoji are listed, but cannot be used.
type Padding struct {
	Channels int // every third has overwrites for @everyone and two roles
	Roles    int
	Emojis   int
}

// Pad sets what the guild lists beside its real channels and roles, from the
// next time that it is sent.
func (g *Guild) Pad(p Padding) {
	defer g.d.lock()()
	g.padding = p
}

// paddingID returns the nth made-up id of a kind. A guild's own id has all its
// low bits clear, which leaves them free for this.
func paddingID(g *Guild, kind, n int) uint64 { return idNumber(g.ID) | uint64(kind)<<16 | uint64(n) }

func (p Padding) channels(g *Guild) []json.RawMessage {
	return repeat(p.Channels, func(n int) json.RawMessage {
		overwrites := ""
		if n%3 == 0 {
			overwrites = fmt.Sprintf(`{"id":"%s","type":0,"allow":"0","deny":"2048"},{"id":"%d","type":0,"allow":"3072","deny":"0"},{"id":"%d","type":0,"allow":"0","deny":"34816"}`,
				g.ID, paddingID(g, 2, 0), paddingID(g, 2, 1))
		}
		return fmt.Appendf(nil, `{"id":"%d","type":0,"name":"channel-%d","position":%[2]d,"flags":0,"parent_id":null,"nsfw":false,"rate_limit_per_user":0,"last_message_id":"%[1]d","topic":"Talk about anything here, and please be kind to one another.","permission_overwrites":[%[3]s]}`,
			paddingID(g, 1, n), n, overwrites)
	})
}

func (p Padding) roles(g *Guild) []json.RawMessage {
	return repeat(p.Roles, func(n int) json.RawMessage {
		return fmt.Appendf(nil, `{"id":"%d","name":"role %d","position":%[2]d,"permissions":"1071698660929","color":3447003,"flags":0,"hoist":false,"managed":false,"mentionable":false,"icon":null,"unicode_emoji":null,"tags":{}}`,
			paddingID(g, 2, n), n)
	})
}

func (p Padding) emojis(g *Guild) []json.RawMessage {
	return repeat(p.Emojis, func(n int) json.RawMessage {
		return fmt.Appendf(nil, `{"id":"%d","name":"emoji_%d","roles":[],"require_colons":true,"managed":false,"animated":false,"available":true}`,
			paddingID(g, 3, n), n)
	})
}

func repeat(count int, item func(n int) json.RawMessage) []json.RawMessage {
	list := make([]json.RawMessage, count)
	for n := range list {
		list[n] = item(n)
	}
	return list
}
