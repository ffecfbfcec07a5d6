package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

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
		if digits := strings.Trim(w.text, cellMarks); markup.IsCandidates(digits) {
			lists++
			extra += len(digits) - 1
			fullLists += len(digits) / 9
		}
	}
	return lists >= 7 && extra >= 2 && fullLists < count-1
}
