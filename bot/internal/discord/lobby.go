package discord

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxInLobby  = 4096
	maxUnplaced = 1024
	// A channel that Discord would not describe is not asked about for this long.
	unplacedLife = 10 * time.Minute
)

// A lobby holds the events of channels that are being looked up. Discord does
// not announce archived threads, and a thread follows its parent's settings.
type lobby struct {
	events   map[ID][]messageEvent
	count    int
	full     hush
	unplaced *lru.Cache[ID, time.Time]
}

func newLobby() lobby {
	return lobby{events: map[ID][]messageEvent{}, unplaced: newCache[ID, time.Time](maxUnplaced)}
}

func (l *lobby) gaveUpOn(channel ID) bool {
	at, ok := l.unplaced.Get(channel)
	return ok && time.Since(at) < unplacedLife
}

// route delivers an event now if its place is known, and otherwise once it is.
func (in *intake) route(e messageEvent) {
	var known bool
	e.Place, known = in.state.locate(e.Place)
	earlier, lookingUp := in.lobby.events[e.Channel]
	switch {
	case !lookingUp && (known || e.deleted || in.lobby.gaveUpOn(e.Channel)):
		in.deliver(e)
	case in.lobby.count >= maxInLobby:
		if in.lobby.full.first() {
			in.log.Warn("too many messages wait for their channel to be looked up; dropping some", "channel", e.Channel)
		}
	default:
		in.lobby.events[e.Channel] = append(earlier, e)
		in.lobby.count++
		if at := e.Place; !lookingUp {
			in.errands.add(at.Guild, &task{
				subject: at.Channel,
				job:     func(ctx context.Context) { in.lookUp(ctx, at) },
				shed:    func() { in.release(at.Channel, false) },
			})
		}
	}
}

func (in *intake) lookUp(ctx context.Context, at Place) {
	channel, err := get[wireChannel](ctx, in.rest, "/channels/"+string(at.Channel), nil)
	if err == nil {
		channel.ID, channel.Guild = at.Channel, at.Guild
		in.state.setChannel(channel)
	} else {
		in.log.Warn("could not look up a channel", "channel", at.Channel, "err", err)
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	answered := err == nil || refused(err)
	if _, known := in.state.locate(at); answered && !known {
		in.lobby.unplaced.Add(at.Channel, time.Now())
	}
	in.release(at.Channel, answered)
}

// release delivers a channel's events. If Discord never answered, its messages
// are dropped: they may be in a thread where the bot should keep quiet.
func (in *intake) release(channel ID, answered bool) {
	events := in.lobby.events[channel]
	delete(in.lobby.events, channel)
	in.lobby.count -= len(events)
	for _, e := range events {
		var known bool
		if e.Place, known = in.state.locate(e.Place); known || answered || e.deleted {
			in.deliver(e)
		}
	}
}
