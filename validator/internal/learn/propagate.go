package learn

// propagate draws the consequences of the new facts. If they contradict each
// other, it returns a clause whose literals are all false.
func (s *search) propagate() (broken []literal) {
	for broken == nil && s.propagated < len(s.facts) {
		fact := s.facts[s.propagated]
		s.propagated++
		if fact.isPlacing() {
			broken = s.ruleOutRivals(fact)
		}
		if broken == nil {
			broken = s.visitWatchers(fact.not())
		}
	}
	return broken
}

// ruleOutRivals takes a placed digit from the cell's peers, and the other
// digits from the cell.
func (s *search) ruleOutRivals(placed literal) (broken []literal) {
	cause := s.literals[placed.not():][:1]
	cell, digit := s.puzzle.placing(placed)
	for other := uint8(1); int(other) <= s.puzzle.Size; other++ {
		if rival := s.puzzle.holds(cell, other); other != digit && !s.isFalse(rival) {
			if s.isTrue[rival] {
				return []literal{placed.not(), rival.not()}
			}
			s.assert(rival.not(), cause)
		}
	}
	for _, peer := range s.peers[cell] {
		if rival := s.puzzle.holds(peer, digit); !s.isFalse(rival) {
			if s.isTrue[rival] {
				return []literal{placed.not(), rival.not()}
			}
			s.assert(rival.not(), cause)
		}
	}
	return nil
}

// visitWatchers goes through the clauses that watch a literal which has become
// false. Each finds another to watch, forces its last literal, or is broken.
func (s *search) visitWatchers(lost literal) (broken []literal) {
	watches := s.watches[lost]
	kept := watches[:0]
	for _, w := range watches {
		if broken != nil || s.isTrue[w.unless] {
			kept = append(kept, w)
			continue
		}
		literals := s.clauses[w.clause].literals
		if literals[0] == lost {
			literals[0], literals[1] = literals[1], lost
		}
		w.unless = literals[0]
		switch {
		case s.isTrue[literals[0]]:
		case s.replaceSecond(literals):
			s.watches[literals[1]] = append(s.watches[literals[1]], w)
			continue
		case s.isFalse(literals[0]):
			broken = literals
		default:
			s.assert(literals[0], literals)
		}
		kept = append(kept, w)
	}
	s.watches[lost] = kept
	return broken
}

// replaceSecond swaps the second literal for a later one that is not false.
func (s *search) replaceSecond(literals []literal) bool {
	for i := 2; i < len(literals); i++ {
		if !s.isFalse(literals[i]) {
			literals[1], literals[i] = literals[i], literals[1]
			return true
		}
	}
	return false
}
