package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Stage is how far a contest has come. Each message to Discord is recorded
// before it is sent and again after, so that a restart knows where to look.
type Stage string

// The stages, in order.
const (
	Announcing Stage = "announcing" // its announcement may or may not have been sent
	Live       Stage = "live"
	Closed     Stage = "closed"  // its results have not been sent
	Posting    Stage = "posting" // its results may or may not have been sent
	Done       Stage = "done"
)

// A Contest is a puzzle that members race to solve.
type Contest struct {
	Puzzle
	ID      int64
	Number  int // from 1 in each server
	Guild   discord.ID
	Channel discord.ID // in a forum, the forum until the contest has its post
	Forum   discord.ID // empty unless the bot starts a forum post for it
	Request discord.ID // an id that is older than its announcement
	Message discord.ID // its announcement

	Rows     uint16 // a bit for each row that an answer needs; 0 for all
	Tries    int
	Guard    string
	Ping     discord.ID // a role, or empty
	Deadline time.Time  // brought forward if it ends early

	// If a schedule opens it, confirming it takes this entry out of the queue
	// and moves the schedule on to this time.
	QueueEntry  int64
	NextOpening time.Time

	Stage         Stage
	Cancelled     bool
	Season        int  // the one in which it closed
	Finishers     int  // those with a place, forgotten members included
	NeedsFollowUp bool // what comes after its announcement is still to be done
	NeedsEdit     bool // its announcement is out of date
}

// Home returns the channel whose queue and schedule a contest belongs to.
func (c Contest) Home() discord.ID { return cmp.Or(c.Forum, c.Channel) }

// HasEnded reports whether the contest has been closed or cancelled.
func (c Contest) HasEnded() bool { return c.Stage != Announcing && c.Stage != Live }

// RunsAt reports whether the contest takes answers at a time, however late it is closed.
func (c Contest) RunsAt(t time.Time) bool { return c.Stage == Live && t.Before(c.Deadline) }

const selectContests = `
	SELECT ` + puzzleNames + `, id, number, guild, channel, forum, request, message, answer_rows, tries, guard, ping, deadline,
		queue_entry, next_opening, stage, cancelled, season, finishers, needs_follow_up, needs_edit
	FROM contests `

func contestColumns(c *Contest) []any {
	return c.columns(&c.ID, &c.Number, &c.Guild, &c.Channel, &c.Forum, &c.Request, &c.Message, &c.Rows, &c.Tries, &c.Guard, &c.Ping,
		millis{&c.Deadline}, &c.QueueEntry, millis{&c.NextOpening}, &c.Stage, &c.Cancelled, &c.Season, &c.Finishers, &c.NeedsFollowUp, &c.NeedsEdit)
}

