package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"sudokubot/bot/internal/discord/rest"
)

// A Gateway is all of one bot's shards. It is safe for concurrent use.
type Gateway struct {
	token  string
	rest   *rest.Client
	pace   rest.Pace
	log    *slog.Logger
	dialer dialer

	shards          atomic.Pointer[[]*shard]
	contentWithheld atomic.Bool

	// Set by Run.
	application string
	handle      func(shard int, e *discordgo.Event)
}

// New returns a gateway that is not yet connected.
func New(token string, client *rest.Client, p rest.Pace, log *slog.Logger) *Gateway {
	g := &Gateway{
		token: token, rest: client, pace: p, log: log,
		dialer: dialer{timeout: p.Timeout, proxy: http.ProxyFromEnvironment},
	}
	g.shards.Store(new([]*shard))
	return g
}

// Run keeps as many shards connected as Discord recommends, until ctx ends or
// one fails for good. When the bot outgrows them, it starts over with more.
//
// Each shard calls handle with one event at a time, and reads nothing meanwhile.
// Shards call it concurrently. None does once Run has returned.
func (g *Gateway) Run(ctx context.Context, application string, mayReadMessages bool, handle func(shard int, e *discordgo.Event)) error {
	g.application, g.handle = application, handle
	if !mayReadMessages {
		g.giveUpContent()
	}
	var err error
	for running := 0; ; {
		plan, planErr := rest.RetryForever(ctx, g.rest, GetPlan)
		if planErr != nil {
			return planErr
		}
		if plan.Shards == running {
			return err
		}
		running = plan.Shards
		err = g.runShards(ctx, plan)
		if !closedWith(err, closeInvalidShard, closeShardingRequired) || rest.Sleep(ctx, g.pace.Identify) != nil {
			return err
		}
	}
}

func (g *Gateway) runShards(ctx context.Context, plan Plan) error {
	turns := make([]chan struct{}, plan.Limit.Concurrency)
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	shards := make([]*shard, plan.Shards)
	for i := range shards {
		shards[i] = &shard{
			gateway: g, log: g.log.With("shard", i), index: i, count: len(shards),
			address: plan.URL, identifyTurn: turns[i%len(turns)],
		}
	}
	g.shards.Store(&shards)
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		waiting, hadTurn := context.WithCancel(ctx)
		s.hadTurn = hadTurn
		group.Go(func() error { return s.run(ctx) })
		<-waiting.Done() // Discord wants shards started in order
	}
	return group.Wait()
}

// Shards counts the connections. Both counts are zero until Discord has said how many it wants.
func (g *Gateway) Shards() (connected, total int) {
	shards := *g.shards.Load()
	for _, s := range shards {
		if conn := s.conn.Load(); conn != nil && conn.ready.Load() && conn.life.Err() == nil {
			connected++
		}
	}
	return connected, len(shards)
}

// ReadsMessages reports whether the Message Content intent is on.
func (g *Gateway) ReadsMessages() bool { return !g.contentWithheld.Load() }

// giveUpContent stops asking for the Message Content intent, and says so once.
func (g *Gateway) giveUpContent() {
	if !g.contentWithheld.Swap(true) {
		g.log.Warn("the Message Content intent is off, so only commands, mentions and DMs are read; "+
			"turn it on under Privileged Gateway Intents on the Bot page, then restart",
			"page", "https://discord.com/developers/applications/"+g.application+"/bot")
	}
}

// A Plan is how Discord wants the bot to connect.
type Plan struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Remaining   *int    `json:"remaining"`   // identifies today; nil if Discord does not say
		ResetAfter  float64 `json:"reset_after"` // milliseconds
		Concurrency int     `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// GetPlan asks Discord how to connect.
func GetPlan(ctx context.Context, client *rest.Client) (Plan, error) {
	plan, err := rest.Get[Plan](ctx, client, "/gateway/bot")
	if rest.NotServed(err) {
		plan, err = rest.Get[Plan](ctx, client, "/gateway")
	}
	if err == nil && plan.URL == "" {
		err = errors.New("the gateway has no address")
	}
	plan.Shards, plan.Limit.Concurrency = max(plan.Shards, 1), max(plan.Limit.Concurrency, 1)
	return plan, err
}

// UntilReset returns the time until the day's identifies are renewed.
func (p Plan) UntilReset() time.Duration {
	return min(time.Duration(p.Limit.ResetAfter)*time.Millisecond, 24*time.Hour)
}

// nearlySpent reports whether the shards that may identify together could use
// up the day's identifies. Discord resets the token of a bot that runs out.
func (p Plan) nearlySpent() bool {
	return p.Limit.Remaining != nil && *p.Limit.Remaining <= p.Limit.Concurrency
}
