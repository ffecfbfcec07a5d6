package club

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/queue"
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
	stranded, err := h.queues.Stranded(ctx, r.Guild)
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
	top, blind := h.summary(r.Place).In(r.Language), blindSpots.In(r.Language)
	missing := section(msg.New("**Missing**:"), msg.New("**Missing**: nothing"),
		h.problems(ctx, r.Place, contests, schedules, stranded), words.Room(top, blind)*2/5)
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
var blindSpots = msg.Lines(msg.New("**Where the guard is blind**:"),
	msg.New("- I can't see private threads that I am not in, unless I have Manage Threads."),
	msg.New("- I can't see channels that are hidden from me."))

// maxDelay is how long an opening may be overdue before that is a problem.
const maxDelay = time.Minute

func (h statusHandler) problems(ctx context.Context, here discord.Place, contests []store.Contest, schedules []queue.Schedule, stranded int) []msg.Text {
	problems := append(h.modeProblems(here), h.intentProblem(), h.logProblem(here.Guild))
	if stranded > 0 {
		problems = append(problems, msg.Join(" ", strandedPuzzles(stranded), msg.New("To move them, use `/sudoku-mod queue` in another channel.")))
	}
	for _, c := range contests {
		switch at := contest.Place(c); {
		case c.RunsAt(h.now()) && h.discord.IsGone(ctx, c.Channel):
			problems = append(problems, msg.New("The channel of {title} has been deleted. In another channel, `/sudoku-mod edit` brings it back, and `/sudoku-mod cancel` ends it.", contest.Title(c)))
		case c.RunsAt(h.now()):
			problems = append(problems, h.contestProblems(ctx, at, c.Terms)...)
		case c.Stage != store.Announcing:
			problems = append(problems, msg.New("The results of {title} are not posted yet. I will keep trying.", contest.Title(c)))
			problems = append(problems, h.publisher.Lacks(at, publish.ToPublish))
		}
	}
	for _, schedule := range schedules {
		channel := words.Channel(schedule.Place.Channel)
		if h.discord.IsGone(ctx, schedule.Place.Channel) {
			problems = append(problems, msg.New("A schedule's channel has been deleted, so nothing can open there."))
		} else if h.now().Sub(schedule.NextOpening) > maxDelay || schedule.IsLate {
			problems = append(problems, msg.New("The next puzzle in {channel} was due {when}, and has not opened.", channel, words.Relative(schedule.NextOpening)))
		}
		problems = append(problems, h.contestProblems(ctx, schedule.Place, schedule.Terms)...)
	}
	for _, channel := range slices.Sorted(maps.Keys(h.settings.ChannelModes(here.Guild))) {
		problems = append(problems, h.modeProblems(discord.Place{Guild: here.Guild, Channel: channel})...)
	}
	return words.Warnings(problems...)
}
