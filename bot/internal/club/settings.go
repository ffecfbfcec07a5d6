package club

import (
	"context"
	"maps"
	"sync"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// A Mode says what the bot answers unasked in a channel.
type Mode string

// The modes, by the names that moderators choose and the store keeps.
const (
	CodeBlocks Mode = "code-blocks" // boards in code blocks; the default
	Everything Mode = "everything"  // bare text, links and files too
	Problems   Mode = "problems"    // reads everything, and speaks only about duplicates and near misses
	Off        Mode = "off"         // no public replies
)

var modes = []Mode{CodeBlocks, Everything, Problems, Off}

// Mode returns the mode of a place. A thread with none of its own has its
// parent's. It makes no query.
func (c *Club) Mode(at discord.Place) Mode {
	s := c.settings
	s.mu.RLock()
	defer s.mu.RUnlock()
	channels := s.modes[at.Guild]
	if mode, set := channels[at.Channel]; set {
		return mode
	}
	if mode, set := channels[at.Parent]; set {
		return mode
	}
	return CodeBlocks
}

// settings mirror what the store knows about servers. Each map is by server.
type settings struct {
	mu     sync.RWMutex
	modes  map[discord.ID]map[discord.ID]Mode
	logs   map[discord.ID]discord.ID
	absent map[discord.ID]bool // it has removed the bot
}

func newSettings() *settings {
	return &settings{
		modes:  map[discord.ID]map[discord.ID]Mode{},
		logs:   map[discord.ID]discord.ID{},
		absent: map[discord.ID]bool{},
	}
}

func (s *settings) load(ctx context.Context, from *store.Store) error {
	servers, err := from.Servers(ctx)
	if err != nil {
		return err
	}
	for _, server := range servers {
		s.setLog(discord.ID(server.Guild), discord.ID(server.LogChannel))
		s.setAbsent(discord.ID(server.Guild), !server.Left.IsZero())
	}
	channels, err := from.Channels(ctx)
	for _, channel := range channels {
		s.setMode(discord.ID(channel.Guild), discord.ID(channel.Channel), Mode(channel.Mode))
	}
	return err
}

func (s *settings) setMode(guild, channel discord.ID, mode Mode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.modes[guild] == nil {
		s.modes[guild] = map[discord.ID]Mode{}
	}
	s.modes[guild][channel] = mode
}

func (s *settings) modesOf(guild discord.ID) map[discord.ID]Mode {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return maps.Clone(s.modes[guild])
}

func (s *settings) setLog(guild, channel discord.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	setOrDelete(s.logs, guild, channel)
}

// logOf returns a server's log channel, or "" if it has none.
func (s *settings) logOf(guild discord.ID) discord.ID {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.logs[guild]
}

func (s *settings) setAbsent(guild discord.ID, absent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	setOrDelete(s.absent, guild, absent)
}

func (s *settings) isAbsent(guild discord.ID) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.absent[guild]
}

func (s *settings) erase(guild discord.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.modes, guild)
	delete(s.logs, guild)
	delete(s.absent, guild)
}

// setOrDelete keeps zero values out of a map, so that a server at its defaults costs nothing.
func setOrDelete[Value comparable](m map[discord.ID]Value, guild discord.ID, value Value) {
	var zero Value
	if value == zero {
		delete(m, guild)
	} else {
		m[guild] = value
	}
}
