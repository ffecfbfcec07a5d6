package rest

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A Request is one call of Discord's REST API.
type Request struct {
	Method string
	Path   string // below /api/v9, with any query
	Body   Body
	Reason string // for the server's audit log
	Answer any    // if set, a pointer into which the answer is decoded
	// FirstTimeout, if set, gives up on the first try early.
	FirstTimeout time.Duration
	// Arrived is set where a second try could post twice. After a lost answer it
	// finds out what happened; if it cannot, there is no second try.
	Arrived func(context.Context) (bool, error)
}

// route names the request's rate limit, which all messages of a channel, or members of a server, share.
// It is empty for an interaction's requests, which are exempt from the bot's limits.
func (r Request) route() string {
	path, _, _ := strings.Cut(r.Path, "?")
	if strings.HasPrefix(path, "/interactions/") || strings.HasPrefix(path, "/webhooks/") {
		return ""
	}
	parts := strings.Split(path, "/") // such as "", "channels", id, "messages", id
	if len(parts) > 4 {
		parts[4] = strings.TrimLeft(parts[4], "0123456789")
	}
	return r.Method + " " + strings.Join(parts, "/")
}

// A Body is an encoded payload, which can be sent any number of times.
type Body struct {
	contentType string
	data        []byte
	hasFiles    bool
}

// Encode makes a body. The payload must hold only what JSON can always encode,
// and the files must be read from memory.
func Encode[T any](payload T, files ...*discordgo.File) Body {
	if len(files) == 0 {
		data, _ := json.Marshal(payload)
		return Body{contentType: "application/json", data: data}
	}
	contentType, data, _ := discordgo.MultipartBodyWithJSON(payload, files)
	return Body{contentType, data, true}
}

type urgentKey struct{}

// Urgent marks the requests made with ctx as ones that somebody is waiting for.
// They go ahead of all others in the queue for the global rate limit.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

func isUrgent(ctx context.Context) bool { return ctx.Value(urgentKey{}) != nil }