// ReserveContest records c as [Announcing] and returns it with its id and
// number. The unranked members may answer it, but take no place. It fails if
// the channel has a contest that has not ended.
func (s *Store) ReserveContest(ctx context.Context, c Contest, unranked ...discord.ID) (Contest, error) {
	c.Stage = Announcing
	err := s.writeFor(ctx, c.Guild, func(tx *sql.Tx) (err error) {
		if c.Number, _, err = first(ctx, tx, only[int], `SELECT ifnull(max(number), 0) + 1 FROM contests WHERE guild = ?`, c.Guild); err != nil {
			return err
		}
		c.ID, _, err = first(ctx, tx, only[int64], `
			INSERT INTO contests (`+puzzleNames+`, number, guild, channel, forum, request, answer_rows, tries, guard, ping, deadline,
				queue_entry, next_opening, stage)
			VALUES (`+puzzlePlaceholders+`, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			c.columns(c.Number, c.Guild, c.Channel, c.Forum, c.Request, c.Rows, c.Tries, c.Guard, c.Ping, millis{&c.Deadline},
				c.QueueEntry, millis{&c.NextOpening}, c.Stage)...)
		for _, member := range unranked {
			if err == nil && member != "" {
				err = exec(ctx, tx, `
					INSERT OR IGNORE INTO entrants (contest, member, tries, place, last_try, unranked) VALUES (?, ?, 0, 0, 0, 1)`, c.ID, member)
			}
		}
		return err
	})
	return c, err
}

// ConfirmContest makes a contest [Live], now that c.Message in c.Channel announces it.
func (s *Store) ConfirmContest(ctx context.Context, c Contest, now time.Time) error {
	statements := []string{`
		UPDATE contests SET stage = 'live', channel = :channel, message = :message, needs_follow_up = 1
		WHERE id = :id AND stage = 'announcing'`}
	if c.QueueEntry != 0 {
		statements = append(statements,
			`DELETE FROM queue WHERE id = :entry`,
			// A schedule that is not due has been changed meanwhile.
			`UPDATE schedules SET next_opening = :next, warned = 0 WHERE guild = :guild AND channel = :home AND next_opening <= :now`)
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		return execAll(ctx, tx, statements,
			sql.Named("id", c.ID), sql.Named("guild", c.Guild), sql.Named("channel", c.Channel), sql.Named("home", c.Home()),
			sql.Named("message", c.Message),
			sql.Named("entry", c.QueueEntry), sql.Named("next", c.NextOpening.UnixMilli()), sql.Named("now", now.UnixMilli()))
	})
}

// DiscardContest drops a contest that was never announced.
func (s *Store) DiscardContest(ctx context.Context, id int64) error {
	return s.exec(ctx, `DELETE FROM contests WHERE id = ? AND stage = 'announcing'`, id)
}

// EditContest changes a live contest's title and deadline.
func (s *Store) EditContest(ctx context.Context, id int64, title string, deadline time.Time) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, _ Contest) error {
		return exec(ctx, tx, `UPDATE contests SET title = ?, deadline = ?, needs_edit = 1 WHERE id = ?`, title, deadline.UnixMilli(), id)
	})
}

// CloseContest makes a live contest [Closed], adds it to the standings and the
// archive, drops what was kept only to count its tries, and returns it as it ended.
func (s *Store) CloseContest(ctx context.Context, id int64, at time.Time) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, c Contest) error {
		err := execAll(ctx, tx, []string{
			`UPDATE contests SET stage = 'closed', deadline = min(deadline, :at), needs_edit = 1,
				season = (SELECT season FROM servers WHERE servers.guild = contests.guild) WHERE id = :id`,
			`DELETE FROM entrants WHERE contest = :id AND forgotten`,
			`DELETE FROM answers WHERE contest = :id`,
		}, sql.Named("id", id), sql.Named("at", at.UnixMilli()))
		if err != nil {
			return err
		}
		if err := addToStandings(ctx, tx, id, +1); err != nil {
			return err
		}
		_, err = addToArchive(ctx, tx, ArchiveEntry{
			Puzzle: c.Puzzle, Guild: c.Guild, Submission: fmt.Sprint("contest:", id), Request: c.Request, Channel: c.Channel, Message: c.Message, Contest: id})
		return err
	})
}

// CancelContest makes a live contest [Done], and drops its answers.
func (s *Store) CancelContest(ctx context.Context, id int64, at time.Time) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, _ Contest) error {
		return execAll(ctx, tx, []string{
			`UPDATE contests SET stage = 'done', cancelled = 1, finishers = 0, deadline = min(deadline, :at), needs_edit = 1 WHERE id = :id`,
			`DELETE FROM entrants WHERE contest = :id`,
			`DELETE FROM answers WHERE contest = :id`,
		}, sql.Named("id", id), sql.Named("at", at.UnixMilli()))
	})
}

// changeLive changes a contest and returns it as it then is, or else [ErrNotLive].
func (s *Store) changeLive(ctx context.Context, id int64, change func(*sql.Tx, Contest) error) (c Contest, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		if c, _, err = first(ctx, tx, contestColumns, selectContests+`WHERE id = ?`, id); c.Stage != Live {
			return cmp.Or(err, ErrNotLive)
		}
		if err := change(tx, c); err != nil {
			return err
		}
		c, _, err = first(ctx, tx, contestColumns, selectContests+`WHERE id = ?`, id)
		return err
	})
	return c, err
}

// BeginResults makes a closed contest [Posting].
func (s *Store) BeginResults(ctx context.Context, id int64) error {
	return s.exec(ctx, `UPDATE contests SET stage = 'posting' WHERE id = ? AND stage = 'closed'`, id)
}

// FinishResults makes a contest [Done].
func (s *Store) FinishResults(ctx context.Context, id int64) error {
	return s.exec(ctx, `UPDATE contests SET stage = 'done' WHERE id = ? AND stage IN ('closed', 'posting')`, id)
}

// FinishFollowUp clears [Contest.NeedsFollowUp].
func (s *Store) FinishFollowUp(ctx context.Context, id int64) error {
	return s.exec(ctx, `UPDATE contests SET needs_follow_up = 0 WHERE id = ?`, id)
}

// FinishEdit clears [Contest.NeedsEdit], and records c's announcement, which may be a new one.
func (s *Store) FinishEdit(ctx context.Context, c Contest) error {
	return s.exec(ctx, `UPDATE contests SET needs_edit = 0, channel = ?, message = ? WHERE id = ?`, c.Channel, c.Message, c.ID)
}

// Contest returns one of a server's contests, and whether it has such a one.
func (s *Store) Contest(ctx context.Context, guild discord.ID, id int64) (Contest, bool, error) {
	return contest(ctx, s.reader(), guild, id)
}

func contest(ctx context.Context, q querier, guild discord.ID, id int64) (Contest, bool, error) {
	return first(ctx, q, contestColumns, selectContests+`WHERE id = ? AND guild = ?`, id, guild)
}

// NumberedContest returns a server's announced contest by its number.
func (s *Store) NumberedContest(ctx context.Context, guild discord.ID, number int) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+`WHERE guild = ? AND number = ? AND stage != 'announcing'`, guild, number)
}

// LatestContest returns the contest that was last announced in a channel.
func (s *Store) LatestContest(ctx context.Context, guild, channel discord.ID) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+`
		WHERE guild = ? AND channel = ? AND stage != 'announcing' ORDER BY number DESC LIMIT 1`, guild, channel)
}

// LiveContestLike returns a server's earliest live contest with a form, and whether there is one.
func (s *Store) LiveContestLike(ctx context.Context, guild discord.ID, form Canonical) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+whereForm+`AND stage = 'live' ORDER BY id LIMIT 1`, form.Version, guild, form.Text)
}

// UnfinishedContests returns a server's contests that are not [Done], oldest first.
func (s *Store) UnfinishedContests(ctx context.Context, guild discord.ID) ([]Contest, error) {
	return all(ctx, s.reader(), contestColumns, selectContests+`WHERE guild = ? AND stage != 'done' ORDER BY id`, guild)
}

// ActiveContests returns the contests of every server that have not ended.
func (s *Store) ActiveContests(ctx context.Context) ([]Contest, error) {
	return all(ctx, s.reader(), contestColumns, selectContests+`WHERE stage IN ('announcing', 'live')`)
}

// A ContestKey finds a contest.
type ContestKey struct {
	Guild discord.ID
	ID    int64
}

// DueContests returns the contests of every server that have a step to take at a time.
func (s *Store) DueContests(ctx context.Context, now time.Time) ([]ContestKey, error) {
	into := func(k *ContestKey) []any { return []any{&k.Guild, &k.ID} }
	return all(ctx, s.reader(), into, `SELECT guild, id FROM contests WHERE due_at <= ?`, now.UnixMilli())
}
