package rest

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func newClient(origin string, p Pace) *Client {
	u, _ := url.Parse(origin)
	p.Backoff = time.Millisecond
	return New("token", u, p.WithDefaults(), slog.New(slog.DiscardHandler))
}

func serve(t *testing.T, p Pace, h http.HandlerFunc) *Client {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return newClient(server.URL, p)
}

func post(ctx context.Context, c *Client, channel int) error {
	return c.Do(ctx, Request{Method: http.MethodPost, Path: "/channels/" + strconv.Itoa(channel) + "/messages"})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantErr(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("err = %v, want %v", err, want)
	}
}

func TestRoute(t *testing.T) {
	for path, want := range map[string]string{
		"/channels/1/messages?after=5":     "GET /channels/1/messages",
		"/channels/1/messages/22":          "GET /channels/1/messages/",
		"/channels/1/messages/3/crosspost": "GET /channels/1/messages//crosspost",
		"/interactions/1/token/callback":   "",
		"/webhooks/1/token/messages/22":    "",
	} {
		equal(t, path, Request{Method: http.MethodGet, Path: path}.route(), want)
	}
}

func TestInvalidFormNamesItsFieldsButNoValue(t *testing.T) {
	c := serve(t, Pace{}, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		io.WriteString(w, `{"code":50035,"message":"Invalid Form Body","errors":{
			"_errors":[{"code":"WHOLE","message":"secret"}],
			"components":{"0":{"custom_id":{"_errors":[{"code":"BASE_TYPE_MAX_LENGTH","message":"secret"}]}}}}}`)
	})
	const want = "Discord answered 400: Invalid Form Body (code 50035): WHOLE, components.0.custom_id BASE_TYPE_MAX_LENGTH"
	equal(t, "error", post(t.Context(), c, 1).Error(), want)
}

func TestUrgentRequestOvertakesAThousandOthers(t *testing.T) {
	t.Parallel()
	const scheduled = 1000
	var served atomic.Int32
	c := serve(t, Pace{RequestsPerSecond: 20}, func(http.ResponseWriter, *http.Request) { served.Add(1) })
	ctx, cancel := context.WithCancel(t.Context())
	var others sync.WaitGroup
	for channel := range scheduled {
		others.Go(func() { post(ctx, c, channel) })
	}
	for served.Load() <= globalBurst {
		time.Sleep(time.Millisecond)
	}
	wantErr(t, post(Urgent(ctx), c, scheduled-1), nil)
	equal(t, "most of the others still wait", served.Load() < scheduled/2, true)
	cancel()
	others.Wait()
}

func TestQueueInTheBackgroundMayOutlastTheRetryTime(t *testing.T) {
	t.Parallel()
	c := serve(t, Pace{RequestsPerSecond: 50, Retry: time.Second}, func(http.ResponseWriter, *http.Request) {})
	var all sync.WaitGroup
	for channel := range 80 {
		all.Go(func() { equal(t, "error", post(t.Context(), c, channel), nil) })
	}
	all.Wait()
}

func TestFullQueueIsCalledBusy(t *testing.T) {
	c := serve(t, Pace{RequestsPerSecond: 1, Retry: time.Second}, func(http.ResponseWriter, *http.Request) {})
	for range 100 {
		c.limits.rate.Reserve()
	}
	wantErr(t, post(Urgent(t.Context()), c, 1), ErrBusy)
}
