package learn

// A trail is what the search holds to be true, in the order of its finding.
// Level 0 follows from the puzzle alone, and each guess opens a new level.
type trail struct {
	facts      []literal
	guesses    []int // where in facts each level after 0 begins
	propagated int   // how many facts have had their consequences drawn

	isTrue  []bool      // by literal
	levelOf []int       // by variable
	causeOf [][]literal // by variable: false literals that forced it, and perhaps itself
}

func newTrail(variables int) trail {
	return trail{
		facts:   make([]literal, 0, variables),
		isTrue:  make([]bool, 2*variables),
		levelOf: make([]int, variables),
		causeOf: make([][]literal, variables),
	}
}

func (t *trail) level() int             { return len(t.guesses) }
func (t *trail) isFalse(l literal) bool { return t.isTrue[l.not()] }
func (t *trail) isOpen(l literal) bool  { return !t.isTrue[l] && !t.isFalse(l) }

// assert makes an open literal true. A guess, reversed or not, has no cause.
func (t *trail) assert(l literal, cause []literal) {
	t.facts = append(t.facts, l)
	t.isTrue[l] = true
	t.levelOf[l.variable()] = t.level()
	t.causeOf[l.variable()] = cause
}

func (t *trail) guess(l literal) {
	t.guesses = append(t.guesses, len(t.facts))
	t.assert(l, nil)
}

// backTo forgets every level after the given one.
func (t *trail) backTo(level int) {
	if level >= t.level() {
		return
	}
	keep := t.guesses[level]
	for _, l := range t.facts[keep:] {
		t.isTrue[l] = false
	}
	t.facts, t.guesses, t.propagated = t.facts[:keep], t.guesses[:level], keep
}
