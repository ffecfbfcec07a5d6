package wire

import (
	"bytes"
	"strconv"

	"sudokubot/bot/internal/msg"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

const (
	Administrator        Permissions = 1 << 3
	ViewChannel          Permissions = 1 << 10
	SendMessages         Permissions = 1 << 11
	ManageMessages       Permissions = 1 << 13
	EmbedLinks           Permissions = 1 << 14
	AttachFiles          Permissions = 1 << 15
	ReadHistory          Permissions = 1 << 16
	MentionEveryone      Permissions = 1 << 17 // and roles that are not mentionable
	CreatePrivateThreads Permissions = 1 << 36
	SendInThreads        Permissions = 1 << 38
)

// permissionNames has those that the bot may need, in the words of Discord's settings pages.
var permissionNames = []struct {
	bit  Permissions
	name msg.Text
}{
	{ViewChannel, msg.New("View Channel")},
	{SendMessages, msg.New("Send Messages")},
	{SendInThreads, msg.New("Send Messages in Threads")},
	{ReadHistory, msg.New("Read Message History")},
	{AttachFiles, msg.New("Attach Files")},
	{EmbedLinks, msg.New("Embed Links")},
	{ManageMessages, msg.New("Manage Messages")},
	{CreatePrivateThreads, msg.New("Create Private Threads")},
}

// UnmarshalJSON reads a number, which Discord mostly writes as a string.
func (p *Permissions) UnmarshalJSON(text []byte) error {
	n, _ := strconv.ParseUint(string(bytes.Trim(text, `"`)), 10, 64) // null allows nothing
	*p = Permissions(n)
	return nil
}

// Has reports whether p allows everything in wanted.
func (p Permissions) Has(wanted Permissions) bool {
	return p&Administrator != 0 || p&wanted == wanted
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
func (p Permissions) Missing(wanted Permissions) []string {
	var names []string
	for _, name := range p.MissingNames(wanted) {
		names = append(names, name.In(msg.English))
	}
	return names
}

// InThread returns what p requires in a thread, where sending has its own bit.
func (p Permissions) InThread() Permissions {
	if p&SendMessages == 0 {
		return p
	}
	return p&^SendMessages | SendInThreads
}
