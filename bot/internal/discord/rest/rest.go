// Package rest sends requests to Discord's REST API within its rate limits, and
// retries those that may yet succeed.
//
// discordgo builds and sends each request. Its limiter and its retries are not
// used: they know no global rate, heed no context, and can post twice.
package rest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxConnections = 128
	maxErrorBody   = 64 << 10
	// An upload gets one more timeout for each of these, so that a slow uplink can finish it.
	uploadBytesPerTimeout = 64 << 10
	// An upload is given up sooner than other requests, since its words can go without it.
	maxUploadFailures = 6
	shortRetry        = 3 * time.Second
)

// A Client is safe for concurrent use.
type Client struct {
	pace Pace

	// The rest is shared with the clients made by [Client.WithShortRetry].
	session    *discordgo.Session
	transport  *http.Transport
	origin     *url.URL
	base       string
	log        *slog.Logger
	limits     *limits
	refusals   *atomic.Uint64
	authorized context.Context
	revoke     context.CancelFunc
}

// New returns a client of the API at origin.
func New(token string, origin *url.URL, p Pace, log *slog.Logger) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxConnsPerHost = maxConnections
	transport.MaxIdleConns = maxConnections
	transport.MaxIdleConnsPerHost = maxConnections
	transport.WriteBufferSize = 24 << 10 // a request with a picture takes one write
	// Without pings, every retry would go down the same dead HTTP/2 connection.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	authorized, revoke := context.WithCancel(context.Background())
	return &Client{
		pace: p, session: NewSession(token), transport: transport, log: log, limits: newLimits(p.RequestsPerSecond),
		origin: origin, base: origin.JoinPath("api", "v"+discordgo.APIVersion).String(),
		authorized: authorized, revoke: revoke, refusals: new(atomic.Uint64),
	}
}

// NewSession returns a discordgo session that does nothing of its own accord.
func NewSession(token string) *discordgo.Session {
	s, _ := discordgo.New("Bot " + token) // it never fails
	s.LogLevel = discordgo.LogError - 1   // its logs quote tokens and events
	s.ShouldReconnectOnError = false
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.StateEnabled = false
	s.SyncEvents = true
	s.Compress = false
	return s
}

// WithShortRetry returns a client that stops retrying after a few seconds.
func (c *Client) WithShortRetry() *Client {
	short := *c
	short.pace.Retry = min(c.pace.Retry, shortRetry)
	return &short
}

// Authorized returns a context that ends when Discord first rejects the token.
// No request that needs it is sent after that.
func (c *Client) Authorized() context.Context { return c.authorized }

// Refusals counts the requests that Discord has refused.
func (c *Client) Refusals() uint64 { return c.refusals.Load() }

// CloseIdle closes the connections that are not in use.
func (c *Client) CloseIdle() { c.transport.CloseIdleConnections() }

// Get decodes what Discord has at path.
func Get[T any](ctx context.Context, c *Client, path string) (value T, err error) {
	err = c.Do(ctx, Request{Method: http.MethodGet, Path: path, Answer: &value})
	return value, err
}

// RetryForever asks until Discord answers or rejects the token, or ctx ends.
func RetryForever[T any](ctx context.Context, c *Client, ask func(context.Context, *Client) (T, error)) (T, error) {
	pauses := c.pace.Redials()
	for {
		answer, err := ask(ctx, c.WithShortRetry())
		if err == nil || errors.Is(err, ErrBadToken) || ctx.Err() != nil {
			return answer, err
		}
		c.log.Warn("cannot reach Discord; waiting", "host", c.origin.Host, "err", err)
		if err := Sleep(ctx, pauses.NextBackOff()); err != nil {
			return answer, err
		}
	}
}

