// Package shared holds what every part of the club works with.
package shared

import (
	"log/slog"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// Services are safe for concurrent use, and so is each part that embeds them.
// In all of those, an error that a member can put right is a [msg.Text].
type Services struct {
	Store     *store.Store
	Discord   *discord.Client
	Settings  *settings.Settings
	Publisher *publish.Publisher
	Log       *slog.Logger
	Now       func() time.Time
}
