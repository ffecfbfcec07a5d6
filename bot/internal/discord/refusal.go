package discord

import (
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/state"
)

// Discord bans an IP address that collects too many refusals. So each is
// remembered for a while, or until the channel's permissions change.
const (
	maxRefusals     = 4096
	refusalLifetime = time.Minute
)

// An action is something that Discord may refuse in a channel.
type action struct {
	name  string
	needs Permissions
}

var (
	posting               = action{"post", ViewChannel | SendMessages}
	editing               = action{"edit", ViewChannel}
	attaching             = action{"attach", AttachFiles}
	quoting               = action{"quote", ReadHistory}
	reading               = action{"read", ViewChannel | ReadHistory}
	startingPrivateThread = action{"start a private thread", ViewChannel | discordgo.PermissionCreatePrivateThreads}
)

type refusal struct {
	channel ID
	state   state.Channel // at the time
	action  action
}

// check returns [ErrForbidden] if an action is sure to be refused. Where the
// permissions are unknown, it is worth a try.
func (c *Client) check(channel ID, a action) error {
	known := c.state.Channel(string(channel))
	if p := Permissions(known.Permissions); known.KnowsPermissions && !p.Has(a.needs) {
		if ChannelKind(known.Kind).IsThread() {
			a.needs = a.needs.InThread()
		}
		return fmt.Errorf("%w: it lacks %s", ErrForbidden, p.Missing(a.needs))
	}
	if at, ok := c.refusals.Get(refusal{channel, known, a}); ok && time.Since(at) < refusalLifetime {
		return fmt.Errorf("%w: the same was refused a moment ago", ErrForbidden)
	}
	return nil
}

func (c *Client) noteRefusal(channel ID, a action) {
	c.refusals.Add(refusal{channel, c.state.Channel(string(channel)), a}, time.Now())
}

// attempt does something unless it is sure to be refused, and remembers a
// refusal that the next try would meet too.
func (c *Client) attempt(channel ID, a action, do func() error) error {
	if err := c.check(channel, a); err != nil {
		return err
	}
	err := do()
	if errors.Is(err, ErrForbidden) && !lacksHistory(err) && !isArchived(err) && !rest.HasCode(err, rest.BlockedByAutoMod) {
		c.noteRefusal(channel, a)
	}
	return err
}

func lacksHistory(err error) bool {
	return rest.HasCode(err, discordgo.ErrCodeCannotReplyWithoutPermissionToReadMessageHistory)
}

func isArchived(err error) bool {
	return rest.HasCode(err, discordgo.ErrCodePerformedOperationOnArchivedThread)
}
