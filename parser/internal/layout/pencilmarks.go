package layout

import (
	"bytes"
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// Marks are the pencil marks of one cell: bit n stands for the digit n.
type Marks uint32

// OtherMarks are marks that could not be read, or that are no list of candidates.
const OtherMarks Marks = 1

// ListedMarks reads a list of numbers, such as "[1, 2, 4]" or "1,2,". An empty one is 0.
func ListedMarks(list string) (m Marks) {
	for w := range words(list) {
		n := smallNumber(w.text)
		if n < 1 || n > maxSize {
			return OtherMarks
		}
		m |= 1 << n
	}
	return m
}

// PackedMarks reads one rising digit or more, such as 137. Forums put a few signs or
// letters among them, as in 349#@ or 34-9. It returns 0 for any other text.
func PackedMarks(text string) (m Marks) {
	const maxSigns = 3
	for i, c := range []byte(text) {
		isFalling := isDigit(c) && i > 0 && isDigit(text[i-1]) && c <= text[i-1]
		if isFalling || c == '0' || c == '.' || isSeparator(c) {
			return 0
		} else if isDigit(c) {
			m |= 1 << (c - '0')
		}
	}
	if len(text)-m.count() > maxSigns {
		return 0
	}
	return m
}

func (m Marks) count() int { return bits.OnesCount32(uint32(m)) }

// marksOf returns the marks of a board's cells, or nil if none has any.
func marksOf(rows []row) []Marks {
	var all []Marks
	for i, r := range rows {
		for k, c := range r.cells {
			if m := r.marksIn(c); m != 0 && r.symbols[k] == Empty {
				all = append(all, make([]Marks, len(rows)*len(rows)-len(all))...)
				all[i*len(rows)+k] = m
			}
		}
	}
	if source := rows[0].line.source; strings.HasPrefix(source, ":") && len(rows) == 9 && all == nil {
		return remainingCandidates(source)
	}
	return all
}

func (r row) marksIn(cell word) Marks {
	if len(cell.text) > 1 {
		return PackedMarks(cell.text)
	}
	if cell.text != string(listMark) {
		return 0
	}
	list := r.line.written(r.fragment.start+int(cell.start), len(r.line.text))
	if end := strings.IndexAny(list, "]}"); end > 0 {
		return cmp.Or(PackedMarks(list[1:end]), ListedMarks(list[:end]))
	}
	return OtherMarks
}

// hodokuLine matches a line of HoDoKu's library, up to the candidates that the player
// has deleted. Each is a digit, a row and a column.
var hodokuLine = regexp.MustCompile(`^:[\w-]+:[^:]*:[^:]{81,}:((?:[1-9]{3} ?)+):`)

func remainingCandidates(line string) []Marks {
	match := hodokuLine.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	all := slices.Repeat([]Marks{PackedMarks("123456789")}, 81)
	for deleted := range strings.FieldsSeq(match[1]) {
		all[9*(deleted[1]-'1')+deleted[2]-'1'] &^= 1 << (deleted[0] - '0')
	}
	return all
}

// isPencilRow reports whether a text is about nine lists of candidates, which would
// otherwise pass for nine packed rows.
func isPencilRow(text string) bool {
	var cells, lists, candidates int
	for w := range words(text) {
		if cells++; cells > 12 || w.before&border != 0 {
			return false
		}
		if m := PackedMarks(w.text); m != 0 {
			lists, candidates = lists+1, candidates+m.count()
		}
	}
	return lists >= 7 && candidates >= lists+2 && !strings.Contains(text, ",,")
}

// innerList matches a list of single digits that holds no other list.
var innerList = regexp.MustCompile(`[\[{](?: ?[1-9][, ])* ?[1-9]?[\]}]`)

// markLists makes one cell of each list of candidates within a row, as in
// [[4], [1, 2, 3], 2, 1], and reports whether the line has any. Rows that count up look
// the same, so it takes a single cell among them, lists of several lengths, or a line
// above that had them.
func markLists(plain []byte, above bool) bool {
	start := bytes.IndexAny(plain, "[{")
	if start < 0 || !bytes.ContainsAny(plain[start+1:], "[{") || bytes.ContainsAny(plain[start:], "0."+markup.Blank) {
		return false
	}
	row, lengths := bytes.Clone(plain[start+1:]), map[int]bool{}
	for _, at := range innerList.FindAllIndex(row, -1) {
		list := row[at[0]:at[1]]
		if digits := slices.DeleteFunc(bytes.Clone(list), isSeparator); len(digits) > 0 {
			if lengths[len(digits)] = true; !markup.IsCandidates(string(digits)) {
				return false
			}
		}
		fill(list, ' ')
		list[0] = listMark
	}
	own := string(row[:max(0, bytes.IndexAny(row, "]}"))])
	if !strings.Contains(own, markup.Marks) || len(lengths) < 2 && !above && !hasDigit(own) {
		return false
	}
	copy(plain[start+1:], row)
	return true
}

// gridOfMarks returns the 9x9 board that has some candidates. A lone one counts as filled.
func gridOfMarks(marks []Marks) Grid {
	cells := bytes.Repeat([]byte{Empty}, len(marks))
	for i, m := range marks {
		if m.count() == 1 {
			cells[i] = digitSymbols[bits.TrailingZeros32(uint32(m))-1]
		}
	}
	return Grid{Size: 9, Cells: string(cells), Marks: marks, Evidence: Weigh(string(cells), 9)}
}

// readCandidateSlots reads 729 characters, a slot for each candidate of each cell.
func readCandidateSlots(f *fragment) (Grid, bool) {
	if f.counts.words != 1 || f.counts.chars != 81*9 {
		return Grid{}, false
	}
	marks := make([]Marks, 81)
	for i, c := range []byte(wordAt(f.text, 0).text) {
		if c == byte('1'+i%9) && i < 81*9 {
			marks[i/9] |= 2 << (i % 9)
		} else if c != '0' && c != '.' {
			return Grid{}, false
		}
	}
	return gridOfMarks(marks), true
}

// readOpenSudoku reads a saved game, with value|note|editable| for each cell. A note is
// a list with a comma after each digit or, from version 2 on, a number with a bit for each.
func readOpenSudoku(f *fragment) (Grid, bool) {
	const perCell = 3
	if !near(strings.Count(f.text, "|"), perCell*81, 4*perCell) {
		return Grid{}, false
	}
	// XML turns the line end after the format's version into a space.
	text := isPadding.trim(f.text)
	fields := strings.Split(strings.TrimSuffix(text[strings.LastIndexByte(text, ' ')+1:], "|"), "|")
	g := Grid{Size: 9, Evidence: Sure}
	for cell := range slices.Chunk(fields, perCell) {
		if len(cell) < perCell || len(cell[0]) > 1 || !isNumber(cell[0]) || !slices.Contains([]string{"0", "1"}, cell[2]) {
			return Grid{}, false
		}
		value, marks := strings.Replace(cell[0], "0", ".", 1), ListedMarks(strings.TrimPrefix(cell[1], "-"))
		if mask, err := strconv.ParseUint(cell[1], 10, 9); err == nil {
			marks = Marks(mask << 1)
		}
		if g.Cells, g.Marks = g.Cells+value, append(g.Marks, marks); cell[2] == "1" {
			value = "."
		}
		g.Givens += value
	}
	if len(g.Cells) != 81 {
		g.Fault = CellCountFault(len(g.Cells), 9)
	}
	return g, true
}

// readSubgrids reads a block in which each cell is a grid of its candidates, three by
// three, and reports whether it is one. Its 27 lines would pass for nine boards.
func readSubgrids(block []fragment) (Grid, bool) {
	if len(block) < 18 || len(block) > 4*81 {
		return Grid{}, false
	}
	var lines []string
	var thirds [3]int // lines with several digits, all of 1-3, 4-6 or 7-9
	for i, f := range block {
		text := f.line.text
		if strings.Count(text, "|") > 3 { // so without its label
			text = text[strings.IndexByte(text, '|'):strings.LastIndexByte(text, '|')]
		}
		if isSeen := i > 0 && f.line == block[i-1].line; isSeen || wordAt(text, 0).text == "" || len(lines) == 0 && isHeader(text) {
			continue
		}
		lines = append(lines, text)
		c := countDigits(text)
		if third := (c.highest - 1) / 3; c.filled > 3 && third < 3 && !strings.ContainsAny(text, digitSymbols[:3*third]) {
			thirds[third]++
		}
	}
	if min(thirds[0], thirds[2]) < 4 || 3*(thirds[0]+thirds[1]+thirds[2]) < len(lines) {
		return Grid{}, false
	}
	g := Grid{Size: 9, Evidence: Sure}
	g.Fault = &Fault{Kind: RowCount, Why: reason.New("I can't line up those pencil marks. Paste just the digits, with . for a blank.")}
	if marks := subgridMarks(lines); marks != nil {
		g = gridOfMarks(marks)
	}
	g.place(&block[0], &block[len(block)-1])
	return g, true
}

// subgridMarks reads 27 lines that use 27 columns, or returns nil. Each candidate has
// its own place in its cell, and a placed digit may stand in the middle.
func subgridMarks(lines []string) []Marks {
	var columns []int
	for at := range 200 {
		if slices.ContainsFunc(lines, func(text string) bool { return at < len(text) && !isSeparator(text[at]) }) {
			columns = append(columns, at)
		}
	}
	if len(lines) != 27 || len(columns) != 27 {
		return nil
	}
	marks, placed := make([]Marks, 81), make([]bool, 81)
	for y, text := range lines {
		for x, at := range columns {
			if at >= len(text) || !isNonZero[text[at]] {
				continue
			}
			cell, place, digit := y/3*9+x/3, y%3*3+x%3+1, digitOf(text[at])
			marks[cell], placed[cell] = marks[cell]|1<<digit, placed[cell] || digit != place
			if digit != place && place != 5 || placed[cell] && marks[cell].count() > 1 {
				return nil
			}
		}
	}
	return marks
}