// Do sends a request until it succeeds, is refused, or runs out of time.
func (c *Client) Do(ctx context.Context, req Request) error {
	deadline, pauses := time.Now().Add(c.pace.Retry), c.pace.Retries()
	lost := 0 // tries that may have been carried out
	fail := func(err error) error {
		if lost > 0 && Refused(err) {
			err = fmt.Errorf("%w; %w", err, ErrAnswerLost)
		} else if lost > 0 && req.Arrived != nil {
			err = fmt.Errorf("%w; %w", err, ErrDoNotRepeat)
		}
		return err
	}
	for ; ; req.FirstTimeout = 0 {
		asked := time.Now()
		b, err := c.admit(ctx, req.route(), time.Until(deadline))
		if err != nil {
			return fail(cmp.Or(ctx.Err(), err))
		}
		if !isUrgent(ctx) {
			deadline = deadline.Add(time.Since(asked)) // waiting in the background uses up no retries
		}
		answer, pause, err := c.try(ctx, req, b)
		switch {
		case err == nil && req.Answer != nil && len(answer) > 0:
			return json.Unmarshal(answer, req.Answer)
		case err == nil:
			return nil
		case Refused(err):
			if !HasCode(err, discordgo.ErrCodeUnknownMember) { // that is an answer to a question
				c.refusals.Add(1)
			}
			return fail(err)
		case mayHaveArrived(err):
			lost++
		}
		pause = cmp.Or(pause, pauses.NextBackOff())
		if !hasTime(ctx, pause, deadline) || req.Body.hasFiles && lost == maxUploadFailures {
			return fail(err)
		}
		if stopped := Sleep(ctx, pause); stopped != nil {
			return fail(fmt.Errorf("%w after: %w", stopped, err))
		}
		if lost > 0 && req.Arrived != nil {
			if arrived, unknown := req.Arrived(ctx); unknown != nil {
				return fail(err)
			} else if arrived {
				return nil
			}
		}
	}
}

// hasTime reports whether a pause ends before both deadlines.
func hasTime(ctx context.Context, pause time.Duration, deadline time.Time) bool {
	own, limited := ctx.Deadline()
	return pause <= time.Until(deadline) && (!limited || pause <= time.Until(own))
}

func mayHaveArrived(err error) bool {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.status != http.StatusTooManyRequests
	}
	e, ok := errors.AsType[*net.OpError](err)
	return !ok || e.Op != "dial"
}

// admit waits for the rate limits. It returns no bucket for a request that is exempt from them.
func (c *Client) admit(ctx context.Context, route string, within time.Duration) (*bucket, error) {
	switch {
	case route == "":
		return nil, nil
	case c.authorized.Err() != nil:
		return nil, ErrBadToken
	case isUrgent(ctx):
		return c.limits.enter(ctx, route, within)
	}
	return c.limits.enterInBackground(ctx, route, within)
}

// try sends a request once, and leaves its bucket. It returns how long Discord
// wants the route to pause.
func (c *Client) try(ctx context.Context, req Request, b *bucket) ([]byte, time.Duration, error) {
	x := &exchange{transport: c.transport}
	answer, err := c.send(ctx, req, x)
	pause, global := pauseAfter(x.header, x.failure)
	if x.failure != nil && x.failure.isBan() {
		c.log.Warn("Discord has blocked this IP address for a while; holding back requests", "for", pause)
	}
	if global {
		c.limits.global.leave(pause)
	}
	if b == nil {
		return answer, pause, err
	}
	b.leave(pause)
	if x.failure != nil && x.failure.status == http.StatusUnauthorized {
		c.revoke()
		err = ErrBadToken
	}
	return answer, pause, err
}

func (c *Client) send(ctx context.Context, req Request, x *exchange) ([]byte, error) {
	timeout := c.pace.Timeout + c.pace.Timeout/uploadBytesPerTimeout*time.Duration(len(req.Body.data))
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(req.FirstTimeout, timeout))
	defer cancel()
	options := []discordgo.RequestOption{discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: x})}
	if req.Reason != "" {
		options = append(options, discordgo.WithAuditLogReason(url.PathEscape(req.Reason)))
	}
	var unused discordgo.Bucket
	unused.Lock()
	answer, err := c.session.RequestWithLockedBucket(req.Method, c.base+req.Path, req.Body.contentType, req.Body.data, &unused, 0, options...)
	return answer, withoutURL(err)
}

// An exchange is the transport of one request. It keeps the status and the
// headers, which discordgo would lose or misread.
type exchange struct {
	transport http.RoundTripper
	header    http.Header
	failure   *apiError // an answer other than success
}

func (x *exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := x.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	x.header, resp.Header = resp.Header, nil
	if resp.StatusCode/100 == 2 {
		return resp, nil
	}
	defer resp.Body.Close()
	x.failure = &apiError{status: resp.StatusCode}
	if text, err := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)); err == nil {
		_ = json.Unmarshal(text, x.failure) // a proxy's error page has only its status
	}
	return nil, x.failure
}
