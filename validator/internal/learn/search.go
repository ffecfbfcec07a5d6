package learn

import (
	"context"
	"math/bits"
	"slices"
)

// restartUnit scales the number of contradictions between two restarts.
const restartUnit = 100

// Search passes each solution of a puzzle to found, once, until found returns
// false. The puzzle has no duplicates. The slice is good only during that call.
// Search returns the number of steps that it took, and the context's error if
// that ended it.
func Search(ctx context.Context, p Puzzle, found func(digits []uint8) bool) (steps int, err error) {
	goOn := func() bool {
		steps++
		err = ctx.Err()
		return err == nil
	}
	unused := p.unusedDigits()
	report := func(solution []uint8) bool {
		for relabelled := range relabellings(solution, unused) {
			if !goOn() || !found(relabelled) {
				return false
			}
		}
		return true
	}
	s := newSearch(p)
	more := goOn() && s.start(append(p.requirements(), p.risingOrder(unused)...))
	for more {
		more = goOn() && s.step(report)
	}
	return steps, err
}

type search struct {
	trail
	clauseSet
	puzzle   Puzzle
	peers    [][]uint8
	literals []literal // literals[l] is l, so that a cause of one needs no memory
	blame    blame

	floor          int // the last level that holds a reversed guess
	restarts       int
	contradictions int // since the last restart

	involved []bool // by variable, within explain
	scratch  []literal
}

func newSearch(p Puzzle) *search {
	variables := len(p.Digits) * p.Size
	s := &search{
		trail:     newTrail(variables),
		clauseSet: clauseSet{watches: make([][]watch, 2*variables)},
		puzzle:    p,
		peers:     p.peers(),
		literals:  make([]literal, 2*variables),
		blame:     blame{score: make([]float64, variables), unit: 1},
		involved:  make([]bool, variables),
	}
	for l := range s.literals {
		s.literals[l] = literal(l)
	}
	return s
}

// start places the puzzle's digits and adds its clauses. It reports false if
// they contradict each other at once.
func (s *search) start(clauses [][]literal) bool {
	for cell, digit := range s.puzzle.Digits {
		if digit != 0 {
			s.assert(s.puzzle.holds(uint8(cell), digit), nil)
		}
	}
	if s.propagate() != nil {
		return false
	}
	for _, literals := range clauses {
		if !s.require(literals) {
			return false
		}
	}
	return true
}

// require adds one of the puzzle's own clauses, less what is settled already.
// It reports false if the clause cannot be met.
func (s *search) require(literals []literal) bool {
	if slices.ContainsFunc(literals, func(l literal) bool { return s.isTrue[l] }) {
		return true
	}
	switch literals = slices.DeleteFunc(literals, s.isFalse); len(literals) {
	case 0:
		return false
	case 1:
		s.assert(literals[0], nil)
	default:
		s.add(clause{literals: literals})
		s.required++
		s.blame.suspect(literals)
	}
	return true
}

// step draws the consequences of the last step, and then makes a guess, learns
// from a contradiction or reports a solution. It reports whether to go on.
func (s *search) step(found func([]uint8) bool) bool {
	if broken := s.propagate(); broken != nil {
		if s.level() == s.floor {
			return s.reverseGuess()
		}
		s.learnFrom(broken)
		s.contradictions++
		return true
	}
	s.prune()
	if s.contradictions >= restartUnit*luby(s.restarts+1) {
		s.backTo(s.floor)
		s.restarts, s.contradictions = s.restarts+1, 0
	}
	if guess, ok := s.mostBlamed(); ok {
		s.guess(guess)
		return true
	}
	return found(s.solution()) && s.reverseGuess()
}

// reverseGuess leaves a guess under which every solution has been found, and
// asserts its opposite. It reports false if there is no guess left.
func (s *search) reverseGuess() bool {
	if s.level() == 0 {
		return false
	}
	s.floor = s.level() - 1
	guess := s.facts[s.guesses[s.floor]]
	s.backTo(s.floor)
	s.assert(guess.not(), nil)
	return true
}

// mostBlamed returns the open placement with the most blame, if any is open.
func (s *search) mostBlamed() (best literal, ok bool) {
	most := -1.0
	for v, score := range s.blame.score {
		if l := literal(v << 1); score > most && s.isOpen(l) {
			best, most = l, score
		}
	}
	return best, most >= 0
}

func (s *search) solution() []uint8 {
	digits := make([]uint8, len(s.puzzle.Digits))
	for _, fact := range s.facts {
		if fact.isPlacing() {
			cell, digit := s.puzzle.placing(fact)
			digits[cell] = digit
		}
	}
	return digits
}

// luby returns term n, from 1, of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 and so on: a
// schedule of many short runs and, so that the search ends, ever longer ones.
func luby(n int) int {
	half := 1 << (bits.Len(uint(n)) - 1)
	if n == 2*half-1 {
		return half
	}
	return luby(n - half + 1)
}
