package club

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const defaultOpening = 9 * 60 // minutes after midnight

// schedule answers /sudoku-mod schedule. An option that is left out keeps its value.
func (h queueHandlers) schedule(ctx context.Context, r request) (discord.Response, error) {
	home, isForum, err := h.queues.Home(ctx, r.Place)
	if err != nil {
		return discord.Response{}, err
	}
	channel := words.Channel(home.Channel)
	s, exists, err := h.queues.Schedule(ctx, home)
	switch off := strings.EqualFold(r.text("days"), "off"); {
	case err != nil:
		return discord.Response{}, err
	case off && !exists:
		return r.say(msg.New("{channel} has no schedule to turn off.", channel)), nil
	case off:
		return h.stopSchedule(ctx, r, home)
	case !exists:
		s = queue.Schedule{Place: home, Timetable: queue.Timetable{Minute: defaultOpening, Zone: time.UTC}}
	}
	if err := h.readSchedule(ctx, r, &s); err != nil {
		return discord.Response{}, err
	}
	if err := h.queues.SetSchedule(ctx, s); err != nil {
		return discord.Response{}, err
	}
	length := msg.New("Each contest runs until the next one opens.")
	if s.Hours > 0 && isForum {
		length = msg.Plural("Each contest runs for {count} hour.", "Each contest runs for {count} hours.", s.Hours)
	} else if s.Hours > 0 {
		length = msg.Plural("Each contest runs for {count} hour, or until the next one opens.", "Each contest runs for {count} hours, or until the next one opens.", s.Hours)
	}
	var ping msg.Text
	if s.Ping != "" {
		ping = msg.New("I ping {role} each time.", discord.RoleMention(s.Ping))
	}
	var kept msg.Text
	if exists {
		kept = msg.New("The options that you left out have not changed. To start again, use `days:off` first.")
	}
	options := "`" + asOptions(s) + "`"
	return r.say(
		msg.New("✅ {channel} is on a schedule: {options}", channel, options),
		msg.Join(" ", length, ping),
		kept,
		h.whatOpensNext(ctx, home),
		warnings(append(h.contestProblems(ctx, home, s.Terms), h.logProblem(r.Guild))...),
		h.logAction(ctx, r, msg.New("🗓️ {member} set the schedule of {channel}: {options}", words.Member(r.User), channel, options)),
	), nil
}

// asOptions writes a schedule as the options that would set it.
func asOptions(s queue.Schedule) string {
	options := s.Timetable.String()
	if contest.KindOf(s.Terms).KeepsSecret {
		options += fmt.Sprintf(" tries:%d guard:%s", s.Tries, s.Guard)
	}
	if options += " kind:" + string(s.Kind); s.HasThread {
		options += " thread:True"
	}
	return options
}

func (h queueHandlers) readSchedule(ctx context.Context, r request, s *queue.Schedule) error {
	var daysErr, timeErr, zoneErr, termsErr error
	s.Days, daysErr = queue.ParseDays(r.text("days"))
	if text := r.text("time"); text != "" {
		s.Minute, timeErr = queue.ParseTime(text)
	}
	if text := r.text("zone"); text != "" {
		s.Zone, zoneErr = queue.ParseZone(text)
	}
	s.Terms, termsErr = h.terms(ctx, r, s.Place.Channel, s.Terms)
	hours, hoursErr := r.count("hours", maxHours)
	s.Hours = cmp.Or(hours, s.Hours)
	return cmp.Or(daysErr, timeErr, zoneErr, hoursErr, termsErr)
}

func (h queueHandlers) stopSchedule(ctx context.Context, r request, home discord.Place) (discord.Response, error) {
	if err := h.queues.StopSchedule(ctx, home); err != nil {
		return discord.Response{}, err
	}
	channel := words.Channel(home.Channel)
	return r.say(
		msg.New("✅ The schedule of {channel} is off. Its queue stays, and a live contest runs to its deadline.", channel),
		h.logAction(ctx, r, msg.New("🗓️ {member} turned off the schedule of {channel}.", words.Member(r.User), channel)),
	), nil
}

// whatOpensNext is zero if the store fails, since it only adds to an answer.
func (h queueHandlers) whatOpensNext(ctx context.Context, home discord.Place) msg.Text {
	s, exists, err := h.queues.Schedule(ctx, home)
	switch {
	case err != nil:
		return msg.Text{}
	case !exists:
		return msg.New("Nothing opens from this queue until you use `/sudoku-mod schedule`.")
	}
	text, _ := h.nextOpening(ctx, s)
	return text
}

func (s *services) nextOpening(ctx context.Context, schedule queue.Schedule) (msg.Text, error) {
	items, listErr := s.queues.List(ctx, schedule.Place)
	at, timeErr := s.queues.OpensAt(ctx, schedule)
	if err := cmp.Or(listErr, timeErr); err != nil {
		return msg.Text{}, err
	}
	if len(items) == 0 {
		return words.Warning(msg.New("The next opening is {when}, but the queue is empty.", words.When(at))), nil
	}
	return msg.Plural("{title} opens next, {when}. {count} puzzle is queued.", "{title} opens next, {when}. {count} puzzles are queued.",
		queue.Title(words.Shorten(items[0].Title, maxListedTitle)), words.When(at), len(items)), nil
}
