package discordtest

import (
	"encoding/json"
	"fmt"
	"slices"
)

// shardOf returns the shard that gets g's events; those of DMs go to the first.
func shardOf(g *Guild, shards int) int {
	if g == nil {
		return 0
	}
	return int(idNumber(g.ID) >> snowflakeShift % uint64(shards))
}

func (d *Discord) guildsOn(shard, shards int) []*Guild {
	return slices.DeleteFunc(slices.Clone(d.guilds), func(g *Guild) bool { return !g.hasBot || shardOf(g, shards) != shard })
}

// dispatch sends an event to each session that has its guild and its intent.
// data is told whether that session gets message content.
func (d *Discord) dispatch(name string, g *Guild, intent int, data func(content bool) object) {
	for _, n := range d.sessions {
		if shardOf(g, n.shards) != n.shard || n.intents&intent != intent {
			continue
		}
		payload := encode(data(n.content))
		for range 1 + d.repeats {
			d.deliver(n, name, payload)
		}
	}
}

func (d *Discord) deliver(n *session, name string, data json.RawMessage) {
	n.seq++
	payload := eventPayload(name, n.seq, data)
	if !d.forgetful {
		n.sent = append(n.sent, payload)
	}
	if n.socket != nil {
		n.socket.push(frame{payload: payload})
	}
}

// deliverGuild sends a guild to a new session. A [Forgetful] fake may have
// thousands, so it encodes each only when the socket is ready for it.
func (d *Discord) deliverGuild(n *session, g *Guild) {
	if !d.forgetful {
		d.deliver(n, "GUILD_CREATE", encode(g.wireCreate()))
		return
	}
	n.seq++
	seq := n.seq
	n.socket.push(frame{later: func() []byte { return eventPayload("GUILD_CREATE", seq, encode(g.wireCreate())) }})
}

func eventPayload(name string, seq int, data json.RawMessage) []byte {
	return fmt.Appendf(nil, `{"t":%q,"s":%d,"op":%d,"d":%s}`, name, seq, opDispatch, data)
}

// Twice delivers every event twice while act runs, each copy under its own sequence number.
func (d *Discord) Twice(act func()) {
	repeat := func(n int) {
		defer d.lock()()
		d.repeats += n
	}
	repeat(1)
	defer repeat(-1)
	act()
}

// Burst keeps back all that the gateway would send while act runs, and then
// sends it at once. So act must not wait for the bot.
func (d *Discord) Burst(act func()) {
	hold := func(n int) {
		defer d.lock()()
		d.bursts += n
		for s := range d.sockets {
			s.wakeWriter()
		}
	}
	hold(1)
	defer hold(-1)
	act()
}

// SendRaw sends an event with any name and JSON to the first shard.
func (d *Discord) SendRaw(name, data string) {
	defer d.lock()()
	for _, n := range d.sessions {
		if n.shard == 0 {
			d.deliver(n, name, json.RawMessage(data))
		}
	}
}
