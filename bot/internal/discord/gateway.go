package discord

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

// A gatewayPlan is how Discord wants the bot to connect.
type gatewayPlan struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Remaining   *int    `json:"remaining"`
		ResetAfter  float64 `json:"reset_after"` // milliseconds
		Concurrency int     `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

func (c *Client) gatewayPlan(ctx context.Context) (gatewayPlan, error) {
	plan, err := get[gatewayPlan](ctx, c.rest, "/gateway/bot", nil)
	if unserved(err) {
		plan, err = get[gatewayPlan](ctx, c.rest, "/gateway", nil)
	}
	if err == nil && plan.URL == "" {
		err = errors.New("the gateway has no address")
	}
	plan.Shards, plan.Limit.Concurrency = max(plan.Shards, 1), max(plan.Limit.Concurrency, 1)
	return plan, err
}

func (p gatewayPlan) untilReset() time.Duration { return seconds(p.Limit.ResetAfter / 1000) }

// spent reports whether the day's identifies are too few for every bucket to
// take one and leave one over. Discord resets the token of a bot that runs out.
func (p gatewayPlan) spent() bool {
	return p.Limit.Remaining != nil && *p.Limit.Remaining <= p.Limit.Concurrency
}

// connect runs as many shards as Discord recommends until ctx ends or one fails
// for good. When the bot outgrows them, it starts over with more.
func (c *Client) connect(ctx context.Context, app application, in *intake) error {
	var err error
	for running := 0; ; {
		plan, planErr := persist(ctx, c, (*Client).gatewayPlan)
		if planErr != nil {
			return planErr
		}
		if plan.Shards == running {
			return err
		}
		running = plan.Shards
		err = c.runShards(ctx, plan, app, in)
		if !closedWith(err, closeInvalidShard, closeShardingRequired) || sleep(ctx, c.pace.Identify) != nil {
			return err
		}
	}
}

func (c *Client) runShards(ctx context.Context, plan gatewayPlan, app application, in *intake) error {
	gates := make([]bucket, plan.Limit.Concurrency)
	shards := make([]*shard, plan.Shards)
	for i := range shards {
		shards[i] = &shard{
			client: c, intake: in, app: app, log: c.log.With("shard", i),
			id: shardID{i, len(shards)}, address: plan.URL, gate: &gates[i%len(gates)], hadTurn: newLatch(),
		}
	}
	c.shards.Store(&shards)
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		group.Go(func() error { return s.run(ctx) })
		select {
		case <-s.hadTurn.done: // Discord wants shards started in order
		case <-ctx.Done():
		}
	}
	return group.Wait()
}
