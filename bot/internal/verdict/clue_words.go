package verdict

import (
	"strings"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// describeViolation names a broken clue with its cells and numbers. It tells
// only digits that are on the board or in the clue.
func describeViolation(board validator.Board, v validator.Violation) msg.Text {
	if v.Fault == validator.WrongTotal {
		if sentence := describeTotal(v); !sentence.IsZero() {
			return sentence
		}
	}
	shown := v.At
	if len(shown) == 0 {
		shown = v.Cells
	} else if v.Fault == validator.MissingDigit {
		shown = union([]validator.Cell{indexingCell(v.Clue)}, shown)
	}
	var digits []msg.Text
	for _, cell := range shown {
		if digit := board.Digit(cell); digit != 0 {
			digits = append(digits, msg.New("{digit} in {cell}", digitName(digit), cell))
		}
	}
	if len(digits) > board.Size() {
		digits = append(digits[:board.Size()], msg.Raw("…"))
	}
	return msg.Join(": ", describeBrokenRule(v), msg.Join(", ", digits...))
}

// describeTotal words a sum that is complete and wrong. It returns the zero
// Text for a kind that has no such sentence.
func describeTotal(v validator.Violation) msg.Text {
	first, last := v.Cells[0], v.Cells[len(v.Cells)-1]
	switch v.Clue.Kind {
	case validator.Killer, validator.Sum:
		return msg.New("The cage at {cell} adds up to {found}, not {want}", first, v.Found, v.Want)
	case validator.Arrow:
		return msg.New("The arrow from {first} to {last} adds up to {found}, not {want}", first, last, v.Found, v.Want)
	case validator.DoubleArrow:
		return msg.New("The double arrow from {first} to {last} adds up to {found}, not {want}", first, last, v.Found, v.Want)
	case validator.RegionSum:
		return msg.New("One part of the region sum line at {cell} adds up to {want}, and another to {found}: {cells}", first, v.Want, v.Found, CellList(v.At, 6))
	case validator.EqualSums:
		return msg.New("The sums at {cell} must be equal, but one is {want} and another {found}: {cells}", first, v.Want, v.Found, CellList(v.At, 6))
	case validator.Zipper:
		return msg.New("A pair on the zipper line at {cell} adds up to {found}, not {want}: {cells}", first, v.Found, v.Want, CellList(v.At, 2))
	case validator.X, validator.V:
		return msg.New("The digits at the {letter} between {first} and {last} add up to {found}, not {want}", markLetter(v.Clue), first, last, v.Found, v.Want)
	case validator.LittleKiller:
		return msg.New("The diagonal from {first} to {last} adds up to {found}, not {want}", first, last, v.Found, v.Want)
	case validator.Sandwich:
		if first.Row == last.Row {
			return msg.New("The sandwich in row {row} adds up to {found}, not {want}", first.Row+1, v.Found, v.Want)
		}
		return msg.New("The sandwich in column {column} adds up to {found}, not {want}", first.Col+1, v.Found, v.Want)
	case validator.XSum:
		return msg.New("The X-sum from {first} towards {last} adds up to {found}, not {want}", first, last, v.Found, v.Want)
	case validator.Skyscraper:
		return msg.New("The number of skyscrapers seen from {first} towards {last} is {found}, not {want}", first, last, v.Found, v.Want)
	}
	return msg.Text{}
}

// describeBrokenRule says what a clue asks for. A new kind needs no entry: the last sentence serves.
func describeBrokenRule(v validator.Violation) msg.Text {
	first, last, value := v.Cells[0], v.Cells[len(v.Cells)-1], v.Clue.Value
	switch v.Clue.Kind {
	case validator.Killer, validator.Sum:
		if v.Clue.Kind == validator.Killer && (v.Fault == validator.RepeatedDigit || value == 0) {
			return msg.New("The cage at {cell} may not repeat a digit", first)
		}
		return msg.New("The cage at {cell} cannot add up to {total}", first, value)
	case validator.X, validator.V:
		return msg.New("The digits at the {letter} between {first} and {last} must add up to {total}", markLetter(v.Clue), first, last, value)
	case validator.Nonconsecutive:
		if len(v.Clue.Cells) == 0 {
			return msg.New("Neighbours may not differ by {number}", value)
		}
		return msg.New("Neighbours with no dot may not differ by {number}", value)
	case validator.Sandwich:
		if first.Row == last.Row {
			return msg.New("The sandwich in row {row} cannot add up to {total}", first.Row+1, value)
		}
		return msg.New("The sandwich in column {column} cannot add up to {total}", first.Col+1, value)
	case validator.ColumnIndexer, validator.RowIndexer, validator.NumberedRoom:
		return msg.New("The indexing cell {cell} must point to a cell that holds {digit}", indexingCell(v.Clue), digitName(value))
	}
	sentences := map[validator.ClueKind]msg.Text{
		validator.GreaterThan:   msg.New("{first} must be greater than {last}", first, last),
		validator.ExtraRegion:   msg.New("The extra region at {cell} may not repeat a digit", first),
		validator.Disjoint:      msg.New("Cells at the same place in their boxes must differ"),
		validator.Quadruple:     msg.New("The digits in the circle at {cell} ({digits}) must be in the cells around it", first, digitList(v.Clue.Digits)),
		validator.Even:          msg.New("A cell with a grey square must be even"),
		validator.Odd:           msg.New("A cell with a grey circle must be odd"),
		validator.Minimum:       msg.New("{cell} must be less than its neighbours", first),
		validator.Maximum:       msg.New("{cell} must be greater than its neighbours", first),
		validator.KropkiWhite:   msg.New("The digits at the white dot between {first} and {last} must differ by {number}", first, last, value),
		validator.KropkiBlack:   msg.New("One digit at the black dot between {first} and {last} must be {number} times the other", first, last, value),
		validator.NegativeRatio: msg.New("Where there is no dot, a digit may not be {number} times its neighbour", value),
		validator.NegativeXV:    msg.New("Neighbours with no X or V may not add up to {total}", value),
		validator.Thermo:        msg.New("The thermometer from {first} to {last} must rise at each step", first, last),
		validator.SlowThermo:    msg.New("The slow thermometer from {first} to {last} may not fall", first, last),
		validator.Arrow:         msg.New("The arrow from {first} to {last} cannot add up to its circle", first, last),
		validator.Whisper:       msg.New("Neighbours on the whisper line at {cell} must differ by at least {number}", first, value),
		validator.Renban:        msg.New("The renban line at {cell} must hold consecutive digits, in any order", first),
		validator.Nabner:        msg.New("The nabner line at {cell} may not hold equal or consecutive digits", first),
		validator.Palindrome:    msg.New("The palindrome from {first} to {last} must read the same both ways", first, last),
		validator.RegionSum:     msg.New("The region sum line at {cell} cannot have the same sum in each part", first),
		validator.Between:       msg.New("The digits on the line from {first} to {last} must lie between those at its ends", first, last),
		validator.Lockout:       msg.New("The ends of the lockout line at {cell} must differ by at least {number}, and its other digits must lie outside them", first, value),
		validator.Entropic:      msg.New("Every three neighbours on the entropic line at {cell} need a low, a middle and a high digit", first),
		validator.Modular:       msg.New("Every three neighbours on the modular line at {cell} need one each of 1-4-7, 2-5-8 and 3-6-9", first),
		validator.Parity:        msg.New("Odd and even digits must take turns on the line at {cell}", first),
		validator.Zipper:        msg.New("The pairs on the zipper line at {cell} cannot all have the right sum", first),
		validator.DoubleArrow:   msg.New("The double arrow from {first} to {last} cannot add up to the sum of its ends", first, last),
		validator.LittleKiller:  msg.New("The diagonal from {first} to {last} cannot add up to {total}", first, last, value),
		validator.XSum:          msg.New("The X-sum from {first} towards {last} cannot add up to {total}", first, last, value),
		validator.Skyscraper:    msg.New("The number of skyscrapers seen from {first} towards {last} cannot be {number}", first, last, value),
		validator.Clone:         msg.New("The clone at {cell} must match its copy", first),
	}
	if sentence, ok := sentences[v.Clue.Kind]; ok {
		return sentence
	}
	return msg.New("The clue at {cell} ({rule}) is broken", first, RuleList([]source.Rule{source.Rule(v.Clue.Kind)}))
}

// indexingCell returns the cell whose digit points to another cell of the clue.
func indexingCell(c validator.Clue) validator.Cell {
	if c.Kind == validator.NumberedRoom {
		return c.Cells[0]
	}
	return c.Cells[c.Value-1]
}

// markLetter returns "X" or "V".
func markLetter(c validator.Clue) string { return strings.ToUpper(string(c.Kind)) }
