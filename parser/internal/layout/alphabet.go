package layout

import (
	"strconv"
	"strings"

	"sudokubot/parser/internal/markup"
)

// cellMarks may stand on either side of a digit: to stress it, or to say that
// the player entered it.
const cellMarks = "*#+^~_u"

// A cell is the text of one cell.
type cell struct {
	text   string
	before joint
}

// An alphabet says how one board writes its blanks.
type alphabet struct {
	main   byte   // its blank symbol, or 0 if it has none
	scarce bool   // it has hardly any of those, so spaces may be blanks too
	others string // more symbols that it uses often enough to be blanks too
}

// alphabetOf finds the blank that the texts use. Lines without digits have a
// say only if the others have no blank, since they may be rules.
func alphabetOf(texts []string) alphabet {
	var all, inner [128]int
	for _, withDigits := range [...]bool{true, false} {
		for _, text := range texts {
			if hasDigit(text) == withDigits {
				countSymbols(text, &all, &inner)
			}
		}
		if a := chooseAlphabet(&all, &inner); a.main != 0 {
			a.scarce = strings.Count(strings.Join(texts, ""), string(a.main)) < minRow
			return a
		}
	}
	return alphabet{}
}

// countSymbols counts all the bytes of a text, and those between its first and
// last digit or dot, which cannot be bullets or the start of a remark.
func countSymbols(text string, all, inner *[128]int) {
	const sure = "0123456789."
	first, last := strings.IndexAny(text, sure), strings.LastIndexAny(text, sure)
	for i, c := range []byte(text) {
		all[c&127]++
		if first < i && i < last {
			inner[c&127]++
		}
	}
}

func chooseAlphabet(all, inner *[128]int) alphabet {
	var a alphabet
	most := 0
	for _, c := range []byte("0" + string(blankMark) + commonBlanks + rareBlanks) {
		if all[c] > most && (all[c] >= minRow || !isOneOf(c, rareBlanks)) {
			a.main, most = c, all[c]
		}
	}
	// Any letter that fills a quarter of a board is its blank.
	for c, n := range all {
		if n > max(most, 20) && isLetter(byte(c)) {
			a.main, most = byte(c), n
		}
	}
	for _, c := range []byte(commonBlanks) {
		if c != a.main && inner[c] >= 2 {
			a.others += string(c)
		}
	}
	return a
}

// isBlank reports whether a character stands for an empty cell. A dot always
// does, since that is what people are told to type.
func (a alphabet) isBlank(c byte) bool {
	return c == a.main || c == '.' || c == blankMark || isOneOf(c, a.others)
}

// symbol returns what a cell stands for on a board of the size: a digit,
// [Empty], [Query], unread, or '0', whose meaning only the whole board settles.
func (a alphabet) symbol(text string, size int) byte {
	if len(text) == 1 {
		return a.charSymbol(text[0], size)
	}
	if text == emptyField {
		return Empty
	}
	core := strings.Trim(text, cellMarks)
	switch {
	case len(text) <= 3 && strings.Trim(text, text[:1]) == "" && (size == 16 || text[0] == '_') && (text[0] == '0' || a.isBlank(text[0])):
		return Empty // written as wide as the numbers
	case len(core) == 1 && (!strings.Contains(text, string(a.main)) || strings.Index(text, core) == len(text)/2 && len(text)%2 == 1):
		return a.charSymbol(core[0], size)
	case size == 16 && len(core) == 2 && isNumber(core):
		if n, _ := strconv.Atoi(core); 1 <= n && n <= 16 {
			return "123456789ABCDEFG"[n-1]
		}
	case size == 9 && len(core) > 1 && a.main != '0' && markup.IsCandidates(core):
		return Empty // pencil marks
	}
	return unread
}

func (a alphabet) charSymbol(c byte, size int) byte {
	switch {
	case isDigit(c) && int(c-'0') <= size:
		return c
	case size == 16 && isHexLetter[c]:
		return c &^ 0x20
	case c == Query:
		return Query
	case a.isBlank(c):
		return Empty
	}
	return unread
}

// isForeign reports whether a word holds something that is not surely a cell.
func (a alphabet) isForeign(text string, size int) bool {
	if a.symbol(text, size) != unread {
		return len(text) == 1 && text[0] != a.main && isOneOf(text[0], a.others+"?")
	}
	for _, c := range []byte(text) {
		if !isDigit(c) && c != '+' && a.charSymbol(c, size) == unread {
			return true
		}
	}
	return false
}

// resolveZeros settles what 0 means. On a 16x16 board with letters but no G,
// and another blank, it is the first of the digits 0-F. Otherwise it is a blank.
func resolveZeros(symbols string, size int) string {
	if !strings.Contains(symbols, "0") {
		return symbols
	}
	isHex := size == 16 && strings.ContainsAny(symbols, "ABCDEF") && !strings.Contains(symbols, "G") && strings.ContainsAny(symbols, ".?")
	if !isHex {
		return strings.ReplaceAll(symbols, "0", string(Empty))
	}
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("0123456789ABCDEF", r); i >= 0 {
			return rune("123456789ABCDEFG"[i])
		}
		return r
	}, symbols)
}

// withoutDecoration returns the texts without the symbols that may only decorate
// them, or nil if there are none: stars in pairs for bold type, dots and dashes
// where the blank is 0, and whatever every row has just once or between all its
// cells or boxes.
func withoutDecoration(texts []string) []string {
	var decoration []string
	all := strings.Join(texts, "\n")
	if stars := strings.Count(all, "*"); stars > 0 && stars == 2*strings.Count(all, "**") && stars%4 == 0 {
		decoration = append(decoration, "**", "")
	}
	hasZeros := strings.Count(all, "0") >= minRow
	for _, c := range []byte(".-_*#Il" + markup.Symbol) {
		symbol := string(c)
		if strings.Contains(all, symbol) && (hasZeros && isOneOf(c, ".-_") || isInEveryRow(texts, symbol)) {
			decoration = append(decoration, symbol, ":")
		}
	}
	if decoration == nil {
		return nil
	}
	return strings.Split(strings.NewReplacer(decoration...).Replace(all), "\n")
}

// isInEveryRow reports whether most of several rows have a symbol equally often,
// and as often as a separator or bullet would be there.
func isInEveryRow(texts []string, symbol string) bool {
	times, rows := commonest(texts, func(text string) int { return strings.Count(text, symbol) })
	return rows >= minRow && rows >= len(texts)-2 && (times == 1 || times == 2 || times == 4 && symbol != "." || times == 8)
}
