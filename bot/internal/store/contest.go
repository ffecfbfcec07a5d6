package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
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

// A Kind of contest decides how its solvers are ranked.
type Kind string

// The kinds, by the names that moderators choose.
const (
	Race   Kind = "race"   // by the order of correct answers
	Timed  Kind = "timed"  // by each member's own clock
	Casual Kind = "casual" // not at all
)

// Terms are what a moderator chooses for one contest, or for all of a schedule's.
type Terms struct {
	Kind      Kind
	Tries     int // 0 sets no limit
	Guard     string
	Ping      discord.ID // a role, or empty
	HasThread bool       // solvers are added to a private thread
}

const termsNames = `kind, tries, guard, ping, has_thread`

// columns returns the fields of termsNames followed by others, to scan into or to insert.
func (t *Terms) columns(others ...any) []any {
	return append([]any{&t.Kind, &t.Tries, &t.Guard, &t.Ping, &t.HasThread}, others...)
}

// A Contest is a puzzle that members solve before a deadline.
type Contest struct {
	Terms
	Puzzle
	ID      int64
	Number  int // from 1 in each server
	Guild   discord.ID
	Channel discord.ID // in a forum, the forum until the contest has its post
	Forum   discord.ID // empty unless the bot starts a forum post for it
	Request discord.ID // an id that is older than its announcement
	Message discord.ID // its announcement
	Results discord.ID // the message; empty until they are posted, and for a contest closed before format 3
	Thread  discord.ID // of its solvers; empty until there is one

	Rows     uint16    // a bit for each row that an answer needs; 0 for all
	Targets  string    // the times to beat, if it is timed
	Opened   time.Time // later than that of any contest that was live then
	Deadline time.Time // brought forward if it ends early

	// If a schedule opens it, confirming it takes this entry out of the queue
	// and moves the schedule on to this time.
	QueueEntry  int64
	NextOpening time.Time

	Stage         Stage
	Cancelled     bool
	Season        int  // the one in which it closed
	Finishers     int  // see [Finisher]
	HeldBack      bool // its results lack the solution, because another contest has the puzzle
	CutShort      bool // its channel was deleted, or a restored backup lacks its end; it ends no streak
	NeedsFollowUp bool // what comes after its announcement is still to be done
	NeedsEdit     bool // its announcement is out of date
}

// Home returns the channel whose queue, schedule and standings a contest belongs to.
func (c Contest) Home() discord.ID { return cmp.Or(c.Forum, c.Channel) }

// HasEnded reports whether the contest has been closed or cancelled.
func (c Contest) HasEnded() bool { return c.Stage != Announcing && c.Stage != Live }

// RunsAt reports whether the contest takes answers at a time, however late it is closed.
func (c Contest) RunsAt(t time.Time) bool { return c.Stage == Live && t.Before(c.Deadline) }

const selectContests = `
	SELECT ` + puzzleNames + `, ` + termsNames + `, id, number, guild, channel, forum, request, message, results, thread, answer_rows, targets,
		opened, deadline, queue_entry, next_opening, stage, cancelled, season, held_back, cut_short, needs_follow_up, needs_edit,
		(SELECT count(*) FROM entrants WHERE contest = id AND ` + isFinisher + `)
	FROM contests `

func contestColumns(c *Contest) []any {
	return c.Puzzle.columns(c.Terms.columns(&c.ID, &c.Number, &c.Guild, &c.Channel, &c.Forum, &c.Request, &c.Message, &c.Results, &c.Thread,
		&c.Rows, &c.Targets, millis{&c.Opened}, millis{&c.Deadline}, &c.QueueEntry, millis{&c.NextOpening}, &c.Stage, &c.Cancelled, &c.Season,
		&c.HeldBack, &c.CutShort, &c.NeedsFollowUp, &c.NeedsEdit, &c.Finishers)...)
}

// newID returns the id of a contest or a queue entry. It is random, because a
// counter would give ids out again after a backup is restored, while buttons still hold them.
func newID() int64 { return 1 + rand.Int64N(scheduledBit-1) }

