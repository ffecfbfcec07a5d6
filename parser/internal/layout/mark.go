package layout

import (
	"bytes"
	"math/bits"
	"regexp"
	"strings"

	"sudokubot/parser/internal/markup"
)

// isNeverMarked holds what most rows are made of.
var isNeverMarked = setOf("0123456789.,; \t" + brackets)

// mark returns a line of plain text with its borders and prose overwritten. It uses
// plain as its workspace. above is the fragments before the line.
func mark(plain []byte, above []fragment) string {
	text := string(plain)
	if hasDigit(text) && isNeverMarked.trim(text) == "" && !strings.HasSuffix(text, " ...") {
		return text
	}
	if isBorderLine(text, above) {
		return strings.Repeat(markup.Border, len(text))
	}
	markBorders(plain, text)
	// In a LaTeX table & separates the cells. One alone is a slip.
	if strings.Count(text, "&") >= minSize-1 {
		copy(plain, bytes.ReplaceAll(plain, []byte("&"), []byte(",")))
	}
	if text = string(plain); !isLetterRow(text) {
		markProse(plain, text)
		clearPanel(plain)
		markBadCells(plain)
	}
	return string(plain)
}

// clearPanel clears all that stands apart to the right of a frame, if any of it is
// prose: a game's help names its keys, and those are digits and signs.
func clearPanel(plain []byte) {
	const frame = "|" + markup.Border
	start := len(plain) - len(bytes.TrimLeft(plain, " "))
	if start == len(plain) || !isOneOf(plain[start], frame) {
		return
	}
	end := bytes.LastIndexAny(plain, frame) + 1
	isClosed := plain[end-1] == borderMark || bytes.Count(plain, []byte("|")) >= 4
	if panel := plain[end:]; isClosed && bytes.HasPrefix(panel, []byte("  ")) && bytes.IndexByte(panel, wordMark) >= 0 {
		fill(panel, ' ')
	}
}

// markBadCells makes a cell that cannot be read of a word within a row, if the row's
// delimiters leave just the place of a cell for it.
func markBadCells(plain []byte) {
	first, last := bytes.IndexAny(plain, fieldDelimiters), bytes.LastIndexAny(plain, fieldDelimiters)
	start, end := bytes.IndexByte(plain, wordMark), bytes.LastIndexByte(plain, wordMark)+1
	if first < 0 || start < first || last < end || bytes.ContainsAny(plain[start:end], fieldDelimiters+brackets) {
		return
	}
	text := string(plain[:start]) + markup.Letter + string(plain[end:])
	n := countCells(text)
	isRowOfWords := (n.words == 9 || n.words == 16) && (n.fields >= n.words || plain[first] == '|')
	if (isRowOfWords || isCommonSize(n.fields)) && hasDigit(text) {
		fill(plain[start:end], ' ')
		plain[start] = letterMark
	}
}

var isBorderChar = setOf(`-=+|*:."_~#/ ` + markup.Border + markup.Break)

// isBorderLine reports whether a line is drawn only with the signs for borders, and
// could not be a row of blanks either.
func isBorderLine(text string, above []fragment) bool {
	if isBorderChar.trim(text) != "" {
		return false
	}
	strokes := strings.Count(text, "-") + strings.Count(text, "_") + strings.Count(text, "*") + strings.Count(text, "#")
	dots := strings.Count(text, ".")
	switch {
	case strings.Contains(text, markup.Border): // LaTeX puts \hline next to a row
		return strokes+dots < minSize
	case strings.ContainsAny(text, "+="), strings.Contains(text, "|:-"), strings.Contains(text, "-:|"):
		return strokes > 0 || !hasBoxes(dots)
	case strokes < 3 || strokes <= dots:
		return false
	}
	cells := countCells(text).words
	// Unbroken lines of 8, 10 and 12 dashes are common as borders, but not below such a row.
	isAsAbove := len(above) > 0 && above[len(above)-1].counts.chars == strokes && strings.ContainsAny(above[len(above)-1].text, "-_*")
	isSpaced := cells > 1 || strings.Contains(text, "| ")
	isRow := isCommonSize(strokes) || isAsAbove || hasBoxes(strokes) && isSpaced
	isBulletedRow := isCommonSize(strokes-1) && text[1] == ' '
	isWideRow := hasBoxes(cells) && cells > 6 && strokes == 2*cells // -- -- --
	return !isRow && !isBulletedRow && !isWideRow
}

var endsBorder = strings.NewReplacer(markup.Break, " ", markup.Word, " ")

