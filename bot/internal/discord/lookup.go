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

// route delivers an event now if its channel is known, and otherwise after a
// look-up: Discord does not announce archived threads, and a thread follows its
// parent's settings. Later events of the channel queue behind that look-up.
func (in *intake) route(e messageEvent) {
	if !in.background.Has(string(e.Channel)) && in.locate(&e) {
		in.deliver(e)
		return
	}
	in.enqueue(in.background, newTask(e.Guild, e.Channel), func() Job {
		return func(ctx context.Context) {
			if !in.locate(&e) {
				in.lookUp(ctx, e.Place)
			}
			if in.locate(&e) {
				in.deliver(e)
			} else {
				in.dropped.Add(1) // it may be in a thread where the bot should keep quiet
			}
		}
	})
}

// locate sets an event's parent, and returns false if that needs a look-up.
func (in *intake) locate(e *messageEvent) (done bool) {
	if e.Parent, done = in.parentOf(e.Place); done || e.deleted {
		return true
	}
	at, failed := in.failedLookups.Get(e.Channel)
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
