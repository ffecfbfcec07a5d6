package store

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Reply ties the bot's answer to the message that it answers, so that an edit
// or a deletion is followed after a restart. [Store.Expire] drops it in time.
type Reply struct {
	Message discord.ID
	Channel discord.ID
	Guild   discord.ID // empty in a DM
	Author  discord.ID
	Source  discord.ID // the message whose board was checked, if Message only asked for that
	Reply   discord.ID
	Digest  string // a hash of the reply, to skip needless edits
	Run     string // the process that stored the digest
	At      time.Time
}

// SaveReply records a reply, in place of any earlier one to the same message.
func (s *Store) SaveReply(ctx context.Context, r Reply) error {
	return s.exec(ctx, `INSERT OR REPLACE INTO replies`+values(fields(&r)), fields(&r))
}

// Reply returns the reply to a message, and whether there is one.
func (s *Store) Reply(ctx context.Context, message discord.ID) (Reply, bool, error) {
	return first[Reply](ctx, s.reader(), `SELECT * FROM replies WHERE message = ?`, message)
}

// RepliesAbout returns the replies whose [Reply.Source] is a message.
func (s *Store) RepliesAbout(ctx context.Context, source discord.ID) ([]Reply, error) {
	return all[Reply](ctx, s.reader(), `SELECT * FROM replies WHERE source = ? AND source != ''`, source)
}

// DeleteReply forgets the reply to a message, if there is one.
func (s *Store) DeleteReply(ctx context.Context, message discord.ID) error {
	return s.exec(ctx, `DELETE FROM replies WHERE message = ?`, message)
}
