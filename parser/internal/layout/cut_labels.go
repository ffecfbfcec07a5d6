package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// maxStrayWords is how many numbers of the prose around a flattened grid may adjoin it.
const maxStrayWords = 3

// addLabelled reads a labelled grid that was flattened to one line, as the bot's own reply
// may be, and reports whether the fragment is one. rowStarts finds its header and its labels.
func (r *Reader) addLabelled(f fragment, rowStarts func(text string, all []word) []int) bool {
	if n := f.counts; len(f.text) < minSize*(minSize+2) || n.words < minSize || n.words > (maxSize+2)*(maxSize+2) {
		return false
	}
	all := slices.AppendSeq(make([]word, 0, f.counts.words), words(f.text))
	var rows []fragment
	starts := rowStarts(f.text, all)
	for i, first := range starts {
		end := len(f.text)
		if i+1 < len(starts) {
			end = int(all[starts[i+1]].start)
		}
		rows = append(rows, f.slice(int(all[first].start), end))
		if i > 0 && strings.Contains(rows[i-1].text, markup.Border) {
			rows[i].separator = borderLine
		}
	}
	// A few bare numbers may count up by chance, so their rows must make something like a board.
	return rows != nil && (r.addFlattened(rows) || isMarkedLabel(f.text, all[starts[1]]) || len(rows) > 8 && isHeader(rows[0].text))
}

// atMarkedLabels finds labels that are written as no cell is, if they all count up.
func atMarkedLabels(text string, all []word) (starts []int) {
	for i, w := range all {
		if !isMarkedLabel(text, w) {
			continue
		}
		if last := len(starts) - 1; last >= 0 && !follows(all[starts[last]].text, w.text) {
			starts = nil
		}
		starts = append(starts, i)
	}
	if len(starts) < minSize-1 || !isFirstLabel(all[starts[0]].text) || starts[0] > maxSize+maxStrayWords {
		return nil
	}
	if starts[0] >= minSize { // a header
		return slices.Insert(starts, 0, 0)
	}
	return starts
}

// atBareLabels finds labels that count up a row apart, for the size that fits them best.
// The first comes after the header, and perhaps a number or two of prose.
func atBareLabels(_ string, all []word) (best []int) {
	bestExact := 0
	for first := range min(len(all), maxSize+maxStrayWords) {
		for _, size := range allSizes {
			hasHeader := first >= size && countsUp(all[first-size:first])
			if !isFirstLabel(all[first].text) || !hasHeader && (first > maxStrayWords || !hasBoxes(size)) {
				continue
			}
			starts, exact := followLabels(all, first, size)
			// One row too many could as well be a board of the next size.
			hasRows := near(len(starts), size, 1) && (hasHeader || len(starts) <= size || size == 9)
			reachesEnd := len(all)-starts[len(starts)-1]-1 <= size+maxStrayWords
			if !hasRows || !reachesEnd || exact < max(3, len(starts)-2-size/8) { // a slip may shift a label
				continue
			}
			if hasHeader { // whose own 1 may pass for a label, so this run wins a tie
				starts, exact = slices.Insert(starts, 0, first-size), exact+2
			}
			if exact > bestExact {
				best, bestExact = starts, exact
			}
		}
	}
	return best
}

// followLabels returns the labels that count up from all[at], and how many of the rows
// between them have just the right length.
func followLabels(all []word, at, size int) (starts []int, exact int) {
	hasDot := func(i int) bool { return strings.HasSuffix(all[i].text, ".") }
	for {
		next, offBy, cells := -1, tolerance(size)+1, 0
		for i := at + 1; i < len(all) && cells <= size+tolerance(size); i++ {
			if off := distance(cells, size); off < offBy && follows(all[at].text, all[i].text) && hasDot(at) == hasDot(i) {
				next, offBy = i, off
			}
			if cells += len(all[i].text); size > 9 && smallNumber(all[i].text) >= 10 && smallNumber(all[i].text) <= size {
				cells--
			}
		}
		if starts == nil || cells >= size-tolerance(size) {
			starts = append(starts, at)
		}
		if at = next; at < 0 {
			return starts, exact
		} else if offBy == 0 {
			exact++
		}
	}
}
