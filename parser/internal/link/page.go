package link

import (
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

var diagonalPages = []string{"sudokux", "sudoku_x", "sudoku-x", "xsudoku", "x_sudoku", "x-sudoku", "diagonal"}

// isDiagonalPage wants a page's whole name on an unknown site: this rule changes
// the verdict, and "hexsudoku" or "sudoku-x-wing" must not set it off.
func isDiagonalPage(a address) bool {
	if a.on(wikiDomain) {
		return mentions(a.path, diagonalPages...)
	}
	for segment := range strings.SplitSeq(a.path, "/") {
		if name, _, _ := strings.Cut(segment, "."); isOneOf(name, diagonalPages) {
			return true
		}
	}
	return false
}

// isOtherGame reports whether the page is for a puzzle that only looks like sudoku.
func isOtherGame(a address) bool {
	return mentions(a.path, "kenken", "kendoku", "str8ts", "kakuro", "futoshiki")
}

// addPageRules adds the rules that the page's name and parameters tell of.
func addPageRules(b *builder.Builder, a address) error {
	if isDiagonalPage(a) {
		b.Extras |= validator.Diagonals
	}
	if mentions(a.path, "killer") {
		b.Unread(source.KillerCages)
	}
	if mentions(a.path, "windoku", "hypersudoku", "hyper-sudoku") {
		b.Unread(source.Windoku)
	}
	if mentions(a.path, "coloursudoku", "colour_sudoku") {
		b.Unread(source.DisjointGroups)
	}
	if b.Regions != nil {
		return nil
	}
	for _, key := range regionKeys {
		if labels := a.param(key); labels != "" {
			return b.SetRegions(withoutSeparators(labels))
		}
	}
	if mentions(a.path, "jigsaw", "irregular", "squiggly") {
		return reason.LinkNoRegions
	}
	return nil
}
