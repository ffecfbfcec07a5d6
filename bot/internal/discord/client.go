package discord

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord/gateway"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/state"
	"sudokubot/bot/internal/msg"
)

// The failures that a caller can act on, for [errors.Is].
var (
	ErrBadToken  = rest.ErrBadToken
	ErrForbidden = rest.ErrForbidden
	ErrGone      = rest.ErrGone
	ErrTooLarge  = rest.ErrTooLarge
	ErrBusy      = rest.ErrBusy
)

// A Pace holds the waits that tests shorten.
type Pace = rest.Pace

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

	gateway  *gateway.Gateway
	rest     *rest.Client
	state    *state.State
	recent   recentMessages
	refusals *lru.Cache[refusal, time.Time]
	pending  sync.Map // of each interaction that has arrived and is not yet decided: its ID to its pendingInteraction

	ready    context.Context
	setReady context.CancelFunc

	application      Application // set before the first event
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
		state: state.New(), recent: recentMessages{NewCache[messageVersion](maxRecentMessages)}, refusals: newCache[refusal, time.Time](maxRefusals),
	}
	c.ready, c.setReady = context.WithCancel(context.Background())
	c.rest = rest.New(config.Token, origin, c.pace, c.log)
	c.gateway = gateway.New(config.Token, c.rest, c.pace, c.log)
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
	case c.rest.Authorized().Err() != nil:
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
	defer context.AfterFunc(c.rest.Authorized(), stop)()

	app, err := rest.RetryForever(ctx, c.rest, getApplication)
	if err != nil {
		return err
	}
	c.application = app
	c.log.Info("add the bot to a server with this invite link", "url", c.InviteLink())
	if err := c.register(ctx, app); err != nil && ctx.Err() == nil && !errors.Is(err, ErrBadToken) {
		c.log.Error("could not register the commands; going on without", "err", err)
		helpers.Go(func() { c.registerLater(ctx, app, err) })
	}
	return c.gateway.Run(ctx, string(app.ID), app.MayReadMessages(), in.event)
}

// InviteLink returns the link that adds the bot to a server. It is known before the first event.
func (c *Client) InviteLink() string { return c.application.InviteLink() }

// Ready is closed once every shard has connected for the first time, and Discord
// has described the servers that are not in an outage.
func (c *Client) Ready() <-chan struct{} { return c.ready.Done() }

// Shards counts the gateway connections. Both counts are zero until Discord has
// said how many it wants.
func (c *Client) Shards() (connected, total int) { return c.gateway.Shards() }

// ReadsMessages reports whether the Message Content intent is on. Without it,
// only DMs and messages that mention the bot have text and files.
func (c *Client) ReadsMessages() bool { return c.gateway.ReadsMessages() }

// RequestsPerSecond returns the rate that all requests but an interaction's share.
func (c *Client) RequestsPerSecond() int { return c.pace.RequestsPerSecond }

// Guilds returns every server that the bot is in, those in an outage too. It
// returns false until [Client.Ready], as some may be missing.
func (c *Client) Guilds() ([]ID, bool) {
	isReady := c.ready.Err() != nil
	return slices.SortedFunc(slices.Values(convertIDs[ID](c.state.GuildIDs())), ID.Compare), isReady
}

// Language returns a server's preferred language, or English if it is unknown.
func (c *Client) Language(guild ID) msg.Language {
	return msg.ForLocale(c.state.In(string(guild)).Locale)
}

// RoleIsGone reports whether a role is known to have been deleted.
func (c *Client) RoleIsGone(guild, role ID) bool {
	_, gone := c.state.Role(string(guild), string(role))
	return gone
}

// RoleIsMentionable reports whether a role can be pinged without [MentionEveryone].
func (c *Client) RoleIsMentionable(guild, role ID) bool {
	mentionable, _ := c.state.Role(string(guild), string(role))
	return mentionable
}

// IsMember asks Discord whether a user is in a server. An error means that it
// could not tell within a few seconds, or that the bot itself is not there.
func (c *Client) IsMember(ctx context.Context, guild, user ID) (bool, error) {
	err := c.rest.WithShortRetry().Do(ctx, rest.Request{Method: http.MethodGet, Path: "/guilds/" + string(guild) + "/members/" + string(user)})
	if rest.HasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser) {
		return false, nil
	}
	return err == nil, err
}

// Download fetches an attachment of at most limit bytes from Discord's own
// hosts, or returns [ErrTooLarge]. It gives up within 20 seconds.
func (c *Client) Download(ctx context.Context, a Attachment, limit int64) ([]byte, error) {
	if a.Size > limit {
		return nil, ErrTooLarge
	}
	return c.rest.Download(ctx, a.URL, limit)
}

// Counts are totals since the start, as /healthz shows them.
type Counts struct {
	Answers  uint64 `json:"answers"`  // replies sent, and interactions answered
	Refusals uint64 `json:"refusals"` // requests that Discord refused
	Dropped  uint64 `json:"dropped"`  // events that were given up, mostly because a queue was full
}

// Counts returns the totals so far.
func (c *Client) Counts() Counts {
	return Counts{Answers: c.answers.Load(), Refusals: c.rest.Refusals(), Dropped: c.dropped.Load()}
}
