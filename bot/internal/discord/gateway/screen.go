package gateway

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// space is what JSON allows between tokens.
const space = " \t\r\n"

// eventName returns the name in a gateway message, or "" if it is no event. It
// saves parsing each event once more, and is sound because no event's data has a
// key of one letter, and the quotes in any text are escaped.
func eventName(message []byte) string {
	for found := true; found; {
		_, message, found = bytes.Cut(message, []byte(`"t"`))
		if value, isKey := bytes.CutPrefix(bytes.TrimLeft(message, space), []byte(":")); isKey {
			if value, isString := bytes.CutPrefix(bytes.TrimLeft(value, space), []byte(`"`)); isString {
				name, _, _ := bytes.Cut(value, []byte(`"`))
				return string(name)
			}
			break
		}
	}
	return ""
}

// mayPanic reports whether an event could make discordgo follow a nil pointer,
// which it does on goroutines where nothing can recover.
func mayPanic(name string, message []byte) bool {
	if name != "GUILD_CREATE" && name != "GUILD_UPDATE" {
		return strings.HasPrefix(name, "VOICE_") // the bot has not asked for these
	}
	var event struct {
		Guild struct {
			ID                                string
			Channels, Threads, Roles, Members []*struct{}
			Voices                            []*struct{} `json:"voice_states"`
		} `json:"d"`
	}
	err, g := json.Unmarshal(message, &event), &event.Guild
	return err != nil || g.ID == "" || slices.Contains(slices.Concat(g.Channels, g.Threads, g.Roles, g.Members, g.Voices), nil)
}
