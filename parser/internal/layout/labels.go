package layout

import (
	"slices"
	"strconv"
	"strings"
)

// letterA is the value of the label A. Letters count on from it.
const letterA = 1000

// readLabel reads the name of a row or column: 4, D, r4 or "4.".
func readLabel(text string) (prefix string, value int, ok bool) {
	if len(text) > 1 {
		text = strings.TrimSuffix(text, ".")
	}
	if bold, ok := strings.CutPrefix(text, "**"); ok && len(bold) > 2 {
		text = strings.TrimSuffix(bold, "**")
	}
	if len(text) == 1 && isLetter(text[0]) {
		return "", letterA + int(text[0]|0x20) - 'a', true
	}
	if len(text) > 1 && (isLetter(text[0]) || text[0] == '#') {
		prefix, text = text[:1], text[1:]
	}
	if len(text) > 2 || !isNumber(text) {
		return "", 0, false
	}
	value, _ = strconv.Atoi(text)
	return prefix, value, true
}

// follows reports whether b is the label that comes after a. Solvers skip the
// letter I, and 16x16 boards count from 9 on to A.
func follows(a, b string) bool {
	prefixA, valueA, okA := readLabel(a)
	prefixB, valueB, okB := readLabel(b)
	const letterH, letterJ = letterA + 7, letterA + 9
	return okA && okB && prefixA == prefixB &&
		(valueB == valueA+1 || valueA == letterH && valueB == letterJ || valueA == 9 && valueB == letterA)
}

// countsUp reports whether cells are the names of columns, after any empty corner.
func countsUp(cells []cell) bool {
	for len(cells) > 0 && !isFirstLabel(cells[0].text) && !hasDigit(cells[0].text) {
		cells = cells[1:]
	}
	for len(cells) > 0 && cells[len(cells)-1].text == emptyField {
		cells = cells[:len(cells)-1]
	}
	if len(cells) < minRow || !isFirstLabel(cells[0].text) {
		return false
	}
	for i := 1; i < len(cells); i++ {
		if !follows(cells[i-1].text, cells[i].text) {
			return false
		}
	}
	return true
}

// A sheet is the text of some pieces, perhaps less their labels.
type sheet struct {
	texts       []string
	labelled    []bool // for each text, whether a label was taken off; nil if none was
	undecorated bool   // symbols were taken out, which leaves gaps that are no cells
	alphabet    alphabet
	ruled       bool // rule lines stand between some of the rows
}

// sheetsOf returns the pieces as they stand, then without what may be labels on
// the left, on the right, and on both sides, then all those without decoration.
func sheetsOf(pieces []piece) []sheet {
	plain := sheet{texts: make([]string, len(pieces))}
	for i, p := range pieces {
		plain.texts[i] = p.text
	}
	sheets := []sheet{plain}
	for _, side := range [...]side{left, right} {
		for _, s := range sheets {
			if stripped, ok := s.withoutLabels(side); ok {
				sheets = append(sheets, stripped)
			}
		}
	}
	// A first column that counts up throughout is labels, even if the rows could be
	// shortened in another way.
	if len(sheets) > 1 && !slices.Contains(sheets[1].labelled, false) {
		sheets[0], sheets[1] = sheets[1], sheets[0]
	}
	for _, s := range sheets {
		if texts := withoutDecoration(s.texts); texts != nil {
			sheets = append(sheets, sheet{texts: texts, labelled: s.labelled, undecorated: true})
		}
	}
	for i := range sheets {
		s := &sheets[i]
		s.ruled = countFunc(pieces[1:], func(p piece) bool { return p.gap&gapRule != 0 }) > 0
		if s.alphabet = alphabetOf(s.texts); s.alphabet.main == '0' {
			last := len(s.texts) - 1
			s.texts[last] = withoutFullStop(s.texts[last])
		}
	}
	return sheets
}

type side bool

const left, right side = false, true

// outerWord returns the first or last word of a text.
func outerWord(text string, s side) (outer word) {
	for outer = range words(text) {
		if s == left {
			break
		}
	}
	return outer
}

// withoutLabels takes off the outer words, if most count up or down from row to
// row, or all are one bullet.
func (s sheet) withoutLabels(side side) (sheet, bool) {
	outer := make([]word, len(s.texts))
	for i, text := range s.texts {
		outer[i] = outerWord(text, side)
	}
	labelled := findLabels(outer, side)
	if labelled == nil {
		return sheet{}, false
	}
	stripped := sheet{texts: slices.Clone(s.texts), labelled: labelled}
	for i, label := range outer {
		if labelled[i] {
			stripped.texts[i] = cutLabel(s.texts[i], label, side)
		}
	}
	return stripped, true
}

// findLabels says which of the rows' outer words are labels, or returns nil.
func findLabels(outer []word, s side) []bool {
	up, down, bullets := make([]bool, len(outer)), make([]bool, len(outer)), make([]bool, len(outer))
	for i, w := range outer {
		bullets[i] = s == left && len(w.text) == 1 && isOneOf(w.text[0], "-*"+string(symbolMark)) && w.text == outer[len(outer)/2].text
		if i > 0 && follows(outer[i-1].text, w.text) {
			up[i-1], up[i] = true, true
		}
		if i > 0 && follows(w.text, outer[i-1].text) {
			down[i-1], down[i] = true, true
		}
	}
	for _, labelled := range [...][]bool{up, down, bullets} {
		if n := countFunc(labelled, func(is bool) bool { return is }); n >= 3 && 3*n >= 2*len(outer) {
			return labelled
		}
	}
	return nil
}

// cutLabel returns a row without its label, and without the delimiter that makes
// the label a field.
func cutLabel(text string, label word, s side) string {
	const delimiters = "\t,;"
	if s == left {
		text = text[label.end():]
		if rest := strings.TrimLeft(text, ` "`); rest != "" && isOneOf(rest[0], delimiters) {
			return rest[1:]
		}
		return text
	}
	text = text[:label.start]
	if rest := strings.TrimRight(text, ` "`); rest != "" && isOneOf(rest[len(rest)-1], delimiters) {
		return rest[:len(rest)-1]
	}
	return text
}
