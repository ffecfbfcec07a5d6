package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sudokubot/bot/internal/discord/gateway"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/state"
	"sudokubot/bot/internal/discord/wire"
	"sudokubot/bot/internal/msg"
)

// A Config sets up a [Client].
type Config struct {
	Token    string
	APIURL   string // an origin to use instead of https://discord.com
	Guild    ID     // register the commands only in this server
	Commands []Command
	Log      *slog.Logger // nil logs nothing
	Pace     Pace
}

// A Client is one bot's connection to Discord. It is safe for concurrent use.
type Client struct {
	guild    ID
	commands []Command
	log      *slog.Logger
	pace     Pace

	gateway *gateway.Gateway
	rest    *rest.Client
	state   *state.State
	recent  *recentEvents
	pending pendingInteractions

	ready       chan struct{}
	guildLoaded chan struct{} // signalled without waiting

	inviteLink       atomic.Pointer[string]
	commandIDs       atomic.Pointer[map[string]ID]
	answers, dropped atomic.Uint64
}

// New checks a configuration. It does not talk to Discord.
func New(config Config) (*Client, error) {
	if config.Token == "" || strings.ContainsFunc(config.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, ErrBadToken
	}
	origin, err := url.Parse(cmp.Or(config.APIURL, "https://discord.com"))
	if err != nil || origin.Host == "" || origin.Scheme != "http" && origin.Scheme != "https" {
		return nil, errors.New("the address of Discord's API must look like https://discord.com")
	}
	c := &Client{
		guild: config.Guild, commands: config.Commands, pace: config.Pace.WithDefaults(),
		log:   cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		state: state.New(), recent: newRecentEvents(),
		ready: make(chan struct{}), guildLoaded: make(chan struct{}, 1),
	}
	c.rest = rest.New(config.Token, origin, c.pace, c.log)
	c.gateway = gateway.New(config.Token, c.rest, c.pace, c.log)
	c.inviteLink.Store(new(""))
	c.commandIDs.Store(&map[string]ID{})
	return c, nil
}

// Run serves h until ctx ends, then gives the work under way a few seconds to
// finish and returns nil. It waits for Discord when that is unreachable, and
// returns [ErrBadToken] for a wrong or revoked token. Call it once.
func (c *Client) Run(ctx context.Context, h Handler) error {
	defer c.rest.CloseIdle()
	ctx = rest.Urgent(ctx)
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	in := newIntake(work, c, h)

	err := c.serve(ctx, in)
	if !in.drain(c.pace.Drain) {
		c.log.Warn("gave up on unfinished work")
		abandon()
		in.drain(time.Second)
	}
	switch {
	case c.rest.IsRevoked():
		return ErrBadToken
	case ctx.Err() != nil:
		return nil
	}
	return err
}

// serve takes in events until ctx ends, the token is revoked, or the gateway fails for good.
func (c *Client) serve(ctx context.Context, in *intake) error {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	helpers.Go(func() {
		select {
		case <-c.rest.Revoked():
			stop()
		case <-ctx.Done():
		}
	})
	helpers.Go(func() { c.getReady(ctx) })

	app, err := rest.RetryForever(ctx, c.rest, getApplication)
	if err != nil {
		return err
	}
	c.inviteLink.Store(new(inviteLink(app)))
	c.log.Info("add the bot to a server with this invite link", "url", c.InviteLink())
	if err := c.register(ctx, app); err != nil && ctx.Err() == nil && !errors.Is(err, ErrBadToken) {
		c.log.Error("could not register the commands; going on without", "err", err)
		helpers.Go(func() { c.registerLater(ctx, app, err) })
	}
	return c.gateway.Run(ctx, app, in.event)
}

// getReady closes c.ready. READY only lists the servers; their languages and
// channels follow one by one, and for a server in an outage never do.
func (c *Client) getReady(ctx context.Context) {
	select {
	case <-c.gateway.Ready():
	case <-ctx.Done():
		return
	}
	for arriving := true; arriving && !c.state.AllLoaded(); {
		select {
		case <-c.guildLoaded:
		case <-time.After(c.pace.Timeout / 5):
			arriving = false
		case <-ctx.Done():
			return
		}
	}
	close(c.ready)
}

