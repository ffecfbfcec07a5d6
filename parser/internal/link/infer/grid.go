package infer

import (
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

var (
	statesSudoku   = patternOf("sudoku & !irregular|not")
	deniesSudoku   = patternOf("sudoku not")
	statesBoxes    = patternOf("box & alldigit|different|once & !not|region|cage|line")
	statesRows     = patternOf("row & column & alldigit|different|once")
	changesRegions = patternOf("box|region & repeat|construct|determine|deduce|divide|draw & !line|cage|arrow|segment")
	repeatsInRows  = patternOf("repeat row|double row|row column repeat|row column box repeat & !sum|cage|line")
)

// settleRegions is for a link that lists no usable regions. It has the usual boxes if
// the text says so, or if there is neither text nor drawing. Otherwise only rows and columns are known.
func settleRegions(b *builder.Builder, t text) error {
	const largestUsual = 9
	isPlain := len(t) == 0 && b.Drawing == nil
	hasBoxes := isPlain || (t.says(statesSudoku) || t.says(statesBoxes)) && !t.says(changesRegions)
	switch {
	case hasBoxes && !b.HasOddRegions && slices.Contains([]int{4, 6, 9, 16}, b.Size):
		b.Regions = nil
	case b.Size > largestUsual && (t.says(statesSudoku) || !t.says(statesRows)):
		return reason.LinkRegions // it may well be a smaller board and its margin
	default:
		b.MaybeRule(source.Regions)
	}
	return nil
}

// mayRepeatInRows reports whether the sentences about unread rules let a digit
// repeat in a row or column. A stored solution shows whether they do.
func mayRepeatInRows(p builder.Puzzle, other text) bool {
	if p.Solution == nil {
		return other.says(repeatsInRows)
	}
	isInRow := func(c validator.Conflict) bool { return c.Kind == validator.Row || c.Kind == validator.Column }
	return len(other)+len(p.Unread) > 0 && slices.ContainsFunc(validator.Check(*p.Solution).Conflicts(), isInRow)
}
