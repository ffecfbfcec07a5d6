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

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/discord"
)

// A Guard serves every server.
type Guard struct {
	shared.Services
	contests contestIndex
	isMember func(ctx context.Context, guild, user discord.ID) (bool, error)

	// Losing these costs a repeated report at worst.
	handled *lru.Cache[discord.ID, Policy]        // by message, the strictest thing done about it
	notices *lru.Cache[discord.ID, *rate.Limiter] // by member

	copying chan struct{} // bounds the files held in memory
}

const cacheSize = 4096

// New returns a guard that watches no contest yet.
func New(s shared.Services) *Guard {
	return &Guard{
		Services: s,
		contests: contestIndex{byServer: map[discord.ID][]*watched{}},
		isMember: s.Discord.IsMember,
		handled:  discord.NewCache[Policy](cacheSize),
		notices:  discord.NewCache[*rate.Limiter](cacheSize),
		copying:  make(chan struct{}, 1),
	}
}