// getApplication asks who the bot is. A proxy may not serve every route, so it
// falls back on the bot's user, which has the same id in all but very old bots.
func getApplication(ctx context.Context, client *rest.Client) (app wire.Application, err error) {
	for _, path := range []string{"/applications/@me", "/oauth2/applications/@me"} {
		if app, err = rest.Get[wire.Application](ctx, client, path); !rest.NotServed(err) {
			return app, err
		}
	}
	user, err := rest.Get[wire.User](ctx, client, "/users/@me")
	return wire.Application{ID: user.ID}, err
}

func inviteLink(app wire.Application) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		app.ID, Usual|EmbedLinks|ManageMessages|PrivateThreads)
}

// InviteLink returns the link that adds the bot to a server. It is known before the first event.
func (c *Client) InviteLink() string { return *c.inviteLink.Load() }

// Ready is closed once every shard has connected for the first time, and Discord
// has described the servers that are not in an outage.
func (c *Client) Ready() <-chan struct{} { return c.ready }

// Shards counts the gateway connections. Both counts are zero until Discord has
// said how many it wants.
func (c *Client) Shards() (connected, total int) { return c.gateway.Shards() }

// ReadsMessages reports whether the Message Content intent is on. Without it,
// only DMs and messages that mention the bot have text and files.
func (c *Client) ReadsMessages() bool { return c.gateway.ReadsMessages() }

// RequestsPerSecond returns the rate that all requests but an interaction's share.
func (c *Client) RequestsPerSecond() int { return c.pace.RequestsPerSecond }

// Guilds returns every server that the bot is in, those in an outage too. It
// returns false until [Client.Ready].
func (c *Client) Guilds() ([]ID, bool) {
	select {
	case <-c.Ready():
		return c.state.GuildIDs(), true
	default:
		return nil, false
	}
}

// Language returns a server's preferred language, or English if it is unknown.
func (c *Client) Language(guild ID) msg.Language { return msg.ForLocale(c.state.In(guild).Locale) }

// Can returns the bot's permissions in a server's channel, or false if they are
// unknown. A thread has its parent's, and there [SendMessages] means
// Send Messages in Threads, so that one test serves both.
func (c *Client) Can(channel ID) (Permissions, bool) { return c.state.Can(channel) }

// Kind returns the kind of a channel. It asks Discord only about one that the
// gateway has not described.
func (c *Client) Kind(ctx context.Context, channel ID) (ChannelKind, error) {
	if kind, known := c.state.Kind(channel); known {
		return kind, nil
	}
	found, err := c.getChannel(ctx, channel)
	return found.Kind, err
}

// IsGone reports whether a channel is known to have been deleted. It asks Discord
// about any thread, since one that goes with its channel has no event of its own.
func (c *Client) IsGone(ctx context.Context, channel ID) bool {
	if kind, known := c.state.Kind(channel); known && !kind.IsThread() {
		return false
	}
	_, err := rest.Get[wire.Channel](ctx, c.rest.WithShortRetry(), channelPath(channel))
	return errors.Is(err, ErrGone)
}

// RoleIsGone reports whether a role is known to have been deleted.
func (c *Client) RoleIsGone(guild, role ID) bool { return c.state.LacksRole(guild, role) }

// IsMember asks Discord whether a user is in a server. An error means that it
// could not tell within a few seconds, or that the bot itself is not there.
func (c *Client) IsMember(ctx context.Context, guild, user ID) (bool, error) {
	_, err := c.rest.WithShortRetry().Do(ctx, rest.Request{Method: http.MethodGet, Path: "/guilds/" + string(guild) + "/members/" + string(user)})
	if rest.HasCode(err, rest.UnknownMember, rest.UnknownUser) {
		return false, nil
	}
	return err == nil, err
}

func (c *Client) getChannel(ctx context.Context, id ID) (wire.Channel, error) {
	return rest.Get[wire.Channel](ctx, c.rest, channelPath(id))
}

// Download fetches an attachment of at most limit bytes from Discord's own
// hosts, or returns [ErrTooLarge]. It gives up within 20 seconds.
func (c *Client) Download(ctx context.Context, a Attachment, limit int64) ([]byte, error) {
	if a.Size > limit {
		return nil, ErrTooLarge
	}
	return c.rest.Download(ctx, a.URL, limit)
}

// Counts are totals since the start.
type Counts struct {
	Answers  uint64 // replies sent, and interactions answered
	Refusals uint64 // requests that Discord refused
	Dropped  uint64 // events that were given up, mostly because a queue was full
}

// Counts returns the totals so far.
func (c *Client) Counts() Counts {
	return Counts{Answers: c.answers.Load(), Refusals: c.rest.Refusals(), Dropped: c.dropped.Load()}
}
