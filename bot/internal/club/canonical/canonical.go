// Package canonical recognises a puzzle in disguise: with its digits relabelled,
// its rows and columns shuffled, or its grid turned or mirrored.
//
// [Form] tells whether two boards are the same puzzle, and [Pattern] whether a board
// holds a puzzle's givens among other digits.
package canonical

import (
	"strconv"
	"strings"

	"sudokubot/validator"
)

// Version numbers the way in which forms are made. Store it with each form:
// forms of different versions cannot be compared.
const Version = 2

const maxSize = 16

// Form returns a string that is equal for two boards exactly when one is a
// disguise of the other. Givens and entries count alike.
//
// Under classic rules up to 9x9, a disguise is any mix of relabelling digits,
// shuffling rows within bands or columns within stacks, shuffling bands or
// stacks, and turning or mirroring the grid.
//
// Shuffling would break a jigsaw or an extra rule, and a larger board has too
// many shuffles to try. For those a disguise is only relabelling, turning and
// mirroring; regions and diagonals turn with the digits. Relabelling would break
// clues, so a board that has any is only turned and mirrored. Boards under rules
// that differ in any other way never share a form.
func Form(b validator.Board) string {
	if b.Rules().Jigsaw() {
		// A quarter turn makes boxes that are not square into regions.
		if turned := transpose.apply(b); !turned.Rules().Jigsaw() {
			b = turned
		}
	}
	if classic, err := validator.Classic(b.Size()); err != nil || b.Size() > maxShuffled || !b.Rules().Equal(classic) {
		return leastTurn(b)
	}
	return spell(b.Size(), nil, leastShuffle(b))
}

// spell writes a form: the size, any further rules, and the cells.
func spell(size int, rules []string, cells []uint8) string {
	return strings.Join(append([]string{strconv.Itoa(size)}, rules...), ",") + ":" + symbols(cells)
}

func symbols(digits []uint8) string {
	text := make([]byte, len(digits))
	for i, digit := range digits {
		text[i] = byte(validator.Symbol(int(digit)))
	}
	return string(text)
}

// boxShape returns the height and the width of the boxes of rules that have them.
func boxShape(rules validator.Rules) (height, width int) {
	for rules.Region(validator.Cell{Col: width}) == 0 {
		width++
	}
	return rules.Size() / width, width
}

// labels renames digits 1, 2, 3 and so on, in the order in which it meets them.
type labels struct {
	of   [maxSize + 1]uint8 // by digit; 0 for a blank, and for a digit not met yet
	last uint8
}

func (l *labels) rename(digit uint8) uint8 {
	if digit != 0 && l.of[digit] == 0 {
		l.last++
		l.of[digit] = l.last
	}
	return l.of[digit]
}
