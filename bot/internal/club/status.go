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
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// status answers /sudoku-mod status. Each list may take part of the room that is
// left, the most urgent first, so that no long list crowds out another.
func (r request) status(ctx context.Context) (discord.Response, error) {
	contests, contestsErr := r.Store.UnfinishedContests(ctx, r.Guild)
	schedules, schedulesErr := r.Store.Schedules(ctx, r.Guild)
	stranded, strandedErr := r.queues.Stranded(ctx, r.Guild)
	if err := cmp.Or(contestsErr, schedulesErr, strandedErr); err != nil {
		return discord.Response{}, err
	}

	var contestLines, scheduleLines, modeLines []msg.Text
	problems := append(r.modeProblems(r.Place), r.intentProblem(), r.logProblem(),
		words.If(stranded > 0, msg.Join(" ", strandedPuzzles(stranded), msg.New("To move them, use `/sudoku-mod queue` in another channel."))))
	for _, c := range contests {
		if problems = append(problems, r.problemsOfContest(ctx, c)...); c.RunsAt(r.Now()) {
			contestLines = append(contestLines, msg.Plural(
				"- {title} in {channel}: number {number}, closes {when}, solved by {count} member, guard `{guard}`",
				"- {title} in {channel}: number {number}, closes {when}, solved by {count} members, guard `{guard}`",
				words.Bold(words.Shorten(c.Title, maxListedTitle)), words.Channel(c.Channel), c.Number, words.Relative(c.Deadline), c.Finishers, c.Guard))
		}
	}
	for _, s := range schedules {
		problems = slices.Concat(problems, []msg.Text{r.openingProblem(ctx, s)}, r.contestProblems(ctx, s.Place(), s.Terms))
		scheduleLines = append(scheduleLines, msg.Join(" ", msg.Raw("- "+words.Channel(s.Channel)+":"), r.whatOpensNext(ctx, s.Place())))
	}
	modes := r.Settings.Of(r.Guild).Modes
	for _, channel := range slices.Sorted(maps.Keys(modes)) {
		problems = append(problems, r.modeProblems(discord.Place{Guild: r.Guild, Channel: channel})...)
		modeLines = append(modeLines, msg.Raw(fmt.Sprintf("- %s: `%s`", words.Channel(channel), modes[channel])))
	}

	section := func(heading, ifEmpty msg.Text, lines []msg.Text, room int) string {
		if len(lines) == 0 {
			return ifEmpty.In(r.Language)
		}
		top := heading.In(r.Language)
		return words.Lines(top, words.Fit(r.Language, lines, len(lines), room-words.Length(top)-1))
	}
	top, blind := r.summary().In(r.Language), blindSpots.In(r.Language)
	missing := section(msg.New("**Missing**:"), msg.New("**Missing**: nothing"), words.Warnings(problems...), words.Room(top, blind)*2/5)
	live := section(msg.New("**Live contests**:"), msg.New("**Live contests**: none"), contestLines, words.Room(top, blind, missing)/2)
	next := section(msg.New("**Schedules**:"), msg.New("**Schedules**: none"), scheduleLines, words.Room(top, blind, missing, live)*2/3)
	channels := section(msg.New("**Channels with a mode**:"), msg.New("**Channels with a mode**: none"), modeLines, words.Room(top, blind, missing, live, next))
	return r.say(msg.Raw(words.Lines(top, channels, live, next, blind, missing))), nil
}

func (r request) summary() msg.Text {
	mode, logChannel := r.Settings.Mode(r.Place), msg.New("**Log channel**: none")
	if channel := r.Settings.LogChannel(r.Guild); channel != "" {
		logChannel = msg.New("**Log channel**: {channel}", words.Channel(channel))
	}
	return msg.Lines(
		msg.Join(" ", msg.New("**This channel**: `{mode}`.", mode), modeEffect(mode)),
		msg.New("**Server default**: `{mode}`", r.Settings.Mode(discord.Place{Guild: r.Guild})),
		msg.New("**Language**: {language} (`{setting}`)", r.Settings.Language(r.Guild).Name(), cmp.Or(r.Settings.Of(r.Guild).Language, autoLanguage)),
		logChannel)
}

// blindSpots says where a leak would go unseen.
var blindSpots = msg.Lines(msg.New("**Where the guard is blind**:"),
	msg.New("- I can't see private threads that I am not in, unless I have Manage Threads."),
	msg.New("- I can't see channels that are hidden from me."))

// maxDelay is how long an opening may be overdue before that is a problem.
func (r request) problemsOfContest(ctx context.Context, c store.Contest) []msg.Text {
	switch at := contest.Place(c); {
	case c.RunsAt(r.Now()) && r.Discord.IsGone(ctx, c.Channel):
		return []msg.Text{msg.New("The channel of {title} has been deleted. In another channel, `/sudoku-mod edit` brings it back, and `/sudoku-mod cancel` ends it.", contest.Title(c))}
	case c.RunsAt(r.Now()):
		return r.contestProblems(ctx, at, c.Terms)
	case c.Stage != store.Announcing:
		return []msg.Text{msg.New("The results of {title} are not posted yet. I will keep trying.", contest.Title(c)), r.Publisher.Lacks(at, publish.ToPublish)}
	}
	return nil
}

func (r request) openingProblem(ctx context.Context, s store.Schedule) msg.Text {
	if r.Discord.IsGone(ctx, s.Channel) {
		return msg.New("A schedule's channel has been deleted, so nothing can open there.")
	}
	isLate := s.Warned || r.Now().Sub(s.NextOpening) > time.Minute
	return words.If(isLate, msg.New("The next puzzle in {channel} was due {when}, and has not opened.", words.Channel(s.Channel), words.Relative(s.NextOpening)))
}
