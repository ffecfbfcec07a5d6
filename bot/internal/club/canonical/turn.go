package canonical

import (
	"slices"

	"sudokubot/validator"
)

// A turn is one of the eight ways to turn or mirror a square.
type turn uint8

const (
	flipRows turn = 1 << iota
	flipColumns
	transpose

	turns = 8
)

// leastTurn returns the first, in alphabetical order, of a board's forms under
// each turn that its boxes allow.
func leastTurn(b validator.Board) string {
	canTranspose := true
	if !b.Rules().Jigsaw() {
		height, width := boxShape(b.Rules())
		canTranspose = height == width
	}
	var forms []string
	for t := range turn(turns) {
		if canTranspose || t&transpose == 0 {
			forms = append(forms, t.form(b))
		}
	}
	return slices.Min(forms)
}

func (t turn) form(b validator.Board) string {
	rules := b.Rules()
	names := t.extras(rules.Extras()).Names()
	if rules.Jigsaw() {
		regions := t.read(rules, func(c validator.Cell) int { return rules.Region(c) + 1 })
		names = append(names, "jigsaw="+symbols(regions))
	}
	return spell(rules.Size(), names, t.read(rules, b.Digit))
}

// read returns the value of each cell of the turned board, relabelled.
func (t turn) read(rules validator.Rules, value func(validator.Cell) int) []uint8 {
	var names labels
	last := rules.Size() - 1
	values := make([]uint8, 0, rules.Size()*rules.Size())
	for c := range rules.Cells() {
		if t&flipRows != 0 {
			c.Row = last - c.Row
		}
		if t&flipColumns != 0 {
			c.Col = last - c.Col
		}
		if t&transpose != 0 {
			c.Row, c.Col = c.Col, c.Row
		}
		values = append(values, names.rename(uint8(value(c))))
	}
	return values
}

// extras returns the rules of the turned board: one flip swaps the diagonals.
func (t turn) extras(e validator.Extras) validator.Extras {
	oneFlip := (t&flipRows != 0) != (t&flipColumns != 0)
	oneDiagonal := e.Has(validator.FallingDiagonal) != e.Has(validator.RisingDiagonal)
	if oneFlip && oneDiagonal {
		return e ^ validator.Diagonals
	}
	return e
}
