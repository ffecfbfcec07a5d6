package publish

import (
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// What the bot needs for each kind of post.
const (
	ToPost    = discord.ViewChannel | discord.SendMessages
	ToPublish = ToPost | discord.AttachFiles | discord.ReadHistory // history shows whether a post went through
)

// Lacks returns a sentence that names the permissions that the bot is missing
// in a place. It is zero if the bot has them all, or cannot tell.
func (p *Publisher) Lacks(at discord.Place, needs discord.Permissions) msg.Text {
	has, known := p.discord.Can(at.Channel)
	if at.Parent != "" {
		needs = needs.InThread()
	}
	if !known {
		return msg.Text{}
	}
	return Missing(at.Channel, has, needs)
}

// Missing is [Publisher.Lacks] for permissions that are already known.
func Missing(channel discord.ID, has, needs discord.Permissions) msg.Text {
	names := has.MissingNames(needs)
	if len(names) == 0 {
		return msg.Text{}
	}
	return msg.New("I need more permissions in {channel}: {permissions}.", words.Channel(channel), msg.Join(", ", names...))
}

// AskAdmin tells a member what to do about missing permissions.
var AskAdmin = msg.New("Ask an admin for help, or use another channel.")
