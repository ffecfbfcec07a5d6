package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// cutAtLabels cuts a labelled grid that was flattened to one line, as the bot's
// own reply may be, before each row's label. It returns nil for other pieces.
func cutAtLabels(p piece) []piece {
	all := slices.Collect(words(p.text))
	if len(all) > 18*18 {
		return nil
	}
	var best labelRun
	for _, size := range sizes {
		// The first label comes after the header, and perhaps a number or two of prose.
		for first := range min(len(all), size+4) {
			if run := followLabels(all, first, size); run.exact > best.exact {
				best = run
			}
		}
	}
	if best.exact == 0 {
		return nil
	}
	return best.cut(p, all)
}

// A labelRun holds where the rows of a flattened grid start, as indexes of words.
type labelRun struct {
	starts []int // with the header's, if there is one
	exact  int   // how many rows have the right length
}

// followLabels looks for labels that count up from all[first], a row apart.
func followLabels(all []word, first, size int) labelRun {
	if !isFirstLabel(all[first].text) {
		return labelRun{}
	}
	run := labelRun{starts: []int{first}}
	for at := first; len(run.starts) < size; {
		next, exact := nextLabel(all, at, size)
		if next < 0 {
			return labelRun{}
		}
		if exact {
			run.exact++
		}
		run.starts, at = append(run.starts, next), next
	}
	if last := run.starts[size-1]; run.exact < size-2 || len(all)-last > size+4 {
		return labelRun{}
	}
	if first >= size && wordsCountUp(all[first-size:first]) {
		run.starts = slices.Insert(run.starts, 0, first-size)
	} else if size < 9 { // four labels could be chance
		return labelRun{}
	}
	return run
}

// nextLabel returns the index of the label that follows all[at], or -1, and
// whether the row between them has just the right length.
func nextLabel(all []word, at, size int) (next int, exact bool) {
	next, offBy, cells := -1, slack(size)+1, 0
	for i := at + 1; i < len(all) && cells <= size+slack(size); i++ {
		if off := distance(cells, size); off < offBy && follows(all[at].text, all[i].text) {
			next, offBy = i, off
		}
		if cells++; len(all[i].text) > 2 || size < 16 {
			cells += len(all[i].text) - 1
		}
	}
	return next, offBy == 0
}

func isFirstLabel(text string) bool {
	_, value, ok := readLabel(text)
	return ok && (value <= 1 || value == letterA)
}

func wordsCountUp(header []word) bool {
	for i := 1; i < len(header); i++ {
		if !follows(header[i-1].text, header[i].text) {
			return false
		}
	}
	return true
}

func (run labelRun) cut(p piece, all []word) []piece {
	rows := make([]piece, len(run.starts))
	for i, first := range run.starts {
		end := len(p.text)
		if i+1 < len(run.starts) {
			end = all[run.starts[i+1]].start
		}
		rows[i] = p.slice(all[first].start, end)
		if i > 0 && strings.Contains(rows[i-1].text, markup.Rule) {
			rows[i].gap = gapRule
		}
	}
	return rows
}
