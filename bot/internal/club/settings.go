package club

import (
	"context"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

type settingsHandlers struct{ *services }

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
func (h settingsHandlers) setMode(ctx context.Context, r request) (discord.Response, error) {
	name, err := r.choice("mode", modeChoices())
	mode, at, chosen := settings.Mode(name), r.Place, r.Values["channel"]
	switch everywhere := r.Values["everywhere"].Flag; {
	case err != nil:
		return discord.Response{}, err
	case everywhere && chosen.Channel != "":
		return discord.Response{}, msg.New("Choose either `channel` or `everywhere`, not both.")
	case everywhere:
		return h.setDefaultMode(ctx, r, mode)
	case chosen.Channel != "":
		at = discord.Place{Guild: r.Guild, Channel: chosen.Channel, Parent: chosen.Parent}
	}
	if err := h.settings.SetMode(ctx, at.Guild, at.Channel, mode); err != nil {
		return discord.Response{}, err
	}
	h.log.Info("club: mode set", "guild", at.Guild, "channel", at.Channel, "mode", mode)
	channel := words.Channel(at.Channel)
	return r.say(
		msg.Join(" ", msg.New("{channel} is set to `{mode}`.", channel, mode), modeEffect(mode)),
		warnings(h.modeProblems(at)...),
		h.logAction(ctx, r, msg.New("⚙️ {member} set {channel} to `{mode}`: {link}", words.Member(r.User), channel, mode, channelURL(at.Guild, at.Channel))),
	), nil
}

// answerEverywhere answers the button under the greeting.
func (h settingsHandlers) answerEverywhere(ctx context.Context, r request) (discord.Response, error) {
	return h.setDefaultMode(ctx, r, settings.Everything)
}

func (h settingsHandlers) setDefaultMode(ctx context.Context, r request, mode settings.Mode) (discord.Response, error) {
	if err := h.settings.SetDefaultMode(ctx, r.Guild, mode); err != nil {
		return discord.Response{}, err
	}
	h.log.Info("club: default mode set", "guild", r.Guild, "mode", mode)
	return r.say(
		msg.Join(" ", msg.New("This server's default mode is set to `{mode}`.", mode), modeEffect(mode)),
		msg.New("A channel that has its own mode keeps it. To change a mode, use `/sudoku-mod channel`."),
		warnings(h.modeProblems(r.Place)...),
		h.logAction(ctx, r, msg.New("⚙️ {member} set the server's default mode to `{mode}`.", words.Member(r.User), mode)),
	), nil
}

// setLog answers /sudoku-mod log. The old log channel hears of the change too,
// so that nobody turns it off unseen.
func (h settingsHandlers) setLog(ctx context.Context, r request) (discord.Response, error) {
	old, channel := h.settings.LogChannel(r.Guild), r.Values["channel"].Channel
	if old == "" && channel == "" {
		return r.say(msg.New("There is no log channel to clear. To set one, use `/sudoku-mod log channel:`.")), nil
	}
	if err := h.settings.SetLogChannel(ctx, r.Guild, channel); err != nil {
		return discord.Response{}, err
	}
	h.log.Info("club: log channel set", "guild", r.Guild, "channel", channel)
	tellOld := func(entry msg.Text) {
		h.publisher.SendToLog(ctx, old, string(r.ID), discord.Post{Content: entry.In(h.settings.Language(r.Guild)), Names: []discord.ID{r.User}})
	}
	if channel == "" {
		tellOld(msg.New("⚙️ {member} cleared the log channel: {link}", words.Member(r.User), channelURL(r.Guild, old)))
		return r.say(msg.New("The log channel is cleared. Without one, I can only ask members to delete their leaks.")), nil
	}
	entry := msg.New("⚙️ {member} set the log channel to {channel}: {link}", words.Member(r.User), words.Channel(channel), channelURL(r.Guild, channel))
	if old != "" && old != channel {
		tellOld(entry)
	}
	problem := h.logAction(ctx, r, entry)
	if problem.IsZero() {
		problem = warnings(h.publisher.Lacks(discord.Place{Channel: channel}, publish.ToPost|discord.AttachFiles))
	}
	return r.say(
		msg.New("The log channel is {channel}. It gets leaked answers and members' new puzzles, so keep it for moderators only.", words.Channel(channel)),
		problem,
	), nil
}

// setLanguage answers /sudoku-mod language.
func (h settingsHandlers) setLanguage(ctx context.Context, r request) (discord.Response, error) {
	chosen, err := r.choice("language", languageChoices())
	if err != nil {
		return discord.Response{}, err
	}
	locale := chosen
	if chosen == autoLanguage {
		locale = ""
	}
	if err := h.settings.SetLocale(ctx, r.Guild, locale); err != nil {
		return discord.Response{}, err
	}
	h.log.Info("club: language set", "guild", r.Guild, "language", chosen)
	return r.say(
		msg.New("The language of my public posts is now: {language}. Private answers are in each member's own language.", h.settings.Language(r.Guild).Name()),
		h.logAction(ctx, r, msg.New("⚙️ {member} set the language to `{language}`.", words.Member(r.User), chosen)),
	), nil
}
