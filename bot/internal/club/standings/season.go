package standings

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
func (s Standings) StartSeason(ctx context.Context, guild discord.ID, name string) (next NewSeason, err error) {
	seasons, err := s.Store.Seasons(ctx, guild)
	next.Season = store.Season{Number: len(seasons) + 1, Name: puzzle.CleanTitle(name)}
	if err := cmp.Or(err, checkName(next.Name, seasons)); err != nil {
		return next, err
	}
	if err := s.Store.StartSeason(ctx, guild, next.Season); err != nil {
		return next, err
	}
	next.Ended, err = s.table(ctx, discord.Place{Guild: guild}, seasons[len(seasons)-1], false, "")
	return next, err
}

// RenameSeason gives a server's season another name, which it returns.
func (s Standings) RenameSeason(ctx context.Context, guild discord.ID, name string) (string, error) {
	seasons, err := s.Store.Seasons(ctx, guild)
	if err != nil {
		return "", err
	}
	current := store.Season{Number: len(seasons), Name: puzzle.CleanTitle(name)}
	if err := checkName(current.Name, seasons[:len(seasons)-1]); err != nil {
		return "", err
	}
	return current.Name, s.Store.RenameSeason(ctx, guild, current)
}

func checkName(name string, others []store.Season) error {
	switch {
	case name == "" || words.Length(name) > MaxSeasonName || strings.EqualFold(name, allSeasons):
		return msg.New("Give the season a name of 1 to {limit} characters, such as `Spring`.", MaxSeasonName)
	case indexByName(others, name) >= 0:
		return msg.New("This server already has a season called {name}. Choose another name.", words.Bold(name))
	}
	return nil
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
