package canonical

import (
	"cmp"
	"math"
	"slices"

	"sudokubot/validator"
)

// A Pattern is a puzzle's givens, ready to be looked for in other boards.
//
// A puzzle with boxes is looked for under every shuffle, turn and relabelling,
// whatever its size and other rules. If either it or the board is a jigsaw, it is
// only turned and relabelled.
type Pattern struct {
	size          int
	height, width int     // of a box; 0 for a jigsaw
	givens        []given // the commonest digit's first, since repeats narrow the search
	disguises     float64 // how many there are
}

type given struct{ row, col, digit uint8 }

// NewPattern returns the pattern of all the digits of a puzzle.
func NewPattern(puzzle validator.Board) Pattern {
	p := Pattern{size: puzzle.Size(), disguises: turnCount * factorial(puzzle.Size())}
	if !puzzle.Rules().Jigsaw() {
		p.height, p.width = boxShape(puzzle.Rules())
		p.disguises = 2 * factorial(p.size) * shuffles(p.size, p.height) * shuffles(p.size, p.width)
	}
	var count [maxSize + 1]int
	for c := range puzzle.Rules().Cells() {
		if digit := puzzle.Digit(c); digit != 0 {
			p.givens = append(p.givens, given{uint8(c.Row), uint8(c.Col), uint8(digit)})
			count[digit]++
		}
	}
	slices.SortStableFunc(p.givens, func(a, b given) int {
		return cmp.Or(count[b.digit]-count[a.digit], cmp.Compare(a.digit, b.digit))
	})
	return p
}

func factorial(n int) float64 { return math.Gamma(float64(n + 1)) }

// shuffles counts the orders of lines that keep each band whole.
func shuffles(size, perBand int) float64 {
	bands := size / perBand
	return factorial(bands) * math.Pow(factorial(perBand), float64(bands))
}

// A Target is a board, ready to be searched for any number of patterns.
type Target struct {
	board   validator.Board
	filled  int
	cellsOf [maxSize + 1][]validator.Cell // by digit
}

// NewTarget returns the target of a board. A board with a duplicate holds no
// pattern; that is what keeps a search short.
func NewTarget(b validator.Board) *Target {
	t := &Target{board: b}
	if len(validator.Check(b).Conflicts()) > 0 {
		return t
	}
	for c := range b.Rules().Cells() {
		if digit := b.Digit(c); digit != 0 {
			t.cellsOf[digit] = append(t.cellsOf[digit], c)
			t.filled++
		}
	}
	return t
}

const (
	// maxChance is how often an unrelated board may be expected to hold a pattern.
	maxChance = 1e-4
	// maxFill is the share of cells beyond which shuffles are slow to search.
	// Whoever has filled so many has all but solved the puzzle.
	maxFill = 0.6
)

// Holds reports whether the board holds some disguise of a pattern, and that is
// unlikely to be chance. A few givens, or a small grid's, are found almost anywhere.
func (t *Target) Holds(p Pattern) bool {
	if t.board.Size() != p.size || t.filled < len(p.givens) {
		return false
	}
	fill := float64(t.filled) / float64(p.size*p.size)
	chance := p.disguises * math.Pow(fill/float64(p.size), float64(len(p.givens)))
	if chance > maxChance {
		return false
	}
	if p.height == 0 || t.board.Rules().Jigsaw() {
		return t.holdsTurned(p)
	}
	return fill <= maxFill && (t.place(&p, p.givens, 0, shuffle{}) || t.place(&p, p.givens, transpose, shuffle{}))
}

func (t *Target) holdsTurned(p Pattern) bool {
	for how := range turn(turnCount) {
		var digits pairing
		if !slices.ContainsFunc(p.givens, func(g given) bool {
			digit := t.board.Digit(how.move(validator.Cell{Row: int(g.row), Col: int(g.col)}, p.size))
			return digit == 0 || !digits.pair(int(g.digit)-1, digit-1)
		}) {
			return true
		}
	}
	return false
}

// A pairing is a one-to-one map that is known in part. Entries count from 1; 0 is unknown.
type pairing struct{ to, from [maxSize]uint8 }

func (p *pairing) allows(a, b int) bool { return int(p.to[a]) == b+1 || p.to[a] == 0 && p.from[b] == 0 }

// pair maps a to b, unless either is paired with another.
func (p *pairing) pair(a, b int) bool {
	if !p.allows(a, b) {
		return false
	}
	p.to[a], p.from[b] = uint8(b+1), uint8(a+1)
	return true
}

// A shuffle is as much of a disguise as the givens so far have fixed.
type shuffle struct{ rows, columns, bands, stacks, digits pairing }

// place reports whether the rest of a pattern's givens can be put on the
// board's digits, after a turn, in a way that fits what is known. It backtracks.
func (t *Target) place(p *Pattern, rest []given, how turn, known shuffle) bool {
	if len(rest) == 0 {
		return true
	}
	row, col, digit := int(rest[0].row), int(rest[0].col), int(rest[0].digit)
	for label := 1; label <= p.size; label++ {
		if !known.digits.allows(digit-1, label-1) {
			continue
		}
		for _, c := range t.cellsOf[label] {
			if c = how.move(c, p.size); !known.rows.allows(row, c.Row) || !known.columns.allows(col, c.Col) {
				continue
			}
			next := known
			next.digits.pair(digit-1, label-1)
			next.rows.pair(row, c.Row)
			next.columns.pair(col, c.Col)
			keepsBoxes := next.bands.pair(row/p.height, c.Row/p.height) && next.stacks.pair(col/p.width, c.Col/p.width)
			if keepsBoxes && t.place(p, rest[1:], how, next) {
				return true
			}
		}
	}
	return false
}
