package club

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

type statusHandler struct{ *services }

// show answers /sudoku-mod status. Each list may take part of the room that is
// left, the most urgent first, so that no long list crowds out another.
func (h statusHandler) show(ctx context.Context, r request) (discord.Response, error) {
	contests, err := h.store.UnfinishedContests(ctx, r.Guild)
	if err != nil {
		return discord.Response{}, err
	}
	schedules, err := h.queues.Schedules(ctx, r.Guild)
	if err != nil {
		return discord.Response{}, err
	}
	var openings []msg.Text
	for _, schedule := range schedules {
		next, err := h.nextOpening(ctx, schedule)
		if err != nil {
			return discord.Response{}, err
		}
		openings = append(openings, msg.Join(" ", msg.Raw("- "+words.Channel(schedule.Place.Channel)+":"), next))
	}
	section := func(heading, ifEmpty msg.Text, lines []msg.Text, room int) string {
		if len(lines) == 0 {
			return ifEmpty.In(r.Language)
		}
		top := heading.In(r.Language)
		return words.Lines(top, words.Fit(r.Language, lines, len(lines), room-words.Length(top)-1))
	}
	top, blind := h.summary(r.Place).In(r.Language), h.blindSpots(r.Guild).In(r.Language)
	missing := section(msg.New("**Missing**:"), msg.New("**Missing**: nothing"),
		h.problems(r.Place, contests, schedules), words.Room(top, blind)*2/5)
	live := section(msg.New("**Live contests**:"), msg.New("**Live contests**: none"),
		h.contestLines(contests), words.Room(top, blind, missing)/2)
	next := section(msg.New("**Schedules**:"), msg.New("**Schedules**: none"),
		openings, words.Room(top, blind, missing, live)*2/3)
	channels := section(msg.New("**Channels with a mode**:"), msg.New("**Channels with a mode**: none"),
		h.modeLines(r.Guild), words.Room(top, blind, missing, live, next))
	return r.say(msg.Raw(words.Lines(top, channels, live, next, blind, missing))), nil
}

func (h statusHandler) summary(here discord.Place) msg.Text {
	mode, logChannel := h.settings.Mode(here), msg.New("**Log channel**: none")
	if channel := h.settings.LogChannel(here.Guild); channel != "" {
		logChannel = msg.New("**Log channel**: {channel}", words.Channel(channel))
	}
	return msg.Lines(
		msg.Join(" ", msg.New("**This channel**: `{mode}`.", mode), modeEffect(mode)),
		msg.New("**Server default**: `{mode}`", h.settings.DefaultMode(here.Guild)),
		msg.New("**Language**: {language} (`{setting}`)", h.settings.Language(here.Guild).Name(), cmp.Or(h.settings.Locale(here.Guild), autoLanguage)),
		logChannel)
}

func (h statusHandler) modeLines(guild discord.ID) (lines []msg.Text) {
	modes := h.settings.ChannelModes(guild)
	for _, channel := range slices.Sorted(maps.Keys(modes)) {
		lines = append(lines, msg.Raw(fmt.Sprintf("- %s: `%s`", words.Channel(channel), modes[channel])))
	}
	return lines
}

func (h statusHandler) contestLines(contests []store.Contest) (lines []msg.Text) {
	for _, c := range contests {
		if c.RunsAt(h.now()) {
			lines = append(lines, msg.Plural(
				"- {title} in {channel}: number {number}, closes {when}, solved by {count} member, guard `{guard}`",
				"- {title} in {channel}: number {number}, closes {when}, solved by {count} members, guard `{guard}`",
				words.Bold(words.Shorten(c.Title, maxListedTitle)), words.Channel(c.Channel), c.Number, words.Relative(c.Deadline), c.Finishers, c.Guard))
		}
	}
	return lines
}

// blindSpots says where a leak would go unseen.
func (h statusHandler) blindSpots(guild discord.ID) msg.Text {
	var pictures msg.Text
	modes := append(slices.Collect(maps.Values(h.settings.ChannelModes(guild))), h.settings.DefaultMode(guild))
	if slices.Contains(modes, settings.CodeBlocks) || slices.Contains(modes, settings.Off) {
		pictures = msg.New("- I don't read pictures in channels that are set to `code-blocks` or `off`.")
	}
	return msg.Lines(msg.New("**Where the guard is blind**:"), pictures,
		msg.New("- I can't see private threads that I am not in, unless I have Manage Threads."),
		msg.New("- I can't see channels that are hidden from me."))
}

func (h statusHandler) problems(here discord.Place, contests []store.Contest, schedules []queue.Schedule) []msg.Text {
	problems := append(h.modeProblems(here), h.intentProblem(), h.logProblem(here.Guild))
	for _, c := range contests {
		switch at := contest.Place(c); {
		case c.RunsAt(h.now()):
			problems = append(problems, h.contestProblems(at, guard.Policy(c.Guard))...)
			if _, known := h.discord.Can(c.Home()); !known {
				problems = append(problems, msg.New("I can't find the channel of {title}. If it was deleted, the contest ends at its deadline.", contest.Title(c)))
			}
		case c.Stage != store.Announcing:
			problems = append(problems, msg.New("The results of {title} are not posted yet. I will keep trying.", contest.Title(c)))
			problems = append(problems, h.contestProblems(at, guard.Off)...)
		}
	}
	for _, schedule := range schedules {
		problems = append(problems, h.contestProblems(schedule.Place, schedule.Guard)...)
	}
	for _, channel := range slices.Sorted(maps.Keys(h.settings.ChannelModes(here.Guild))) {
		problems = append(problems, h.modeProblems(discord.Place{Guild: here.Guild, Channel: channel})...)
	}
	return words.Warnings(problems...)
}
