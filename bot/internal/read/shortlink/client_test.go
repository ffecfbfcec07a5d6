package shortlink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const classic = "scf530070000600195000098000060800060003400803001700020006060000280000419005000080079"

// A fakeSite stands in for SudokuPad, and holds the client's clock.
type fakeSite struct {
	*Client
	requests atomic.Int32
	elapsed  atomic.Int64
}

func newFakeSite(t *testing.T, handle http.HandlerFunc) *fakeSite {
	f := &fakeSite{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	var err error
	if f.Client, err = New(server.URL + "/"); err != nil {
		t.Fatal(err)
	}
	f.lookups.now = func() time.Time { return time.Unix(1, f.elapsed.Load()) }
	return f
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, body) }
}

func wantError(t *testing.T, what string, err error, want msg.Text) {
	t.Helper()
	if text, ok := errors.AsType[msg.Text](err); !ok || text.Error() != want.Error() {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestOrigins(t *testing.T) {
	off, err := New("")
	if err != nil {
		t.Fatal(err)
	}
	_, err = off.Get(t.Context(), "1", "abc", false)
	wantError(t, "no origin", err, errOff)
	for _, origin := range []string{"sudokupad.app", "ftp://a.test", "https://", "https://a.test/api", "https://a.test?x", "https://me@a.test"} {
		if _, err := New(origin); err == nil {
			t.Errorf("%s was accepted", origin)
		}
	}
}

func TestBadIDsAreNotSent(t *testing.T) {
	site := newFakeSite(t, answer(classic))
	for _, id := range []string{"../admin", "a//b", "/a", "a?b", "a#b", "a%2Fb", "a b", "a\n", "é", "a/b/c/d/e", strings.Repeat("a", maxIDLength+1)} {
		_, err := site.Get(t.Context(), "1", id, false)
		wantError(t, id, err, errBadID)
	}
	if n := site.requests.Load(); n != 0 {
		t.Errorf("%d requests were sent", n)
	}
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		handle http.HandlerFunc
		want   msg.Text
	}{
		"not found":    {http.NotFound, errUnknownID},
		"redirect":     {http.RedirectHandler("/elsewhere", http.StatusFound).ServeHTTP, errUnavailable},
		"server error": {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, errUnavailable},
		"too large":    {answer(classic + strings.Repeat(" ", maxBodySize)), errUnreadable},
	} {
		site := newFakeSite(t, c.handle)
		_, err := site.Get(t.Context(), "1", "abc", false)
		wantError(t, name, err, c.want)
		if site.requests.Load() != 1 {
			t.Errorf("%s: got %d requests", name, site.requests.Load())
		}
	}
}

func TestSlowSiteTimesOut(t *testing.T) {
	site := newFakeSite(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	site.http.Timeout = 10 * time.Millisecond
	_, err := site.Get(t.Context(), "1", "abc", false)
	wantError(t, "no answer", err, errUnavailable)
}

func TestSlowLookupIsSharedAndHoldsNobodyUp(t *testing.T) {
	release := make(chan struct{})
	site := newFakeSite(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "slow") {
			<-release
		}
		io.WriteString(w, classic)
	})
	site.http.Timeout = time.Minute
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := site.Get(gone, "1", "slow", false)
	wantError(t, "a caller that gave up", err, errUnavailable)

	resolve := func(id string) {
		if _, err := site.Get(t.Context(), "1", id, false); err != nil {
			t.Errorf("%s: %v", id, err)
		}
	}
	var waiting sync.WaitGroup
	for range 5 {
		waiting.Go(func() { resolve("slow") })
	}
	resolve("quick")
	close(release)
	waiting.Wait()
	if n := site.requests.Load(); n != 2 {
		t.Errorf("got %d requests, want one for each id", n)
	}
}

func TestResultsExpire(t *testing.T) {
	for lifetime, handle := range map[time.Duration]http.HandlerFunc{answerLifetime: answer(classic), failureLifetime: http.NotFound} {
		site := newFakeSite(t, handle)
		for _, step := range []struct {
			elapsed  time.Duration
			requests int32
		}{{0, 1}, {lifetime, 1}, {lifetime + 1, 2}} {
			site.elapsed.Store(int64(step.elapsed))
			site.Get(t.Context(), "1", "abc", false)
			if n := site.requests.Load(); n != step.requests {
				t.Errorf("after %v of %v: got %d requests, want %d", step.elapsed, lifetime, n, step.requests)
			}
		}
	}
}

func TestCacheDropsTheOldestWhenFull(t *testing.T) {
	c, body, fetched := &cache{now: time.Now}, strings.Repeat("a", maxCachedBytes/2), ""
	for _, id := range "abcbca" {
		c.get(t.Context(), request{}, string(id), func(id string) (string, error) {
			fetched += id
			return body, nil
		})
	}
	if fetched != "abca" {
		t.Errorf("fetched %s, want abca", fetched)
	}
}

func TestAModeratorGetsThePuzzleAsItIsNow(t *testing.T) {
	var version atomic.Int32
	site := newFakeSite(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, r.Method, r.RequestURI, version.Add(1))
	})
	for i, fresh := range []bool{false, false, true, false} {
		want := fmt.Sprint("GET /api/puzzle/setter/a-puzzle ", 1+i/2)
		if got, err := site.Get(t.Context(), "1", "setter/a-puzzle", fresh); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestQuotas(t *testing.T) {
	site := newFakeSite(t, answer(classic))
	get := func(member, id int) error {
		_, err := site.Get(t.Context(), discord.ID(fmt.Sprint(member)), fmt.Sprint(id), false)
		return err
	}
	for id := range memberQuota.inAll {
		member := id / memberQuota.perMember
		if err := get(member, id); err != nil {
			t.Fatal(err)
		}
		if (id+1)%memberQuota.perMember == 0 {
			wantError(t, "past a member's quota", get(member, -1), errBusy)
		}
	}
	wantError(t, "past the quota of all", get(99, -1), errBusy)
	if err := get(0, 0); err != nil {
		t.Errorf("a cached id: %v", err)
	}
	if _, err := site.Get(t.Context(), "0", "new", true); err != nil {
		t.Errorf("a moderator: %v", err)
	}
	site.elapsed.Store(int64(time.Minute))
	if err := get(0, -1); err != nil {
		t.Errorf("a minute later: %v", err)
	}
}
