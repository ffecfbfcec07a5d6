package layout

import (
	"bytes"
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
	clearJoiners(plain)
	// Any other plus is a bar, unless it marks a player's entry.
	for i, c := range plain {
		if c == '+' && (i+1 == len(plain) || !isDigit(plain[i+1])) {
			plain[i] = '|'
		}
	}
}

// clearJoiners blanks out the pluses that join a string to the one on the next
// line. All rows but one have them, which would make that one look out of place.
func clearJoiners(plain []byte) {
	if rest := bytes.TrimLeft(plain, " \t+"); bytes.HasPrefix(rest, []byte(`"`)) {
		clearPluses(plain[:len(plain)-len(rest)])
	}
	if rest := bytes.TrimRight(plain, " \t+"); bytes.HasSuffix(rest, []byte(`"`)) {
		clearPluses(plain[len(rest):])
	}
}

func clearPluses(text []byte) {
	for i, c := range text {
		if c == '+' {
			text[i] = ' '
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
		if isProse(w.text) || isIssueNumber(w.text) || isHexLiteral(w.text) {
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

// isIssueNumber reports whether a word is such as #1482, which titles put right
// above a grid.
func isIssueNumber(text string) bool {
	number, ok := strings.CutPrefix(text, "#")
	return ok && len(number) >= minRow && len(text) < 9 && len(text) != 6 && isNumber(number)
}

// isHexLiteral reports whether a word is a number such as 0x1F, and so no 0 and
// blank: no board has both for its blanks. It lets through the codes of cells.
func isHexLiteral(text string) bool {
	digits, ok := strings.CutPrefix(strings.TrimLeft(text, "$#-"), "0x")
	_, isCell := asCode(text)
	return ok && digits != "" && !strings.ContainsAny(digits, "x.") && !isCell
}

func fill(text []byte, mark byte) {
	for i := range text {
		text[i] = mark
	}
}
