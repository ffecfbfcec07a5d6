package store

import (
	"cmp"
	"context"
	"errors"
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

// IsRanked reports whether solvers get places. Only such a contest limits tries, has a guard, and turns help off.
func (k Kind) IsRanked() bool { return k != Casual }

// isRanked is [Kind.IsRanked] for a row of contests.
const isRanked = `kind != 'casual'`

// HasClock reports whether the puzzle is behind a Start button, and each solver has a time.
func (k Kind) HasClock() bool { return k == Timed }

// Terms are what a moderator chooses for one contest, or for all of a schedule's.
type Terms struct {
	Kind      Kind
	Tries     int // 0 sets no limit
	Guard     string
	Ping      discord.ID // a role, or empty
	HasThread bool       `db:"has_thread"` // solvers are added to a private thread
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

	Rows     uint16    `db:"answer_rows"` // a bit for each row that an answer needs; 0 for all
	Targets  string    // the times to beat, if it is timed
	Opened   time.Time // later than that of any contest that was live then
	Deadline time.Time // brought forward if it ends early

	// If a schedule opens it, confirming it takes this entry out of the queue
	// and moves the schedule on to this time.
	QueueEntry  int64     `db:"queue_entry"`
	NextOpening time.Time `db:"next_opening"`

	Stage         Stage
	Cancelled     bool
	Finishers     int  // see [Finisher]
	HeldBack      bool `db:"held_back"`       // its results lack the solution, because another contest has the puzzle
	CutShort      bool `db:"cut_short"`       // its channel was deleted, or a restored backup lacks its end; it ends no streak
	NeedsFollowUp bool `db:"needs_follow_up"` // what comes after its announcement is still to be done
	NeedsEdit     bool `db:"needs_edit"`      // its announcement is out of date
}

// Home returns the channel whose queue, schedule and standings a contest belongs to.
func (c Contest) Home() discord.ID { return cmp.Or(c.Forum, c.Channel) }

// HasEnded reports whether the contest has been closed or cancelled.
func (c Contest) HasEnded() bool { return c.Stage != Announcing && c.Stage != Live }

// RunsAt reports whether the contest takes answers at a time, however late it is closed.
func (c Contest) RunsAt(t time.Time) bool { return c.Stage == Live && t.Before(c.Deadline) }

const (
	selectContests  = `SELECT *, (SELECT count(*) FROM entrants WHERE contest = id AND ` + isFinisher + `) AS finishers FROM contests `
	selectContest   = selectContests + `WHERE id = ? AND guild = ?`
	selectAnnounced = selectContests + `WHERE stage != 'announcing' AND guild = ? AND `
)

// newID returns the id of a contest or a queue entry. It is random, because a
// counter would give ids out again after a backup is restored, while buttons still hold them.
func newID() int64 { return 1 + rand.Int64N(scheduledBit-1) }

const scheduledBit = 1 << 62

// ContestID returns the id that the contest of a queue entry gets. It is known
// in advance, so that a restored queue can tell which of its puzzles have run.
func ContestID(entry int64) int64 { return entry | scheduledBit }

// ReserveContest records c as [Announcing], and gives it its id and number. Its
// organiser and its puzzle's author may answer it, but take no place. It fails if
// the channel has a contest that has not ended.
func (s *Store) ReserveContest(ctx context.Context, c *Contest, organiser discord.ID) error {
	c.Stage, c.ID = Announcing, newID()
	if c.QueueEntry != 0 {
		c.ID = ContestID(c.QueueEntry)
	}
	return s.write(ctx, func(t *tx) {
		c.Number = get[int](t, `SELECT ifnull(max(number), 0) + 1 FROM contests WHERE guild = ?`, c.Guild)
		latest := get[int64](t, `SELECT ifnull(max(opened), 0) FROM contests WHERE stage IN ('announcing', 'live')`)
		c.Opened = time.UnixMilli(max(c.Opened.UnixMilli(), latest+1))
		row := fields(c)
		delete(row, "finishers")
		t.exec(insertServer+`INSERT INTO contests`+values(row), row)
		if c.Kind.IsRanked() {
			addUnranked(t, *c, organiser, c.Author)
		}
		if c.Picture.Key != "" {
			savePicture(t, c.Guild, c.Picture)
			checkServerQuota(t, c.Guild)
		}
	})
}

// addUnranked adds the members, and those whom the contest's queue entry knows only by an alias.
func addUnranked(t *tx, c Contest, members ...discord.ID) {
	for alias := range strings.FieldsSeq(get[string](t, `SELECT aliases FROM queue WHERE id = ?`, c.QueueEntry)) {
		t.exec(`INSERT OR IGNORE INTO entrants (contest, member, forgotten, tries, last_try, unranked) VALUES (?, ?, 1, 0, 0, 1)`, c.ID, alias)
	}
	for _, member := range members {
		if member != "" {
			t.exec(insertEntrant+`UPDATE entrants SET unranked = 1 `+whereEntrant, entrant(c.ID, member))
		}
	}
}

// ConfirmContest makes a contest [Live], now that c.Message in c.Channel announces it.
// Its schedule moves on, unless that is no longer due because a moderator has changed it.
func (s *Store) ConfirmContest(ctx context.Context, c Contest, now time.Time) error {
	return s.exec(ctx, `
		UPDATE contests SET stage = 'live', channel = :channel, message = :message, needs_follow_up = 1 WHERE id = :id AND stage = 'announcing';
		DELETE FROM queue WHERE id = :queue_entry;
		UPDATE schedules SET next_opening = :next_opening, warned = 0 WHERE :queue_entry AND guild = :guild AND channel = :home AND next_opening <= :now`,
		fields(&c), named{"home": c.Home(), "now": now})
}

// DiscardContest drops a contest that was never announced.
func (s *Store) DiscardContest(ctx context.Context, id int64) error {
	return s.exec(ctx, `DELETE FROM contests WHERE id = ? AND stage = 'announcing'`, id)
}

// EditContest changes a live contest's title, note and deadline.
func (s *Store) EditContest(ctx context.Context, c *Contest, title, note string, deadline time.Time) error {
	return s.changeLive(ctx, c, func(t *tx) {
		t.exec(`UPDATE contests SET title = ?, note = ?, deadline = ?, needs_edit = 1 WHERE id = ?`, title, note, deadline, c.ID)
	})
}

// CloseContest makes a live contest [Closed], adds it to the standings and the
// archive, and drops what was kept only to count its tries.
func (s *Store) CloseContest(ctx context.Context, c *Contest, at time.Time, cutShort bool) error {
	return s.changeLive(ctx, c, func(t *tx) {
		t.exec(`
			UPDATE contests SET stage = 'closed', deadline = min(deadline, :at), needs_edit = 1, cut_short = :cut,
				season = (SELECT season FROM servers WHERE servers.guild = contests.guild) WHERE id = :id;
			DELETE FROM entrants WHERE contest = :id AND forgotten;
			DELETE FROM answers WHERE contest = :id;`+addToStandings(`id = :id`, +1), named{"id": c.ID, "at": at, "cut": cutShort})
		e := get[ArchiveEntry](t, `SELECT *, id AS contest, 'contest:' || id AS submission FROM contests WHERE id = ?`, c.ID)
		addToArchive(t, &e)
	})
}

// CancelContest makes a live contest [Done], and drops its answers.
func (s *Store) CancelContest(ctx context.Context, c *Contest, at time.Time) error {
	return s.changeLive(ctx, c, func(t *tx) {
		t.exec(`
			UPDATE contests SET stage = 'done', cancelled = 1, deadline = min(deadline, ?2), needs_edit = 1 WHERE id = ?1;
			DELETE FROM entrants WHERE contest = ?1;
			DELETE FROM answers WHERE contest = ?1`, c.ID, at)
	})
}

// ErrNotLive is the error for a change to a contest that is not [Live].
var ErrNotLive = errors.New("the contest is not live")

// changeLive changes a contest, and then brings c up to date.
func (s *Store) changeLive(ctx context.Context, c *Contest, change func(*tx)) error {
	var changed Contest
	err := s.write(ctx, func(t *tx) {
		if get[Stage](t, `SELECT stage FROM contests WHERE id = ?`, c.ID) != Live {
			t.fail(ErrNotLive)
		}
		change(t)
		changed = get[Contest](t, selectContest, c.ID, c.Guild)
	})
	if err == nil {
		*c = changed
	}
	return err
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
	return first[Contest](ctx, s.reader(), selectContest, id, guild)
}

// NumberedContest returns a server's announced contest by its number.
func (s *Store) NumberedContest(ctx context.Context, guild discord.ID, number int) (Contest, bool, error) {
	return first[Contest](ctx, s.reader(), selectAnnounced+`number = ?`, guild, number)
}

// AnnouncedContest returns the contest that a message announces.
func (s *Store) AnnouncedContest(ctx context.Context, guild, message discord.ID) (Contest, bool, error) {
	return first[Contest](ctx, s.reader(), selectAnnounced+`message = ?`, guild, message)
}

// LatestContest returns the contest that was last announced in a channel.
func (s *Store) LatestContest(ctx context.Context, guild, channel discord.ID) (Contest, bool, error) {
	return s.ContestBefore(ctx, guild, channel, math.MaxInt32)
}

// ContestBefore returns the contest that was announced in a channel before the one with a number.
func (s *Store) ContestBefore(ctx context.Context, guild, channel discord.ID, number int) (Contest, bool, error) {
	return first[Contest](ctx, s.reader(), selectAnnounced+`channel = ? AND number < ? ORDER BY number DESC LIMIT 1`, guild, channel, number)
}

// UnfinishedContests returns a server's contests that are not [Done], oldest first.
func (s *Store) UnfinishedContests(ctx context.Context, guild discord.ID) ([]Contest, error) {
	return all[Contest](ctx, s.reader(), selectContests+`WHERE guild = ? AND stage != 'done' ORDER BY number`, guild)
}

// ActiveContests returns the contests of every server that are not [Done].
func (s *Store) ActiveContests(ctx context.Context) ([]Contest, error) {
	return all[Contest](ctx, s.reader(), selectContests+`WHERE stage != 'done'`)
}

// HeldBackContests returns those of every server with [Contest.HeldBack]: up to limit of them, chosen at random.
func (s *Store) HeldBackContests(ctx context.Context, limit int) ([]Contest, error) {
	return all[Contest](ctx, s.reader(), selectContests+`WHERE id IN (SELECT id FROM contests WHERE held_back ORDER BY random() LIMIT ?)`, limit)
}

// DueContests returns the contests of every server that have a step to take at a time, with only their Guild and ID.
func (s *Store) DueContests(ctx context.Context, now time.Time) ([]Contest, error) {
	return all[Contest](ctx, s.reader(), `
		SELECT guild, id FROM contests WHERE due_at <= ?
		UNION ALL SELECT DISTINCT guild, id FROM entrants CROSS JOIN contests ON id = contest WHERE awaits_thread`, now)
}
