package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"sudokubot/bot/internal/discord"
)

// Retention is how long a reply is followed, a submission or the reason for
// declining it is kept, and a server's data outlives the bot's removal from it.
const Retention = 30 * 24 * time.Hour

// unusedRetention is how long a button's board is kept after its last use, and
// a submission that no moderator has decided on.
const unusedRetention = 366 * 24 * time.Hour

// Forget erases a member from every server, and the others move up into their
// places. Their puzzles stay, without an author or a setter. A contest that has
// not ended, or is still in a queue, knows them by an alias until it ends.
func (s *Store) Forget(ctx context.Context, member discord.ID) error {
	return s.erase(ctx, func(tx *sql.Tx) error {
		if err := replaceByAliases(ctx, tx, member); err != nil {
			return err
		}
		const theirContests = `id IN (SELECT contest FROM entrants WHERE member = :member)`
		return execAll(ctx, tx, []string{
			addToStandings(theirContests, -1),
			`UPDATE entrants SET forgotten = 1 WHERE member = :member`,
			addToStandings(theirContests, +1),
			`DELETE FROM entrants WHERE member = :member`,
			`DELETE FROM standings WHERE member = :member`,
			`DELETE FROM replies WHERE author = :member`,
			`DELETE FROM submissions WHERE member = :member`,
			`DELETE FROM declines WHERE author = :member`,
			// Before format 3, submissions went among the boards, with no member.
			`DELETE FROM boards WHERE key GLOB 'club-*' AND EXISTS (
				SELECT 1 FROM (SELECT setter FROM puzzles WHERE author = :member UNION SELECT setter FROM queue WHERE author = :member)
				WHERE setter != '' AND instr(CAST(packed AS TEXT), setter))`,
			`UPDATE puzzles SET author = '', setter = '' WHERE author = :member`,
			`UPDATE contests SET author = '', setter = '' WHERE author = :member AND author != ''`,
			`UPDATE queue SET author = '', setter = '' WHERE author = :member`,
			`UPDATE queue SET queued_by = '' WHERE queued_by = :member`,
		}, sql.Named("member", member))
	})
}

func replaceByAliases(ctx context.Context, tx *sql.Tx, member discord.ID) error {
	live, liveErr := all(ctx, tx, only[int64], `
		SELECT id FROM entrants JOIN contests ON id = contest WHERE member = ? AND stage IN ('announcing', 'live')`, member)
	queued, queuedErr := all(ctx, tx, only[int64], `SELECT id FROM queue WHERE author = ?1 OR queued_by = ?1`, member)
	err := cmp.Or(liveErr, queuedErr)
	for i := 0; i < len(live) && err == nil; i++ {
		err = exec(ctx, tx, `UPDATE entrants SET member = :alias, forgotten = 1, last_try = 0, awaits_thread = 0 `+whereEntrant, entrant(live[i], member)...)
	}
	for i := 0; i < len(queued) && err == nil; i++ {
		err = exec(ctx, tx, `UPDATE queue SET aliases = aliases || ' ' || ? WHERE id = ?`, alias(ContestID(queued[i]), member), queued[i])
	}
	return err
}

// Expire erases what is past [Retention], what has gone a year unused, and the
// pictures of puzzles that are gone. It returns the servers that it erased.
func (s *Store) Expire(ctx context.Context, now time.Time) (guilds []discord.ID, err error) {
	cutoff := now.Add(-Retention).UnixMilli()
	err = s.erase(ctx, func(tx *sql.Tx) error {
		if guilds, err = all(ctx, tx, only[discord.ID], `SELECT guild FROM servers WHERE left_at <= ?`, cutoff); err != nil {
			return err
		}
		statements := []string{
			`DELETE FROM replies WHERE at <= :cutoff`,
			`DELETE FROM boards WHERE used_at <= :unused`,
			`DELETE FROM queue WHERE channel = '' AND at <= :unused`,
			`DELETE FROM submissions WHERE at <= :cutoff`,
			`DELETE FROM declines WHERE at <= :cutoff`,
			deleteUnusedPictures,
		}
		if len(guilds) > 0 { // replies have no index by server
			statements = append(statements,
				`DELETE FROM replies WHERE guild IN (SELECT guild FROM servers WHERE left_at <= :cutoff)`,
				`DELETE FROM servers WHERE left_at <= :cutoff`)
		}
		return execAll(ctx, tx, statements, sql.Named("cutoff", cutoff), sql.Named("unused", now.Add(-unusedRetention).UnixMilli()))
	})
	if err != nil {
		return nil, err
	}
	return guilds, nil
}

// erase is [Store.write], after which it empties the write-ahead log, where
// copies of the erased rows would linger.
func (s *Store) erase(ctx context.Context, change func(tx *sql.Tx) error) error {
	if err := s.write(ctx, change); err != nil {
		return err
	}
	// The change stands either way. If a backup holds the log now, the next erasing empties it.
	_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return nil
}
