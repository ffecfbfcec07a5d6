package verdict

import (
	"encoding/json"

	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The types below are the public JSON format: add fields, never change them.

type boardJSON struct {
	Source      string          `json:"source"`
	Line        int             `json:"line"`
	Size        int             `json:"size"`
	Board       string          `json:"board"`
	Valid       bool            `json:"valid"`
	Status      Status          `json:"status"`
	Empty       int             `json:"empty"`
	Conflicts   []conflictJSON  `json:"conflicts"`
	Violations  []violationJSON `json:"violations,omitzero"` // only with --clues, and then always
	Rules       []source.Rule   `json:"rules,omitempty"`
	Unchecked   []source.Rule   `json:"unchecked,omitempty"`
	Solutions   Count           `json:"solutions,omitempty"`
	Wrong       []string        `json:"wrong,omitzero"` // an empty list means that all entries are right
	PuzzleError *errorJSON      `json:"puzzle_error,omitempty"`
	Unsure      []string        `json:"unsure,omitempty"`
}

type conflictJSON struct {
	Kind  validator.Kind `json:"kind"`
	Index int            `json:"index"`
	Digit int            `json:"digit"`
	Cells []string       `json:"cells"`
}

type violationJSON struct {
	Kind  validator.ClueKind `json:"kind"`
	Cells []string           `json:"cells"`
}

type failureJSON struct {
	Source string    `json:"source"`
	Line   int       `json:"line"`
	Error  errorJSON `json:"error"`
}

type errorJSON struct {
	Code    parser.Code `json:"code"`
	Message string      `json:"message"`
}

// WriteJSON writes the result as one line. It lists violations if clues were looked for.
func (r Result) WriteJSON(out *json.Encoder, file string, clues bool) error {
	line := max(r.Line, 1)
	if r.Err != nil {
		return out.Encode(failureJSON{file, line, errorJSON{r.Err.Code, r.Err.Message}})
	}
	status := r.Status()
	record := boardJSON{
		Source:    file,
		Line:      line,
		Size:      r.Board.Size(),
		Board:     r.Board.String(),
		Valid:     status == Incomplete || status == Solved,
		Status:    status,
		Empty:     r.Board.Empty() - len(r.Unsure),
		Conflicts: []conflictJSON{},
		Rules:     source.RulesOf(r.Board.Rules()),
		Unchecked: r.Unchecked,
		Unsure:    cellNames(r.Unsure),
	}
	report := validator.Check(r.Board)
	if clues {
		record.Violations = []violationJSON{}
	}
	for _, v := range report.Violations() {
		record.Violations = append(record.Violations, violationJSON{v.Clue.Kind, cellNames(v.Cells)})
	}
	for _, c := range report.Conflicts() {
		record.Conflicts = append(record.Conflicts, conflictJSON{c.Kind, c.Index + 1, c.Digit, cellNames(c.Cells)})
	}
	if r.Outcome != nil {
		record.Solutions = r.Outcome.Count
	}
	if failure := r.PuzzleError(); failure != nil {
		record.PuzzleError = &errorJSON{failure.Code, failure.Message}
	} else if r.Review != nil {
		record.Wrong = cellNames(r.Review.Wrong)
	}
	return out.Encode(&record)
}
