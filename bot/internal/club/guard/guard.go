// Package guard keeps the live contests' solutions secret. It finds leaks in
// messages and acts on them, and decides who may have the solver's help.
//
// A leak may get a message deleted, so [Guard.FindLeak] needs the puzzle as it
// was posted. Refusing help costs little, so [Guard.MayHelp] also sees through
// disguises. It goes by the announced puzzle alone: a refusal that depended on
// the solution would tell a member whether a guess is right.
package guard

import (
	"context"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
)

// Config is what a [Guard] works with.
type Config struct {
	Discord   *discord.Client
	Settings  *settings.Settings
	Publisher *publish.Publisher
	Log       *slog.Logger
	Now       func() time.Time
}

// A Guard serves every server. It is safe for concurrent use.
type Guard struct {
	discord   *discord.Client
	settings  *settings.Settings
	publisher *publish.Publisher
	log       *slog.Logger
	now       func() time.Time

	contests contestIndex
	isMember func(ctx context.Context, guild, user discord.ID) (bool, error)

	// Losing these costs a repeated report at worst.
	handled *lru.Cache[discord.ID, Policy]        // by message, the strictest thing done about it
	notices *lru.Cache[discord.ID, *rate.Limiter] // by member

	copying chan struct{} // bounds the files held in memory
}

const cacheSize = 4096

// New returns a guard that watches no contest yet.
func New(config Config) *Guard {
	return &Guard{
		discord: config.Discord, settings: config.Settings, publisher: config.Publisher, log: config.Log, now: config.Now,
		contests: contestIndex{byServer: map[discord.ID][]*watched{}},
		isMember: config.Discord.IsMember,
		handled:  discord.NewCache[Policy](cacheSize),
		notices:  discord.NewCache[*rate.Limiter](cacheSize),
		copying:  make(chan struct{}, 1),
	}
}
