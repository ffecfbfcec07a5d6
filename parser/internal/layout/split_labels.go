package layout

import (
	"sudokubot/parser/internal/markup"

	"slices"
	"strings"
)

// letterA is the value of the label A. Letters count on from it.
const letterA = 1000

// A label is the name of a row or column: 4, D, r4 or "4.".
type label struct {
	prefix byte
	value  int // -1 for a word that is no label
}

func readLabel(text string) label {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(text, "**"), "**"), ".")
	switch {
	case len(text) == 1 && isLetter(text[0]):
		return label{value: letterA + int(text[0]|0x20) - 'a'}
	case len(text) > 1 && (isLetter(text[0]) || text[0] == '#'):
		return label{text[0], smallNumber(text[1:])}
	}
	return label{value: smallNumber(text)}
}

// precedes reports whether next is the label that comes after l. Solvers skip the
// letter I, and large boards count from 9 on to A.
func (l label) precedes(next label) bool {
	const letterH, letterJ = letterA + 7, letterA + 9
	skips := l.value == letterH && next.value == letterJ || l.value == 9 && next.value == letterA
	return l.value >= 0 && l.prefix == next.prefix && (next.value == l.value+1 || skips)
}

func follows(a, b string) bool { return readLabel(a).precedes(readLabel(b)) }

func isFirstLabel(text string) bool {
	value := readLabel(text).value
	return value == 0 || value == 1 || value == letterA
}

// countsUp reports whether cells are the names of columns, after any empty corner.
func countsUp(cells []word) bool {
	for len(cells) > 0 && !hasDigit(cells[0].text) && !isFirstLabel(cells[0].text) {
		cells = cells[1:]
	}
	for len(cells) > 0 && cells[len(cells)-1].text == emptyField {
		cells = cells[:len(cells)-1]
	}
	if len(cells) < minSize || !isFirstLabel(cells[0].text) {
		return false
	}
	for i := 1; i < len(cells); i++ {
		if !follows(cells[i-1].text, cells[i].text) {
			return false
		}
	}
	return true
}

type side bool

const left, right side = false, true

// outerWord returns the first or last word of a text.
func outerWord(text string, s side) word {
	if s == left {
		return wordAt(text, 0)
	}
	return lastWord(text)
}

// withoutLabels writes quotes over the outer words, if most count up or down from row
// to row, or are one bullet.
func (v view) withoutLabels(s side) (view, bool) {
	labelled := findLabels(v.texts, s)
	texts := slices.Clone(v.texts[:len(labelled)])
	for i, text := range texts {
		if labelled[i] {
			texts[i] = hideLabel(text, s)
		}
		labelled[i] = labelled[i] || v.labelled != nil && v.labelled[i]
	}
	v = v.with(texts)
	v.labelled, v.cutLeft, v.cutRight = labelled, v.cutLeft || s == left, s == right
	return v, labelled != nil
}

// findLabels says which of the texts' outer words are labels, or returns nil.
func findLabels(texts []string, s side) []bool {
	bullet := outerWord(texts[len(texts)/2], s).text
	for _, inOrder := range [...]func(a, b string) bool{
		follows,
		func(a, b string) bool { return follows(b, a) },
		func(a, b string) bool { return s == left && a == bullet && b == bullet && isBullet(bullet) },
	} {
		labelled, run, longestRun := make([]bool, len(texts)), 1, 0
		for i := 1; i < len(texts); i++ {
			if run++; inOrder(outerWord(texts[i-1], s).text, outerWord(texts[i], s).text) {
				labelled[i-1], labelled[i], longestRun = true, true, max(longestRun, run)
			} else {
				run = 1
			}
		}
		// In any column, a few pairs of cells count up by chance.
		if found := countFunc(labelled, func(is bool) bool { return is }); 3*found >= max(9, 2*len(texts)) && longestRun >= min(minSize, len(texts)/2+1) {
			return labelled
		}
	}
	return nil
}

// isBullet reports whether a word may start each line of a list or a comment.
func isBullet(text string) bool {
	return slices.Contains([]string{"-", "--", "*", "#", "##", markup.Symbol}, text)
}

// hideLabel writes quotes over a row's outer word, and over the delimiter that makes
// that word a field.
func hideLabel(text string, s side) string {
	label := outerWord(text, s)
	if s == right {
		kept := strings.TrimRight(text[:label.start], ` "`)
		return kept[:max(len(kept)-1, len(strings.TrimRight(kept, "\t,;")))]
	}
	kept := strings.TrimLeft(text[label.end():], `":)`)
	if kept != "" && isOneOf(kept[0], "\t,;") {
		kept = kept[1:]
	}
	return strings.Repeat(`"`, len(text)-len(kept)) + kept
}

// isMarkedLabel reports whether a word of a text is a label as no cell is: r1, "1:", "1)".
func isMarkedLabel(text string, w word) bool {
	l, rest := readLabel(w.text), text[w.end():]
	hasBracket := strings.HasPrefix(rest, ")") && !strings.Contains(text, "(")
	return l.value >= 0 && (l.prefix|0x20 == 'r' || hasBracket || strings.HasPrefix(rest, ":"))
}

// isSetOff reports whether the label that starts a row is written as no cell is, or stands
// apart from them as none does.
func isSetOff(text string) bool {
	all := slices.Collect(words(text))
	if len(all) < 3 || len(all[1].text) >= minSize { // packed cells
		return len(all) > 1 && len(all[1].text) >= minSize
	}
	// What comes a place after the first delimiter belongs to an empty field.
	gapAfter := func(i int) string {
		gap := strings.ReplaceAll(text[all[i].end():all[i+1].start], `"`, "")
		if at := isDelimiter.index(gap); at >= 0 {
			return gap[:at+1] + strings.Trim(gap[at+1:min(len(gap), at+2)], fieldDelimiters)
		}
		return gap
	}
	isApart := true
	for i := 1; i < len(all)-1; i++ {
		isApart = isApart && gapAfter(i) != gapAfter(0)
	}
	hasSign := len(all[0].text) > 1 && !isNumber(all[0].text) && len(all[1].text) != len(all[0].text)
	return isApart || hasSign || readLabel(all[0].text).value >= letterA
}

// isHeader reports whether a text is the names of columns, spaced or packed.
func isHeader(text string) bool {
	var spaced, packed []word
	for w := range words(text) {
		spaced, packed = append(spaced, w), byChar.appendCells(packed, w)
	}
	return countsUp(spaced) || countsUp(packed)
}
