package discord

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

const chatEvent = `{"type":0,"tts":false,"timestamp":"2026-01-01T10:00:00.000000+00:00","pinned":false,"nonce":"1456789012345678901",
"mentions":[],"mention_roles":[],"mention_everyone":false,"member":{"roles":["1100000000000000001"],"premium_since":null,"pending":false,
"nick":null,"mute":false,"joined_at":"2024-01-01T10:00:00.000000+00:00","flags":0,"deaf":false,"communication_disabled_until":null,
"banner":null,"avatar":null},"id":"14%017d","flags":0,"embeds":[],"edited_timestamp":null,"content":"has anyone finished today's yet?",
"components":[],"channel_type":0,"channel_id":"2000000000000000001","author":{"username":"ana","public_flags":0,"id":"1300000000000000001",
"global_name":"Ana","discriminator":"0","avatar":"0123456789abcdef0123456789abcdef"},"attachments":[],"guild_id":"1000000000000000000"}`

// serverEvent has 30 roles and 50 channels, every third with three overwrites.
func serverEvent(n int) []byte {
	var roles, channels []string
	for i := range 30 {
		roles = append(roles, fmt.Sprintf(`{"id":"1%015d%03d","name":"role","permissions":"1024"}`, n, i))
	}
	for i := range 50 {
		overwrites := ""
		if i%3 == 0 {
			overwrites = strings.Repeat(fmt.Sprintf(`,{"id":"1%015d001","type":0,"allow":"0","deny":"2048"}`, n), 3)[1:]
		}
		channels = append(channels, fmt.Sprintf(`{"id":"2%015d%03d","type":0,"name":"channel","permission_overwrites":[%s]}`, n, i, overwrites))
	}
	return fmt.Appendf(nil, `{"id":"1%015d000","roles":[%s],"channels":[%s]}`, n, strings.Join(roles, ","), strings.Join(channels, ","))
}

// idleHandler finds nothing to do.
type idleHandler struct{ Handler }

func (idleHandler) Message(Message) Job { return nil }
func (idleHandler) Joined(ID) Job       { return nil }
func (idleHandler) Added(Place) Job     { return nil }

func newIdleIntake(t testing.TB) *intake {
	c, err := New(Config{Token: "token"})
	wantErr(t, err, nil)
	return newIntake(t.Context(), c, idleHandler{})
}

// dispatch decodes an event into decoded, as discordgo does, and hands it on.
func dispatch(b *testing.B, in *intake, decoded any, data []byte) {
	wantErr(b, json.Unmarshal(data, decoded), nil)
	in.event(0, &discordgo.Event{RawData: data, Struct: decoded})
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// BenchmarkChat compares the whole intake with discordgo's decoding alone.
func BenchmarkChat(b *testing.B) {
	run := func(b *testing.B, take func([]byte)) {
		b.ReportAllocs()
		var event []byte
		for i := 0; b.Loop(); i++ {
			event = fmt.Appendf(event[:0], chatEvent, i)
			take(event)
		}
	}
	b.Run("intake", func(b *testing.B) {
		in := newIdleIntake(b)
		dispatch(b, in, new(discordgo.GuildCreate), serverEvent(0))
		run(b, func(event []byte) { dispatch(b, in, new(discordgo.MessageCreate), event) })
	})
	b.Run("discordgo", func(b *testing.B) {
		run(b, func(event []byte) { wantErr(b, json.Unmarshal(event, new(discordgo.MessageCreate)), nil) })
	})
}

// BenchmarkServers compares the memory kept for each server.
func BenchmarkServers(b *testing.B) {
	run := func(b *testing.B, take func([]byte)) {
		before := liveHeap()
		for i := 0; b.Loop(); i++ {
			take(serverEvent(i))
		}
		b.ReportMetric(float64(liveHeap()-before)/float64(b.N), "kept-B/server")
		runtime.KeepAlive(take)
	}
	b.Run("intake", func(b *testing.B) {
		in := newIdleIntake(b)
		run(b, func(event []byte) { dispatch(b, in, new(discordgo.GuildCreate), event) })
	})
	b.Run("discordgo", func(b *testing.B) {
		state := discordgo.NewState()
		run(b, func(event []byte) {
			var g discordgo.Guild
			wantErr(b, json.Unmarshal(event, &g), nil)
			wantErr(b, state.GuildAdd(&g), nil)
		})
	})
}
