package rest

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"
)

func TestDownloadStaysOnItsHosts(t *testing.T) {
	t.Parallel()
	var strayed atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer elsewhere.Close()
	mux := http.NewServeMux()
	mux.Handle("/away", http.RedirectHandler(elsewhere.URL, http.StatusFound))
	mux.Handle("/near", http.RedirectHandler("/endless", http.StatusFound))
	mux.HandleFunc("/endless", func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	})
	origin := httptest.NewServer(mux)
	defer origin.Close()

	c := newClient(origin.URL, Pace{})
	for address, want := range map[string]error{
		elsewhere.URL: errForeignHost, origin.URL + "/away": errForeignHost, origin.URL + "/near": ErrTooLarge,
	} {
		_, err := c.Download(t.Context(), address, 10_000)
		wantErr(t, err, want)
	}
	equal(t, "asked another host", strayed.Load(), false)
}

func TestMayFetch(t *testing.T) {
	c := newClient("http://proxy.example:8080", Pace{})
	for address, want := range map[string]bool{
		"https://cdn.discordapp.com/attachments/1/2/a.png?ex=1": true,
		"https://MEDIA.discordapp.net/a":                        true,
		"https://images-ext-1.discordapp.net/external/a":        true,
		"http://proxy.example:8080/a":                           true,
		"http://proxy.example/a":                                false,
		"http://cdn.discordapp.com/a":                           false,
		"https://cdn.discordapp.com:444/a":                      false,
		"https://cdn.discordapp.com.example/a":                  false,
		"https://cdn.discordapp.com@other.example/a":            false,
		"": false,
	} {
		u, _ := url.Parse(address)
		equal(t, address, c.mayFetch(u), want)
	}
}

func TestStalledDownloadIsDroppedForAnother(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	c := serve(t, Pace{Timeout: 3 * time.Second}, func(w http.ResponseWriter, r *http.Request) {
		w.Write([]byte("12"))
		if tries.Add(1) == 1 {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	})
	data, err := c.Download(t.Context(), c.origin.String(), 10)
	wantErr(t, err, nil)
	equal(t, "data", string(data), "12")
}

func TestTricklingDownloadEnds(t *testing.T) {
	t.Parallel()
	c := serve(t, Pace{Timeout: 150 * time.Millisecond}, func(w http.ResponseWriter, r *http.Request) {
		for Sleep(r.Context(), time.Millisecond) == nil {
			w.Write([]byte("1"))
			w.(http.Flusher).Flush()
		}
	})
	if _, err := c.Download(t.Context(), c.origin.String(), 1<<30); err == nil {
		t.Error("the download succeeded")
	}
}
