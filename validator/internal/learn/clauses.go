package learn

import (
	"cmp"
	"slices"
)

// maxLearnt bounds the memory of a long search.
const maxLearnt = 4000

// A clause says that at least one of its literals is true. It can force nothing
// while two of them may yet be true, so only the first two are watched.
type clause struct {
	literals []literal
	levels   int // how many levels it spanned when learnt; the fewer, the more useful
}

// A watch calls a clause up when one literal becomes false.
type watch struct {
	clause int32
	unless literal // another literal of the clause; if it is true, all is well
}

// A clauseSet holds the puzzle's own clauses, and after them the learnt ones.
type clauseSet struct {
	clauses  []clause
	required int       // how many are the puzzle's own
	watches  [][]watch // by literal
}

func (cs *clauseSet) add(c clause) {
	id := int32(len(cs.clauses))
	cs.clauses = append(cs.clauses, c)
	first, second := c.literals[0], c.literals[1]
	cs.watches[first] = append(cs.watches[first], watch{id, second})
	cs.watches[second] = append(cs.watches[second], watch{id, first})
}

// prune forgets the less useful half of the learnt clauses once there are too many.
func (cs *clauseSet) prune() {
	learnt := cs.clauses[cs.required:]
	if len(learnt) < maxLearnt {
		return
	}
	slices.Reverse(learnt) // among equals, keep the newer
	slices.SortStableFunc(learnt, func(a, b clause) int { return cmp.Compare(a.levels, b.levels) })
	keep := cs.clauses[:cs.required+maxLearnt/2]
	cs.clauses = cs.clauses[:0]
	for l := range cs.watches {
		cs.watches[l] = cs.watches[l][:0]
	}
	for _, c := range keep {
		cs.add(c)
	}
}
