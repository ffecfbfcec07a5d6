package bot

import (
	"time"

	"sudokubot/bot/internal/discord"
)

// WithClock lets a test set the time, and shorten the bot's waits.
func (cfg Config) WithClock(now func() time.Time, tick time.Duration, pace discord.Pace) Config {
	cfg.clock = clock{now, tick, pace}
	return cfg
}
