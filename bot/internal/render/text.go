package render

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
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

// NarrowText is [Text] for a phone. On a large board a cell takes two characters
// in place of three, and the columns are headed 1 to 9 and then A to G.
func NarrowText(g Grid) string {
	rules := g.Board.Rules()
	if rules.Size() <= maxWideSize {
		return Text(g)
	}
	var p page
	a := annotate(g)
	p.pad(2)
	for col := range rules.Size() {
		p.add(" " + string(validator.Symbol(col+1)))
	}
	p.endLine()
	for row := range rules.Size() {
		if !rules.Jigsaw() && borderAbove(rules, validator.Cell{Row: row}) {
			p.addNarrowRuleLine(rules)
		}
		p.addNarrowRow(a, row)
	}
	p.addFooter(g)
	return p.String()
}

// Plain returns the bare rows and the footer, for a form or for copying. It
// marks unsure cells and nothing else.
func Plain(g Grid) string {
	var p page
	b := g.Board
	rules := b.Rules()
	for c := range rules.Cells() {
		if barLeft(rules, c) {
			p.add(" ")
		}
		if slices.Contains(g.Unsure, c) {
			p.add("?")
		} else {
			p.addByte(byte(g.Symbols.Of(b.Digit(c))))
		}
		p.add(" ")
		if c.Col == b.Size()-1 {
			p.endLine()
		}
	}
	p.addFooter(g)
	return p.String()
}

// The ANSI codes for bold red, magenta and yellow, as in the picture.
var markColors = [...]string{inBrokenClue: "\x1b[1;31m", clashing: "\x1b[1;31m", wrong: "\x1b[1;35m", eliminated: "\x1b[1;35m", unsure: "\x1b[1;33m"}

const resetColor = "\x1b[0m"

func text(g Grid, color bool) string {
	a := annotate(g)
	rules := g.Board.Rules()
	size := rules.Size()
	labelWidth := len(strconv.Itoa(size))
	p := page{make([]byte, 0, 5*size*size)}

	p.addHeader(rules, labelWidth+1)
	for row := range size {
		if !rules.Jigsaw() && borderAbove(rules, validator.Cell{Row: row}) {
			p.addRuleLine(rules, labelWidth+1)
		}
		p.addLabel(row, labelWidth)
		for col := range size {
			c := validator.Cell{Row: row, Col: col}
			if barLeft(rules, c) {
				p.add("|")
			}
			p.addCell(a.symbol(c), a.marks[row][col], color)
		}
		p.endLine()
	}
	p.addFooter(g)
	return p.String()
}

// barLeft reports whether a box ends to the left of a cell. Jigsaw regions get
// no bars, which would push the columns out of line.
func barLeft(rules validator.Rules, c validator.Cell) bool {
	return !rules.Jigsaw() && borderLeft(rules, c)
}

// A page collects lines of text.
type page struct{ text []byte }

func (p *page) add(s string)   { p.text = append(p.text, s...) }
func (p *page) addByte(b byte) { p.text = append(p.text, b) }
func (p *page) pad(width int)  { p.add(strings.Repeat(" ", width)) }
func (p *page) endLine()       { p.text = append(bytes.TrimRight(p.text, " "), '\n') }

func (p *page) String() string { return string(bytes.TrimSuffix(p.text, []byte("\n"))) }

// addLabel writes the number of a row or column, right-aligned, and a space.
func (p *page) addLabel(index, width int) {
	label := strconv.Itoa(index + 1)
	p.pad(width - len(label))
	p.add(label)
	p.add(" ")
}

func (p *page) addHeader(rules validator.Rules, indent int) {
	p.pad(indent)
	for col := range rules.Size() {
		if barLeft(rules, validator.Cell{Col: col}) {
			p.add(" ")
		}
		p.addLabel(col, 2)
	}
	p.endLine()
}

func (p *page) addRuleLine(rules validator.Rules, indent int) {
	p.pad(indent)
	for col := range rules.Size() {
		if barLeft(rules, validator.Cell{Col: col}) {
			p.add("+")
		}
		p.add("---")
	}
	p.endLine()
}

// cellText returns a cell's symbol, and the brackets around it if it has any.
func cellText(shown rune, m mark) (before, symbol, after string) {
	symbol = string(shown)
	switch m {
	case inBrokenClue, clashing:
		return "[", symbol, "]"
	case wrong:
		return "(", symbol, ")"
	case eliminated:
		return "{", symbol, "}"
	}
	return "", symbol, ""
}

// addCell writes a cell three characters wide.
func (p *page) addCell(shown rune, m mark, color bool) {
	before, symbol, after := cellText(shown, m)
	cell := before + symbol + after
	if color && m != unmarked {
		cell = markColors[m] + cell + resetColor
	}
	if before == "" {
		cell = " " + cell + " "
	}
	p.add(cell)
}

// addNarrowRow writes cells with one character between them. A bracket takes
// the place of a space or a bar, so only two marks side by side widen the row.
func (p *page) addNarrowRow(a *annotated, row int) {
	p.add(fmt.Sprintf("%2d", row+1))
	closing := ""
	for col := range a.board.Size() {
		c := validator.Cell{Row: row, Col: col}
		before, symbol, after := cellText(a.symbol(c), a.marks[row][col])
		separator := " "
		if barLeft(a.board.Rules(), c) {
			separator = "|"
		}
		p.add(cmp.Or(closing+before, separator) + symbol)
		closing = after
	}
	p.add(closing)
	p.endLine()
}

func (p *page) addNarrowRuleLine(rules validator.Rules) {
	p.add("   -")
	for col := 1; col < rules.Size(); col++ {
		if barLeft(rules, validator.Cell{Col: col}) {
			p.add("+-")
		} else {
			p.add("--")
		}
	}
	p.endLine()
}

// addFooter writes what the rows cannot show. The parser reads these lines
// back, so their wording and order are a format.
func (p *page) addFooter(g Grid) {
	rules := g.Board.Rules()
	p.addList("rules: ", rules.Extras().Names())
	var kinds []string
	for _, kind := range rules.ClueKinds() {
		kinds = append(kinds, string(kind))
	}
	p.addList("clues: ", kinds)
	if len(g.Unchecked) > 0 {
		p.add("not checked: " + source.Join(g.Unchecked))
		p.endLine()
	}
	if len(g.Unsure) > 0 {
		p.add("? = unsure\n")
	}
	if !rules.Jigsaw() {
		return
	}
	p.add("regions:\n")
	for c := range rules.Cells() {
		p.addByte(byte('a' + rules.Region(c)))
		if c.Col == rules.Size()-1 {
			p.endLine()
		}
	}
}

func (p *page) addList(heading string, items []string) {
	if len(items) > 0 {
		p.add(heading + strings.Join(items, ", "))
		p.endLine()
	}
}
