package discord

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const baseIntents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages

// A session is one gateway session, over any number of connections. discordgo
// identifies on the first and resumes on the others, sends the heartbeats, and
// counts and delivers the events.
type session struct {
	library       *discordgo.Session
	ready         chan struct{}          // gets each READY and RESUMED
	resumeAddress atomic.Pointer[string] // nil until READY, when there is nothing to resume
}

func (s *shard) newSession(withContent bool) *session {
	ses := &session{library: newSession(s.client.token), ready: make(chan struct{}, 1)}
	ses.library.Client = &http.Client{Transport: relayAddress{}}
	ses.library.ShardID, ses.library.ShardCount = s.id.index, s.id.count
	ses.library.Identify.Intents = baseIntents
	if withContent {
		ses.library.Identify.Intents |= discordgo.IntentMessageContent
	}
	ses.library.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		defer survive(s.log, e.Type)
		switch e.Type {
		case "READY":
			var ready wireReady
			_ = json.Unmarshal(e.RawData, &ready) // whatever could be read is better than no session
			ses.resumeAddress.Store(&ready.ResumeAddress)
			defer ses.signalReady()
			s.intake.ready(s.id, ready)
		case "resumed":
			ses.signalReady()
		default:
			s.intake.event(s.id, e.Type, e.RawData)
		}
	})
	return ses
}

func (ses *session) signalReady() {
	select {
	case ses.ready <- struct{}{}:
	default:
	}
}

// open hands a connection to discordgo. A failure ends the connection.
func (ses *session) open(conn *relay) {
	select {
	case <-ses.ready: // too late, from the last connection
	default:
	}
	ses.library.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return conn, nil }}
	if err := ses.library.Open(); err != nil {
		conn.end(err)
		conn.released.set()
	}
}

// relayAddress answers discordgo's question of where the gateway is. The answer
// is never dialled, because the relay is connected already.
type relayAddress struct{}

func (relayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}
