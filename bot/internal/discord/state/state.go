// Package state remembers which servers the bot is in, and what it may do in
// their channels. It keeps a few kilobytes for each server, where discordgo's
// State keeps everything.
package state

import (
	"maps"
	"slices"
	"sync"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxThreads        = 16384
	maxActiveChannels = 4096
)

// A State is safe for concurrent use.
type State struct {
	mu     sync.RWMutex
	self   string
	shards map[int]bool // those that have listed their servers
	guilds map[string]*guild

	threads *lru.Cache[key, thread]
	// activeChannels has the server of each channel in use. An index of every
	// channel would be larger than all the rest of the state.
	activeChannels *lru.Cache[key, string]
}

type thread struct {
	guild, parent string
	kind          discordgo.ChannelType
	locked        bool
}

// New returns a state that knows nothing yet.
func New() *State {
	s := &State{shards: map[int]bool{}, guilds: map[string]*guild{}}
	// These fail only for a size below 1.
	s.threads, _ = lru.New[key, thread](maxThreads)
	s.activeChannels, _ = lru.New[key, string](maxActiveChannels)
	return s
}

// Self returns the bot's user id, or "" before the first session.
func (s *State) Self() string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.self
}

// GuildIDs lists the servers that the bot is in.
func (s *State) GuildIDs() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Collect(maps.Keys(s.guilds))
}

// A Membership is the bot's place in one server.
type Membership struct {
	Exists  bool
	Locale  string // the server's preferred one
	BotRole string // the role that Discord made for the bot
}

// In returns the bot's membership of a server.
func (s *State) In(guild string) Membership {
	s.mu.RLock()
	defer s.mu.RUnlock()
	g := s.guilds[guild]
	if g == nil {
		return Membership{}
	}
	m := Membership{Exists: true, Locale: g.locale}
	for _, id := range g.held {
		if g.roles[keyOf(id)].managed {
			m.BotRole = id
		}
	}
	return m
}

// StartSession takes a shard's list of servers, and returns those that removed
// the bot since its last session.
func (s *State) StartSession(shard int, ready *discordgo.Ready) (left []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ready.User != nil {
		s.self = ready.User.ID
	}
	s.shards[shard] = true
	listed := make(map[string]bool, len(ready.Guilds))
	for _, g := range ready.Guilds {
		listed[g.ID] = true
		s.ensureGuild(shard, g.ID)
	}
	for id, g := range s.guilds {
		if g.shard == shard && !listed[id] && ready.Guilds != nil {
			delete(s.guilds, id)
			left = append(left, id)
		}
	}
	return left
}

func (s *State) ensureGuild(shard int, id string) *guild {
	g := s.guilds[id]
	if g == nil {
		g = &guild{id: id}
		s.guilds[id] = g
	}
	g.shard = shard
	return g
}

// Progress reports whether so many shards have listed their servers, and whether those are all loaded.
func (s *State) Progress(shards int) (listed, loaded bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, g := range s.guilds {
		if !g.loaded {
			return len(s.shards) >= shards, false
		}
	}
	return len(s.shards) >= shards, true
}

// LoadGuild takes a whole server, and reports whether this is its first load.
func (s *State) LoadGuild(shard int, w *discordgo.Guild) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.ensureGuild(shard, w.ID)
	first := !g.loaded
	g.load(w, s.self)
	s.SetThreads(w.ID, w.Threads...)
	return first
}

// RemoveGuild forgets a server, and reports whether it was known.
func (s *State) RemoveGuild(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := s.guilds[id]
	delete(s.guilds, id)
	return known
}

// Apply takes an event that changes a server's settings, roles or channels, and
// ignores any other. discordgo leaves an event that it cannot decode empty.
func (s *State) Apply(event any) {
	switch e := event.(type) {
	case *discordgo.GuildUpdate:
		s.change(e.ID, func(g *guild) { g.update(e.Guild, s.self) })
	case *discordgo.GuildMemberUpdate: // the bot gets its own without the Server Members intent
		if e.Member != nil {
			s.change(e.GuildID, func(g *guild) { g.setMember(e.Member, s.self) })
		}
	case *discordgo.GuildRoleCreate:
		s.setRole(e.GuildRole)
	case *discordgo.GuildRoleUpdate:
		s.setRole(e.GuildRole)
	case *discordgo.GuildRoleDelete:
		s.change(e.GuildID, func(g *guild) { delete(g.roles, keyOf(e.RoleID)) })
	case *discordgo.ChannelCreate:
		s.SetChannel(e.Channel)
	case *discordgo.ChannelUpdate:
		s.SetChannel(e.Channel)
	case *discordgo.ThreadCreate:
		s.SetChannel(e.Channel)
	case *discordgo.ThreadUpdate:
		s.SetChannel(e.Channel)
	case *discordgo.ChannelDelete:
		s.removeChannel(e.Channel)
	case *discordgo.ThreadDelete:
		s.removeChannel(e.Channel)
	case *discordgo.ThreadListSync:
		s.SetThreads(e.GuildID, e.Threads...)
	}
}

