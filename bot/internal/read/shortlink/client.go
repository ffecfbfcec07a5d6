// Package shortlink looks up SudokuPad's short links, which hold an id in place
// of the puzzle. It is the only code that fetches anything for a pasted link, and
// it sends nothing but the id, to the one origin that the operator chose.
package shortlink

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const (
	timeout     = 5 * time.Second
	maxBodySize = 512 << 10 // as much as the parser unpacks
	maxIDLength = 100
)

// validID allows no dot, escape or empty segment, so an id cannot leave its path.
var validID = regexp.MustCompile(`^[A-Za-z0-9_-]+(/[A-Za-z0-9_-]+){0,3}$`)

var (
	errOff         = msg.New("That is a short SudokuPad link, and looking those up is turned off. Whoever runs this bot can turn it on. For now, paste the long link or the digits.")
	errBadID       = msg.New("I can't look up that SudokuPad link. Paste the long link or the digits instead.")
	errBusy        = msg.New("I am looking up too many SudokuPad links just now. Try again in a minute.")
	errUnknownID   = msg.New("SudokuPad did not give me a puzzle for that link. If the link works for you, the puzzle is kept where I can't look: send its long link or the digits.")
	errUnavailable = msg.New("I could not get that puzzle from SudokuPad. Try again in a minute, or paste the long link.")
	errUnreadable  = msg.New("SudokuPad sent a puzzle that I can't read. Paste the digits instead.")
)

// A Client looks ids up. It is safe for concurrent use. A nil Client refuses
// every lookup, and says that the operator can turn them on.
type Client struct {
	origin  string
	http    *http.Client
	lookups *cache
}

// New returns a client for an origin such as "https://sudokupad.app", or nil
// for an empty one.
func New(origin string) (*Client, error) {
	if origin == "" {
		return nil, nil
	}
	u, err := url.Parse(origin)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" ||
		!strings.EqualFold(strings.TrimSuffix(origin, "/"), u.Scheme+"://"+u.Host) {
		return nil, errors.New("SUDOKUPAD_URL must be only a scheme and a host, such as https://sudokupad.app")
	}
	return &Client{
		origin: u.Scheme + "://" + u.Host,
		http: &http.Client{
			Timeout:       timeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		lookups: &cache{now: time.Now},
	}, nil
}

// Get returns what SudokuPad has for an id, perhaps as of an hour ago, and charges
// any request to a member. An error is a [msg.Text]. It may take five seconds.
//
// With fresh, which is for a puzzle that a club will run, it always asks the site, since
// a setter may have replaced the puzzle. That has a quota of its own.
func (c *Client) Get(ctx context.Context, member discord.ID, id string, fresh bool) (string, error) {
	if c == nil {
		return "", errOff
	}
	if len(id) > maxIDLength || !validID.MatchString(id) {
		return "", errBadID
	}
	return c.lookups.get(ctx, request{member: member, fresh: fresh}, id, c.fetch)
}

// fetch takes no context, since several callers may wait for one request.
func (c *Client) fetch(id string) (string, error) {
	response, err := c.http.Get(c.origin + "/api/puzzle/" + id)
	if err != nil {
		return "", errUnavailable
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return "", errUnknownID
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodySize+1))
	if err != nil || response.StatusCode != http.StatusOK {
		return "", errUnavailable
	}
	if len(body) > maxBodySize {
		return "", errUnreadable
	}
	return strings.TrimSpace(string(body)), nil
}
