package gateway

// The shards and the relay are tested through the Client, in package discord.

import (
	"crypto/x509"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"pgregory.net/rapid"
)

func TestEventNameIsReadAsAParserWould(t *testing.T) {
	misleading := rapid.StringMatching(`("t"|"s"|:|"|\\| |7|t|s|,)*`)
	rapid.Check(t, func(t *rapid.T) {
		data, _ := json.Marshal(map[string][]string{"content": rapid.SliceOf(misleading).Draw(t, "texts")})
		space := rapid.SampledFrom([]string{"", " ", "\n\t"}).Draw(t, "space")
		members := rapid.Permutation([]string{
			`"t"` + space + `:` + space + rapid.SampledFrom([]string{`null`, `"READY"`, `"MESSAGE_CREATE"`}).Draw(t, "name"),
			`"s"` + space + `:` + space + rapid.StringMatching(`null|[1-9][0-9]{0,8}`).Draw(t, "number"),
			`"op":0`, `"d":` + string(data),
		}).Draw(t, "order")
		message := fmt.Appendf(nil, "{%s,%s,%s,%s}", members[0], members[1], members[2], members[3])
		var want struct {
			T string
		}
		if err := json.Unmarshal(message, &want); err != nil {
			t.Fatal(err)
		}
		if name := eventName(message); name != want.T {
			t.Fatalf("%s: got %q", message, name)
		}
	})
}

func TestDialThroughProxy(t *testing.T) {
	gateway := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			socket.WriteMessage(websocket.TextMessage, []byte("hello"))
			socket.Close()
		}
	}))
	defer gateway.Close()
	roots := x509.NewCertPool()
	roots.AddCert(gateway.Certificate())

	for scheme, newServer := range map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer} {
		t.Run(scheme, func(t *testing.T) {
			credentials := make(chan string, 1)
			proxy := newServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				credentials <- r.Header.Get("Proxy-Authorization")
				tunnel(w, gateway.Listener.Addr().String())
			}))
			defer proxy.Close()
			proxyURL := &url.URL{Scheme: scheme, Host: proxy.Listener.Addr().String(), User: url.UserPassword("a", "b")}

			d := dialer{timeout: time.Minute, proxy: http.ProxyURL(proxyURL), roots: roots}
			socket, err := d.dial(t.Context(), "wss://"+gateway.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			defer socket.Close()
			if _, got, err := socket.ReadMessage(); string(got) != "hello" {
				t.Errorf("read %q, %v", got, err)
			}
			if len(credentials) == 0 || <-credentials != "Basic YTpi" {
				t.Error("the proxy was not asked, with its password")
			}
		})
	}
}

// tunnel answers a CONNECT.
func tunnel(w http.ResponseWriter, target string) {
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	near, _, _ := http.NewResponseController(w).Hijack()
	defer near.Close()
	io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go io.Copy(far, near)
	io.Copy(near, far)
}

// Property tests draw the same cases in every run, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }
