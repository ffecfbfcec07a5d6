package state

import (
	"hash/maphash"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A key is an id's hash: eight bytes with no pointer for the collector to follow.
// It is compared only among some thousands, so a collision is too rare to matter.
type key uint64

var keySeed = maphash.MakeSeed()

func keyOf(id string) key { return key(maphash.String(keySeed, id)) }

// A guild is what the bot's permissions in one server depend on, and no more,
// since there may be tens of thousands of servers.
type guild struct {
	id       string
	shard    int
	loaded   bool   // its GUILD_CREATE has come
	revision uint32 // changes whenever the permissions may have
	owned    bool
	locale   string

	held       []string // the bot's roles; nil until Discord has listed them
	roles      map[key]role
	channels   map[key]uint8 // their kinds
	overwrites []overwrite
}

type role struct {
	allows               int64
	managed, mentionable bool
}

// An overwrite changes the permissions of a role, or of the bot, in a channel.
type overwrite struct {
	channel, target key
	allow, deny     int64
}

func (g *guild) load(w *discordgo.Guild, self string) {
	*g = guild{id: g.id, shard: g.shard, revision: g.revision + 1, loaded: true, roles: map[key]role{}, channels: map[key]uint8{}}
	g.update(w, self)
	for _, m := range w.Members {
		g.setMember(m, self)
	}
	for _, c := range w.Channels {
		g.addChannel(c, self)
	}
	g.overwrites = slices.Clone(g.overwrites) // without the spare capacity that appending left
}

func (g *guild) update(w *discordgo.Guild, self string) {
	g.owned, g.locale = w.OwnerID == self, w.PreferredLocale
	if w.Roles != nil {
		clear(g.roles)
	}
	for _, r := range w.Roles {
		g.setRole(r)
	}
}

func (g *guild) setMember(m *discordgo.Member, self string) {
	if m.User != nil && m.User.ID == self {
		g.held = append([]string{}, m.Roles...)
	}
}

func (g *guild) holds(role key) bool {
	return slices.ContainsFunc(g.held, func(id string) bool { return keyOf(id) == role })
}

func (g *guild) setRole(r *discordgo.Role) {
	g.roles[keyOf(r.ID)] = role{r.Permissions, r.Managed, r.Mentionable}
}

func (g *guild) addChannel(c *discordgo.Channel, self string) {
	if c.Type == discordgo.ChannelTypeGuildCategory {
		return // its overwrites count only as copied into its channels
	}
	id := keyOf(c.ID)
	g.channels[id] = uint8(c.Type)
	for _, o := range c.PermissionOverwrites {
		if o.Type == discordgo.PermissionOverwriteTypeRole || o.ID == self {
			g.overwrites = append(g.overwrites, overwrite{id, keyOf(o.ID), o.Allow, o.Deny})
		}
	}
}

func (g *guild) removeChannel(id key) {
	delete(g.channels, id)
	g.overwrites = slices.DeleteFunc(g.overwrites, func(o overwrite) bool { return o.channel == id })
}

func (g *guild) has(channel key) bool {
	_, found := g.channels[channel]
	return found
}

// channel describes one of a server's channels. The server may be nil.
func (g *guild) channel(id, self key) Channel {
	if g == nil {
		return Channel{}
	}
	c := Channel{Kind: discordgo.ChannelType(g.channels[id]), KnowsKind: g.has(id), revision: g.revision}
	c.Permissions, c.KnowsPermissions = g.permissions(id, self)
	return c
}

// permissions follows Discord's order: the roles, then the channel's overwrites
// for everyone, for the bot's roles together, and for the bot itself.
func (g *guild) permissions(channel, self key) (int64, bool) {
	everyone, known := g.roles[keyOf(g.id)]
	if !known || g.held == nil || !g.has(channel) {
		return 0, false
	}
	p := everyone.allows
	for _, id := range g.held {
		p |= g.roles[keyOf(id)].allows
	}
	if g.owned || p&discordgo.PermissionAdministrator != 0 {
		return ^0, true
	}
	var layers [3]overwrite
	for _, o := range g.overwrites {
		switch {
		case o.channel != channel:
		case o.target == keyOf(g.id):
			layers[0] = o
		case o.target == self:
			layers[2] = o
		case g.holds(o.target):
			layers[1].allow |= o.allow
			layers[1].deny |= o.deny
		}
	}
	for _, layer := range layers {
		p = p&^layer.deny | layer.allow&^discordgo.PermissionAdministrator
	}
	if p&discordgo.PermissionViewChannel == 0 {
		return 0, true
	}
	return p, true
}
