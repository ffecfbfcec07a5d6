// Package standings ranks members over a season's contests, starts new seasons,
// and exports results.
package standings

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

const (
	// MaxSeasonName is in characters.
	MaxSeasonName = 50

	maxListed = 20 // about one screen of a phone
)

// Standings are those of every server. An error that a member can put right is a [msg.Text].
type Standings struct{ Store *store.Store }

// A Table is the top of some standings.
type Table struct {
	Season  store.Season // zero for all time
	Channel discord.ID   // empty for the whole server
	Rows    []Row        // the first maxListed, and then that of the member who asked, if it is further down
	Total   int
}

// A Row is one member's record.
type Row struct {
	store.Standing
	Streak int // 0 in a season that has ended
}

// allSeasons is what a member types for the standings of all time.
const allSeasons = "all"

// Table returns the standings of the season with a name or a number, or of the
// current one for "". at.Channel may be empty. It includes the row of a member, who may be "".
func (s Standings) Table(ctx context.Context, at discord.Place, season string, member discord.ID) (Table, error) {
	seasons, err := s.Store.Seasons(ctx, at.Guild)
	if err != nil {
		return Table{}, err
	}
	i := len(seasons) - 1
	if season != "" {
		i = indexOf(seasons, season)
	}
	switch {
	case i >= 0:
		return s.table(ctx, at, seasons[i], i == len(seasons)-1, member)
	case strings.EqualFold(season, allSeasons):
		return s.table(ctx, at, store.Season{}, true, member)
	}
	return Table{}, unknownSeason(seasons)
}

func (s Standings) table(ctx context.Context, at discord.Place, season store.Season, isCurrent bool, member discord.ID) (Table, error) {
	all, err := s.Store.Standings(ctx, at, season.Number)
	table := Table{Season: season, Channel: at.Channel, Total: len(all)}
	for i, standing := range all {
		if i >= maxListed && standing.Member != member {
			continue
		}
		row := Row{Standing: standing}
		if isCurrent {
			if row.Streak, err = s.Store.Streak(ctx, at.Guild, at.Channel, row.Member); err != nil {
				return Table{}, err
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table, err
}

// indexOf finds a season by its name, or else by its number, as in "2" or "Season 2".
func indexOf(seasons []store.Season, name string) int {
	if i := indexByName(seasons, name); i >= 0 {
		return i
	}
	number, _ := strconv.Atoi(strings.TrimLeftFunc(name, func(r rune) bool { return r < '0' || r > '9' }))
	return slices.IndexFunc(seasons, func(s store.Season) bool { return s.Number == number })
}

// indexByName also knows what a season with no name is called, in any language.
func indexByName(seasons []store.Season, name string) int {
	return slices.IndexFunc(seasons, func(s store.Season) bool {
		return slices.ContainsFunc(append(msg.Languages(), msg.English), func(lang msg.Language) bool {
			return strings.EqualFold(norm.NFKC.String(nameOf(s).In(lang)), norm.NFKC.String(name))
		})
	})
}

func unknownSeason(seasons []store.Season) msg.Text {
	lines := []msg.Text{msg.New("I don't know that season. Give one of these names or numbers:")}
	for _, season := range seasons[max(0, len(seasons)-10):] {
		lines = append(lines, msg.Join(" ", msg.Raw("- `"+strconv.Itoa(season.Number)+"`"), boldName(season)))
	}
	return msg.Lines(lines...)
}

func nameOf(season store.Season) msg.Text {
	switch {
	case season.Number == 0:
		return msg.New("All seasons")
	case season.Name == "":
		return msg.New("Season {number}", season.Number)
	}
	return msg.Raw(season.Name)
}

func boldName(season store.Season) msg.Text { return nameOf(season).Map(words.Bold) }

// Post shows the table, above a footer that may be zero.
func (t Table) Post(lang msg.Language, footer msg.Text) discord.Post {
	name := boldName(t.Season)
	if t.Channel != "" {
		name = msg.Join(" ", name, msg.Raw("("+words.Channel(t.Channel)+")"))
	}
	if t.Total == 0 {
		return discord.Post{Content: msg.New("There are no standings in {season}. Members appear here once a contest that they solved has closed.", name).In(lang)}
	}
	return t.post(lang, msg.New("🏆 Standings of {season}, by contests solved, then by wins, then by places", name), footer)
}

func (t Table) post(lang msg.Language, heading, footer msg.Text) (post discord.Post) {
	var lines []msg.Text
	for _, row := range t.Rows {
		record := msg.Join(", ", msg.Plural("{count} solved", "{count} solved", row.Solved), msg.Plural("{count} win", "{count} wins", row.Wins),
			words.If(row.Streak > 0, msg.Plural("streak of {count}", "streak of {count}", row.Streak)))
		lines, post.Names = append(lines, msg.Join(": ", words.Ranked(row.Rank, row.Member), record)), append(post.Names, row.Member)
	}
	listed := min(len(lines), maxListed)
	top, bottom := heading.In(lang), msg.Lines(msg.Lines(lines[listed:]...), footer).In(lang)
	post.Content = words.Lines(top, words.Fit(lang, lines[:listed], t.Total, words.Room(top, bottom)), bottom)
	return post
}
