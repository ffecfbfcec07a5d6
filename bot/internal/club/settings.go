package club

import (
	"cmp"
	"context"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

func modeEffect(mode settings.Mode) msg.Text {
	switch mode {
	case settings.Everything:
		return msg.New("I answer every board: code blocks, plain text, links, files and screenshots.")
	case settings.Problems:
		return msg.New("I read every board, and speak only about mistakes.")
	case settings.Off:
		return msg.New("I make no public replies. Commands still answer privately.")
	}
	return msg.New("I answer boards in code blocks, and messages that mention me.")
}

func channelURL(guild, channel discord.ID) string {
	return "https://discord.com/channels/" + string(guild) + "/" + string(channel)
}

// setMode answers /sudoku-mod channel.
func (r request) setMode(ctx context.Context) (discord.Response, error) {
	mode, at, chosen := settings.Mode(r.text("mode")), r.Place, r.Values["channel"]
	switch everywhere := r.Values["everywhere"].Flag; {
	case everywhere && chosen.Channel != "":
		return discord.Response{}, msg.New("Choose either `channel` or `everywhere`, not both.")
	case everywhere:
		return r.setDefaultMode(ctx)
	case chosen.Channel != "":
		at = discord.Place{Guild: r.Guild, Channel: chosen.Channel, Parent: chosen.Parent}
	}
	if err := r.Settings.Change(ctx, r.Guild, func(v *store.Server) { v.Modes[at.Channel] = string(mode) }); err != nil {
		return discord.Response{}, err
	}
	channel := words.Channel(at.Channel)
	return r.say(
		msg.Join(" ", msg.New("{channel} is set to `{mode}`.", channel, mode), modeEffect(mode)),
		warnings(r.modeProblems(at)...),
		r.logAction(ctx, msg.New("⚙️ {member} set {channel} to `{mode}`: {link}", words.Member(r.User), channel, mode, channelURL(at.Guild, at.Channel))),
	), nil
}

// setDefaultMode also answers the button under the greeting, which has no options.
func (r request) setDefaultMode(ctx context.Context) (discord.Response, error) {
	mode := cmp.Or(settings.Mode(r.text("mode")), settings.Everything)
	if err := r.Settings.Change(ctx, r.Guild, func(v *store.Server) { v.Mode = string(mode) }); err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.Join(" ", msg.New("This server's default mode is set to `{mode}`.", mode), modeEffect(mode)),
		msg.New("A channel that has its own mode keeps it. To change a mode, use `/sudoku-mod channel`."),
		warnings(r.modeProblems(r.Place)...),
		r.logAction(ctx, msg.New("⚙️ {member} set the server's default mode to `{mode}`.", words.Member(r.User), mode)),
	), nil
}

// setLog answers /sudoku-mod log. The old log channel hears of the change too,
// so that nobody turns it off unseen.
func (r request) setLog(ctx context.Context) (discord.Response, error) {
	old, channel := r.Settings.LogChannel(r.Guild), r.Values["channel"].Channel
	if old == "" && channel == "" {
		return r.say(msg.New("There is no log channel to clear. To set one, use `/sudoku-mod log channel:`.")), nil
	}
	if err := r.Settings.Change(ctx, r.Guild, func(v *store.Server) { v.LogChannel = channel }); err != nil {
		return discord.Response{}, err
	}
	tellOld := func(entry msg.Text) {
		r.Publisher.SendToLog(ctx, old, string(r.ID), discord.Post{Content: entry.In(r.Settings.Language(r.Guild)), Names: []discord.ID{r.User}})
	}
	if channel == "" {
		tellOld(msg.New("⚙️ {member} cleared the log channel: {link}", words.Member(r.User), channelURL(r.Guild, old)))
		return r.say(msg.New("The log channel is cleared. Without one, I can only ask members to delete their leaks.")), nil
	}
	entry := msg.New("⚙️ {member} set the log channel to {channel}: {link}", words.Member(r.User), words.Channel(channel), channelURL(r.Guild, channel))
	if old != "" && old != channel {
		tellOld(entry)
	}
	problem := r.logAction(ctx, entry)
	if problem.IsZero() {
		problem = warnings(r.Publisher.Lacks(discord.Place{Channel: channel}, publish.ToPost|discord.AttachFiles))
	}
	return r.say(
		msg.New("The log channel is {channel}. It gets leaked answers and members' new puzzles, so keep it for moderators only.", words.Channel(channel)),
		problem,
	), nil
}

// setLanguage answers /sudoku-mod language.
func (r request) setLanguage(ctx context.Context) (discord.Response, error) {
	chosen := r.text("language")
	locale := chosen
	if chosen == autoLanguage {
		locale = ""
	}
	if err := r.Settings.Change(ctx, r.Guild, func(v *store.Server) { v.Language = locale }); err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.New("The language of my public posts is now: {language}. Private answers are in each member's own language.", r.Settings.Language(r.Guild).Name()),
		r.logAction(ctx, msg.New("⚙️ {member} set the language to `{language}`.", words.Member(r.User), chosen)),
	), nil
}
