package standings

import (
	"context"
	"slices"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// podium is the last rank that is announced as a winner.
const podium = 3

// A NewSeason has just started.
type NewSeason struct {
	store.Season
	Ended Table
}

// StartSeason ends a server's season and starts another. Contests that are live count in the new one.
func (s Standings) StartSeason(ctx context.Context, guild discord.ID, name string) (NewSeason, error) {
	seasons, err := s.Store.Seasons(ctx, guild)
	next := NewSeason{Season: store.Season{Number: len(seasons) + 1, Name: puzzle.CleanTitle(name)}}
	switch {
	case err != nil:
		return next, err
	case next.Name == "" || words.Length(next.Name) > MaxSeasonName:
		return next, msg.New("Give the season a name of 1 to {limit} characters, such as `Spring`.", MaxSeasonName)
	case indexByName(seasons, next.Name) >= 0:
		return next, msg.New("This server already has a season called {name}. Choose another name.", words.Bold(next.Name))
	}
	if err := s.Store.StartSeason(ctx, guild, next.Season); err != nil {
		return next, err
	}
	next.Ended, err = s.table(ctx, guild, seasons[len(seasons)-1], false, "")
	return next, err
}

// Post announces the winners of the season that ended, and the new one.
func (n NewSeason) Post(lang msg.Language) discord.Post {
	winners := n.Ended
	winners.Top = slices.DeleteFunc(slices.Clone(winners.Top), func(row Row) bool { return row.Rank > podium })
	winners.Total = len(winners.Top)
	heading := msg.New("🏆 {season} is over. Well done to its winners!", boldName(winners.Season))
	if winners.Total == 0 {
		heading = msg.New("🏆 {season} is over.", boldName(winners.Season))
	}
	return winners.post(lang, heading, msg.New("{season} starts now, with everybody at zero. Good luck!", boldName(n.Season)))
}
