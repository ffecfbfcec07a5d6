package club

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

const defaultOpening = 9 * 60 // minutes after midnight

// schedule answers /sudoku-mod schedule. An option that is left out keeps its value.
func (r request) schedule(ctx context.Context, home discord.Place) (discord.Response, error) {
	channel := words.Channel(home.Channel)
	s, exists, err := r.Store.Schedule(ctx, r.Guild, home.Channel)
	switch off := strings.EqualFold(r.text("days"), "off"); {
	case err != nil:
		return discord.Response{}, err
	case off && !exists:
		return r.say(msg.New("{channel} has no schedule to turn off.", channel)), nil
	case off:
		return r.stopSchedule(ctx, home)
	case !exists:
		s = store.Schedule{Guild: r.Guild, Channel: home.Channel, Minute: defaultOpening, Zone: "UTC"}
	}
	options, err := r.setSchedule(ctx, &s)
	if err != nil {
		return discord.Response{}, err
	}

	length := msg.New("Each contest runs until the next one opens.")
	if isForum := home != r.Place; s.Hours > 0 && isForum {
		length = msg.Plural("Each contest runs for {count} hour.", "Each contest runs for {count} hours.", s.Hours)
	} else if s.Hours > 0 {
		length = msg.Plural("Each contest runs for {count} hour, or until the next one opens.", "Each contest runs for {count} hours, or until the next one opens.", s.Hours)
	}
	return r.say(
		msg.New("✅ {channel} is on a schedule: {options}", channel, options),
		msg.Join(" ", length, words.If(s.Ping != "", msg.New("I ping {role} each time.", discord.RoleMention(s.Ping)))),
		words.If(exists, msg.New("The options that you left out have not changed. To start again, use `days:off` first.")),
		r.whatOpensNext(ctx, home),
		warnings(append(r.contestProblems(ctx, home, s.Terms), r.logProblem())...),
		r.logAction(ctx, msg.New("🗓️ {member} set the schedule of {channel}: {options}", words.Member(r.User), channel, options)),
	), nil
}

// setSchedule changes s by the options, stores it, and returns the options that would set it afresh.
func (r request) setSchedule(ctx context.Context, s *store.Schedule) (options string, err error) {
	var daysErr, timeErr, termsErr error
	timetable, zoneErr := queue.TimetableOf(*s)
	timetable.Days, daysErr = queue.ParseDays(r.text("days"))
	if text := r.text("time"); text != "" {
		timetable.Minute, timeErr = queue.ParseTime(text)
	}
	if text := r.text("zone"); text != "" {
		timetable.Zone, zoneErr = queue.ParseZone(text)
	}
	s.Terms, termsErr = r.terms(ctx, s.Channel, s.Terms)
	if err := cmp.Or(daysErr, timeErr, zoneErr, termsErr); err != nil {
		return "", err
	}
	s.Days, s.Minute, s.Zone = uint8(timetable.Days), timetable.Minute, timetable.Zone.String()
	s.Hours, s.NextOpening, s.Warned = cmp.Or(r.Values["hours"].Number, s.Hours), timetable.After(r.Now()), false

	if options = timetable.String(); s.Kind.IsRanked() {
		options += fmt.Sprintf(" tries:%d guard:%s", s.Tries, s.Guard)
	}
	if options += " kind:" + string(s.Kind); s.HasThread {
		options += " thread:True"
	}
	return "`" + options + "`", r.Store.SetSchedule(ctx, *s)
}

func (r request) stopSchedule(ctx context.Context, home discord.Place) (discord.Response, error) {
	if err := r.Store.DeleteSchedule(ctx, r.Guild, home.Channel); err != nil {
		return discord.Response{}, err
	}
	channel := words.Channel(home.Channel)
	return r.say(
		msg.New("✅ The schedule of {channel} is off. Its queue stays, and a live contest runs to its deadline.", channel),
		r.logAction(ctx, msg.New("🗓️ {member} turned off the schedule of {channel}.", words.Member(r.User), channel)),
	), nil
}

// whatOpensNext is zero if the store fails, since it only adds to an answer.
func (r request) whatOpensNext(ctx context.Context, home discord.Place) msg.Text {
	s, exists, scheduleErr := r.Store.Schedule(ctx, r.Guild, home.Channel)
	items, queueErr := r.Store.Queue(ctx, home)
	latest, _, contestErr := r.Store.LatestContest(ctx, r.Guild, home.Channel)
	when := words.When(s.NextOpening)
	if latest.RunsAt(s.NextOpening) { // the opening waits for it
		when = words.When(latest.Deadline)
	}
	switch {
	case cmp.Or(scheduleErr, queueErr, contestErr) != nil:
		return msg.Text{}
	case !exists:
		return msg.New("Nothing opens from this queue until you use `/sudoku-mod schedule`.")
	case len(items) == 0:
		return words.Warning(msg.New("The next opening is {when}, but the queue is empty.", when))
	}
	return msg.Plural("{title} opens next, {when}. {count} puzzle is queued.", "{title} opens next, {when}. {count} puzzles are queued.",
		queue.Title(words.Shorten(items[0].Title, maxListedTitle)), when, len(items))
}
