// Package publish sends the club's posts: each puzzle and announcement exactly
// once, and entries to the moderators' log channel.
//
// A post is recorded before it is sent and again after. If the bot dies in
// between, it looks in the channel to see what happened. It knows a post by a
// button's id, since its wording may have changed, or be in another language.
package publish

import (
	"context"
	"errors"
	"log/slog"

	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// A Publisher posts in every server. It is safe for concurrent use.
type Publisher struct {
	discord  *discord.Client
	settings *settings.Settings
	log      *slog.Logger
}

// New returns a Publisher.
func New(client *discord.Client, settings *settings.Settings, log *slog.Logger) *Publisher {
	return &Publisher{discord: client, settings: settings, log: log}
}

// A Draft is a post that the store has recorded, and that Discord may or may
// not have. It ends up confirmed or discarded.
type Draft struct {
	Place      discord.Place
	ForumTitle string     // if set, Place is a forum, and the post starts a thread there
	Key        string     // tells it from every other post of the channel
	After      discord.ID // older than the post
	Matches    func(discord.Message) bool
	Confirm    func(ctx context.Context, channel, message discord.ID) error
	Discard    func(ctx context.Context) error
}

// Send posts a draft and confirms it. If Discord refuses, it discards the
// draft. After any other error the draft stays, since the post may have arrived.
func (p *Publisher) Send(ctx context.Context, d Draft, post discord.Post) (err error) {
	channel, message := d.Place.Channel, discord.ID("")
	if d.ForumTitle == "" {
		message, err = p.discord.Send(ctx, channel, d.Key, post)
	} else {
		message, err = p.discord.StartPost(ctx, channel, d.After, d.ForumTitle, post)
		channel = message // a forum post has the id of its first message
	}
	// What has happened in Discord must be recorded, even if time has run out.
	ctx = context.WithoutCancel(ctx)
	var recordErr error
	if err == nil {
		recordErr = d.Confirm(ctx, channel, message)
	} else if Refused(err) {
		recordErr = d.Discard(ctx)
	}
	if recordErr != nil { // a scheduled task resolves the draft
		p.log.Warn("club: cannot record what became of a post", "channel", channel, "error", recordErr)
	}
	return err
}

// SendOrExplain is [Publisher.Send] for a member who is waiting. It leaves a
// draft unresolved only if Discord does not answer. An error is a [msg.Text].
func (p *Publisher) SendOrExplain(ctx context.Context, d Draft, post discord.Post) error {
	err := p.Send(ctx, d, post)
	if err == nil {
		return nil
	}
	p.log.Warn("club: a post failed", "channel", d.Place.Channel, "error", err)
	if Refused(err) {
		return msg.Join(" ", msg.New("I can't post here, so nothing was recorded."), p.Lacks(d.Place, ToPost), AskAdmin)
	}
	busy := errors.Is(err, discord.ErrBusy)
	switch posted, err := p.Resolve(ctx, d); {
	case posted:
		return nil
	case busy:
		return msg.New("I am too busy to post right now. Try again in a moment.")
	case err == nil:
		return msg.New("Discord did not take the post, so nothing was recorded. Try again in a moment.")
	}
	return msg.New("Discord is not answering, so I can't tell whether the post went through. If it does not show up, try again.")
}

// Resolve looks for a draft's post, and confirms or discards the draft accordingly.
func (p *Publisher) Resolve(ctx context.Context, d Draft) (posted bool, err error) {
	post, posted, err := p.Find(ctx, d.Place.Channel, d.Matches, d.After)
	if posted {
		err = d.Confirm(ctx, post.Channel, post.ID)
	} else if err == nil {
		err = d.Discard(ctx)
	}
	return posted, err
}

// Find looks for one of the bot's posts. One search reads only so far, and a
// channel may be busy, so it searches after each of the ids and then among the
// latest messages. If the bot cannot read the channel, it reports not found.
func (p *Publisher) Find(ctx context.Context, channel discord.ID, matches func(discord.Message) bool, after ...discord.ID) (discord.Message, bool, error) {
	for _, start := range append(after, "") {
		post, found, err := p.discord.Find(ctx, channel, start, matches)
		if Refused(err) {
			break
		}
		if found || err != nil {
			return post, found, err
		}
	}
	return discord.Message{}, false, nil
}

// Refused reports whether Discord said no, as opposed to not answering.
func Refused(err error) bool {
	return errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrGone)
}
