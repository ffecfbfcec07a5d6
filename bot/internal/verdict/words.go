package verdict

import (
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
	if r.Err != nil {
		return Words{Verdict: msg.New("Unreadable"), Summary: r.Reason()}
	}
	var w Words
	hasClues := r.HasClues()
	switch status := r.Status(); {
	case status == Invalid:
		w.Verdict = msg.New("Invalid")
		w.Summary, w.Problems = r.describeProblems()
	case status == Uncertain:
		w.Verdict, w.Summary = msg.New("Unsure"), msg.New("no duplicates so far")
	case status == Solved && len(r.Unchecked) == 0 && hasClues:
		w.Verdict, w.Summary = msg.New("Solved"), msg.New("every cell is filled, with no duplicates and no broken clue")
	case status == Solved && len(r.Unchecked) == 0:
		w.Verdict, w.Summary = msg.New("Solved"), msg.New("every cell is filled, with no duplicates")
	default: // a full board with unchecked rules is not for us to call solved
		w.Verdict, w.Summary = msg.New("Valid"), validSummary(r.Board.Empty(), hasClues)
		if r.mayHideWrongEntry() {
			w.Notes = append(w.Notes, msg.New("A digit can still be wrong without repeating."))
		}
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
	switch {
	case hasClues && empty == 0:
		return msg.New("no duplicates, no broken clue, no cells empty")
	case hasClues:
		return msg.Plural("no duplicates, no broken clue, {count} cell empty", "no duplicates, no broken clue, {count} cells empty", empty)
	case empty == 0:
		return msg.New("no duplicates, no cells empty")
	}
	return msg.Plural("no duplicates, {count} cell empty", "no duplicates, {count} cells empty", empty)
}

func (r Result) describeProblems() (summary msg.Text, problems []msg.Text) {
	report := validator.Check(r.Board)
	conflicts, violations := report.Conflicts(), report.Violations()
	var duplicates, clues msg.Text
	for _, conflict := range conflicts {
		problems = append(problems, describeConflict(r.Board.Size(), conflict))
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
func (r Result) limits() []msg.Text {
	var limits []msg.Text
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
	notes := r.linkNotes()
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
