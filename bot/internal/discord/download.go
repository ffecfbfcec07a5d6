package discord

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/cenkalti/backoff/v5"
)

const (
	downloadTries = 3
	maxRedirects  = 5
)

// fileHosts serve attachments, and Discord's copies of the pictures in embeds.
var fileHosts = []string{"cdn.discordapp.com", "media.discordapp.net", "images-ext-1.discordapp.net", "images-ext-2.discordapp.net"}

var errForeignHost = errors.New("the attachment is not on Discord's own hosts")

// Download fetches an attachment of at most limit bytes, or returns
// [ErrTooLarge]. It asks only Discord's CDN and the API's origin, and sends no
// token.
func (c *Client) Download(ctx context.Context, a Attachment, limit int64) ([]byte, error) {
	if a.Size > limit {
		return nil, ErrTooLarge
	}
	address, err := url.Parse(a.URL)
	if err != nil || !c.mayFetch(address) {
		return nil, errForeignHost
	}
	return backoff.Retry(ctx, func() ([]byte, error) {
		data, err := c.fetch(ctx, a.URL, limit)
		if refused(err) || errors.Is(err, ErrTooLarge) || errors.Is(err, errForeignHost) {
			err = backoff.Permanent(err)
		}
		return data, err
	}, backoff.WithBackOff(c.pace.pauses(retryPauses)), backoff.WithMaxTries(downloadTries))
}

func (c *Client) mayFetch(u *url.URL) bool {
	host := strings.ToLower(u.Host)
	switch {
	case u.User != nil:
		return false
	case u.Scheme == c.origin.Scheme && host == strings.ToLower(c.origin.Host):
		return true
	}
	return u.Scheme == "https" && slices.Contains(fileHosts, host)
}

func (c *Client) checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return http.ErrUseLastResponse
	}
	if !c.mayFetch(next.URL) {
		return errForeignHost
	}
	return nil
}

func (c *Client) fetch(ctx context.Context, address string, limit int64) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	client := http.Client{Transport: c.rest.transport, CheckRedirect: c.checkRedirect, Timeout: c.pace.Timeout}
	resp, err := client.Do(req)
	if err != nil {
		return nil, withoutURL(err)
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, &apiError{status: resp.StatusCode}
	case resp.ContentLength > limit:
		return nil, ErrTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, max(resp.ContentLength, 0)+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(resp.Body, limit+1))
	switch {
	case err != nil:
		return nil, err
	case n > limit:
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}
