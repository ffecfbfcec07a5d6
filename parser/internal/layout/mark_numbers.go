package layout

import (
	"strconv"
	"strings"

	"sudokubot/parser/internal/markup"
)

// withPlainNumbers rewrites the numbers that programs print for cells: 5.0 and 5.
// from arrays of floats, -1 for a blank, character codes, and 05. Each needs the
// whole fragment to be written that way, since 5. is otherwise two cells.
func withPlainNumbers(f fragment) fragment {
	hasFields := f.counts.fields >= minSize && !strings.Contains(f.text, "|")
	hasLabel := strings.Contains(f.text, ". ") && 2*strings.Count(f.text, ".") < f.counts.words // 4. 1 2 3
	if f.counts.chars == f.counts.words || !hasFields && (f.counts.words < minSize || hasLabel) {
		return f
	}
	notations := []func(string) string{asNumber, asCode, asPadded}
	if f.counts.words != 9 { // 05 may be the two cells of a small box
		notations = notations[:2]
	}
	for _, read := range notations {
		if text := rewrite(f.text, read); text != "" && text != f.text {
			f.text, f.counts, f.rewritten = text, countCells(text), true
			break
		}
	}
	return f
}

// rewrite replaces each word with its cell. It returns "" if read does for any word.
func rewrite(text string, read func(word string) (cell string)) string {
	plain := []byte(text)
	for w := range words(text) {
		cell := read(w.text)
		if cell == "" {
			return ""
		}
		fill(plain[w.start:w.end()], ' ')
		copy(plain[w.start:], cell)
	}
	return string(plain)
}

func asNumber(text string) string {
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(text, "e+00"), "E+00"), ".")
	switch n := smallNumber(whole); {
	case strings.TrimLeft(fraction, "0") != "":
	case whole == "-1", whole == markup.Blank:
		return markup.Blank
	case 0 <= n && n <= maxSize && len(whole) == 1+n/10:
		return whole
	}
	return ""
}

func asCode(text string) string {
	if code, _ := strconv.ParseUint(text, 0, 8); code == '.' || isDigit(byte(code)) && (len(text) == 2 || text[1] == 'x') {
		return string(rune(code))
	}
	return ""
}

func asPadded(text string) string {
	if len(text) != 2 || text[0] != '0' || !isDigit(text[1]) {
		return ""
	}
	return text[1:]
}
