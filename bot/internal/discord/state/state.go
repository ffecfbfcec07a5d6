// Package state remembers which servers the bot is in, and what it may do in
// their channels. It keeps a few kilobytes for each server, where discordgo's
// State keeps everything.
package state

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord/wire"
)

const (
	maxThreads        = 16384
	maxActiveChannels = 4096
)

// A State is safe for concurrent use.
type State struct {
	mu     sync.RWMutex
	self   wire.ID
	guilds map[wire.ID]*guild

	threads *lru.Cache[key, thread]
	// activeChannels has the server of each channel in use. An index of every
	// channel would be larger than all the rest of the state.
	activeChannels *lru.Cache[key, wire.ID]
	refusals       *lru.Cache[refusalKey, refusal]
}

type thread struct {
	guild, parent wire.ID
	kind          wire.ChannelKind
}

// New returns a state that knows nothing yet.
func New() *State {
	s := &State{guilds: map[wire.ID]*guild{}}
	// These fail only for a size below 1.
	s.threads, _ = lru.New[key, thread](maxThreads)
	s.activeChannels, _ = lru.New[key, wire.ID](maxActiveChannels)
	s.refusals, _ = lru.New[refusalKey, refusal](maxRefusals)
	return s
}

// Self returns the bot's user id, or "" before the first session.
func (s *State) Self() wire.ID {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.self
}

// GuildIDs lists the servers that the bot is in, oldest first.
func (s *State) GuildIDs() []wire.ID {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.SortedFunc(maps.Keys(s.guilds), wire.ID.Compare)
}

// A Membership is the bot's place in one server.
type Membership struct {
	Exists  bool
	Locale  string  // the server's preferred one
	BotRole wire.ID // the role that Discord made for the bot
}

// In returns the bot's membership of a server.
func (s *State) In(guild wire.ID) Membership {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if g := s.guilds[guild]; g != nil {
		return Membership{true, g.locale, g.botRole}
	}
	return Membership{}
}

// StartSession takes a shard's list of servers, and returns those that removed
// the bot since its last session.
func (s *State) StartSession(shard wire.Shard, ready wire.Ready) (left []wire.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.self = ready.User.ID
	listed := make(map[wire.ID]bool, len(ready.Guilds))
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

func (s *State) ensureGuild(shard wire.Shard, id wire.ID) *guild {
	g := s.guilds[id]
	if g == nil {
		g = &guild{id: id}
		s.guilds[id] = g
	}
	g.shard = shard
	return g
}

// AllLoaded reports whether every server that a session listed has been loaded.
func (s *State) AllLoaded() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, g := range s.guilds {
		if !g.loaded {
			return false
		}
	}
	return true
}

// LoadGuild takes a whole server, and reports whether this is its first load.
func (s *State) LoadGuild(shard wire.Shard, w wire.Guild) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.ensureGuild(shard, w.ID)
	first := !g.loaded
	g.load(w, s.self)
	s.SetThreads(wire.ThreadList{Guild: w.ID, Threads: w.Threads})
	return first
}

// RemoveGuild forgets a server, and reports whether it was known.
func (s *State) RemoveGuild(id wire.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := s.guilds[id]
	delete(s.guilds, id)
	return known
}

// UpdateGuild takes a server's changed settings.
func (s *State) UpdateGuild(w wire.Guild) { s.change(w.ID, func(g *guild) { g.update(w, s.self) }) }

// SetMember takes a member's roles, if that member is the bot.
func (s *State) SetMember(m wire.Member) {
	s.change(m.Guild, func(g *guild) { g.setMember(m, s.self) })
}

// ChangeRole takes a role that was made, changed or deleted.
func (s *State) ChangeRole(c wire.RoleChange) {
	s.change(c.Guild, func(g *guild) {
		g.removeRole(keyOf(cmp.Or(c.Deleted, c.Role.ID)))
		if c.Deleted == "" {
			g.addRole(c.Role, s.self)
		}
	})
}

// SetThreads takes threads that are new or changed.
func (s *State) SetThreads(list wire.ThreadList) {
	for _, t := range list.Threads {
		s.threads.Add(keyOf(t.ID), thread{list.Guild, t.Parent, t.Kind})
	}
}

// SetChannel takes a channel or a thread that is new or changed.
func (s *State) SetChannel(c wire.Channel) {
	if c.Kind.IsThread() {
		s.threads.Add(keyOf(c.ID), thread{c.Guild, c.Parent, c.Kind})
		s.forgetRefusals(c.ID) // it may have been unlocked
		return
	}
	s.change(c.Guild, func(g *guild) {
		g.removeChannel(keyOf(c.ID))
		g.addChannel(c, s.self)
	})
}

// RemoveChannel forgets a channel or a thread.
func (s *State) RemoveChannel(c wire.Channel) {
	if !s.threads.Remove(keyOf(c.ID)) {
		s.change(c.Guild, func(g *guild) { g.removeChannel(keyOf(c.ID)) })
	}
}

// change edits a server, if it is known.
func (s *State) change(id wire.ID, edit func(*guild)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.guilds[id]; g != nil {
		edit(g)
		g.revision++
	}
}

// Locate notes that a channel is in use, and reports whether it is known. If it
// is a thread, it also returns its parent. The guild is empty for a DM.
func (s *State) Locate(guild, channel wire.ID) (parent wire.ID, known bool) {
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

// guildOf returns the server that holds a channel or thread, or nil, and the
// channel whose permissions apply there. The caller has locked s.
func (s *State) guildOf(id wire.ID) (*guild, key) {
	channel := keyOf(id)
	if t, ok := s.threads.Get(channel); ok {
		return s.guilds[t.guild], keyOf(t.parent)
	}
	if guild, ok := s.activeChannels.Get(channel); ok {
		return s.guilds[guild], channel
	}
	for _, g := range s.guilds {
		if g.has(channel) {
			s.activeChannels.Add(channel, g.id)
			return g, channel
		}
	}
	return nil, channel
}

// Kind returns the kind of a server's channel or thread, or false if it is unknown.
func (s *State) Kind(id wire.ID) (wire.ChannelKind, bool) {
	if t, ok := s.threads.Get(keyOf(id)); ok {
		return t.kind, true
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	if g, channel := s.guildOf(id); g != nil {
		if i, found := slices.BinarySearch(g.channels, channel); found {
			return g.kinds[i], true
		}
	}
	return 0, false
}

// Can returns the bot's permissions in a channel, or false if they are unknown.
// In a thread, [wire.SendMessages] stands for [wire.SendInThreads].
func (s *State) Can(id wire.ID) (wire.Permissions, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	g, channel := s.guildOf(id)
	if g == nil {
		return 0, false
	}
	p, known := g.permissions(channel, keyOf(s.self))
	if inThread := channel != keyOf(id); inThread {
		p &^= wire.SendMessages
		if p&wire.SendInThreads != 0 {
			p |= wire.SendMessages
		}
	}
	return p, known
}

// LacksRole reports whether a server has been described, and has no such role.
func (s *State) LacksRole(guild, id wire.ID) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	g := s.guilds[guild]
	return g != nil && g.loaded && !slices.ContainsFunc(g.roles, func(r role) bool { return r.id == keyOf(id) })
}
