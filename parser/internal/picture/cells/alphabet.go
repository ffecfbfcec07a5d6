package cells

import "sudokubot/parser/internal/picture/glyph"

// An alphabet gives the digit that each class stands for on a board, or 0 if none.
type alphabet [glyph.Classes]int

// digitsUpTo is the alphabet of a board of up to 9x9.
func digitsUpTo(size int) (a alphabet) {
	for digit := 1; digit <= size; digit++ {
		a[digit] = digit
	}
	return a
}

// allSymbols serves a 16x16 board until its own alphabet is known.
func allSymbols() alphabet {
	a := digitsUpTo(16)
	for class := glyph.LetterA; class <= glyph.Zero; class++ {
		a[class] = 1
	}
	return a
}

// chooseAlphabet returns whichever fits a 16x16 board best: 1 to 16, 1 to G, or
// either of them counted from 0.
func chooseAlphabet(cells []cell, size int) (best alphabet) {
	var most float32
	for _, ten := range [...]glyph.Class{10, glyph.LetterA} {
		for _, first := range [...]int{1, 0} {
			var a alphabet
			a[glyph.Zero] = 1 - first
			for value := 1; value < size+first; value++ {
				class := glyph.Class(value)
				if value >= 10 {
					class += ten - 10
				}
				a[class] = value + 1 - first
			}
			var fit float32
			for _, c := range cells {
				if class := c.mean.Best(); a[class] != 0 {
					fit += c.mean.Class[class]
				}
			}
			if fit > most {
				best, most = a, fit
			}
		}
	}
	return best
}
