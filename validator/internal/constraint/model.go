package constraint

// A Model is a square board and the constraints on its cells. Add the
// constraints, and then call [Model.Search], once.
type Model struct {
	size            int
	candidates      grid
	interchangeable Digits
	guessFirst      Digits
	impossible      bool // a constraint can never be met

	peers       [maxCells]cellSet // the cells from which each must differ
	houses      []cellSet         // the groups that hold every digit, such as rows
	pairs       []pair
	equations   []equation
	propagators []watcher
}

// A propagator enforces one constraint.
type propagator interface {
	// propagate removes candidates that the constraint rules out, and reports
	// false if it cannot be met. It may miss either while a cell of its own has
	// several candidates.
	propagate(s *state) bool
}

// A watcher is a propagator with the cells whose changes make it run.
type watcher struct {
	propagator
	cells []Cell
}

// NewModel returns an empty board with no constraints, not even on its rows.
// The size is at most 16.
func NewModel(size int) *Model {
	m := &Model{size: size}
	for cell := range size * size {
		m.candidates[cell] = upTo(size)
	}
	return m
}

// Size returns the number of rows, of columns and of digits.
func (m *Model) Size() int { return m.size }

// Restrict says that a cell holds one of some digits.
func (m *Model) Restrict(cell Cell, digits Digits) {
	m.candidates[cell] &= digits
	m.impossible = m.impossible || m.candidates[cell] == 0
}

// Interchangeable promises that some digits can trade places in any solution.
// It changes no result, but spares the search from refuting each of their orders.
func (m *Model) Interchangeable(digits Digits) { m.interchangeable = digits }

// GuessFirst says that the places of some digits settle more than those of others.
func (m *Model) GuessFirst(digits Digits) { m.guessFirst = digits }

func (m *Model) add(p propagator, cells []Cell) {
	m.propagators = append(m.propagators, watcher{p, cells})
}
