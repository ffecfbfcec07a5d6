package layout

// stackColumns puts boards that stand side by side one after the other.
func stackColumns(pieces []piece) []piece {
	lines := linesOf(pieces)
	stacked := make([]piece, 0, len(pieces))
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && len(lines[end]) == len(lines[start]) && lines[end][0].gap < gapEmptyLines {
			end++
		}
		if run := lines[start:end]; areColumns(run) {
			stacked = appendColumns(stacked, run)
			if end < len(lines) {
				lines[end][0].gap |= gapNests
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
				p.gap |= gapNests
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
