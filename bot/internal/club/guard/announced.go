package guard

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// An announced puzzle is what every player can see of a contest. It holds no
// solution. Boards are compared with it as their cells: a [validator.Board.String].
type announced struct {
	*board
	size    int
	allowed []uint32 // for each cell, a bit for each digit that the givens leave it

	ownClues, sharedClues []string // their [canonical.ClueKey]; see [isShared]

	// A variant may have too few givens to be told from other boards by them.
	knownByGivens bool
	knownByRules  bool // together with its givens
}

const (
	blank  = '.'
	unsure = '?'

	// An unrelated 9x9 grid has seven given digits once in five million times.
	// Smaller puzzles make do with one given for each row.
	minGivens = 7
	// Beside equal clues or regions, this many givens or placed clues are enough.
	minFeatures = 2
)

func newAnnounced(b validator.Board, link *source.Link) *announced {
	p := &announced{board: newBoard(b, link), size: b.Size(), allowed: allowedDigits(b)}
	clues := p.rules.Clues()
	for _, clue := range clues {
		if key := canonical.ClueKey(clue); isShared(clue.Kind) {
			p.sharedClues = append(p.sharedClues, key)
		} else {
			p.ownClues = append(p.ownClues, key)
		}
	}
	p.knownByGivens = p.filled >= min(p.size, minGivens)
	p.knownByRules = (len(clues) > 0 || p.rules.Jigsaw()) && p.filled+len(p.ownClues) >= minFeatures
	return p
}

func allowedDigits(b validator.Board) (allowed []uint32) {
	var rows, columns, regions [16]uint32
	rules := b.Rules()
	for c := range rules.Cells() {
		bit := uint32(1) << b.Digit(c)
		rows[c.Row] |= bit
		columns[c.Col] |= bit
		if !rules.Boxless() {
			regions[rules.Region(c)] |= bit
		}
	}
	for c := range rules.Cells() {
		digits := (uint32(1)<<b.Size() - 1) << 1 &^ (rows[c.Row] | columns[c.Col] | regions[max(rules.Region(c), 0)])
		if given := b.Digit(c); given != 0 {
			digits = 1 << given
		}
		allowed = append(allowed, digits)
	}
	return allowed
}

// isShared reports whether unrelated puzzles often have the very same clues of a kind.
func isShared(kind validator.ClueKind) bool {
	return slices.Contains([]validator.ClueKind{validator.Disjoint, validator.ExtraRegion, validator.Nonconsecutive,
		validator.NegativeRatio, validator.NegativeXV, validator.ColumnIndexer, validator.RowIndexer}, kind)
}

// How well digits must fit a puzzle, in bits: unrelated ones reach n bits at
// most once in 2^n times.
const (
	fitToRefuse = 12
	fitToLeak   = 20
	clashCost   = 4 // as if players got one digit in sixteen wrong
)

// fit weighs the evidence that cells, from an offset on, are work on this puzzle.
// A digit counts for more, the fewer digits the givens leave its cell. A right
// digit and a wrong one that repeats no given count the same.
func (p *announced) fit(cells string, offset int) (evidence float64) {
	for i, symbol := range []byte(cells) {
		switch allowed := p.allowed[offset+i]; {
		case symbol == blank || symbol == unsure:
		case allowed&(1<<digitOf(symbol)) != 0:
			evidence += log2[p.size] - log2[bits.OnesCount32(allowed)]
		default:
			evidence -= clashCost
		}
	}
	return evidence
}

var log2 = func() (table [17]float64) {
	for n := range table {
		table[n] = math.Log2(float64(n))
	}
	return table
}()

func digitOf(symbol byte) int { return strings.IndexByte(".123456789ABCDEFG", symbol) }

// missingGivens counts the givens that cells lack.
func (p *announced) missingGivens(cells string) (missing int) {
	for i, given := range []byte(p.cells) {
		if given != blank && cells[i] != given {
			missing++
		}
	}
	return missing
}

// isOn reports whether a board is this puzzle as it was posted, with any entries.
func (p *announced) isOn(b *board, minFit float64) bool {
	known := p.knownByGivens || p.knownByRules && b.rules.Equal(p.rules) || p.link() != "" && b.link() == p.link()
	return known && p.missingGivens(b.cells) == 0 || p.fit(b.cells, 0) >= minFit
}

// resembles reports whether solving a board would help with this puzzle.
func (p *announced) resembles(b *board) bool {
	if len(b.cells) != len(p.cells) {
		return false
	}
	return p.isOn(b, fitToRefuse) || p.isBare(b) || p.sharesCluesWith(b) ||
		b.target().Holds(p.pattern()) || b.filled < p.filled && p.target().Holds(b.pattern())
}

// isBare reports whether a board is just this puzzle, as it is or in disguise.
func (p *announced) isBare(b *board) bool {
	// Counting first spares most boards the cost of a form.
	return (p.knownByGivens || p.knownByRules) && b.filled == p.filled && b.form() == p.form()
}

// sharesCluesWith reports whether a board, turned or not, has most of a variant's clues and givens.
func (p *announced) sharesCluesWith(b *board) bool {
	if len(p.ownClues)+len(p.sharedClues) == 0 || !p.knownByGivens && !p.knownByRules {
		return false
	}
	return slices.ContainsFunc(b.turns(), func(turned turnedBoard) bool {
		return turned.hasMost(p.ownClues) && turned.hasMost(p.sharedClues) && p.missingGivens(turned.cells) <= p.filled/4
	})
}
