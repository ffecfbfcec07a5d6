package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"time"

	"sudokubot/bot/internal/discord"
)

const healthTimeout = 3 * time.Second

// health is the body of /healthz.
type health struct {
	OK         bool `json:"ok"`
	Shards     int  `json:"shards"`
	Connected  int  `json:"connected"`
	Goroutines int  `json:"goroutines"`
}

func serveHealth(addr string, client *discord.Client) (stop func(), err error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve HEALTH_ADDR: %w", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		connected, total := client.Shards()
		state := health{total > 0 && connected == total, total, connected, runtime.NumGoroutine()}
		w.Header().Set("Content-Type", "application/json")
		if !state.OK {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		json.NewEncoder(w).Encode(state) // the prober will notice a failed write
	})
	server := &http.Server{Handler: mux, ReadTimeout: healthTimeout, WriteTimeout: healthTimeout}
	go server.Serve(listener)
	return func() { server.Close() }, nil
}

// Health asks the bot that runs with these settings whether every shard is
// connected. It lets a container check itself without a shell.
func Health(ctx context.Context, cfg Config) error {
	if cfg.HealthAddr == "" {
		return errors.New("HEALTH_ADDR is not set, so there is nothing to ask")
	}
	host, port, err := net.SplitHostPort(cfg.HealthAddr)
	if err != nil {
		return fmt.Errorf("HEALTH_ADDR: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return fmt.Errorf("HEALTH_ADDR: %w", err)
	}
	direct := &http.Client{Timeout: healthTimeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := direct.Do(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer response.Body.Close()
	var state health
	if err := json.NewDecoder(response.Body).Decode(&state); err != nil {
		return fmt.Errorf("something else answers at HEALTH_ADDR: %w", err)
	}
	if !state.OK {
		return fmt.Errorf("the bot is running, but has %d of %d shards connected to Discord", state.Connected, max(state.Shards, 1))
	}
	return nil
}
