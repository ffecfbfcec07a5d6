package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/textproto"
	"strings"
	"time"
)

// A Request is one call of Discord's REST API.
type Request struct {
	Method string
	Path   string // below /api/v9, with any query
	Body   Body
	Reason string // for the server's audit log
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

// A File is uploaded with a payload.
type File struct {
	Name, ContentType string
	Data              []byte
}

// Encode makes a body. The payload must hold only what JSON can always encode:
// strings, integers, booleans, and structs, lists and maps of those.
func Encode[T any](payload T, files ...File) Body {
	data, _ := json.Marshal(payload)
	if len(files) == 0 {
		return Body{contentType: "application/json", data: data}
	}
	// discordgo's encoder grows its buffer step by step, which doubles the garbage of a picture.
	const partOverhead = 300
	size := len(data) + partOverhead
	for _, f := range files {
		size += len(f.Data) + partOverhead
	}
	body := bytes.NewBuffer(make([]byte, 0, size))
	parts := multipart.NewWriter(body)
	add := func(disposition, contentType string, data []byte) {
		_, _ = parts.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}, "Content-Type": {contentType}}) // memory takes everything
		body.Write(data)
	}
	add(`form-data; name="payload_json"`, "application/json", data)
	for i, f := range files {
		add(multipart.FileContentDisposition(fmt.Sprintf("files[%d]", i), f.Name), cmp.Or(f.ContentType, "application/octet-stream"), f.Data)
	}
	_ = parts.Close()
	return Body{parts.FormDataContentType(), body.Bytes(), true}
}

type urgentKey struct{}

// Urgent marks the requests made with ctx as ones that somebody is waiting for.
// They go ahead of all others in the queue for the global rate limit.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

func isUrgent(ctx context.Context) bool { return ctx.Value(urgentKey{}) != nil }
