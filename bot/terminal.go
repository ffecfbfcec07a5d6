package bot

import (
	"context"
	"io"

	"sudokubot/bot/internal/health"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/terminal"
)

// CheckOptions say what [Check] reads and how it answers.
type CheckOptions = terminal.CheckOptions

// Check reads boards from files and prints the verdicts that Discord would get,
// as it goes. It returns the exit status. An error means a wrong option, or that it could not write.
func Check(ctx context.Context, opts CheckOptions) (exit int, err error) {
	return terminal.Check(ctx, opts)
}

// Doctor checks the token, the intent, the commands, the permissions in each
// server and the database, and says how to fix each. It changes nothing, and
// is safe beside a running bot. It returns an error if anything needs fixing.
func Doctor(ctx context.Context, cfg Config, out io.Writer) error {
	cfg = cfg.withDefaults()
	client, err := cfg.client()
	if err != nil {
		return err
	}
	return terminal.Doctor(ctx, client, cfg.Database, out)
}

// Health asks the bot that runs with these settings whether every shard is
// connected. It lets a container check itself without a shell.
func Health(ctx context.Context, cfg Config) error { return health.Ask(ctx, cfg.HealthAddr) }

// Backup copies the database to a new file. The bot may be running.
func Backup(ctx context.Context, cfg Config, target string) error {
	return store.Backup(ctx, absolute(cfg.Database), absolute(target))
}
