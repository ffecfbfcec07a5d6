package verdict

import (
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// brokenRules names the rules that a board breaks, other than rows and columns.
func brokenRules(board validator.Board) []source.Rule {
	var names []source.Rule
	report := validator.Check(board)
	for _, conflict := range report.Conflicts() {
		switch conflict.Kind {
		case validator.Box, validator.Region:
			names = append(names, source.Regions)
		case validator.Diagonal, validator.KnightMove, validator.KingMove:
			names = append(names, source.Rule(conflict.Kind))
		}
	}
	for _, violation := range report.Violations() {
		names = append(names, source.Rule(violation.Clue.Kind))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// withoutRules drops the named rules. To drop "diagonal" drops either diagonal.
func withoutRules(rules validator.Rules, names []source.Rule) validator.Rules {
	if len(names) == 0 {
		return rules
	}
	kept, extras := onlyRegions(rules), rules.Extras()
	for _, name := range names {
		if name == source.Regions {
			kept, _ = validator.NewRules(rules.Size(), nil) // the size is that of valid rules
		} else if dropped, err := validator.ParseExtras(string(name)); err == nil {
			extras &^= dropped
		}
	}
	clues := slices.DeleteFunc(rules.Clues(), func(c validator.Clue) bool { return slices.Contains(names, source.Rule(c.Kind)) })
	kept, _ = kept.With(extras).WithClues(clues) // they fit a board of this size
	return kept
}

// onlyRegions returns some rules without their extras and clues.
func onlyRegions(rules validator.Rules) validator.Rules {
	var regions []int
	for cell := range rules.Cells() {
		regions = append(regions, rules.Region(cell))
	}
	plain, _ := validator.NewRules(rules.Size(), regions) // they are the regions of valid rules
	return plain
}

// withRules takes rules of the board's own size.
func withRules(board validator.Board, rules validator.Rules) validator.Board {
	board, _ = board.WithRules(rules)
	return board
}
