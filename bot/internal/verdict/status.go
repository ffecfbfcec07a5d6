package verdict

import (
	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// A Status says how far a result was checked, and what was found. The first
// words of a reply, the JSON and the exit status all come from it.
type Status int

const (
	Invalid       Status = iota // a rule that the puzzle surely has is broken
	Solved                      // full, and every rule holds; or equal to the setter's solution
	Valid                       // nothing is broken, every cell was read, and no rule is unchecked
	PartlyChecked               // nothing is broken so far, but a rule is unchecked
	Unsure                      // nothing is broken so far, but a cell is in doubt
	Unreadable                  // there is no board
)

// The exit statuses of check. A higher one outranks a lower.
const (
	ExitValid     = 0
	ExitInvalid   = 1
	ExitUncertain = 2
)

var statuses = [...]struct {
	word msg.Text
	json string
	exit int
}{
	Invalid:       {msg.New("Invalid"), "invalid", ExitInvalid},
	Solved:        {msg.New("Solved"), "solved", ExitValid},
	Valid:         {msg.New("Valid"), "incomplete", ExitValid},
	PartlyChecked: {msg.New("Partly checked"), "uncertain", ExitUncertain},
	Unsure:        {msg.New("Unsure"), "uncertain", ExitUncertain},
	Unreadable:    {msg.New("Unreadable"), "", ExitUncertain},
}

// String returns the status in English.
func (s Status) String() string { return statuses[s].word.In(msg.English) }

// ExitStatus returns what check exits with.
func (s Status) ExitStatus() int { return statuses[s].exit }

// Passed reports whether everything was checked, and nothing is broken.
func (s Status) Passed() bool { return s.ExitStatus() == ExitValid }

// Status decides how far the result was checked. A rule that sure cells break
// outweighs any doubt.
func (r Result) Status() Status {
	switch {
	case r.Err != nil:
		return Unreadable
	case !validator.Check(r.Board).Valid():
		return Invalid
	case r.isSettersSolution():
		return Solved
	case len(r.Unchecked) > 0:
		return PartlyChecked
	case len(r.Unsure) > 0:
		return Unsure
	case r.Board.Empty() == 0:
		return Solved
	}
	return Valid
}

func (r Result) isSettersSolution() bool {
	if r.Link == nil || r.Board.Empty() > 0 {
		return false
	}
	solution, ok := r.SettersSolution()
	return ok && len(differences(r.Board, solution)) == 0
}
