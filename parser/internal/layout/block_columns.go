package layout

import "slices"

// stackColumns puts boards that stand side by side one after the other.
func stackColumns(fragments []fragment) []fragment {
	lines := linesOf(fragments)
	if len(lines) == len(fragments) {
		return fragments
	}
	stacked := make([]fragment, 0, len(fragments))
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && len(lines[end]) == len(lines[start]) && lines[end][0].separator&^(listEnd|listEnds) < emptyLines {
			end++
		}
		if run := lines[start:end]; areColumns(run) && (len(run) >= minSize || len(run) < len(lines)) {
			run[0][0].separator |= nextColumn
			for col := range run[0] {
				for _, line := range run {
					line[col].separator = line[0].separator
					stacked = append(stacked, line[col])
				}
			}
			if end < len(lines) {
				lines[end][0].separator |= nextColumn
			}
		} else {
			stacked = append(stacked, slices.Concat(run...)...)
		}
		start = end
	}
	return stacked
}

func linesOf(fragments []fragment) (lines [][]fragment) {
	start := 0
	for i := range fragments {
		if i+1 == len(fragments) || fragments[i+1].separator&lineEnd != 0 {
			lines, start = append(lines, fragments[start:i+1]), i+1
		}
	}
	return lines
}

// areColumns reports whether lines with equally many fragments hold a row of each
// of several boards, and not several rows of one.
func areColumns(lines [][]fragment) bool {
	boards := len(lines[0])
	if boards < 2 || len(lines) < 2 {
		return false
	}
	// Rows that fill a line are a flattened board.
	middle := lines[len(lines)/2][0]
	if boards >= max(minSize, min(8, middle.counts.chars-1)) {
		return false
	}
	if mostly(lines, func(line []fragment) bool { return line[1].separator&sideGap != 0 }) {
		return true
	}
	// Otherwise it takes a board's worth of lines, with no list that ends among them.
	endsList := func(line []fragment) bool { return line[0].separator&listEnd != 0 }
	proseBetween := lines[1][1].followsProse() && !lines[1][0].followsProse()
	areApart := boards == 2 || proseBetween || middle.counts.is(len(lines))
	return areApart && len(lines) >= 6 && !slices.ContainsFunc(lines[1:], endsList)
}

// mayStandSideBySide reports whether the fragments so far may be of boards side by side.
func mayStandSideBySide(fragments []fragment) bool {
	if fragments[0].line.number == fragments[len(fragments)-1].line.number {
		return len(fragments) < 8 && fragments[1].separator&sideGap != 0
	}
	return len(linesOf(fragments)) < len(fragments)
}
