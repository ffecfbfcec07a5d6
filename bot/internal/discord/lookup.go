package discord

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord/rest"
)

const (
	maxFailedLookups = 1024
	// A channel that Discord would not describe is not asked about for this long.
	failedLookupLifetime = 10 * time.Minute
)

// route delivers a message now if its channel is known, and otherwise after a
// look-up: Discord does not announce archived threads, and a thread follows its
// parent's settings. Later events of the channel queue behind that look-up.
func (in *intake) route(m Message) {
	if !in.background.Has(string(m.Channel)) && in.locate(&m) {
		in.deliver(m)
		return
	}
	in.enqueue(in.background, newTask(m.Guild, m.Channel), func() Job {
		return func(ctx context.Context) {
			if !in.locate(&m) {
				in.lookUp(ctx, m.Place)
			}
			if in.locate(&m) {
				in.deliver(m)
			} else {
				in.dropped.Add(1) // it may be in a thread where the bot should keep quiet
			}
		}
	})
}

// locate sets a message's parent, and returns false if that needs a look-up.
func (in *intake) locate(m *Message) (done bool) {
	if m.Parent, done = in.parentOf(m.Place); done || m.Change == Deleted {
		return true
	}
	at, failed := in.failedLookups.Get(m.Channel)
	return failed && time.Since(at) < failedLookupLifetime
}

func (in *intake) lookUp(ctx context.Context, at Place) {
	channel, err := in.getChannel(ctx, at.Channel)
	if err == nil {
		channel.ID, channel.GuildID = string(at.Channel), string(at.Guild)
		in.state.SetChannel(&channel)
	} else {
		in.log.Warn("could not look up a channel", "channel", at.Channel, "err", err)
	}
	if _, known := in.parentOf(at); !known && (err == nil || rest.Refused(err)) {
		in.failedLookups.Add(at.Channel, time.Now())
	}
}
