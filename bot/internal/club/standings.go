package club

import (
	"context"
	"fmt"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/standings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// showStandings answers /sudoku-club standings, and the button under a contest's results.
func (r request) showStandings(ctx context.Context) (discord.Response, error) {
	chosen := r.Values["channel"]
	home, err := r.queues.Home(ctx, discord.Place{Guild: r.Guild, Channel: chosen.Channel, Parent: chosen.Parent})
	if err != nil {
		return discord.Response{}, err
	}
	table, err := r.standings.Table(ctx, home, r.line("season"), r.User)
	var note msg.Text
	switch share := r.Values["share"].Flag && table.Total > 0; {
	case share && r.Settings.Mode(r.Place) == settings.Off:
		note = msg.New("Only you can see this: public replies are off in this channel.")
	case share:
		return discord.Response{Post: table.Post(r.Settings.Language(r.Guild), note), Public: true}, err
	}
	return discord.Response{Post: table.Post(r.Language, note)}, err
}

// season answers /sudoku-mod season.
func (r request) season(ctx context.Context) (discord.Response, error) {
	name, rename := words.Bold(r.line("name")), r.Values["rename"].Flag
	seasons, err := r.standings.NameSeason(ctx, r.Guild, r.line("name"), rename)
	if err != nil {
		return discord.Response{}, err
	} else if rename {
		return r.say(
			msg.New("✅ This season is now called {name}.", name),
			r.logAction(ctx, msg.New("🏆 {member} renamed the season to {name}.", words.Member(r.User), name)),
		), nil
	}

	ended, next := seasons[len(seasons)-2], seasons[len(seasons)-1]
	post, err := r.standings.Winners(ctx, r.Guild, ended, next, r.Settings.Language(r.Guild))
	if err == nil {
		_, err = r.Discord.Send(ctx, r.Channel, fmt.Sprint("season:", next.Number), post)
	}
	outcome := msg.New("I announced the winners of the last season in this channel.")
	if err != nil {
		r.Log.Warn("club: cannot announce a season's winners", "guild", r.Guild, "error", err)
		outcome = words.Warning(msg.New("I could not announce the winners here. Show them with `/sudoku-club standings season:{number} share:True`.", ended.Number))
	}
	return r.say(
		msg.New("✅ The season {name} has started. Contests that are live now count in it.", name),
		outcome,
		r.logAction(ctx, msg.New("🏆 {member} started the season {name}.", words.Member(r.User), name)),
	), nil
}

// export answers /sudoku-mod export.
func (r request) export(ctx context.Context) (discord.Response, error) {
	file, rows, err := r.standings.Export(ctx, r.Guild)
	switch {
	case err != nil:
		return discord.Response{}, err
	case rows == 0:
		return r.say(msg.New("There is nothing to export yet. Start a contest with `/sudoku-mod open`.")), nil
	case !r.Bot.Has(discord.AttachFiles):
		return discord.Response{}, msg.Join(" ", publish.Missing(r.Channel, r.Bot, discord.AttachFiles), publish.AskAdmin)
	}
	response := r.say(msg.New("Here are this server's contests, newest first, with a row for each member who answered."),
		words.If(rows == standings.MaxExportRows, msg.Plural("I stopped at {count} row.", "I stopped at {count} rows.", rows)))
	response.Files = []discord.File{file}
	return response, nil
}
