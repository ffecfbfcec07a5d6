package standings

import (
	"context"
	"slices"
	"strings"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// podium is the last rank that is announced as a winner.
const podium = 3

// NameSeason ends a server's season and starts another, or else renames it. It
// returns all the seasons. Contests that are live count in the last.
func (s Standings) NameSeason(ctx context.Context, guild discord.ID, name string, rename bool) ([]store.Season, error) {
	earlier, err := s.Store.Seasons(ctx, guild)
	if err != nil {
		return nil, err
	}
	save := s.Store.StartSeason
	if rename {
		earlier, save = earlier[:len(earlier)-1], s.Store.RenameSeason
	}
	switch {
	case name == "" || words.Length(name) > MaxSeasonName || strings.EqualFold(name, allSeasons):
		return nil, msg.New("Give the season a name of 1 to {limit} characters, such as `Spring`.", MaxSeasonName)
	case indexByName(earlier, name) >= 0:
		return nil, msg.New("This server already has a season called {name}. Choose another name.", words.Bold(name))
	}
	season := store.Season{Number: len(earlier) + 1, Name: name}
	return append(earlier, season), save(ctx, guild, season)
}

// Winners announces those of a season that has ended, and the next season.
func (s Standings) Winners(ctx context.Context, guild discord.ID, ended, next store.Season, lang msg.Language) (discord.Post, error) {
	winners, err := s.table(ctx, discord.Place{Guild: guild}, ended, false, "")
	winners.Rows = slices.DeleteFunc(winners.Rows, func(row Row) bool { return row.Rank > podium })
	winners.Total = len(winners.Rows)
	heading := msg.New("🏆 {season} is over. Well done to its winners!", boldName(ended))
	if winners.Total == 0 {
		heading = msg.New("🏆 {season} is over.", boldName(ended))
	}
	return winners.post(lang, heading, msg.New("{season} starts now, with everybody at zero. Good luck!", boldName(next))), err
}
