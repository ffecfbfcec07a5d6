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

type standingsHandlers struct{ *services }

// show answers /sudoku-club standings, and the button under a contest's results.
func (h standingsHandlers) show(ctx context.Context, r request) (discord.Response, error) {
	chosen := r.Values["channel"]
	home, _, err := h.queues.Home(ctx, discord.Place{Guild: r.Guild, Channel: chosen.Channel, Parent: chosen.Parent})
	if err != nil {
		return discord.Response{}, err
	}
	table, err := h.standings.Table(ctx, home, r.text("season"), r.User)
	var note msg.Text
	switch share := r.Values["share"].Flag && table.Total > 0; {
	case share && h.settings.Mode(r.Place) == settings.Off:
		note = msg.New("Only you can see this: public replies are off in this channel.")
	case share:
		return discord.Response{Post: table.Post(h.settings.Language(r.Guild), note), Public: true}, err
	}
	return discord.Response{Post: table.Post(r.Language, note)}, err
}

// startSeason answers /sudoku-mod season.
func (h standingsHandlers) startSeason(ctx context.Context, r request) (discord.Response, error) {
	if r.Values["rename"].Flag {
		return h.renameSeason(ctx, r)
	}
	season, err := h.standings.StartSeason(ctx, r.Guild, r.text("name"))
	if err != nil {
		return discord.Response{}, err
	}
	h.log.Info("club: season started", "guild", r.Guild, "season", season.Number)
	outcome := msg.New("I announced the winners of the last season in this channel.")
	if _, err := h.discord.Send(ctx, r.Channel, fmt.Sprint("season:", season.Number), season.Post(h.settings.Language(r.Guild))); err != nil {
		h.log.Warn("club: cannot announce a season's winners", "guild", r.Guild, "error", err)
		outcome = words.Warning(msg.New("I could not announce the winners here. Show them with `/sudoku-club standings season:{number} share:True`.", season.Number-1))
	}
	name := words.Bold(season.Name)
	return r.say(
		msg.New("✅ The season {name} has started. Contests that are live now count in it.", name),
		outcome,
		h.logAction(ctx, r, msg.New("🏆 {member} started the season {name}.", words.Member(r.User), name)),
	), nil
}

func (h standingsHandlers) renameSeason(ctx context.Context, r request) (discord.Response, error) {
	name, err := h.standings.RenameSeason(ctx, r.Guild, r.text("name"))
	if err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.New("✅ This season is now called {name}.", words.Bold(name)),
		h.logAction(ctx, r, msg.New("🏆 {member} renamed the season to {name}.", words.Member(r.User), words.Bold(name))),
	), nil
}

// export answers /sudoku-mod export.
func (h standingsHandlers) export(ctx context.Context, r request) (discord.Response, error) {
	file, rows, err := h.standings.Export(ctx, r.Guild)
	var cut msg.Text
	switch {
	case err != nil:
		return discord.Response{}, err
	case rows == 0:
		return r.say(msg.New("There is nothing to export yet. Start a contest with `/sudoku-mod open`.")), nil
	case !r.Bot.Has(discord.AttachFiles):
		return discord.Response{}, msg.Join(" ", publish.Missing(r.Channel, r.Bot, discord.AttachFiles), publish.AskAdmin())
	case rows == standings.MaxExportRows:
		cut = msg.Plural("I stopped at {count} row.", "I stopped at {count} rows.", rows)
	}
	response := r.say(msg.New("Here are this server's contests, newest first, with a row for each member who answered."), cut)
	response.Files = []discord.File{file}
	return response, nil
}
