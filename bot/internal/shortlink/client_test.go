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

	"sudokubot/bot/internal/msg"
	"sudokubot/parser"
	"sudokubot/parser/source"
)

const (
	// killer is a 4x4 puzzle with a given and a cage, as the site stores its oldest.
	killer = `{"cells":[[{"value":1},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],` +
		`"cages":[{"value":"title: 100% (small)"},{"unique":true,"value":3,"cells":[[0,0],[0,1]]}]}`
	// tooSmall is a 3x3 grid in the format of f-puzzles.
	tooSmall = "fpuzN4IgzglgXgpiBcBmANCA5gJwgEwQbT2AF9ljSiBdZQks4qm88iiooA=="
	classic  = "scf530070000600195000098000060800060003400803001700020006060000280000419005000080079"
)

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

func shortMatch(id string) parser.Match {
	return parser.Match{Err: &parser.Error{Code: parser.BadLink}, Link: &source.Link{ShortID: id}}
}

func wantError(t *testing.T, what string, err error, want msg.Text) {
	t.Helper()
	if text, ok := errors.AsType[msg.Text](err); !ok || text.Error() != want.Error() {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestResolve(t *testing.T) {
	const url = "https://sudokupad.app/setter/a-puzzle?setting-nogrid=1"
	site := newFakeSite(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.RequestURI != "/api/puzzle/setter/a-puzzle" {
			t.Errorf("got %s %s", r.Method, r.RequestURI)
		}
		io.WriteString(w, killer+"\n")
	})
	short := parser.Find("Try this:\n" + url)[0]
	m, err := site.Resolve(t.Context(), short)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(m.Board, m.Board.Rules().ClueKinds(), m.Err, m.Line, m.Start, m.End, m.Link.URL, m.Link.Title)
	if want := fmt.Sprintln("1............... [killer] <nil> 2 10", short.End, url, "100% (small)"); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if again, err := site.Resolve(t.Context(), m); err != nil || again.Link != m.Link || site.requests.Load() != 1 {
		t.Errorf("a resolved match was looked up again: %v", err)
	}
}

func TestOrigins(t *testing.T) {
	off, err := New("")
	if err != nil {
		t.Fatal(err)
	}
	_, err = off.Resolve(t.Context(), shortMatch("abc"))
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
		_, err := site.Resolve(t.Context(), shortMatch(id))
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
		"empty":        {answer(""), errUnreadable},
		"a page":       {answer("<html>Hello</html>"), errUnreadable},
		"another id":   {answer("other"), errUnreadable},
		"a bad puzzle": {answer(tooSmall), msg.Raw(parser.Find(site + "/" + tooSmall)[0].Err.Message)},
	} {
		site := newFakeSite(t, c.handle)
		m, err := site.Resolve(t.Context(), shortMatch("abc"))
		wantError(t, name, err, c.want)
		if m.Link.ShortID != "abc" || site.requests.Load() != 1 {
			t.Errorf("%s: got %+v after %d requests", name, m.Link, site.requests.Load())
		}
	}
}

func TestSlowSiteTimesOut(t *testing.T) {
	site := newFakeSite(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	site.http.Timeout = 10 * time.Millisecond
	_, err := site.Resolve(t.Context(), shortMatch("abc"))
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
	_, err := site.Resolve(gone, shortMatch("slow"))
	wantError(t, "a caller that gave up", err, errUnavailable)

	resolve := func(id string) {
		if _, err := site.Resolve(t.Context(), shortMatch(id)); err != nil {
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
			site.Resolve(t.Context(), shortMatch("abc"))
			if n := site.requests.Load(); n != step.requests {
				t.Errorf("after %v of %v: got %d requests, want %d", step.elapsed, lifetime, n, step.requests)
			}
		}
	}
}

func TestRateLimit(t *testing.T) {
	site := newFakeSite(t, answer(classic))
	resolve := func(id int) error {
		_, err := site.Resolve(t.Context(), shortMatch(fmt.Sprint(id)))
		return err
	}
	for id := range maxRequestsPerMinute {
		if err := resolve(id); err != nil {
			t.Fatal(err)
		}
	}
	wantError(t, "past the limit", resolve(-1), errBusy)
	if err := resolve(0); err != nil {
		t.Errorf("a cached id: %v", err)
	}
	site.elapsed.Store(int64(time.Minute))
	if err := resolve(-1); err != nil {
		t.Errorf("a minute later: %v", err)
	}
}

func TestCacheDropsTheOldestWhenFull(t *testing.T) {
	c, body, fetched := newCache(time.Now), strings.Repeat("a", maxCachedBytes/2), ""
	for _, id := range "abcbca" {
		c.get(t.Context(), string(id), func(id string) (string, error) {
			fetched += id
			return body, nil
		})
	}
	if fetched != "abca" {
		t.Errorf("fetched %s, want abca", fetched)
	}
}
