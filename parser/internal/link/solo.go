package link

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/validator"
)

// A soloID is a game id from Solo, the sudoku of Simon Tatham's puzzles, such as
// "3x3:a8f5...". Commas part its givens from any jigsaw regions, cages and totals.
type soloID struct {
	size, boxHeight           int
	jigsaw, diagonals, killer bool

	isSeed bool // the data is a random seed, and no puzzle
	data   string
}

func parseSoloID(text string) (id soloID, ok bool) {
	const maxParams = len("16x16xkmd4du")
	end := strings.IndexAny(text[:min(len(text), maxParams+1)], ":#")
	if end < 0 {
		return id, false
	}
	height, flags := cutNumber(text[:end])
	width := 1
	if rest, hasWidth := strings.CutPrefix(flags, "x"); hasWidth {
		width, flags = cutNumber(rest)
	}
	id = soloID{
		size: height * width, boxHeight: height,
		jigsaw: strings.Contains(flags, "j"), diagonals: strings.Contains(flags, "x"), killer: strings.Contains(flags, "k"),
		isSeed: text[end] == '#', data: text[end+1:],
	}
	// The other flags are for symmetry and difficulty.
	return id, id.size > 0 && (width > 1 || id.jigsaw) && id.data != "" && consistsOf(flags, "jxk"+"rma248"+"dtbieu")
}

// readSoloLink reads solo.html#ID, or ?solo:ID as the Android app shares it.
func readSoloLink(a address) (*builder.Builder, error) {
	text, isNamed := strings.CutPrefix(a.query, "solo:")
	if !isNamed && !mentions(a.path, "solo") {
		return nil, ErrNotPuzzle
	}
	id, ok := parseSoloID(unescape(text))
	if !ok {
		return nil, ErrNotPuzzle
	}
	return id.read()
}

// readBareSoloID is stricter, since "3x3:" may also label a board or start the id
// of another game.
func readBareSoloID(text string) (*builder.Builder, error) {
	const minSeedLength = 12
	id, ok := parseSoloID(text)
	if !ok || id.size < builder.MinSize || id.size > builder.MaxSize {
		return nil, ErrNotPuzzle
	}
	if id.isSeed {
		ok = len(id.data) >= minSeedLength && consistsOf(id.data, digits)
	} else {
		givens, _, _ := strings.Cut(id.data, ",")
		numbers, isGrid := soloNumbers(givens)
		cells := id.size * id.size
		isCutOff := len(numbers) > cells/2 && len(numbers) < cells && strings.ContainsAny(givens, digits)
		ok = isGrid && (len(numbers) == cells || isCutOff) && slices.Max(numbers) <= id.size
	}
	if !ok {
		return nil, ErrNotPuzzle
	}
	return id.read()
}

func (id soloID) read() (*builder.Builder, error) {
	if id.isSeed {
		return nil, reason.LinkOnlySeed
	}
	b, err := builder.New(id.size)
	if err != nil {
		return nil, err
	}
	part, rest, _ := strings.Cut(id.data, ",")
	givens, err := soloGrid(part, len(b.Cells))
	if err != nil {
		return nil, err
	}
	for i, digit := range givens {
		b.Cells[i] = builder.Cell{Digit: digit, Given: true}
	}
	if id.diagonals {
		b.Extras = validator.Diagonals
	}
	b.SetBoxes(id.boxHeight)
	if id.jigsaw {
		part, rest, _ = strings.Cut(rest, ",")
		if b.Regions, err = soloBlocks(part, b.Size); err != nil {
			return nil, err
		}
	}
	if id.killer {
		return b, addSoloCages(b, rest)
	}
	if rest != "" {
		return nil, reason.LinkDamaged
	}
	return b, nil
}

// addSoloCages reads the cages, and a grid with each total in a cell of its cage.
func addSoloCages(b *builder.Builder, text string) error {
	blocks, grid, _ := strings.Cut(text, ",")
	labels, err := soloBlocks(blocks, b.Size)
	if err != nil {
		return err
	}
	numbers, err := soloGrid(grid, len(b.Cells))
	if err != nil {
		return reason.LinkDamaged
	}
	cages, totals := make([][]validator.Cell, len(labels)), make([]int, len(labels))
	for i, label := range labels {
		cages[label] = append(cages[label], b.CellAt(i))
		totals[label] += numbers[i]
	}
	for label, cells := range cages {
		if cells != nil {
			b.AddCage(cells, totals[label])
		}
	}
	return nil
}

func soloGrid(text string, cells int) ([]int, error) {
	numbers, ok := soloNumbers(text)
	if !ok {
		return nil, reason.LinkDamaged
	}
	if len(numbers) != cells {
		return nil, reason.LinkCellCount(len(numbers), cells)
	}
	return numbers, nil
}

// soloNumbers reads a grid, with 0 for a blank. The letters a to z skip 1 to 26
// cells, and an underscore parts two numbers.
func soloNumbers(text string) (numbers []int, ok bool) {
	const maxNumbers = 2 * builder.MaxSize * builder.MaxSize
	for text != "" && len(numbers) <= maxNumbers {
		if 'a' <= text[0] && text[0] <= 'z' {
			numbers, text = append(numbers, make([]int, text[0]-'a'+1)...), text[1:]
		} else if n, rest := cutNumber(text); n > 0 {
			numbers, text = append(numbers, n), strings.TrimPrefix(rest, "_")
		} else {
			return nil, false
		}
	}
	return numbers, text == ""
}

// soloBlocks returns a label for each cell's block. The text goes through the
// inner edges, row by row and then column by column, and gives the number of open
// edges before each border: _ for none, a to y for 1 to 25, and z for 25 with no
// border after them. One more border ends it.
func soloBlocks(text string, size int) ([]int, error) {
	parent := make([]int, size*size)
	for i := range parent {
		parent[i] = i
	}
	root := func(cell int) int {
		for parent[cell] != cell {
			cell = parent[cell]
		}
		return cell
	}
	edge, edges := 0, 2*size*(size-1)
	for _, symbol := range []byte(text) {
		open := min(strings.IndexByte("_"+lowerCase, symbol), 25)
		if open < 0 || edge+open > edges {
			return nil, reason.LinkDamaged
		}
		for range open {
			line, place := edge/(size-1), edge%(size-1)
			cell, step := line*size+place, 1
			if line >= size {
				cell, step = place*size+line-size, size
			}
			parent[root(cell+step)] = root(cell)
			edge++
		}
		if symbol != 'z' {
			edge++
		}
	}
	if edge != edges+1 {
		return nil, reason.LinkDamaged
	}
	for i := range parent {
		parent[i] = root(i)
	}
	return parent, nil
}
