package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// Text returns the grid with its labels and marks, then a footer with the rules
// and regions, if there are any. It has no code fence and no final newline.
func Text(g Grid) string { return text(g, false) }

// ColorText is [Text] with ANSI colour on the marked cells, for a terminal.
func ColorText(g Grid) string { return text(g, true) }

// maxWideSize is the largest size whose [Text] fits a code block on a phone,
// which wraps at about 36 characters.
const maxWideSize = 10

// bracketed matches a marked cell, with the space or bar on each side of it.
var bracketed = regexp.MustCompile(`[ |]?([[({].[])}])[ |]?`)

// NarrowText is [Text] for a phone. On a large board a cell takes two characters
// in place of three, and the columns are headed 1 to 9 and then A to G.
func NarrowText(g Grid) string {
	rules := g.Board.Rules()
	if rules.Size() <= maxWideSize {
		return Text(g)
	}
	a := annotate(g)
	lines := layOut(rules, " ", "-", func(col int) string { return string(validator.Symbol(col + 1)) }, a.cellText)
	for i, line := range lines {
		// A bracket takes the place of a space or a bar, so only two marks side by side widen the row.
		lines[i] = bracketed.ReplaceAllString(line, "$1")
	}
	return withFooter(lines, g)
}

// Plain returns the bare rows and the footer, for a form or for copying. It
// marks unsure cells and nothing else.
func Plain(g Grid) string {
	var lines []string
	a := annotate(g)
	for row := range g.Board.Size() {
		lines = append(lines, across(g.Board.Rules(), " ", "  ", func(col int) string { return string(a.symbol(validator.Cell{Row: row, Col: col})) }))
	}
	return withFooter(lines, g)
}

// The ANSI codes for bold red, magenta and yellow, as in the picture.
var markColors = [...]string{inBrokenClue: "\x1b[1;31m", clashing: "\x1b[1;31m", wrong: "\x1b[1;35m", eliminated: "\x1b[1;35m", unsure: "\x1b[1;33m"}

const resetColor = "\x1b[0m"

func text(g Grid, color bool) string {
	a, heading := annotate(g), func(col int) string { return fmt.Sprintf("%2d ", col+1) }
	return withFooter(layOut(g.Board.Rules(), "", "---", heading, func(row, col int) string { return a.wideCellText(row, col, color) }), g)
}

// layOut returns the headings of the columns and then the numbered rows, with lines between the boxes.
func layOut(rules validator.Rules, gap, dashes string, heading func(col int) string, cell func(row, col int) string) []string {
	labelWidth := len(strconv.Itoa(rules.Size()))
	indent := strings.Repeat(" ", labelWidth+1)
	lines := []string{indent + across(rules, gap, " ", heading)}
	for row := range rules.Size() {
		if !rules.Jigsaw() && borderAbove(rules, validator.Cell{Row: row}) {
			lines = append(lines, indent+across(rules, strings.Repeat("-", len(gap)), "+", func(int) string { return dashes }))
		}
		lines = append(lines, fmt.Sprintf("%*d %s", labelWidth, row+1, across(rules, gap, "|", func(col int) string { return cell(row, col) })))
	}
	return lines
}

// across joins a text for each column: with bar where a box ends, and else with gap.
// Jigsaw regions get no bars, which would push the columns out of line.
func across(rules validator.Rules, gap, bar string, textOf func(col int) string) string {
	var line strings.Builder
	for col := range rules.Size() {
		if !rules.Jigsaw() && borderLeft(rules, validator.Cell{Col: col}) {
			line.WriteString(bar)
		} else if col > 0 {
			line.WriteString(gap)
		}
		line.WriteString(textOf(col))
	}
	return strings.TrimRight(line.String(), " ")
}

// cellText returns a cell's symbol, in brackets if its mark has any.
func (a *annotated) cellText(row, col int) string {
	symbol := string(a.symbol(validator.Cell{Row: row, Col: col}))
	switch a.marks[row][col] {
	case inBrokenClue, clashing:
		return "[" + symbol + "]"
	case wrong:
		return "(" + symbol + ")"
	case eliminated:
		return "{" + symbol + "}"
	}
	return symbol
}

// wideCellText returns a cell that is three characters wide.
func (a *annotated) wideCellText(row, col int, color bool) string {
	cell, padding := a.cellText(row, col), ""
	if len(cell) == 1 {
		padding = " "
	}
	if m := a.marks[row][col]; color && m != unmarked {
		cell = markColors[m] + cell + resetColor
	}
	return padding + cell + padding
}

// withFooter joins the lines of a grid, and adds what its rows cannot show. The
// parser reads these lines back, so their wording and order are a format.
func withFooter(lines []string, g Grid) string {
	rules := g.Board.Rules()
	if extras := rules.Extras().Names(); len(extras) > 0 {
		lines = append(lines, "rules: "+source.Join(extras))
	}
	if kinds := rules.ClueKinds(); len(kinds) > 0 {
		lines = append(lines, "clues: "+source.Join(kinds))
	}
	if len(g.Unchecked) > 0 {
		lines = append(lines, "not checked: "+source.Join(g.Unchecked))
	}
	if len(g.Unsure) > 0 {
		lines = append(lines, "? = unsure")
	}
	if rules.Jigsaw() {
		lines = append(lines, "regions:")
		for row := range rules.Size() {
			lines = append(lines, across(rules, "", "", func(col int) string { return string(rune('a' + rules.Region(validator.Cell{Row: row, Col: col}))) }))
		}
	}
	return strings.Join(lines, "\n")
}
