package state

import (
	"errors"
	"strings"
	"time"

	"sudokubot/bot/internal/discord/wire"
)

const (
	maxRefusals = 4096
	// A refusal is remembered for this long, or until the server's permissions change.
	refusalLifetime = time.Minute
)

// An Action is something that Discord may refuse in a channel.
type Action struct {
	name  string
	needs wire.Permissions
}

// The actions of the bot.
var (
	Post               = Action{"post", wire.ViewChannel | wire.SendMessages}
	Edit               = Action{"edit", wire.ViewChannel}
	Attach             = Action{"attach", wire.AttachFiles}
	Quote              = Action{"quote", wire.ReadHistory}
	StartPrivateThread = Action{"start a private thread", wire.ViewChannel | wire.CreatePrivateThreads}
	Read               = Action{"read", wire.ViewChannel | wire.ReadHistory}
)

// Delete returns the action of deleting for a reason. A refusal to delete a
// member's message must not stop the bot from deleting its own, and only the
// reason tells the two apart.
func Delete(reason string) Action { return Action{"delete " + reason, wire.ViewChannel} }

type refusalKey struct {
	channel wire.ID
	action  Action
}

type refusal struct {
	at       time.Time
	revision uint32
}

// Check says why an action is sure to be refused, or returns nil. Where the
// permissions are unknown, it is worth a try.
func (s *State) Check(channel wire.ID, a Action) error {
	if p, known := s.Can(channel); known && !p.Has(a.needs) {
		needs := a.needs
		if s.threads.Contains(keyOf(channel)) {
			needs = needs.InThread()
		}
		return errors.New("it lacks " + strings.Join(p.Missing(needs), ", "))
	}
	r, ok := s.refusals.Get(refusalKey{channel, a})
	if ok && time.Since(r.at) < refusalLifetime && r.revision == s.revision(channel) {
		return errors.New("the same was refused a moment ago")
	}
	return nil
}

// NoteRefusal makes [State.Check] fail for a while. Discord bans an IP address
// that collects too many refusals.
func (s *State) NoteRefusal(channel wire.ID, a Action) {
	s.refusals.Add(refusalKey{channel, a}, refusal{time.Now(), s.revision(channel)})
}

func (s *State) forgetRefusals(channel wire.ID) {
	s.refusals.Remove(refusalKey{channel, Post})
	s.refusals.Remove(refusalKey{channel, Edit})
}

func (s *State) revision(channel wire.ID) uint32 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if g, _ := s.guildOf(channel); g != nil {
		return g.revision
	}
	return 0
}
