package verdict

import (
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// Words are a result in plain text, in parts that the terminal and Discord each lay out.
type Words struct {
	Verdict  msg.Text   // the first word
	Summary  msg.Text   // the rest of the first line, with whatever limits the verdict
	Problems []msg.Text // a sentence for each duplicate and each broken clue
	Notes    []msg.Text
}

// Words puts the verdict into words. They never go beyond broken rules.
func (r Result) Words() Words {
	status, hasClues := r.Status(), r.HasClues()
	w := Words{Verdict: statuses[status].word}
	switch {
	case status == Unreadable:
		w.Summary = r.Reason()
		return w
	case status == Invalid:
		w.Summary, w.Problems = r.describeProblems()
	case status == Solved && len(r.Unchecked) > 0:
		w.Summary, r.Unchecked = msg.New("every cell matches the setter's solution"), nil
	case status == Solved && hasClues:
		w.Summary = msg.New("every cell is filled, with no duplicates and no broken clue")
	case status == Solved:
		w.Summary = msg.New("every cell is filled, with no duplicates")
	case status == Valid:
		w.Summary = validSummary(r.Board.Empty(), hasClues)
		if r.mayHideWrongEntry() {
			w.Notes = append(w.Notes, msg.New("A digit can still be wrong without repeating."))
		}
	default:
		w.Summary = msg.New("no duplicates so far")
	}
	w.Summary = msg.Join("; ", append([]msg.Text{w.Summary}, r.limits()...)...)
	w.Notes = append(w.Notes, r.notes()...)
	return w
}

// mayHideWrongEntry reports whether a valid board has entries that nothing has judged.
func (r Result) mayHideWrongEntry() bool {
	hasDigits := r.Board.Empty() < r.Board.Size()*r.Board.Size()
	return !r.Reviewed() && (hasDigits && !r.KnowsGivens() || r.countEntries() > 0)
}

func validSummary(empty int, hasClues bool) msg.Text {
	if hasClues {
		return msg.Plural("no duplicates, no broken clue, {count} cell empty", "no duplicates, no broken clue, {count} cells empty", empty)
	}
	return msg.Plural("no duplicates, {count} cell empty", "no duplicates, {count} cells empty", empty)
}

func (r Result) describeProblems() (summary msg.Text, problems []msg.Text) {
	report := validator.Check(r.Board)
	conflicts, violations := report.Conflicts(), report.Violations()
	var duplicates, clues msg.Text
	for _, conflict := range conflicts {
		problems = append(problems, r.describeConflict(conflict))
	}
	for _, violation := range violations {
		problems = append(problems, describeViolation(r.Board, violation))
	}
	if n := len(conflicts); n > 0 {
		duplicates = msg.Plural("{count} duplicate", "{count} duplicates", n)
	}
	if n := len(violations); n > 0 && len(r.Unchecked) > 0 {
		clues = msg.Plural("{count} broken clue, under the usual rule", "{count} broken clues, under the usual rules", n)
	} else if n > 0 {
		clues = msg.Plural("{count} broken clue", "{count} broken clues", n)
	}
	return msg.Join(", ", duplicates, clues), problems
}

// limits lists what the verdict does not cover. They go in the first line,
// which may be all that a notification shows.
func (r Result) limits() (limits []msg.Text) {
	if len(r.Unchecked) > 0 {
		limits = append(limits, msg.New("extra rules were not checked: {rules}", RuleList(r.Unchecked)))
	}
	if r.rulesInDoubt() {
		limits = append(limits, msg.New("a rule may mean something else here"))
	}
	if len(r.Unsure) > 0 {
		limits = append(limits, msg.Plural("{count} unsure cell", "{count} unsure cells", len(r.Unsure)))
	}
	if r.Picture {
		limits = append(limits, msg.New("read from a picture"))
	}
	return limits
}

// SendWithLink returns the advice for a link that shows none of the member's progress.
func SendWithLink() msg.Text {
	return msg.New("To check your own digits, send them together with the link.")
}

func (r Result) notes() []msg.Text {
	notes := slices.Concat(r.remarks, r.linkNotes())
	if len(r.Unchecked) > 0 && r.Link == nil {
		notes = append(notes, howToGiveRules(r.Unchecked))
	}
	if r.Link != nil && r.Link.Fog {
		notes = append(notes, msg.New("This puzzle has fog, so I show none of its digits or clues."), SendWithLink())
	}
	if r.Picture {
		notes = append(notes, msg.New("Compare this grid with yours, in case I misread it."))
	}
	if len(r.Unsure) > 0 {
		notes = append(notes, msg.Plural("I am not sure of {count} cell, marked ?: {cells}.", "I am not sure of {count} cells, marked ?: {cells}.",
			len(r.Unsure), CellList(r.Unsure, 6)))
	}
	if names := source.RulesOf(r.Board.Rules()); len(names) > 0 {
		notes = append(notes, msg.New("Extra rules checked: {rules}.", RuleList(names)))
	}
	return notes
}

// howToGiveRules is the advice for a board that came without some of its rules.
func howToGiveRules(unchecked []source.Rule) msg.Text {
	names := source.Join(unchecked)
	if _, err := validator.ParseExtras(names); err == nil {
		return msg.New("To check that too, send the puzzle's link with your board, or write `rules: {rules}` on the line under it.", names)
	}
	return msg.New("To check every rule, send the puzzle's link with your board.")
}
