package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"sudokubot/bot/internal/discord/rest"
)

const baseIntents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages

// A session is one gateway session, over any number of connections. discordgo
// identifies on the first, and resumes on the others.
type session struct {
	shard     *shard
	library   *discordgo.Session
	resumeURL atomic.Pointer[string] // nil until READY, when there is nothing to resume
}

func newSession(s *shard, withContent bool) *session {
	library := rest.NewSession(s.gateway.token)
	library.Client = &http.Client{Transport: relayAddress{}}
	library.ShardID, library.ShardCount = s.index, s.count
	library.Identify.Intents = baseIntents
	if withContent {
		library.Identify.Intents |= discordgo.IntentMessageContent
	}
	ses := &session{shard: s, library: library}
	library.AddHandler(ses.onEvent)
	return ses
}

// connect dials the gateway, and has discordgo identify or resume there. It
// fails only if the gateway is unreachable; a failed handshake ends the relay.
func (s *session) connect(ctx context.Context, address string) (*relay, error) {
	dialer := s.shard.gateway.dialer
	socket, err := dialer.dial(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnreachable, err)
	}
	conn := newRelay(ctx, socket, dialer.timeout)
	s.shard.conn.Store(conn)
	s.library.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return conn, nil }}
	if err := s.library.Open(); err != nil {
		conn.end(err)
		conn.release()
	}
	return conn, nil
}

// onEvent is the discordgo handler through which every event reaches the bot.
// It takes the raw event, which also holds what discordgo's types leave out.
func (s *session) onEvent(_ *discordgo.Session, e *discordgo.Event) {
	if e.Type == "READY" {
		var ready struct {
			ResumeURL string `json:"resume_gateway_url"`
		}
		_ = json.Unmarshal(e.RawData, &ready) // without an address, the shard's own is used
		s.resumeURL.Store(&ready.ResumeURL)
	}
	if e.Type == "READY" || e.Type == "RESUMED" {
		s.shard.log.Info("connected to the gateway")
	}
	s.shard.deliver(e)
}

// relayAddress answers discordgo's request for the gateway's address. The answer
// is never dialled, because the relay is connected already.
type relayAddress struct{}

func (relayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}
