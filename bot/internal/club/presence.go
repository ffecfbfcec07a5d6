package club

import (
	"context"
	"errors"
	"slices"

	"sudokubot/bot/internal/discord"
)

// Joined returns the job that saves a server's data from being erased, or nil
// if it was in no danger.
func (c *Club) Joined(guild discord.ID) discord.Job {
	if !c.settings.isAbsent(guild) {
		return nil
	}
	c.settings.setAbsent(guild, false)
	return func(ctx context.Context) { c.logFailure("record a server's return", c.savePresence(ctx, guild)) }
}

// Left returns the job that starts the count towards erasing a server's data.
func (c *Club) Left(guild discord.ID) discord.Job {
	c.settings.setAbsent(guild, true)
	return func(ctx context.Context) { c.logFailure("record a removal", c.savePresence(ctx, guild)) }
}

// savePresence stores the latest news of a server, in whatever order its jobs run.
func (c *Club) savePresence(ctx context.Context, guild discord.ID) error {
	return c.inTurn(ctx, guild, func() error {
		if c.settings.isAbsent(guild) {
			return c.store.MarkLeft(ctx, string(guild), c.now())
		}
		return c.store.MarkPresent(ctx, string(guild))
	})
}

// sweep erases what has expired, and reports whether it could. It first holds
// the records against the servers that the bot is really in: one may have
// removed the bot, or added it again, while it was down.
func (c *Club) sweep(ctx context.Context) bool {
	err := c.rollCall(ctx)
	if err == nil {
		err = c.expire(ctx)
	}
	if err != errNotConnected {
		c.logFailure("erase expired data", err)
	}
	return err == nil
}

var errNotConnected = errors.New("not every shard is connected")

func (c *Club) rollCall(ctx context.Context) error {
	servers, err := c.store.Servers(ctx)
	if err != nil {
		return err
	}
	guilds, complete := c.discord.Guilds()
	if !complete {
		return errNotConnected
	}
	slices.Sort(guilds)
	for _, server := range servers {
		guild := discord.ID(server.Guild)
		if _, present := slices.BinarySearch(guilds, guild); present != server.Left.IsZero() {
			c.settings.setAbsent(guild, !present)
			if err := c.savePresence(ctx, guild); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Club) expire(ctx context.Context) error {
	erased, err := c.store.Expire(ctx, c.now())
	for _, guild := range erased {
		c.settings.erase(discord.ID(guild))
		for _, contest := range c.live.in(discord.ID(guild)) {
			c.live.drop(contest.Contest)
		}
		c.log.Info("club: erased a server that removed the bot", "guild", guild)
	}
	return err
}
