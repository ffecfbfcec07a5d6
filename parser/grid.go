package parser

import (
	"strings"
	"sync"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// findOf makes a find of a grid.
func findOf(g layout.Grid) find {
	found := find{Match: Match{Line: g.Line, Start: g.Start, End: g.End}, evidence: g.Evidence, size: g.Size}
	if f := g.Fault; f != nil {
		found.Err = newError(Code(f.Kind), f.Line, f.Why)
		found.Err.Row = f.Row
		return found
	}
	board, err := boardOf(g)
	if err != nil {
		found.Err = newError(BadCell, g.Line, reason.New("I can't read that board. Paste its rows, with . for a blank."))
		return found
	}
	found.Board, found.needsRegions = board, board.Rules().Boxless()
	found.Marks, found.Symbols = marksOf(g), g.Symbols
	for i, symbol := range []byte(g.Cells) {
		if symbol == layout.Query {
			found.queries = append(found.queries, validator.Cell{Row: i / g.Size, Col: i % g.Size})
		}
	}
	// Beside another blank, a question mark must mean something else.
	if len(found.queries) < board.Empty() {
		found.Unsure = found.queries
	}
	return found
}

// marksOf takes a grid's marks for whole lists of candidates only if every blank has
// one. Fewer are notes, which leave out digits on purpose.
func marksOf(g layout.Grid) (all source.Marks) {
	isWhole := true
	for i, m := range g.Marks {
		if g.Cells[i] != layout.Empty && g.Cells[i] != layout.Query {
			continue
		}
		list := source.Candidates{Cell: validator.Cell{Row: i / g.Size, Col: i % g.Size}}
		for digit := 1; digit <= g.Size; digit++ {
			if m&(1<<digit) != 0 {
				list.Digits = append(list.Digits, digit)
			}
		}
		if isWhole = isWhole && len(list.Digits) > 0; m != 0 {
			all.Candidates = append(all.Candidates, list)
		}
	}
	if !isWhole {
		return source.Marks{Unchecked: all.Candidates != nil}
	}
	return all
}

// requireRegions makes a near miss of a board that needs regions and got none. Many a
// matrix is 5x5 or 7x7, so that is not reported unasked.
func (found *find) requireRegions() {
	if !found.needsRegions || found.Err != nil {
		return
	}
	found.Err = newError(BadSize, found.Line,
		reason.New("That board is {size}x{size}, which has no boxes. Send a link to the puzzle, so that I know its regions.", found.size))
	if found.evidence == layout.Sure {
		found.evidence = layout.Likely
	} else {
		found.evidence = layout.Faint
	}
}

func boardOf(g layout.Grid) (validator.Board, error) {
	rules := knownRules()[g.Size][g.Tall]
	board, err := validator.NewBoard(rules, strings.ReplaceAll(g.Cells, "?", "."))
	if err != nil || g.Givens == "" {
		return board, err
	}
	puzzle, err := validator.NewBoard(rules, strings.ReplaceAll(g.Givens, "?", "."))
	if err != nil {
		return validator.Board{}, err
	}
	return board.WithGivens(puzzle)
}

// knownRules holds the rules of each size, with wide boxes and with tall ones. A file
// of many boards would otherwise spend most of its time making them again.
var knownRules = sync.OnceValue(func() (all [16 + 1]map[bool]validator.Rules) {
	for size := 4; size < len(all); size++ {
		all[size] = map[bool]validator.Rules{false: boxRules(size, false), true: boxRules(size, true)}
	}
	return all
})

func boxRules(size int, tall bool) validator.Rules {
	var regions []int
	if height, width := layout.BoxShape(size, tall); min(height, width) > 1 {
		for i := range size * size {
			regions = append(regions, i/size/height*height+i%size/width)
		}
	}
	rules, _ := validator.NewRules(size, regions) // boxes always fit their size
	return rules
}
