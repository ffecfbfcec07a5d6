package store

import (
	"context"
	"database/sql"
	"time"

	"sudokubot/bot/internal/discord"
)

// Retention is how long a reply is followed, and how long a server's data
// outlives the bot's removal from it.
const Retention = 30 * 24 * time.Hour

// unusedRetention is how long a button's board is kept after its last use, and
// a submission that no moderator has decided on.
const unusedRetention = 366 * 24 * time.Hour

// Forget erases a member from every server. Their puzzles stay, without an author
// or a setter. In a live contest their tries and place stay under an alias until it closes.
func (s *Store) Forget(ctx context.Context, member discord.ID) error {
	return s.erase(ctx, func(tx *sql.Tx) error {
		live, err := all(ctx, tx, only[int64], `
			SELECT id FROM entrants JOIN contests ON id = contest WHERE member = ? AND stage IN ('announcing', 'live')`, member)
		if err != nil {
			return err
		}
		for _, contest := range live {
			err := exec(ctx, tx, `UPDATE entrants SET member = :alias, forgotten = 1, last_try = 0 `+whereEntrant, entrant(contest, member)...)
			if err != nil {
				return err
			}
		}
		return execAll(ctx, tx, []string{
			`DELETE FROM entrants WHERE member = ?`,
			`DELETE FROM standings WHERE member = ?`,
			`DELETE FROM replies WHERE author = ?`,
			`UPDATE puzzles SET author = '', setter = '' WHERE author = ?`,
			`UPDATE contests SET author = '', setter = '' WHERE author = ? AND author != ''`,
			`UPDATE queue SET author = '', setter = '' WHERE author = ?`,
			`UPDATE queue SET queued_by = '' WHERE queued_by = ?`,
		}, member)
	})
}

// Expire erases the replies, and the servers that removed the bot, that are
// past [Retention], and what has gone a year unused. It returns those servers.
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
