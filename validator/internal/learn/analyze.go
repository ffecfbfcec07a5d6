package learn

import "slices"

// learnFrom turns a broken clause into a new one, jumps back to the earliest
// level at which that one forces a literal, and asserts the literal.
func (s *search) learnFrom(broken []literal) {
	literals := s.explain(broken)
	slices.SortFunc(literals, func(a, b literal) int {
		return s.levelOf[b.variable()] - s.levelOf[a.variable()]
	})
	level := s.floor
	if len(literals) > 1 {
		level = max(level, s.levelOf[literals[1].variable()])
		s.add(clause{literals, s.countLevels(literals)})
	}
	s.backTo(level)
	s.assert(literals[0], literals)
	s.blame.fade()
}

// explain replaces the newest literal of a broken clause by its cause, again
// and again, until only one is left from the current level. The result is a
// clause that every solution meets, and whose literals are all false.
func (s *search) explain(broken []literal) []literal {
	earlier := s.scratch[:0] // the literals from earlier levels
	pending := 0             // how many there are from this level
	newest := literal(-1)
	for cause, at := broken, len(s.facts); ; cause = s.causeOf[newest.variable()] {
		for _, l := range cause {
			v := l.variable()
			if l == newest || s.involved[v] || s.levelOf[v] == 0 {
				continue
			}
			s.involved[v] = true
			s.blame.raise(v)
			if s.levelOf[v] == s.level() {
				pending++
			} else {
				earlier = append(earlier, l)
			}
		}
		at--
		for !s.involved[s.facts[at].variable()] {
			at--
		}
		newest = s.facts[at]
		s.involved[newest.variable()] = false
		if pending--; pending == 0 {
			break
		}
	}
	s.scratch = earlier
	return s.shorten(newest.not(), earlier)
}

// shorten returns a clause of one literal and those of the earlier ones that it
// needs. They are marked as involved, and it clears the marks.
func (s *search) shorten(first literal, earlier []literal) []literal {
	learnt := append(make([]literal, 0, 1+len(earlier)), first)
	for _, l := range earlier {
		if !s.isRedundant(l) {
			learnt = append(learnt, l)
		}
	}
	for _, l := range earlier {
		s.involved[l.variable()] = false
	}
	return learnt
}

// isRedundant reports whether a literal is false only because others in the
// clause being learnt are.
func (s *search) isRedundant(l literal) bool {
	cause := s.causeOf[l.variable()]
	for _, c := range cause {
		if !s.involved[c.variable()] && s.levelOf[c.variable()] > 0 {
			return false
		}
	}
	return cause != nil
}

// countLevels counts the levels of literals that are sorted by level.
func (s *search) countLevels(literals []literal) int {
	levels := 1
	for i := 1; i < len(literals); i++ {
		if s.levelOf[literals[i].variable()] != s.levelOf[literals[i-1].variable()] {
			levels++
		}
	}
	return levels
}
