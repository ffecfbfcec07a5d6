package source

import "sudokubot/validator"

// Symbols says how a board's digits were written: one byte for each, from the
// digit 1. The zero value stands for the usual 1 to 9, then A to G.
type Symbols string

// Hex is for a 16x16 board that is written 0 to F.
const Hex Symbols = "0123456789ABCDEF"

// Of returns the symbol of a digit, or a dot for 0.
func (s Symbols) Of(digit int) rune {
	if digit < 1 || digit > len(s) {
		return validator.Symbol(digit)
	}
	return rune(s[digit-1])
}
