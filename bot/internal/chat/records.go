package chat

import (
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

const maxUnsavedReplies = 4096

// repliedTo returns as much as a record knows of the message that was replied to.
func repliedTo(row store.Reply) discord.Message {
	return discord.Message{Place: discord.Place{Guild: row.Guild, Channel: row.Channel}, ID: row.Message, Author: row.Author, Change: discord.Edited}
}

// records remembers which reply belongs to which message. What the store will
// not take is kept in memory, so that edits are followed while the disk is full.
type records struct {
	Config
	run     string                              // tells this process from earlier ones
	unsaved *lru.Cache[discord.ID, store.Reply] // the zero Reply stands for a deletion
}

func (r *records) get(ctx context.Context, m discord.Message) (store.Reply, bool) {
	if row, ok := r.unsaved.Get(m.ID); ok {
		return row, row.Reply != ""
	}
	row, ok, err := r.Store.Reply(ctx, m.ID)
	if err != nil {
		r.Log.Error("could not look up a reply", "message", m.ID, "error", err)
	}
	return row, ok
}

// about returns the replies that checked a message for somebody who pointed at it.
func (r *records) about(ctx context.Context, source discord.Message) []store.Reply {
	rows, err := r.Store.RepliesAbout(ctx, source.ID)
	if err != nil {
		r.Log.Error("could not look up the replies about a message", "message", source.ID, "error", err)
	}
	rows = slices.DeleteFunc(rows, func(row store.Reply) bool { return r.unsaved.Contains(row.Message) })
	return slices.DeleteFunc(append(rows, r.unsaved.Values()...), func(row store.Reply) bool { return row.Source != source.ID })
}

func (r *records) save(ctx context.Context, row store.Reply) {
	row.Run = r.run
	r.afterWrite(row.Message, row, r.Store.SaveReply(ctx, row))
}

func (r *records) delete(ctx context.Context, message discord.ID) {
	r.afterWrite(message, store.Reply{}, r.Store.DeleteReply(ctx, message))
}

func (r *records) afterWrite(message discord.ID, row store.Reply, err error) {
	if err == nil {
		r.unsaved.Remove(message)
		return
	}
	r.unsaved.Add(message, row)
	r.Log.Error("could not store which reply belongs to a message", "message", message, "error", err)
}
