package verdict

import (
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

var (
	tookLink  = msg.New("I took the puzzle from the link.")
	tookReply = msg.New("I took the puzzle from the message that you replied to.")
	tookBoard = msg.New("I took one board as the puzzle, and the other as your progress on it.")
)

// pair looks for a puzzle among a message's results, and gives it to the boards
// that are progress on it. The puzzle then needs no verdict of its own, unless it
// has digits that they lack.
func pair(results []Result) []Result {
	if len(results) < 2 {
		return results
	}
	isLink := func(r Result) bool { return r.Link != nil }
	if i := slices.IndexFunc(results, isLink); i >= 0 && !slices.ContainsFunc(results[i+1:], isLink) {
		if paired, ok := pairWithLink(results, i); ok {
			return paired
		}
	}
	for i, puzzle := range results {
		if len(results) == 2 && isProgressOn(puzzle, results[1-i]) {
			progress := results[1-i].WithPuzzle(puzzle)
			progress.Picture, progress.remarks = progress.Picture || puzzle.Picture, []msg.Text{tookBoard}
			return []Result{progress}
		}
	}
	return results
}

// pairWithLink takes the only link among some results as the puzzle of the others.
// It reports false if the link has nothing to do with any of them.
func pairWithLink(results []Result, index int) (paired []Result, ok bool) {
	link, covered := results[index], false
	isBare := link.Err == nil && link.countEntries() == 0
	for i, r := range results {
		switch {
		case i == index:
			continue
		case link.Err != nil:
			r = r.withUnknownRules()
		case fits(link, r):
			covered = covered || hasDigitsOf(link.Board, r)
			r = r.WithPuzzle(link)
			r.remarks = append(r.remarks, tookLink)
		case r.Err != nil: // the bare puzzle's verdict is not what the member asked for
			covered = covered || isBare && link.Status() != Invalid
		case link.isVariant() || r.Picture:
			covered = covered || isBare && link.isVariant() && link.Status() != Invalid
			r = r.withOtherPuzzle(link)
		default:
			return nil, false
		}
		paired = append(paired, r)
	}
	if !covered {
		paired = slices.Insert(paired, index, link)
	}
	return paired, true
}

// withPuzzleAmong gives a board that has no puzzle the one that it fits, and a remark
// that says so. If it may belong to a variant but cannot have its rules, those are unchecked.
func (r Result) withPuzzleAmong(puzzles []Result, remark msg.Text) Result {
	if r.Link != nil || r.hasPuzzle {
		return r
	}
	fitting := slices.DeleteFunc(slices.Clone(puzzles), func(p Result) bool { return !fits(p, r) })
	differs := func(p Result) bool {
		return !p.Board.Rules().Equal(fitting[0].Board.Rules()) || !slices.Equal(p.Unchecked, fitting[0].Unchecked)
	}
	switch {
	case slices.ContainsFunc(fitting, differs):
		return r.withUnknownRules()
	case len(fitting) > 0:
		r.remarks = []msg.Text{remark}
		return r.WithPuzzle(fitting[0])
	}
	for _, puzzle := range puzzles {
		if puzzle.Err != nil {
			r = r.withUnknownRules()
		} else if r.Err == nil && (puzzle.Picture || puzzle.isVariant() && nearlyFits(puzzle.Givens(), r)) {
			r = r.withOtherPuzzle(puzzle)
		}
	}
	return r
}

// isProgressOn reports whether a board has every digit of a puzzle and adds to
// them, so that a verdict on it covers the puzzle too.
func isProgressOn(puzzle, board Result) bool {
	return fits(puzzle, board) && hasDigitsOf(puzzle.Board, board) && board.Board.Empty() < puzzle.Board.Empty()
}

// fits reports whether a board may be taken for one of a puzzle's without being told.
func fits(puzzle, r Result) bool {
	if puzzle.Err != nil || r.Err != nil && !r.LacksOnlyRegions() || r.OtherPuzzle && puzzle.Link != nil {
		return false
	}
	size, givens := puzzle.Board.Size(), puzzle.Givens()
	otherLayout := puzzle.hasOwnLayout() && r.hasOwnLayout() && !r.Picture && !r.Board.Rules().Equal(puzzle.Board.Rules())
	// A variant may have no givens at all. A few givens alone could agree by chance.
	recognisable := (puzzle.Link != nil || puzzle.Picture) && puzzle.isVariant() || size*size-givens.Empty() >= size
	return r.Board.Size() == size && !otherLayout && recognisable && hasDigitsOf(givens, r)
}

func (r Result) hasOwnLayout() bool {
	return r.Err == nil && (r.Board.Rules().Jigsaw() || r.HasClues())
}

func (r Result) isVariant() bool { return len(source.RulesOf(r.Board.Rules()))+len(r.Unchecked) > 0 }

// withOtherPuzzle returns a result that came with a puzzle which it does not fit.
func (r Result) withOtherPuzzle(puzzle Result) Result {
	r.remarks = []msg.Text{msg.New("This board does not match the puzzle that came with it, so I checked it without that.")}
	if puzzle.isVariant() {
		return r.withUnknownRules()
	}
	return r
}

// withUnknownRules returns a result that may have rules which could not be found out.
func (r Result) withUnknownRules() Result {
	if r.Err == nil && len(r.Unchecked) == 0 {
		r.Unchecked = []source.Rule{source.OtherRules}
	}
	return r
}

// withNamedVariants returns a result with the rules that the member's words name,
// and that it lacks, as unchecked. A variant's link knows better than those words.
func (r Result) withNamedVariants(named []source.Rule) Result {
	if len(named) == 0 || r.Err != nil || r.Link != nil && r.isVariant() {
		return r
	}
	rules := r.Board.Rules()
	known := slices.Concat(source.RulesOf(rules), r.Unchecked)
	if rules.Extras()&validator.Diagonals != 0 {
		known = append(known, "diagonal") // which is also said of just one
	}
	for _, name := range named {
		_, synonyms := ruleLabel(name)
		if slices.ContainsFunc(synonyms, func(s source.Rule) bool { return slices.Contains(known, s) }) {
			continue
		}
		r.Unchecked = append(slices.Clip(r.Unchecked), name)
		if name == "jigsaw" && !r.HasClues() { // a repeat in a box is then no mistake
			boxless, _ := validator.NewRules(rules.Size(), nil) // the size is a board's
			r.Board = withRules(r.Board, boxless.With(rules.Extras()))
		}
	}
	return r
}

// After returns a result that follows a link in a file. A variant's link gives its rules to a board that fits it.
func (r Result) After(link Result) Result {
	if link.Err != nil || !link.isVariant() {
		return r
	}
	return r.withPuzzleAmong([]Result{link}, tookLink)
}
