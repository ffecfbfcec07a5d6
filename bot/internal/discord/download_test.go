package discord

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

func TestDownload(t *testing.T) {
	r := newRig(t).start()
	file := r.heard(r.ana.Post(r.general, "", discordtest.File{Name: "message.txt", Data: []byte("12345")})).Attachments[0]
	r.Fail(discordtest.Download, 1, discordtest.ServerError(503))
	data, err := r.client.Download(t.Context(), file, 5)
	wantErr(t, err, nil)
	equal(t, "data", string(data), "12345")
	equal(t, "token sent", r.Requests(discordtest.Download)[0].Header.Get("Authorization"), "")

	_, err = r.client.Download(t.Context(), file, 4)
	wantErr(t, err, ErrTooLarge)
	equal(t, "requests", len(r.Requests(discordtest.Download)), 2)

	file.Size = 0
	_, err = r.client.Download(t.Context(), file, 4)
	wantErr(t, err, ErrTooLarge)

	r.Fail(discordtest.Download, discordtest.Always, discordtest.Cut)
	if _, err = r.client.Download(t.Context(), file, 5); err == nil || strings.Contains(err.Error(), "message.txt") {
		t.Errorf("err = %v, want one without the address", err)
	}
}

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

	c, _ := New(Config{Token: "token", APIURL: origin.URL})
	for address, want := range map[string]error{
		elsewhere.URL: errForeignHost, origin.URL + "/away": errForeignHost, origin.URL + "/near": ErrTooLarge,
	} {
		_, err := c.Download(t.Context(), Attachment{URL: address}, 10_000)
		wantErr(t, err, want)
	}
	equal(t, "asked another host", strayed.Load(), false)
}

func TestMayFetch(t *testing.T) {
	c, _ := New(Config{Token: "token", APIURL: "http://proxy.example:8080"})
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
