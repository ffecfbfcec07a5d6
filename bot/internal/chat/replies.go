package chat

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// An answer is what the listener would say to a message. The zero value is silence.
type answer struct {
	kind   answerKind
	asked  bool // the message is a DM or a mention
	post   discord.Post
	source discord.ID // the message that was checked, if it is not the one replied to
}

// An answerKind decides when an answer is sent. Only verdicts are sent unasked, or
// because of an edit.
type answerKind int

const (
	silence     answerKind = iota
	remark                 // such as help; it never takes the place of another reply
	fileFailure            // why a file gave no board
	verdicts
)

// replies sends, updates and removes the listener's replies. A failure costs
// that reply at most, so it is logged, not returned.
type replies struct {
	Config
	started  time.Time
	records  *records
	channels *limiter
	searches *limiter
}

func newReplies(cfg Config) *replies {
	return &replies{
		Config:   cfg,
		started:  cfg.Now(),
		records:  &records{cfg, rand.Text()[:8], discord.NewCache[store.Reply](maxUnsavedReplies)},
		channels: newLimiter(cfg, "channel", 20, time.Second),
		searches: newLimiter(cfg, "history", 5, 10*time.Second),
	}
}

// find returns the reply to a message, which a new one cannot have.
func (r *replies) find(ctx context.Context, m discord.Message) (store.Reply, bool) {
	if m.Change == discord.Posted {
		return store.Reply{}, false
	}
	earlier, ok := r.records.get(ctx, m)
	// An earlier run may have been killed before it could record its reply.
	if !ok && m.Change != discord.Touched && m.ID.Time().Before(r.started) && r.searches.allow(m.Channel) {
		return r.search(ctx, m)
	}
	return earlier, ok
}

// search looks in the channel for a reply that has no record.
func (r *replies) search(ctx context.Context, m discord.Message) (store.Reply, bool) {
	id, found, err := r.Discord.FindReply(ctx, m)
	if err != nil {
		r.logFailure(ctx, "could not look for an earlier reply", m, err)
	}
	return r.newRecord(m, id), found
}

func (r *replies) newRecord(to discord.Message, reply discord.ID) store.Reply {
	return store.Reply{Message: to.ID, Channel: to.Channel, Guild: to.Guild, Author: to.Author, Reply: reply, At: r.Now()}
}

// shownIn returns a reply's record once the reply shows the answer.
func (a answer) shownIn(row store.Reply) store.Reply {
	row.Digest, row.Source = digest(a.post), a.source
	return row
}

// send replies to a message that is not known to have a reply.
func (r *replies) send(ctx context.Context, to discord.Message, a answer) {
	worthSending := a.kind == verdicts || a.kind != silence && a.asked && to.Change == discord.Posted
	if !worthSending || !r.channels.allow(to.Channel) {
		return
	}
	if to.Change != discord.Posted {
		if earlier, found := r.search(ctx, to); found {
			r.replace(ctx, earlier, a, to.Change)
			return
		}
	}
	r.create(ctx, to, a)
}

func (r *replies) create(ctx context.Context, to discord.Message, a answer) {
	id, err := r.Discord.Reply(ctx, to, a.post)
	if err != nil {
		r.logFailure(ctx, "could not reply", to, err)
		return
	}
	r.Log.Debug("replied", "channel", to.Channel, "message", to.ID, "reply", id)
	r.records.save(ctx, a.shownIn(r.newRecord(to, id)))
}

// replace makes a reply show an answer, or removes it.
func (r *replies) replace(ctx context.Context, earlier store.Reply, a answer, cause discord.Change) {
	same := earlier.Digest == digest(a.post)
	// An earlier run may have edited the reply again without being able to record it.
	mayBeStale := earlier.Run != r.records.run && cause == discord.Edited
	switch {
	case a.kind == silence, a.kind == remark && !same:
		r.remove(ctx, earlier)
	case !same || mayBeStale || earlier.Source != a.source:
		r.edit(ctx, earlier, a)
	}
}

func (r *replies) edit(ctx context.Context, earlier store.Reply, a answer) {
	to := repliedTo(earlier)
	err := r.Discord.Edit(ctx, to.Channel, earlier.Reply, a.post)
	if err == nil {
		r.records.save(ctx, a.shownIn(earlier))
		return
	}
	r.logFailure(ctx, "could not update a reply", to, err)
	switch {
	case errors.Is(err, discord.ErrGone): // a reply that a moderator has deleted stays deleted
	case r.remove(ctx, earlier): // its verdict is out of date
		r.create(ctx, to, a)
	default:
		earlier.Digest = "" // so that the next edit tries again
		r.records.save(ctx, earlier)
	}
}

func (r *replies) remove(ctx context.Context, earlier store.Reply) bool {
	if err := r.Discord.Delete(ctx, earlier.Channel, earlier.Reply, ""); err != nil {
		r.logFailure(ctx, "could not remove a reply", repliedTo(earlier), err)
		return false
	}
	r.records.delete(ctx, earlier.Message)
	return true
}

func (r *replies) logFailure(ctx context.Context, what string, m discord.Message, err error) {
	level := slog.LevelWarn
	if errors.Is(err, discord.ErrGone) || errors.Is(err, discord.ErrForbidden) {
		level = slog.LevelInfo // somebody's choice, not a fault
	}
	r.Log.Log(ctx, level, what, "channel", m.Channel, "message", m.ID, "error", err)
}

// digest identifies what a post shows.
func digest(post discord.Post) string {
	hash := sha256.New()
	io.WriteString(hash, post.Content)
	for _, button := range post.Buttons {
		io.WriteString(hash, button.ID)
	}
	for _, file := range post.Files {
		hash.Write(file.Data)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