const scheduledBit = 1 << 62

// ContestID returns the id that the contest of a queue entry gets. It is known
// in advance, so that a restored queue can tell which of its puzzles have run.
func ContestID(entry int64) int64 { return entry | scheduledBit }

// ReserveContest records c as [Announcing] and returns it with its id and
// number. The unranked members may answer it, but take no place. It fails if
// the channel has a contest that has not ended.
func (s *Store) ReserveContest(ctx context.Context, c Contest, unranked ...discord.ID) (Contest, error) {
	c.Stage, c.ID = Announcing, newID()
	if c.QueueEntry != 0 {
		c.ID = ContestID(c.QueueEntry)
	}
	err := s.writeFor(ctx, c.Guild, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			SELECT (SELECT ifnull(max(number), 0) + 1 FROM contests WHERE guild = ?),
				max(?, (SELECT ifnull(max(opened), 0) + 1 FROM contests WHERE stage IN ('announcing', 'live')))`,
			c.Guild, c.Opened.UnixMilli()).Scan(&c.Number, millis{&c.Opened})
		if err != nil {
			return err
		}
		err = insert(ctx, tx, `contests`, puzzleNames+`, `+termsNames+`, id, number, guild, channel, forum, request, answer_rows, targets,
			opened, deadline, queue_entry, next_opening, stage`,
			c.Puzzle.columns(c.Terms.columns(c.ID, c.Number, c.Guild, c.Channel, c.Forum, c.Request, c.Rows, c.Targets,
				millis{&c.Opened}, millis{&c.Deadline}, c.QueueEntry, millis{&c.NextOpening}, c.Stage)...))
		if err == nil && c.Kind != Casual {
			err = addUnranked(ctx, tx, c, unranked)
		}
		if err != nil || c.Picture.Key == "" {
			return err
		}
		return cmp.Or(savePicture(ctx, tx, c.Guild, c.Picture), checkServerQuota(ctx, tx, c.Guild))
	})
	return c, err
}

// addUnranked adds the members, and those whom the contest's queue entry knows only by an alias.
func addUnranked(ctx context.Context, tx *sql.Tx, c Contest, members []discord.ID) error {
	aliases, _, err := first(ctx, tx, only[string], `SELECT aliases FROM queue WHERE id = ?`, c.QueueEntry)
	for alias := range strings.FieldsSeq(aliases) {
		err = cmp.Or(err, exec(ctx, tx, `
			INSERT OR IGNORE INTO entrants (contest, member, forgotten, tries, last_try, unranked) VALUES (?, ?, 1, 0, 0, 1)`, c.ID, alias))
	}
	for _, member := range members {
		if err == nil && member != "" {
			err = execAll(ctx, tx, []string{insertEntrant, `UPDATE entrants SET unranked = 1 ` + whereEntrant}, entrant(c.ID, member)...)
		}
	}
	return err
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

// EditContest changes a live contest's title, note and deadline.
func (s *Store) EditContest(ctx context.Context, id int64, title, note string, deadline time.Time) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, _ Contest) error {
		return exec(ctx, tx, `UPDATE contests SET title = ?, note = ?, deadline = ?, needs_edit = 1 WHERE id = ?`, title, note, deadline.UnixMilli(), id)
	})
}

// CloseContest makes a live contest [Closed], adds it to the standings and the
// archive, drops what was kept only to count its tries, and returns it as it ended.
func (s *Store) CloseContest(ctx context.Context, id int64, at time.Time, cutShort bool) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, c Contest) error {
		err := execAll(ctx, tx, []string{
			`UPDATE contests SET stage = 'closed', deadline = min(deadline, :at), needs_edit = 1, cut_short = :cut,
				season = (SELECT season FROM servers WHERE servers.guild = contests.guild) WHERE id = :id`,
			`DELETE FROM entrants WHERE contest = :id AND forgotten`,
			`DELETE FROM answers WHERE contest = :id`,
			addToStandings(`id = :id`, +1),
		}, sql.Named("id", id), sql.Named("at", at.UnixMilli()), sql.Named("cut", cutShort))
		if err != nil {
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
			`UPDATE contests SET stage = 'done', cancelled = 1, deadline = min(deadline, :at), needs_edit = 1 WHERE id = :id`,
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

// FinishResults makes a contest that has ended [Done], and records c.Results and c.HeldBack.
func (s *Store) FinishResults(ctx context.Context, c Contest) error {
	return s.exec(ctx, `UPDATE contests SET stage = 'done', results = ?, held_back = ? WHERE id = ? AND stage NOT IN ('announcing', 'live')`,
		c.Results, c.HeldBack, c.ID)
}

// SetThread records [Contest.Thread].
func (s *Store) SetThread(ctx context.Context, id int64, thread discord.ID) error {
	return s.exec(ctx, `UPDATE contests SET thread = ? WHERE id = ?`, thread, id)
}

// FinishFollowUp clears [Contest.NeedsFollowUp].
func (s *Store) FinishFollowUp(ctx context.Context, id int64) error {
	return s.exec(ctx, `UPDATE contests SET needs_follow_up = 0 WHERE id = ?`, id)
}

// FinishEdit clears [Contest.NeedsEdit], and records c's announcement, which may be a new one elsewhere.
func (s *Store) FinishEdit(ctx context.Context, c Contest) error {
	return s.exec(ctx, `UPDATE contests SET needs_edit = 0, channel = ?, forum = ?, message = ? WHERE id = ?`, c.Channel, c.Forum, c.Message, c.ID)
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

// AnnouncedContest returns the contest that a message announces.
func (s *Store) AnnouncedContest(ctx context.Context, guild, message discord.ID) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+`WHERE guild = ? AND message = ? AND stage != 'announcing'`, guild, message)
}

// LatestContest returns the contest that was last announced in a channel.
func (s *Store) LatestContest(ctx context.Context, guild, channel discord.ID) (Contest, bool, error) {
	return s.ContestBefore(ctx, guild, channel, math.MaxInt32)
}

// ContestBefore returns the contest that was announced in a channel before the one with a number.
func (s *Store) ContestBefore(ctx context.Context, guild, channel discord.ID, number int) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+`
		WHERE guild = ? AND channel = ? AND number < ? AND stage != 'announcing' ORDER BY number DESC LIMIT 1`, guild, channel, number)
}

// UnfinishedContests returns a server's contests that are not [Done], oldest first.
func (s *Store) UnfinishedContests(ctx context.Context, guild discord.ID) ([]Contest, error) {
	return all(ctx, s.reader(), contestColumns, selectContests+`WHERE guild = ? AND stage != 'done' ORDER BY number`, guild)
}

// ActiveContests returns the contests of every server that are not [Done].
func (s *Store) ActiveContests(ctx context.Context) ([]Contest, error) {
	return all(ctx, s.reader(), contestColumns, selectContests+`WHERE stage != 'done'`)
}

// HeldBackContests returns those of every server with [Contest.HeldBack]: up to limit of them, chosen at random.
func (s *Store) HeldBackContests(ctx context.Context, limit int) ([]Contest, error) {
	return all(ctx, s.reader(), contestColumns, selectContests+`WHERE id IN (SELECT id FROM contests WHERE held_back ORDER BY random() LIMIT ?)`, limit)
}

// A ContestKey finds a contest.
type ContestKey struct {
	Guild discord.ID
	ID    int64
}

// DueContests returns the contests of every server that have a step to take at a time.
func (s *Store) DueContests(ctx context.Context, now time.Time) ([]ContestKey, error) {
	into := func(k *ContestKey) []any { return []any{&k.Guild, &k.ID} }
	return all(ctx, s.reader(), into, `
		SELECT guild, id FROM contests WHERE due_at <= ?
		UNION ALL SELECT DISTINCT guild, id FROM entrants CROSS JOIN contests ON id = contest WHERE awaits_thread`, now.UnixMilli())
}
