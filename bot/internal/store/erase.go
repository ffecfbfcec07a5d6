package store

import (
	"context"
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
	return s.erase(ctx, func(t *tx) {
		for _, live := range list[int64](t, `SELECT id FROM entrants JOIN contests ON id = contest WHERE member = ? AND stage IN ('announcing', 'live')`, member) {
			t.exec(`UPDATE entrants SET member = :alias, forgotten = 1, last_try = 0, awaits_thread = 0 `+whereEntrant, entrant(live, member))
		}
		for _, queued := range list[int64](t, `SELECT id FROM queue WHERE author = ?1 OR queued_by = ?1`, member) {
			t.exec(`UPDATE queue SET aliases = aliases || ' ' || ? WHERE id = ?`, alias(ContestID(queued), member), queued)
		}
		t.exec(keepingStandings(`id IN (SELECT contest FROM entrants WHERE member = :member)`, `UPDATE entrants SET forgotten = 1 WHERE member = :member`)+`;
			DELETE FROM entrants WHERE member = :member;
			DELETE FROM standings WHERE member = :member;
			DELETE FROM replies WHERE author = :member;
			DELETE FROM submissions WHERE member = :member;
			DELETE FROM declines WHERE author = :member;
			-- Before format 3, submissions went among the boards, with no member.
			DELETE FROM boards WHERE key GLOB 'club-*' AND EXISTS (
				SELECT 1 FROM (SELECT setter FROM puzzles WHERE author = :member UNION SELECT setter FROM queue WHERE author = :member)
				WHERE setter != '' AND instr(CAST(packed AS TEXT), setter));
			UPDATE puzzles SET author = '', setter = '' WHERE author = :member;
			UPDATE contests SET author = '', setter = '' WHERE author = :member AND author != '';
			UPDATE queue SET author = '', setter = '' WHERE author = :member;
			UPDATE queue SET queued_by = '' WHERE queued_by = :member`, named{"member": member})
	})
}

// Expire erases what is past [Retention], what has gone a year unused, and the
// pictures of puzzles that are gone. It returns the servers that it erased.
func (s *Store) Expire(ctx context.Context, now time.Time) (guilds []discord.ID, err error) {
	times := named{"cutoff": now.Add(-Retention), "unused": now.Add(-unusedRetention)}
	err = s.erase(ctx, func(t *tx) {
		t.exec(`
			DELETE FROM replies WHERE at <= :cutoff;
			DELETE FROM boards WHERE used_at <= :unused;
			DELETE FROM queue WHERE channel = '' AND at <= :unused;
			DELETE FROM submissions WHERE at <= :cutoff;
			DELETE FROM declines WHERE at <= :cutoff;`+deleteUnusedPictures, times)
		if guilds = list[discord.ID](t, `SELECT guild FROM servers WHERE left_at <= :cutoff`, times); len(guilds) > 0 { // replies have no index by server
			t.exec(`
				DELETE FROM replies WHERE guild IN (SELECT guild FROM servers WHERE left_at <= :cutoff);
				DELETE FROM servers WHERE left_at <= :cutoff`, times)
		}
	})
	if err != nil {
		return nil, err
	}
	return guilds, nil
}

// erase is [Store.write], after which it empties the write-ahead log, where
// copies of the erased rows would linger.
func (s *Store) erase(ctx context.Context, change func(*tx)) error {
	if err := s.write(ctx, change); err != nil {
		return err
	}
	// The change stands either way. If a backup holds the log now, the next erasing empties it.
	_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return nil
}
