package layout

import "strings"

// cutPair cuts apart the rows of two boards that stand side by side, in the cases
// where no seam shows it. It returns nil for any other piece.
func cutPair(p piece, m measure) []piece {
	switch {
	case (m.chars == 2*4 || m.chars == 2*6) && strings.Contains(p.text, "."):
		return cutSmallPair(p, m.chars/2)
	case (m.fields == 2*9+1 || m.fields == 2*9+2) && m.chars == m.words && !strings.ContainsAny(p.text, "|ABCDEFG"):
		return cutSheetPair(p)
	}
	return nil
}

// cutSmallPair cuts two small rows, which together are no longer than a large one.
func cutSmallPair(p piece, size int) []piece {
	room := widestRoom(p.text)
	if len(room) < 3 {
		return nil
	}
	rows := seam{room, 0, gapWide}.cut(p)
	isSmallRow := func(row piece) bool { return measureOf(row.text).chars == size }
	if len(rows) != 2 || countFunc(rows, isSmallRow) != 2 || strings.Count(rows[0].text, "|") != strings.Count(rows[1].text, "|") {
		return nil
	}
	return rows
}

// cutSheetPair cuts two rows of nine fields with an empty field or two between.
func cutSheetPair(p piece) []piece {
	fields := p.cutAtAny(fieldDelimiters)
	end, start := -1, len(p.text)+1
	for i := range 9 {
		end += len(fields[i].text) + 1
		start -= len(fields[len(fields)-1-i].text) + 1
	}
	if measureOf(p.text[end:start]).chars > 0 {
		return nil
	}
	rows := []piece{p.slice(0, end), p.slice(start, len(p.text))}
	rows[1].gap = gapWide
	return rows
}

// stackColumns puts boards that stand side by side one after the other.
func stackColumns(pieces []piece) []piece {
	lines := linesOf(pieces)
	stacked := make([]piece, 0, len(pieces))
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && len(lines[end]) == len(lines[start]) && lines[end][0].gap < gapEmptyLines {
			end++
		}
		if run := lines[start:end]; areColumns(run) && (len(run) >= minRow || len(run) < len(lines)) {
			stacked = appendColumns(stacked, run)
			if end < len(lines) {
				lines[end][0].gap |= gapColumn
			}
		} else {
			for _, line := range run {
				stacked = append(stacked, line...)
			}
		}
		start = end
	}
	return stacked
}

func linesOf(pieces []piece) (lines [][]piece) {
	start := 0
	for i := range pieces {
		if i+1 == len(pieces) || pieces[i+1].gap&gapLine != 0 {
			lines, start = append(lines, pieces[start:i+1]), i+1
		}
	}
	return lines
}

// areColumns reports whether lines with equally many pieces hold a row of each
// of several boards, and not several rows of one.
func areColumns(lines [][]piece) bool {
	boards := len(lines[0])
	if boards < 2 || len(lines) < 2 {
		return false
	}
	// Rows that fill a line are a flattened board.
	if boards >= 8 || boards >= minRow && boards >= measureOf(lines[len(lines)/2][0].text).chars-1 {
		return false
	}
	apart := countFunc(lines, func(line []piece) bool { return line[1].gap&gapWide != 0 })
	return 2*apart > len(lines) || len(lines) >= 6 && (boards == 2 || lines[1][1].gap&gapWords != 0 && !lines[1][0].led())
}

func appendColumns(stacked []piece, lines [][]piece) []piece {
	for col := range lines[0] {
		for i, line := range lines {
			p := line[col]
			if p.gap = line[0].gap; i == 0 {
				p.gap |= gapColumn
			}
			stacked = append(stacked, p)
		}
	}
	return stacked
}

// standBeside reports whether the pieces so far may be of boards side by side.
func standBeside(pieces []piece) bool {
	lines := linesOf(pieces)
	return len(lines) > 1 && len(lines) < len(pieces) || len(lines) == 1 && len(pieces) < 8 && pieces[1].gap&gapWide != 0
}
