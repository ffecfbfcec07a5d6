package discord

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord/jobqueue"
)

// Workers start on demand. There are many, because most of them only wait: for
// Discord's limit in one channel, or for a turn to read a file.
var (
	messageLimits     = jobqueue.Limits{Name: "messages", Capacity: 4096, Workers: 256, PerOwner: 2}
	interactionLimits = jobqueue.Limits{Name: "interactions", Capacity: 2048, Workers: 256, PerOwner: 4}
	// Every server is announced at start, all at once.
	guildLimits = jobqueue.Limits{Name: "servers", Capacity: 1 << 16, Workers: 4, PerOwner: 1}
	// For looking up channels, and for saying "busy".
	backgroundLimits = jobqueue.Limits{Name: "background", Capacity: 4096, Workers: 32, PerOwner: 4}
)

// recentJoin allows for a late event, and for a clock that is wrong.
const recentJoin = time.Hour

// An intake turns the gateway's events into calls of a [Handler]. It runs on the
// shards' readers, so it never waits, and holds no lock while it calls the Handler.
type intake struct {
	*Client
	handler          Handler
	lateServers      *time.Timer // gives up waiting for them
	failedLookups    *lru.Cache[ID, time.Time]
	seenInteractions *lru.Cache[ID, struct{}] // since Discord may deliver one twice

	workers                                    sync.WaitGroup
	messages, interactions, guilds, background *jobqueue.Queue
}

// newIntake returns an intake whose work ends with ctx.
func newIntake(ctx context.Context, c *Client, h Handler) *intake {
	in := &intake{Client: c, handler: h, failedLookups: NewCache[time.Time](maxFailedLookups), seenInteractions: NewCache[struct{}](2 * interactionLimits.Capacity)}
	in.lateServers = time.AfterFunc(math.MaxInt64, c.setReady)
	in.messages = jobqueue.New(ctx, messageLimits, c.log, &in.workers)
	in.interactions = jobqueue.New(ctx, interactionLimits, c.log, &in.workers)
	in.guilds = jobqueue.New(ctx, guildLimits, c.log, &in.workers)
	in.background = jobqueue.New(ctx, backgroundLimits, c.log, &in.workers)
	return in
}

// drain reports whether the queued work finished in time. Call it after the last event.
func (in *intake) drain(within time.Duration) bool {
	idle := make(chan struct{})
	go func() {
		in.workers.Wait()
		close(idle)
	}()
	select {
	case <-idle:
		return true
	case <-time.After(within):
		return false
	}
}

// event is called by discordgo's handler.
func (in *intake) event(shard int, e *discordgo.Event) {
	defer jobqueue.RecoverAndLog(in.log, e.Type)
	var err error
	switch event := e.Struct.(type) {
	case *discordgo.MessageCreate:
		err = in.messageCreated(event.Message, e)
	case *discordgo.MessageUpdate:
		err = in.messageUpdated(e)
	case *discordgo.MessageDelete:
		if event.Message != nil {
			in.messagesDeleted(event.GuildID, event.ChannelID, event.ID)
		}
	case *discordgo.MessageDeleteBulk:
		in.messagesDeleted(event.GuildID, event.ChannelID, event.Messages...)
	case *discordgo.InteractionCreate:
		var w interactionData
		w, err = decode[interactionData](e)
		in.interactionCreated(&w) // even a part of it, since the member needs an answer
	case *discordgo.Ready:
		for _, id := range in.state.StartSession(shard, event) {
			in.left(ID(id))
		}
		in.checkReady()
	case *discordgo.GuildCreate:
		in.guildCreated(shard, event.Guild)
	case *discordgo.GuildDelete:
		if event.Guild != nil && !event.Unavailable && in.state.RemoveGuild(event.ID) {
			in.left(ID(event.ID))
		}
	default:
		in.state.Apply(event)
	}
	if err != nil {
		in.dropped.Add(1)
		in.log.Warn("could not read an event", "event", e.Type, "err", err)
	}
}

