package discord

import (
	"fmt"
	"strings"
	"time"
)

const (
	maxRefusals = 4096
	// A refusal is remembered for this long, or until the server's permissions change.
	refusalLife = time.Minute
)

// An action is something that Discord may refuse in a channel.
type action struct {
	name  string
	needs Permissions
}

var (
	posting   = action{"post", ViewChannel | SendMessages}
	editing   = action{"edit", ViewChannel}
	attaching = action{"attach", AttachFiles}
	quoting   = action{"reply", ReadHistory}
	reading   = action{"read", ViewChannel | ReadHistory}
)

var errRefusedLately = fmt.Errorf("%w: Discord has just refused the same", ErrForbidden)

type refusalKey struct {
	channel ID
	action  action
}

type refusal struct {
	at       time.Time
	revision uint32
}

// check returns [ErrForbidden] if an action is sure to be refused. Where the
// permissions are unknown, it is worth a try.
func (s *state) check(channel ID, a action) error {
	if p, known := s.can(channel); known && !p.Has(a.needs) {
		needs := a.needs
		if s.threads.Contains(channel.key()) {
			needs = needs.InThread()
		}
		return fmt.Errorf("%w: it lacks %s", ErrForbidden, strings.Join(p.Missing(needs), ", "))
	}
	r, ok := s.refusals.Get(refusalKey{channel, a})
	if ok && time.Since(r.at) < refusalLife && r.revision == s.revision(channel) {
		return errRefusedLately
	}
	return nil
}

func (s *state) refuse(channel ID, a action) {
	s.refusals.Add(refusalKey{channel, a}, refusal{time.Now(), s.revision(channel)})
}

func (s *state) forgive(channel ID) {
	s.refusals.Remove(refusalKey{channel, posting})
	s.refusals.Remove(refusalKey{channel, editing})
}

func (s *state) revision(channel ID) uint32 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if g, _ := s.home(channel); g != nil {
		return g.revision
	}
	return 0
}
