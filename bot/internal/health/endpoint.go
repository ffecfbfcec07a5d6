// Package health tells an operator how the running bot is doing: at /healthz,
// and in the log when the database is in trouble.
package health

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
	"sudokubot/bot/internal/store"
)

const timeout = 3 * time.Second

// report is the body of /healthz. Monitors read it: add fields, never change them.
type report struct {
	OK         bool `json:"ok"`
	Shards     int  `json:"shards"`
	Connected  int  `json:"connected"`
	Goroutines int  `json:"goroutines"`

	// A database in trouble leaves OK true: boards are still checked, and a restart would not help.
	Database store.State `json:"database"`

	discord.Counts
}

// Serve answers /healthz at addr until stop is called.
func Serve(addr string, client *discord.Client, db *store.Store) (stop func(), err error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot serve HEALTH_ADDR: %w", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		connected, total := client.Shards()
		state := report{total > 0 && connected == total, total, connected, runtime.NumGoroutine(), db.State(), client.Counts()}
		w.Header().Set("Content-Type", "application/json")
		if !state.OK {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		json.NewEncoder(w).Encode(state) // the prober will notice a failed write
	})
	server := &http.Server{Handler: mux, ReadTimeout: timeout, WriteTimeout: timeout}
	go server.Serve(listener)
	return func() { server.Close() }, nil
}

// Ask returns an error unless the bot that serves addr has every shard connected.
func Ask(ctx context.Context, addr string) error {
	if addr == "" {
		return errors.New("HEALTH_ADDR is not set, so there is nothing to ask")
	}
	host, port, err := net.SplitHostPort(addr)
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
	direct := &http.Client{Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := direct.Do(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer response.Body.Close()
	var state report
	if err := json.NewDecoder(response.Body).Decode(&state); err != nil {
		return fmt.Errorf("something else answers at HEALTH_ADDR: %w", err)
	}
	if !state.OK {
		return fmt.Errorf("the bot is running, but has %d of %d shards connected to Discord", state.Connected, max(state.Shards, 1))
	}
	return nil
}
