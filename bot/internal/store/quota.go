package store

import (
	"errors"
	"time"

	"sudokubot/bot/internal/discord"
)

const (
	// ServerQuota bounds the bytes of a server's queued puzzles, and of the pictures that it has still to show.
	ServerQuota = 100 << 20

	// memberQuota bounds the bytes that one member posts or sends to moderators
	// within memberQuotaSpan, in all servers. Each puzzle counts puzzleOverhead more than its size.
	memberQuota     = 512 << 10
	memberQuotaSpan = 7 * 24 * time.Hour
	puzzleOverhead  = 4 << 10
)

// The reasons why a puzzle is not stored.
var (
	ErrServerQuota = errors.New("the server's queues and pictures are too large")
	ErrMemberQuota = errors.New("the member has added too many puzzles lately")
)

// checkServerQuota is for the end of a transaction that has added puzzles.
func checkServerQuota(t *tx, guild discord.ID) {
	if get[bool](t, `
		SELECT (SELECT total(octet_length(board)) FROM queue WHERE guild = ?1)
			+ (SELECT total(length(data)) FROM pictures WHERE guild = ?1 AND `+pictureIsNeeded+`) > ?2`, guild, ServerQuota) {
		t.fail(ErrServerQuota)
	}
}

// checkMemberQuota is for the end of a transaction that has added a member's puzzle.
func checkMemberQuota(t *tx, member discord.ID, now time.Time) {
	since := now.Add(-memberQuotaSpan)
	if get[bool](t, `
		SELECT total(size + ?4) > ?5 FROM (
			SELECT octet_length(board) AS size FROM puzzles WHERE author = ?1 AND contest = 0 AND CAST(request AS INTEGER) > CAST(?2 AS INTEGER)
			UNION ALL SELECT octet_length(board) FROM queue WHERE author = ?1 AND channel = '' AND at > ?3)`,
		member, discord.IDAt(since), since, puzzleOverhead, memberQuota) {
		t.fail(ErrMemberQuota)
	}
}
