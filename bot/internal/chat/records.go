package chat

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

const maxUnsavedReplies = 4096

// A sentReply is the record of one of the listener's replies.
type sentReply struct {
	store.Reply
	// mayBeStale says that Digest is from an earlier run, which may have edited
	// the reply again without being able to record it.
	mayBeStale bool
}

func (s sentReply) showing(a answer) sentReply {
	s.Digest, s.Source = digest(a.post), a.source
	return s
}

// message returns as much as is known of the message that was replied to.
func (s sentReply) message() discord.Message {
	return discord.Message{
		Place: discord.Place{Guild: s.Guild, Channel: s.Channel},
		ID:    s.Message, Author: s.Author, Change: discord.Edited,
	}
}

// records remembers which reply belongs to which message. What the store will
// not take is kept in memory, so that edits are followed while the disk is full.
type records struct {
	store   *store.Store
	log     *slog.Logger
	run     string                              // tells this process from earlier ones
	unsaved *lru.Cache[discord.ID, store.Reply] // the zero Reply stands for a deletion
}

func newRecords(cfg Config) *records {
	return &records{cfg.Store, cfg.Log, rand.Text()[:8], discord.NewCache[store.Reply](maxUnsavedReplies)}
}

func (r *records) get(ctx context.Context, m discord.Message) (sentReply, bool) {
	if row, ok := r.unsaved.Get(m.ID); ok {
		return r.fromRow(row, m.Change), row.Reply != ""
	}
	row, ok, err := r.store.Reply(ctx, m.ID)
	if err != nil {
		r.log.Error("could not look up a reply", "message", m.ID, "error", err)
	}
	return r.fromRow(row, m.Change), ok
}

// about returns the replies that checked a message for somebody who pointed at it.
func (r *records) about(ctx context.Context, source discord.Message) (replies []sentReply) {
	rows, err := r.store.RepliesAbout(ctx, source.ID)
	if err != nil {
		r.log.Error("could not look up the replies about a message", "message", source.ID, "error", err)
	}
	rows = slices.DeleteFunc(rows, func(row store.Reply) bool { return r.unsaved.Contains(row.Message) })
	for _, row := range append(rows, r.unsaved.Values()...) {
		if row.Source == source.ID {
			replies = append(replies, r.fromRow(row, source.Change))
		}
	}
	return replies
}

func (r *records) fromRow(row store.Reply, change discord.Change) sentReply {
	return sentReply{row, row.Run != r.run && change == discord.Edited}
}

func (r *records) save(ctx context.Context, reply sentReply) {
	row := reply.Reply
	row.Run = r.run
	r.afterWrite(row.Message, row, r.store.SaveReply(ctx, row))
}

func (r *records) delete(ctx context.Context, message discord.ID) {
	r.afterWrite(message, store.Reply{}, r.store.DeleteReply(ctx, message))
}

func (r *records) afterWrite(message discord.ID, row store.Reply, err error) {
	if err == nil {
		r.unsaved.Remove(message)
		return
	}
	r.unsaved.Add(message, row)
	r.log.Error("could not store which reply belongs to a message", "message", message, "error", err)
}
