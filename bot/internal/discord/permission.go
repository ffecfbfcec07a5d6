package discord

import (
	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/msg"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

const (
	ViewChannel     Permissions = discordgo.PermissionViewChannel
	SendMessages    Permissions = discordgo.PermissionSendMessages
	ManageMessages  Permissions = discordgo.PermissionManageMessages
	EmbedLinks      Permissions = discordgo.PermissionEmbedLinks
	AttachFiles     Permissions = discordgo.PermissionAttachFiles
	ReadHistory     Permissions = discordgo.PermissionReadMessageHistory
	MentionEveryone Permissions = discordgo.PermissionMentionEveryone // and roles that are not mentionable

	// Usual is what the bot needs in order to answer in full.
	Usual = ViewChannel | SendMessages | discordgo.PermissionSendMessagesInThreads | ReadHistory | AttachFiles
	// PrivateThreads is what it needs in a channel to start a private thread and add members.
	PrivateThreads Permissions = discordgo.PermissionCreatePrivateThreads | discordgo.PermissionSendMessagesInThreads
)

// permissionNames has those that the bot may need, in the words of Discord's settings pages.
var permissionNames = []struct {
	bit  Permissions
	name msg.Text
}{
	{ViewChannel, msg.New("View Channel")},
	{SendMessages, msg.New("Send Messages")},
	{discordgo.PermissionSendMessagesInThreads, msg.New("Send Messages in Threads")},
	{ReadHistory, msg.New("Read Message History")},
	{AttachFiles, msg.New("Attach Files")},
	{EmbedLinks, msg.New("Embed Links")},
	{ManageMessages, msg.New("Manage Messages")},
	{discordgo.PermissionCreatePrivateThreads, msg.New("Create Private Threads")},
}

// Has reports whether p allows everything in wanted.
func (p Permissions) Has(wanted Permissions) bool {
	return p&discordgo.PermissionAdministrator != 0 || p&wanted == wanted
}

// MissingNames names the permissions in wanted that p does not allow.
func (p Permissions) MissingNames(wanted Permissions) []msg.Text {
	var names []msg.Text
	for _, known := range permissionNames {
		if wanted&known.bit != 0 && !p.Has(known.bit) {
			names = append(names, known.name)
		}
	}
	return names
}

// Missing is [Permissions.MissingNames] in English, for logs and the terminal.
func (p Permissions) Missing(wanted Permissions) string {
	return msg.Join(", ", p.MissingNames(wanted)...).In(msg.English)
}

// InThread returns what p requires in a thread, where sending has its own bit.
func (p Permissions) InThread() Permissions {
	if p&SendMessages == 0 {
		return p
	}
	return p&^SendMessages | discordgo.PermissionSendMessagesInThreads
}