// enqueue queues the job, if any, that the handler decides on.
func (in *intake) enqueue(q *jobqueue.Queue, task jobqueue.Task, decide func() Job) {
	defer jobqueue.RecoverAndLog(in.log, "a handler")
	if task.Run = decide(); task.Run != nil && !q.Add(task) {
		in.dropped.Add(1)
	}
}

func newTask(owner, subject ID) jobqueue.Task {
	return jobqueue.Task{Owner: string(owner), Subject: string(subject)}
}

func (in *intake) left(guild ID) {
	in.enqueue(in.guilds, newTask(guild, guild), func() Job { return in.handler.Left(guild) })
}

// checkReady follows READY and each server. READY only lists the servers; their
// languages and channels follow one by one, and for a server in an outage never do.
func (in *intake) checkReady() {
	_, shards := in.gateway.Shards()
	if listed, loaded := in.state.Progress(shards); listed && loaded {
		in.setReady()
	} else if listed {
		in.lateServers.Reset(in.pace.Timeout / 5)
	}
}

func (in *intake) guildCreated(shard int, g *discordgo.Guild) {
	id, listed := ID(g.ID), in.state.In(g.ID).Exists
	if g.Unavailable || !in.state.LoadGuild(shard, g) {
		return
	}
	defer in.checkReady()
	in.enqueue(in.guilds, newTask(id, id), func() Job { return in.handler.Joined(id) })
	// READY lists the servers that the bot was already in. The date covers one that it missed.
	if isOld := !g.JoinedAt.IsZero() && time.Since(g.JoinedAt) > recentJoin; !listed && !isOld {
		in.enqueue(in.guilds, newTask(id, id), func() Job { return in.handler.Added(Place{Guild: id, Channel: ID(g.SystemChannelID)}) })
	}
}

// messageCreated takes a message as discordgo decoded it, unless that may have
// lost something: a file's flags, a forward, or all of it.
func (in *intake) messageCreated(decoded *discordgo.Message, e *discordgo.Event) (err error) {
	var w messageData
	if decoded != nil && decoded.ID != "" && decoded.MessageReference == nil && len(decoded.Attachments) == 0 {
		w.libraryMessage = libraryMessage(*decoded)
	} else if w, err = decode[messageData](e); err != nil {
		return err
	}
	if m := toMessage(&w); w.isByPerson() && m.ID != "" && m.Author != "" && in.recent.created(&m) {
		in.messageChanged(m, w.Content)
	}
	return nil
}

func (in *intake) messageUpdated(e *discordgo.Event) error {
	w, err := decode[struct {
		messageData
		Text *string `json:"content"` // nil in a partial update
	}](e)
	if err != nil || !w.isByPerson() || w.Text == nil {
		return err
	}
	w.Content = *w.Text
	if m := toMessage(&w.messageData); in.recent.updated(&m, w.EditedTimestamp) {
		in.messageChanged(m, w.Content)
	}
	return nil
}

func (in *intake) messageChanged(m Message, ownText string) {
	m.MentionsBot = mentions(ownText, ID(in.state.Self()), ID(in.state.In(string(m.Guild)).BotRole))
	in.route(m)
}

func (in *intake) messagesDeleted(guild, channel string, ids ...string) {
	for _, id := range convertIDs[ID](ids) {
		if id != "" && in.recent.deleted(id) {
			in.route(Message{Place: Place{Guild: ID(guild), Channel: ID(channel)}, ID: id, Change: Deleted})
		}
	}
}

func (in *intake) deliver(m Message) {
	// Discord does not say who deleted a message, so then the channel takes the turn.
	task := newTask(cmp.Or(m.Author, m.Channel), m.ID)
	task.Slow = len(m.Attachments) > 0 // a member's files never hold up their own text
	in.enqueue(in.messages, task, func() Job { return in.handler.Message(m) })
}
