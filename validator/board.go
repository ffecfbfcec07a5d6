package validator

import (
	"bytes"
	"fmt"
	"strings"
)

// symbols holds the character for each digit; 0 is a blank.
const symbols = ".123456789ABCDEFG"

// A Board is a grid of digits under some rules. Where its source says so, it
// also knows which digits are the puzzle's givens and which a player's entries.
// The zero value is an empty classic 9x9 board.
//
// A board may break its rules; finding out is the job of [Check].
type Board struct {
	rules  Rules
	digits [maxCells]uint8
	givens cellSet
}

// NewBoard makes a board from one character for each cell, as written by
// [Board.String]; 0 is a blank too. For text from people, use package parser.
func NewBoard(rules Rules, cells string) (Board, error) {
	l := rules.layout()
	if len(cells) != l.size*l.size {
		return Board{}, fmt.Errorf("a %dx%d board has %d cells, not %d", l.size, l.size, l.size*l.size, len(cells))
	}
	b := Board{rules: rules}
	for i := range len(cells) {
		digit := strings.IndexByte(symbols[:l.size+1], cells[i])
		if digit < 0 && cells[i] != '0' {
			return Board{}, fmt.Errorf("%v holds %q, which is no digit of a %dx%d board", l.cell(i), cells[i], l.size, l.size)
		}
		b.digits[i] = uint8(max(digit, 0))
	}
	return b, nil
}

// Symbol returns the character that stands for a digit: '.' for 0, '1' to '9',
// and 'A' to 'G' for 10 to 16. It panics for any other number.
func Symbol(digit int) rune { return rune(symbols[digit]) }

// String returns the [Symbol] of each cell in reading order.
func (b Board) String() string {
	var text [maxCells]byte
	cells := b.cells()
	for i, digit := range cells {
		text[i] = symbols[digit]
	}
	return string(text[:len(cells)])
}

// cells returns the digits that are on the board, in reading order.
func (b *Board) cells() []uint8 {
	size := b.rules.Size()
	return b.digits[:size*size]
}

// Equal reports whether two boards have the same digits, givens and rules.
// Use it in place of ==, as [Rules.Equal] explains.
func (b Board) Equal(other Board) bool {
	return b.digits == other.digits && b.givens == other.givens && b.rules.Equal(other.rules)
}

// Rules returns the rules by which the board is checked.
func (b Board) Rules() Rules { return b.rules }

// Size returns the number of rows, of columns and of digits.
func (b Board) Size() int { return b.rules.Size() }

// Digit returns a cell's digit, or 0 for a blank.
// It panics if the cell is off the board.
func (b Board) Digit(c Cell) int { return int(b.digits[b.rules.layout().index(c)]) }

// Empty returns the number of blank cells.
func (b Board) Empty() int { return bytes.Count(b.cells(), []byte{0}) }

// Given reports whether a cell is known to be one of the puzzle's givens.
// It panics if the cell is off the board.
func (b Board) Given(c Cell) bool { return b.givens.has(b.rules.layout().index(c)) }

// Puzzle returns the board without the player's entries. It reports false if
// the board does not know its givens.
func (b Board) Puzzle() (Board, bool) {
	for i := range b.cells() {
		if !b.givens.has(i) {
			b.digits[i] = 0
		}
	}
	return b, b.givens != cellSet{}
}

// WithDigit returns the board with an entry in a cell; 0 clears the cell.
// It panics if the cell or the digit does not fit the board.
func (b Board) WithDigit(c Cell, digit int) Board {
	l := b.rules.layout()
	if digit < 0 || digit > l.size {
		panic(fmt.Sprintf("validator: %d is no digit of a %dx%d board", digit, l.size, l.size))
	}
	i := l.index(c)
	b.digits[i] = uint8(digit)
	b.givens.remove(i)
	return b
}

// WithRules returns the same digits under other rules of the same size.
// The error is a [*SizeMismatchError].
func (b Board) WithRules(rules Rules) (Board, error) {
	if rules.Size() != b.Size() {
		return Board{}, &SizeMismatchError{Puzzle: rules.Size(), Board: b.Size()}
	}
	b.rules = rules
	return b, nil
}

// WithGivens returns the board with the digits of puzzle marked as its givens.
// The error is a [*SizeMismatchError], or a [*MissingGivenError] for the first
// of them that the board does not hold.
func (b Board) WithGivens(puzzle Board) (Board, error) {
	if puzzle.Size() != b.Size() {
		return Board{}, &SizeMismatchError{Puzzle: puzzle.Size(), Board: b.Size()}
	}
	b.givens = cellSet{}
	for i, given := range puzzle.cells() {
		if given == 0 {
			continue
		}
		if b.digits[i] != given {
			return Board{}, &MissingGivenError{Cell: b.rules.layout().cell(i), Digit: int(given)}
		}
		b.givens.add(i)
	}
	return b, nil
}
