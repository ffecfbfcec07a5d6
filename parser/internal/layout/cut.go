package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// markRules overwrites the rule lines in plain text. They are found word by
// word, since a grid may be flattened to one line.
func markRules(plain []byte) {
	if isRuleLine(string(plain)) {
		fill(plain, ruleMark)
		return
	}
	for start := 0; start < len(plain); start++ {
		end := start
		for end < len(plain) && plain[end] != ' ' && plain[end] != '\n' && plain[end] != wordMark {
			end++
		}
		if end-start >= 3 && isRuleWord(plain[start:end]) {
			fill(plain[start:end], ruleMark)
		}
		start = end
	}
	// Any other plus is a bar, unless it marks a player's entry.
	for i, c := range plain {
		if c == '+' && (i+1 == len(plain) || !isDigit(plain[i+1])) {
			plain[i] = '|'
		}
	}
}

var isRuleChar = setOf(`-=+|*:."_~#/ ` + markup.Rule + markup.Break)

// isRuleLine reports whether a line is drawn only of the signs for rules, and
// could not be a row of blanks either.
func isRuleLine(line string) bool {
	for _, c := range []byte(line) {
		if !isRuleChar[c] {
			return false
		}
	}
	strokes := strings.Count(line, "-") + strings.Count(line, "_") + strings.Count(line, "*") + strings.Count(line, "#")
	dots := strings.Count(line, ".")
	switch {
	case strings.Contains(line, markup.Rule): // LaTeX puts \hline next to a row
		return strokes+dots < minRow
	case strings.ContainsAny(line, "+="), strings.Contains(line, "|:-"), strings.Contains(line, "-:|"):
		return strokes > 0 || !isRowLength(dots)
	}
	// A bullet or bold type may add to a row of dots, and a bullet to any row.
	return strokes >= 3 && strokes > dots && !isRowLength(strokes) && (!isRowLength(strokes-1) || !strings.HasPrefix(line[1:], " "))
}

func isRowLength(n int) bool { return n == 4 || n == 6 || n == 9 || n == 16 }

func isRuleWord(text []byte) bool {
	dashes, corners, doubles := 0, 0, 0
	for _, c := range text {
		switch {
		case !isRuleChar[c]:
			return false
		case c == '-':
			dashes++
		case c == '+':
			corners++
		case c == '=':
			doubles++
		}
	}
	return doubles >= 3 || dashes > 0 && corners > 0 || dashes > 9 && dashes != 16
}

// markWords overwrites the words of plain text that cannot be cells.
func markWords(plain []byte) {
	for w := range words(string(plain)) {
		if isProse(w.text) || isTitleNumber(w.text) || isHexLiteral(w.text) {
			fill(plain[w.start:w.end()], wordMark)
		}
	}
}

// isProse reports whether a word has too many letters to be cells. A few are let
// through, since they may be labels, slips or the digits of a 16x16 board.
func isProse(text string) bool {
	var letters, hex, lowerHex, digits, blankLetters int
	for _, c := range []byte(text) {
		switch {
		case isDigit(c):
			digits++
		case !isLetter(c):
		case isBlankSymbol[c]:
			blankLetters++
		case isHexLetter[c] && c >= 'a':
			letters, hex, lowerHex = letters+1, hex+1, lowerHex+1
		case isHexLetter[c]:
			letters, hex = letters+1, hex+1
		default:
			letters++
		}
	}
	signs := len(text) - letters - digits - blankLetters
	switch {
	case letters == 0, len(text) == 1:
		return false
	case letters == hex && (blankLetters == 0 || lowerHex == 0):
		return lowerHex > 0 && digits == 0 && signs < 2
	case len(text) == 2:
		return letters+blankLetters == 2
	}
	return letters*3 > len(text) || digits == 0 && signs < 2 && len(text) < 6
}

// isTitleNumber reports whether a word is a date or an issue number, such as
// 2024-03-17 or #1482, which titles put right above a grid.
func isTitleNumber(text string) bool {
	if number, ok := strings.CutPrefix(text, "#"); ok {
		return len(number) >= minRow && len(number) < 8 && len(number) != 5 && isNumber(number)
	}
	return len(text) == len("2024-03-17") && strings.HasPrefix(text, "20") && text[4] == '-' && text[7] == '-' && strings.Count(text, "-") == 2
}

