package discordtest

import (
	"slices"
	"strconv"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the fake acts on or hands out.
const (
	Administrator        Permissions = 1 << 3
	ViewChannel          Permissions = 1 << 10
	SendMessages         Permissions = 1 << 11
	ManageMessages       Permissions = 1 << 13
	EmbedLinks           Permissions = 1 << 14
	AttachFiles          Permissions = 1 << 15
	ReadHistory          Permissions = 1 << 16
	MentionEveryone      Permissions = 1 << 17
	UseCommands          Permissions = 1 << 31
	ManageThreads        Permissions = 1 << 34
	CreatePrivateThreads Permissions = 1 << 36
	SendInThreads        Permissions = 1 << 38
	UseExternalApps      Permissions = 1 << 50

	// BotPermissions is what the bot's role has in a new guild.
	BotPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory | SendInThreads

	memberPermissions = BotPermissions | UseCommands | UseExternalApps
	allPermissions    = Permissions(1<<53 - 1)
	// dmPermissions is app_permissions outside guilds, which has no bit for
	// seeing or sending: embeds, files, @everyone and external emoji.
	dmPermissions = EmbedLinks | AttachFiles | MentionEveryone | 1<<18
)

// MarshalText writes the decimal string that Discord uses for permissions.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

func (p Permissions) has(wanted Permissions) bool { return p&wanted == wanted }

type overwrite struct {
	ID    string      `json:"id"`
	Type  int         `json:"type"` // 0 for a role, 1 for a member
	Allow Permissions `json:"allow"`
	Deny  Permissions `json:"deny"`
}

// permissions returns what u may do in g before any channel's overwrites.
func (g *Guild) permissions(u *User) Permissions {
	p := g.Everyone.permissions
	for _, role := range g.rolesOf(u) {
		p |= role.permissions
	}
	if p.has(Administrator) {
		return allPermissions
	}
	return p
}

// permissions returns what u may do in c. A thread takes its parent's.
func (c *Channel) permissions(u *User) Permissions {
	switch {
	case c.Guild == nil:
		return memberPermissions
	case c.Parent != nil:
		return c.Parent.permissions(u)
	}
	p := c.Guild.permissions(u)
	if p.has(Administrator) {
		return p
	}
	// Each layer overrides the one before: everyone, the member's roles, the member.
	for _, layer := range [][]string{{c.Guild.ID}, c.Guild.roleIDs(u), {u.ID}} {
		var allow, deny Permissions
		for _, o := range c.overwrites {
			if slices.Contains(layer, o.ID) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		p = p&^deny | allow
	}
	return p
}

// visibleToBot reports whether the bot gets c's messages.
func (c *Channel) visibleToBot() bool {
	if c.Guild == nil {
		return c.kind == dmChannel
	}
	if c.kind == privateThread && !c.botAdded && !c.botMay(ManageThreads) {
		return false
	}
	return c.Guild.hasBot && !c.Guild.unavailable && c.permissions(c.d.Bot).has(ViewChannel)
}
