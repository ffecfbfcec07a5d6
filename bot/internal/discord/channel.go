package discord

import (
	"context"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

// A ChannelKind is Discord's number for the type of a channel.
type ChannelKind discordgo.ChannelType

// AnnouncementChannel is the kind of channel whose messages can be published.
const AnnouncementChannel = ChannelKind(discordgo.ChannelTypeGuildNews)

// IsThread reports whether k is a thread or a forum's post.
func (k ChannelKind) IsThread() bool {
	return (&discordgo.Channel{Type: discordgo.ChannelType(k)}).IsThread()
}

// IsForum reports whether k holds posts instead of messages.
func (k ChannelKind) IsForum() bool {
	return k == ChannelKind(discordgo.ChannelTypeGuildForum) || k == ChannelKind(discordgo.ChannelTypeGuildMedia)
}

// Can returns the bot's permissions in a server's channel, or false if they are
// unknown. A thread has its parent's, and there [SendMessages] means
// Send Messages in Threads, so that one test serves both.
func (c *Client) Can(channel ID) (Permissions, bool) {
	known := c.state.Channel(string(channel))
	return Permissions(known.Permissions), known.KnowsPermissions
}

// Kind returns the kind of a channel. It asks Discord only about one that the
// gateway has not described.
func (c *Client) Kind(ctx context.Context, channel ID) (ChannelKind, error) {
	if known := c.state.Channel(string(channel)); known.KnowsKind {
		return ChannelKind(known.Kind), nil
	}
	found, err := c.getChannel(ctx, channel)
	return ChannelKind(found.Type), err
}

// IsGone reports whether a channel is known to have been deleted. It asks Discord
// about any thread, since one that goes with its channel has no event of its own.
func (c *Client) IsGone(ctx context.Context, channel ID) bool {
	if known := c.state.Channel(string(channel)); known.KnowsKind && !ChannelKind(known.Kind).IsThread() {
		return false
	}
	return errors.Is(c.rest.WithShortRetry().Do(ctx, rest.Request{Method: http.MethodGet, Path: channelPath(channel)}), ErrGone)
}

func (c *Client) getChannel(ctx context.Context, id ID) (discordgo.Channel, error) {
	return rest.Get[discordgo.Channel](ctx, c.rest, channelPath(id))
}

// parentOf returns a thread's parent, and reports whether the channel is known.
func (c *Client) parentOf(at Place) (ID, bool) {
	parent, known := c.state.Locate(string(at.Guild), string(at.Channel))
	return ID(parent), known
}