// isHexLiteral reports whether a word is a number such as 0x1F, and so no 0 and
// blank. No board has both of those for its blanks.
func isHexLiteral(text string) bool {
	digits, ok := strings.CutPrefix(strings.TrimLeft(text, "$#-"), "0x")
	return ok && digits != "" && !strings.ContainsAny(digits, "x.")
}

func fill(text []byte, mark byte) {
	for i := range text {
		text[i] = mark
	}
}

// bracketsPartRows reports whether the brackets of a stretch stand around rows.
// They may also stand around each box of one row: [5 3 .] [. 7 .] [. . .].
func bracketsPartRows(stretch piece) bool {
	if strings.Contains(stretch.text, ",") {
		return true
	}
	depth, boxes := 0, 0
	for _, c := range []byte(stretch.text) {
		switch {
		case isOneOf(c, "[({"):
			depth, boxes = depth+1, boxes+1
		case isOneOf(c, "])}"):
			depth--
		}
		if depth < 0 || depth > 1 {
			return true
		}
	}
	return boxes < 2 || depth != 0 || holdRows(stretch.cutAtAny(brackets), minRow)
}

// rowBreaks holds separators that may stand between rows, or between cells and boxes.
var rowBreaks = [...]string{`"`, ";", "/", ":="}

// cutAtBreaks appends the parts of a piece, cut at those of the breaks that stand
// between rows.
func cutAtBreaks(pieces []piece, p piece, breaks []string) []piece {
	for i, separators := range breaks {
		if !strings.ContainsAny(p.text, separators) {
			continue
		}
		if parts := p.cutAtAny(separators); partRows(separators, parts) && !isPencilRow(p.text) {
			for _, part := range parts {
				pieces = cutAtBreaks(pieces, part, breaks[i+1:])
			}
			return pieces
		}
	}
	return append(pieces, p)
}

// partRows reports whether some separators stand between rows, given the parts
// that they leave.
func partRows(separators string, parts []piece) bool {
	switch {
	case separators == `"`: // the nulls in ["5", null, null, null, null] are no row
		return slices.ContainsFunc(parts, isQuotedRow) && holdRows(parts, minRow)
	case separators == ":=" && len(parts) > 2: // colons also part the boxes of a 16x16 row
		return holdRows(parts, minRow+1)
	}
	return holdRows(parts, minRow)
}

// holdRows reports whether most cells lie in parts that have enough for a row.
func holdRows(parts []piece, enough int) bool {
	inRows, inScraps := 0, 0
	for _, part := range parts {
		if m := measureOf(part.text); m.chars >= enough || m.fields >= enough && m.words > 1 {
			inRows += m.most()
		} else {
			inScraps += m.chars
		}
	}
	return inRows > 2*inScraps
}

// isQuotedRow reports whether a part that quotes cut off is a string of cells, and
// not what lies between two strings.
func isQuotedRow(part piece) bool {
	return len(part.text) >= minRow && !isOneOf(part.text[0], ", ") && !isOneOf(part.text[len(part.text)-1], ", ")
}

// isPencilRow reports whether a text is about nine lists of candidates, which
// would otherwise pass for nine packed rows.
func isPencilRow(text string) bool {
	var count, lists, extra, fullLists int
	for w := range words(text) {
		if count++; count > 12 {
			return false
		}
		if digits := strings.Trim(w.text, cellMarks); isAscending(digits) {
			lists++
			extra += len(digits) - 1
			fullLists += len(digits) / 9
		}
	}
	return lists >= 7 && extra >= 2 && fullLists < count-1
}

// isAscending reports whether a text is digits from 1 to 9 in rising order.
func isAscending(text string) bool {
	last := byte('0')
	for _, c := range []byte(text) {
		if c <= last || c > '9' {
			return false
		}
		last = c
	}
	return text != ""
}
