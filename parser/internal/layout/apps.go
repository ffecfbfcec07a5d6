package layout

import "strings"

// Two formats spend several characters on each cell, so no rule about
// separators can read them.

// withoutCandidateSlots turns 729 characters, nine slots for each cell's
// candidates, into 81. It returns any other text as it is.
func withoutCandidateSlots(text string) string {
	w := outerWord(text, left)
	if len(w.text) != 9*81 {
		return text
	}
	cells := make([]byte, 81)
	for i := range cells {
		candidates := 0
		for slot, c := range []byte(w.text[9*i : 9*i+9]) {
			switch {
			case c == byte('1'+slot):
				cells[i] = c
				candidates++
			case c != '0' && c != '.':
				return text
			}
		}
		if candidates != 1 {
			cells[i] = Empty
		}
	}
	return string(cells)
}

// readSavedGame reads OpenSudoku's value|note|editable| for each cell.
func readSavedGame(p piece) (Grid, bool) {
	const perCell = 3
	text := strings.Trim(p.text, padding+string(wordMark))
	if !near(strings.Count(text, "|"), perCell*81, 4*perCell) {
		return Grid{}, false
	}
	// XML turns the line end after the format's version into a space.
	fields := strings.Split(strings.TrimSuffix(text[strings.LastIndexByte(text, ' ')+1:], "|"), "|")
	if len(fields)%perCell != 0 {
		return Grid{}, false
	}
	var cells, givens []byte
	for i := 0; i < len(fields); i += perCell {
		value, editable := fields[i], fields[i+2]
		if len(value) != 1 || !isDigit(value[0]) || editable != "0" && editable != "1" {
			return Grid{}, false
		}
		if cells, givens = append(cells, value[0]), append(givens, value[0]); editable == "1" {
			givens[len(givens)-1] = '0'
		}
	}
	g := Grid{Size: 9, Cells: resolveZeros(string(cells), 9), Givens: resolveZeros(string(givens), 9), Evidence: Sure}
	if len(cells) != 81 {
		g.Fault = cellCountFault(len(cells), 9)
	}
	g.place(p, p)
	return g, true
}
