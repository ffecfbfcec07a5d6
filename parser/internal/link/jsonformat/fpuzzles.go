package jsonformat

import (
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/validator"
)

// fpuzzlesPlain lists the keys that say nothing of extra rules.
var fpuzzlesPlain = []string{"size", "grid", "id", "successMessage", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}

// fpuzzlesLists are the keys of lists that are read elsewhere: as a drawing, or with the whole grid.
var fpuzzlesLists = []string{"line", "cage", "text", "circle", "rectangle", "minimum", "maximum", "negative"}

// An fpuzzlesReader reads one puzzle in the format of f-puzzles.
type fpuzzlesReader struct {
	*builder.Builder
	puzzle value
}

// FPuzzles reads the format of f-puzzles.
func FPuzzles(puzzle loosejson.Value) (*builder.Builder, error) {
	b, err := readFPuzzlesGrid(puzzle)
	if err != nil {
		return nil, err
	}
	r := fpuzzlesReader{Builder: b, puzzle: puzzle}
	for key, v := range puzzle.Members {
		if v.IsSet() {
			r.readKey(key, v)
		}
	}
	r.readWholeGridRules()
	b.Drawing = drawing.FPuzzles(puzzle, b.Size)
	for cage := range puzzle.Get("cage").Items {
		readCageLabel(b, cage.Get("value").Text())
	}
	return b, nil
}

func readFPuzzlesGrid(puzzle value) (*builder.Builder, error) {
	grid, err := readGrid(puzzle.Get("grid"))
	if err != nil {
		return nil, err
	}
	b, err := newBuilder(len(grid), len(grid[0]))
	if err != nil {
		return nil, err
	}
	if size, ok := puzzle.Get("size").Int(); ok && size != b.Size {
		return nil, reason.LinkDamaged
	}
	height := fpuzzlesBoxHeight(b.Size)
	b.SetBoxes(height)
	hasRegions := height > 1
	for i, cell := range slices.Concat(grid...) {
		b.Cells[i] = readCell(b, cell, cell.Get("given").IsSet(), "centerPencilMarks")
		// A cell has a region only if that is not its box; null is none at all.
		if region := cell.Get("region"); region.Exists() {
			b.Regions[i], hasRegions = number(region), true
		}
	}
	if _, err := validator.NewRules(b.Size, b.Regions); !hasRegions || err != nil || checkRegions(b) != nil {
		b.DropRegions(true)
	}
	return b, nil
}

// fpuzzlesBoxHeight gives the squarest boxes that are no higher than wide.
func fpuzzlesBoxHeight(size int) int {
	height := 1
	for h := 2; h*h <= size; h++ {
		if size%h == 0 {
			height = h
		}
	}
	return height
}

func (r *fpuzzlesReader) readKey(key string, v value) {
	switch kind := fpuzzlesKinds[key]; {
	case kind != "" && v.IsList():
		for clue := range v.Items {
			if !clue.IsSet() {
				r.Unread(builder.NameOf(key))
				continue
			}
			noteUnknownKeys(r.Builder, clue, fpuzzlesClueKeys)
			r.readClue(kind, clue)
		}
	case key == "title" || key == "author" || key == "ruleset" || key == "solution":
		readSetting(r.Builder, key, v)
	case key == "metadata":
		readMetadata(r.Builder, v)
	case slices.Contains(fpuzzlesPlain, key):
	case slices.Contains(fpuzzlesLists, key) && v.IsList(), key == "nonconsecutive", key == "disjointgroups":
	default:
		declare(r.Builder, key)
	}
}