// markBorders marks borders word by word, since a grid may be flattened to one line.
// Any other plus is a bar, unless it marks a cell or joins two strings.
func markBorders(plain []byte, text string) {
	start := 0
	for word := range strings.SplitSeq(endsBorder.Replace(text), " ") {
		if isBorderWord(word, len(text)) {
			fill(plain[start:start+len(word)], borderMark)
		}
		start += len(word) + 1
	}
	hasBars := strings.Contains(text, "|")
	for i, c := range plain {
		switch {
		case c != '+' || i+1 < len(plain) && isDigit(plain[i+1]):
		case hasBars && i > 0 && isDigit(plain[i-1]): // 349+
		case strings.Contains(text[max(0, i-2):min(len(text), i+3)], `"`): // a separator that draws no box
			plain[i] = '='
		default:
			plain[i] = '|'
		}
	}
}

// isBorderWord reports whether a word on a line of some length is a border. Dashes alone
// may be an empty row, if the line has room for little but a label beside them.
func isBorderWord(text string, lineLength int) bool {
	if len(text) < 3 || isBorderChar.trim(text) != "" {
		return false
	}
	dashes := strings.Count(text, "-")
	mayBeRow := dashes <= 9 || dashes == 16 || hasBoxes(dashes) && (lineLength < 2*dashes+4 || !strings.Contains(text, "--"))
	return !mayBeRow || strings.Count(text, "=") >= 3 || dashes > 0 && strings.Contains(text, "+")
}

// isLetterRow reports whether a line is a row or a board of packed letters, which
// would otherwise pass for prose: its words are all of one length, and it has no more
// different letters than the board has digits, and in one row hardly any twice.
func isLetterRow(text string) bool {
	var seen uint32
	var cells, letters, lowerCase, length int
	for w := range words(text) {
		if length = max(length, len(w.text)); len(w.text) != length || length < 3 {
			return false
		}
		for _, c := range []byte(w.text) {
			if cells++; isLetter(c) && c != letterMark {
				seen, letters, lowerCase = seen|1<<(c&31), letters+1, lowerCase+int(c>>5&1)
			}
		}
	}
	distinct := bits.OnesCount32(seen)
	switch cells {
	case 9: // an ordinary word, unless it has blanks or is in capitals
		return letters-distinct <= 1 && (lowerCase == 0 || strings.Count(text, ".") >= 2)
	case 16, 25:
		return letters-distinct <= 1
	case 9 * 9, 16 * 16, 25 * 25:
		return distinct*distinct <= cells
	}
	return false
}

// markProse overwrites the words that cannot be cells. text is a copy of plain.
func markProse(plain []byte, text string) {
	for w := range words(text) {
		if len(w.text) == 1 {
			continue
		}
		if isProse(w.text) || isEllipsis(text, w) || isOtherNumber(w.text) {
			fill(plain[w.start:w.end()], wordMark)
			continue
		}
		// Chinese and Japanese put no space between their words and a board.
		for i := int(w.start) + 1; i < w.end(); i++ {
			if text[i-1] == letterMark && text[i] == letterMark {
				plain[i-1], plain[i] = wordMark, wordMark
			}
		}
	}
}

// isProse reports whether a word has too many letters to be cells. A few are let
// through, since they may be labels, slips or the digits of a 16x16 board.
func isProse(text string) bool {
	all := countFunc([]byte(text), isLetter)
	if all == 0 {
		return false
	}
	letters := countFunc([]byte(text), func(c byte) bool { return isLetter(c) && !isBlankSymbol[c] })
	onlyLetters, hasLowerHex := len(text)-all < 2 && !isNumeral.occursIn(text), strings.ContainsAny(text, "abcdefg")
	switch {
	case letters == isHexLetter.count(text) && (letters == all || !hasLowerHex):
		return hasLowerHex && onlyLetters
	case len(text) == 2:
		return all == 2
	}
	return letters*3 > len(text) || onlyLetters
}

// isEllipsis reports whether a word is the dots that end a list of single cells, as
// MATLAB continues a line.
func isEllipsis(line string, w word) bool {
	if w.text != "..." || w.before&(comma|semicolon) == 0 || w.end() < len(strings.TrimRight(line, " ")) {
		return false
	}
	n := countCells(line)
	return n.words >= minSize && n.chars < 2*n.words
}

// otherNumber matches such as #1482, which titles put right above a grid, unless it is
// as long as a row, and such as 0x1F: no board has both 0 and x for its blanks.
var otherNumber = regexp.MustCompile(`^(#\d{4}(\d{2,3})?|[$#-]*0x[^x.]+)$`)

// isOtherNumber lets through the character codes of cells.
func isOtherNumber(text string) bool {
	return isOneOf(text[0], "#$-0") && !isNumber(text) && otherNumber.MatchString(text) && asCode(text) == ""
}

func fill(text []byte, mark byte) {
	for i := range text {
		text[i] = mark
	}
}
