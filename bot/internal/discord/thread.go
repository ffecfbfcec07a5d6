package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

const (
	maxThreadName = 100
	// A thread stays among the active ones for a week of silence, the longest that Discord allows.
	archiveAfterMinutes = 7 * 24 * 60
)

// threadName leaves no spaces for Discord to drop, so that a thread can be found by its name.
func threadName(title string) string {
	return strings.Join(strings.Fields(clip(title, maxThreadName)), " ")
}

// AllowsPrivateThreads reports whether a channel is of the one kind that can
// hold them: a plain text channel. The bot needs [PrivateThreads] there too.
func (c *Client) AllowsPrivateThreads(ctx context.Context, channel ID) (bool, error) {
	kind, err := c.Kind(ctx, channel)
	return err == nil && kind == ChannelKind(discordgo.ChannelTypeGuildText), err
}

// PrivateThread returns the bot's active private thread in a channel that has
// this title and is newer than after, and starts it if there is none. Only
// the bot, as its owner, and moderators can add members.
func (c *Client) PrivateThread(ctx context.Context, channel, after ID, title string) (id ID, err error) {
	start := discordgo.ThreadStart{Name: threadName(title), AutoArchiveDuration: archiveAfterMinutes, Type: discordgo.ChannelTypeGuildPrivateThread}
	err = c.attempt(channel, startingPrivateThread, func() (err error) {
		if id, err = c.findThread(ctx, channel, after, start.Name); id == "" && err == nil {
			id, err = c.startThread(ctx, channel, after, start.Name, rest.Encode(start))
		}
		return err
	})
	return id, err
}

// startThread takes no nonce. So before any second try, it looks for the thread.
func (c *Client) startThread(ctx context.Context, channel, after ID, name string, body rest.Body) (ID, error) {
	var started struct{ ID ID }
	err := c.rest.Do(ctx, rest.Request{
		Method: http.MethodPost, Path: channelPath(channel) + "/threads", Body: body, Answer: &started,
		Arrived: func(ctx context.Context) (_ bool, err error) {
			started.ID, err = c.findThread(ctx, channel, after, name)
			return started.ID != "", err
		},
	})
	return started.ID, err
}

func (c *Client) findThread(ctx context.Context, channel, after ID, name string) (ID, error) {
	threads, err := c.ownThreads(ctx, channel, after)
	if i := slices.IndexFunc(threads, func(t *discordgo.Channel) bool { return t.Name == name }); i >= 0 {
		return ID(threads[i].ID), nil
	}
	return "", err
}

// ownThreads lists the bot's threads in a channel that are newer than after, oldest
// first: the active ones, and in a forum also those among the 100 archived last.
func (c *Client) ownThreads(ctx context.Context, channel, after ID) ([]*discordgo.Channel, error) {
	parent, err := c.getChannel(ctx, channel)
	if err != nil {
		return nil, err
	}
	var archived discordgo.ThreadsList
	active, err := rest.Get[discordgo.ThreadsList](ctx, c.rest, "/guilds/"+parent.GuildID+"/threads/active")
	if err == nil && ChannelKind(parent.Type).IsForum() {
		archived, err = read[discordgo.ThreadsList](ctx, c, channel, channelPath(channel)+"/threads/archived/public?limit=100")
	}
	if err != nil {
		return nil, err
	}
	threads := slices.DeleteFunc(append(active.Threads, archived.Threads...), func(t *discordgo.Channel) bool {
		return ID(t.ParentID) != channel || t.OwnerID != c.state.Self() || ID(t.ID).Compare(after) <= 0
	})
	slices.SortFunc(threads, func(a, b *discordgo.Channel) int { return ID(a.ID).Compare(ID(b.ID)) })
	return threads, nil
}

// AddToThread adds a user to one of the bot's private threads. Adding one twice is
// no error. It returns [ErrForbidden] if the user has left the server or cannot
// see the channel, or if the thread has its 1,000 members.
func (c *Client) AddToThread(ctx context.Context, thread, user ID) error {
	path := channelPath(thread) + "/thread-members/" + string(user)
	err := c.rest.Do(ctx, rest.Request{Method: http.MethodPut, Path: path})
	if isArchived(err) && c.changeThread(ctx, thread, "") == nil {
		err = c.rest.Do(ctx, rest.Request{Method: http.MethodPut, Path: path})
	}
	if rest.HasCode(err, discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser, discordgo.ErrCodeMaximumNumberOfThreadParticipantsReached) {
		return fmt.Errorf("%w: %w", ErrForbidden, err)
	}
	return err
}

// changeThread unarchives a thread, and renames it unless name is empty.
func (c *Client) changeThread(ctx context.Context, thread ID, name string) error {
	body := rest.Encode(discordgo.ChannelEdit{Name: name, Archived: new(false)})
	return c.rest.WithShortRetry().Do(ctx, rest.Request{Method: http.MethodPatch, Path: channelPath(thread), Body: body})
}