func (s *State) setRole(r *discordgo.GuildRole) {
	if r != nil && r.Role != nil {
		s.change(r.GuildID, func(g *guild) { g.setRole(r.Role) })
	}
}

// SetThreads takes threads that are new or changed.
func (s *State) SetThreads(guild string, threads ...*discordgo.Channel) {
	for _, t := range threads {
		s.threads.Add(keyOf(t.ID), thread{guild, t.ParentID, t.Type, t.ThreadMetadata != nil && t.ThreadMetadata.Locked})
	}
}

// SetChannel takes a channel or a thread that is new or changed.
func (s *State) SetChannel(c *discordgo.Channel) {
	switch {
	case c == nil:
	case c.IsThread():
		s.SetThreads(c.GuildID, c)
	default:
		s.change(c.GuildID, func(g *guild) {
			g.removeChannel(keyOf(c.ID))
			g.addChannel(c, s.self)
		})
	}
}

func (s *State) removeChannel(c *discordgo.Channel) {
	if c != nil && !s.threads.Remove(keyOf(c.ID)) {
		s.change(c.GuildID, func(g *guild) { g.removeChannel(keyOf(c.ID)) })
	}
}

// change edits a server, if it is known.
func (s *State) change(id string, edit func(*guild)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.guilds[id]; g != nil && g.loaded {
		edit(g)
		g.revision++
	}
}

// Locate notes that a channel is in use, and reports whether it is known. If it
// is a thread, it also returns its parent. The guild is empty for a DM.
func (s *State) Locate(guild, channel string) (parent string, known bool) {
	k := keyOf(channel)
	s.activeChannels.Add(k, guild)
	s.mu.RLock()
	defer s.mu.RUnlock()
	if g := s.guilds[guild]; guild == "" || g != nil && g.has(k) {
		return "", true
	}
	t, known := s.threads.Get(k)
	return t.parent, known
}

// guildOf returns the server that holds a channel, or nil. The caller has locked s.
func (s *State) guildOf(channel key) *guild {
	if guild, ok := s.activeChannels.Get(channel); ok {
		return s.guilds[guild]
	}
	for _, g := range s.guilds {
		if g.has(channel) {
			s.activeChannels.Add(channel, g.id)
			return g
		}
	}
	return nil
}

// A Channel is what is known of a server's channel or thread. It changes whenever
// what the bot may do there may have.
type Channel struct {
	Kind        discordgo.ChannelType
	Permissions int64 // the bot's; in a thread, Send Messages stands for Send Messages in Threads

	KnowsKind, KnowsPermissions bool

	revision uint32
	locked   bool
}

// Channel describes a channel or a thread.
func (s *State) Channel(id string) (c Channel) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if t, isThread := s.threads.Get(keyOf(id)); isThread {
		c = s.guilds[t.guild].channel(keyOf(t.parent), keyOf(s.self))
		c.Kind, c.KnowsKind, c.locked = t.kind, true, t.locked
		if c.Permissions &^= discordgo.PermissionSendMessages; c.Permissions&discordgo.PermissionSendMessagesInThreads != 0 {
			c.Permissions |= discordgo.PermissionSendMessages
		}
		return c
	}
	return s.guildOf(keyOf(id)).channel(keyOf(id), keyOf(s.self))
}

// Role reports whether anybody may ping a role, and whether it is known to be gone.
func (s *State) Role(guild, id string) (mentionable, gone bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	g := s.guilds[guild]
	if g == nil || !g.loaded {
		return false, false
	}
	r, exists := g.roles[keyOf(id)]
	return r.mentionable, !exists
}
