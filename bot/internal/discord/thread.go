package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/state"
	"sudokubot/bot/internal/discord/wire"
)

// AllowsPrivateThreads reports whether a channel is of the one kind that can
// hold them: a plain text channel. The bot needs [PrivateThreads] there too.
func (c *Client) AllowsPrivateThreads(ctx context.Context, channel ID) (bool, error) {
	kind, err := c.Kind(ctx, channel)
	return err == nil && kind == wire.TextChannel, err
}

// PrivateThread returns the bot's active private thread in a channel that has
// this title and is newer than after, and starts it if there is none. Only
// the bot, as its owner, and moderators can add members.
func (c *Client) PrivateThread(ctx context.Context, channel, after ID, title string) (ID, error) {
	thread := wire.Channel{Name: threadName(title)}
	exists := func(ctx context.Context) (bool, error) {
		threads, err := c.activeThreads(ctx, channel, after)
		i := slices.IndexFunc(threads, func(t wire.Channel) bool { return t.Name == thread.Name && t.Kind == wire.PrivateThread })
		if i >= 0 {
			thread = threads[i]
		}
		return i >= 0, err
	}
	err := c.attempt(channel, state.StartPrivateThread, func() error {
		if found, err := exists(ctx); found || err != nil {
			return err
		}
		body := rest.Encode(discordgo.ThreadStart{Name: thread.Name, AutoArchiveDuration: archiveAfterMinutes, Type: discordgo.ChannelTypeGuildPrivateThread})
		answer, err := c.rest.Do(ctx, rest.Request{Method: http.MethodPost, Path: channelPath(channel) + "/threads", Body: body, Arrived: exists})
		if err != nil || thread.ID != "" {
			return err
		}
		return json.Unmarshal(answer, &thread)
	})
	return thread.ID, err
}

// AddToThread adds a user to one of the bot's private threads, which holds 1,000
// at most. Adding one twice is no error.
func (c *Client) AddToThread(ctx context.Context, thread, user ID) error {
	return c.changeThreadMember(ctx, http.MethodPut, thread, user)
}

// RemoveFromThread undoes [Client.AddToThread]. A user who is not there is no error.
func (c *Client) RemoveFromThread(ctx context.Context, thread, user ID) error {
	err := c.changeThreadMember(ctx, http.MethodDelete, thread, user)
	if rest.HasCode(err, rest.UnknownMember) {
		return nil
	}
	return err
}

func (c *Client) changeThreadMember(ctx context.Context, method string, thread, user ID) error {
	req := rest.Request{Method: method, Path: channelPath(thread) + "/thread-members/" + string(user)}
	_, err := c.rest.Do(ctx, req)
	if rest.HasCode(err, rest.ThreadArchived) && c.changeThread(ctx, thread, threadChange{Archived: false}) == nil {
		_, err = c.rest.Do(ctx, req)
	}
	return err
}

// activeThreads lists the bot's threads in a channel that are newer than after,
// oldest first: the active ones, and any among others.
func (c *Client) activeThreads(ctx context.Context, channel, after ID, others ...wire.Channel) ([]wire.Channel, error) {
	self, err := c.self(ctx)
	if err != nil {
		return nil, err
	}
	settings, err := c.getChannel(ctx, channel)
	if err != nil {
		return nil, err
	}
	active, err := rest.Get[wire.ThreadList](ctx, c.rest, "/guilds/"+string(settings.Guild)+"/threads/active")
	if err != nil {
		return nil, err
	}
	threads := slices.DeleteFunc(append(active.Threads, others...), func(t wire.Channel) bool {
		return t.Parent != channel || t.Owner != self || t.ID.Compare(after) <= 0
	})
	slices.SortFunc(threads, func(a, b wire.Channel) int { return a.ID.Compare(b.ID) })
	return threads, nil
}
