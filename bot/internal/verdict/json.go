package verdict

import (
	"encoding/json"
	"strconv"
	"strings"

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
	Status      string          `json:"status"`
	Empty       int             `json:"empty"`
	Conflicts   []conflictJSON  `json:"conflicts"`
	Violations  []violationJSON `json:"violations"`
	Clues       []clueJSON      `json:"clues,omitzero"` // only if asked for, and then always
	Rules       []source.Rule   `json:"rules,omitempty"`
	Unchecked   []source.Rule   `json:"unchecked,omitempty"`
	Solutions   Count           `json:"solutions,omitempty"`
	Wrong       []string        `json:"wrong,omitzero"`      // an empty list means that all entries are right
	Eliminated  []string        `json:"eliminated,omitzero"` // absent without lists of candidates
	PuzzleError *errorJSON      `json:"puzzle_error,omitempty"`
	Unsure      []string        `json:"unsure,omitempty"`
	Symbols     source.Symbols  `json:"symbols,omitempty"`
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

type clueJSON struct {
	Kind   validator.ClueKind `json:"kind"`
	Cells  []string           `json:"cells"`
	Value  *int               `json:"value,omitempty"`
	Digits []int              `json:"digits,omitempty"`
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

// WriteJSON writes the result as one line. If asked to, it lists each clue that was read.
func (r Result) WriteJSON(out *json.Encoder, file string, listClues bool) error {
	line := max(r.Line, 1)
	if r.Err != nil {
		return out.Encode(failureJSON{file, line, errorJSON{r.Err.Code, r.Err.Message}})
	}
	status := r.Status()
	record := boardJSON{
		Source:     file,
		Line:       line,
		Size:       r.Board.Size(),
		Board:      r.Board.String(),
		Valid:      status.Passed(),
		Status:     statuses[status].json,
		Empty:      r.Board.Empty() - len(r.Unsure),
		Conflicts:  []conflictJSON{},
		Violations: []violationJSON{},
		Symbols:    r.Symbols,
		Rules:      source.RulesOf(r.Board.Rules()),
		Unchecked:  r.Unchecked,
		Unsure:     cellNames(r.Unsure),
	}
	report := validator.Check(r.Board)
	if listClues {
		record.Clues = r.clueList()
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
		if len(r.Marks.Candidates) > 0 {
			record.Eliminated = cellNames(r.Review.Eliminated)
		}
	}
	return out.Encode(&record)
}

func (r Result) clueList() []clueJSON {
	list := []clueJSON{}
	for _, clue := range r.Board.Rules().Clues() {
		item := clueJSON{Kind: clue.Kind, Cells: cellNames(clue.Cells), Digits: clue.Digits}
		if clue.Value != 0 || clue.Kind == validator.Sandwich { // whose sum may be 0
			item.Value = &clue.Value
		}
		list = append(list, item)
	}
	return list
}

// ClueLines lists each clue that was read, as in "killer 10: r1c3, r1c4".
func (r Result) ClueLines() (lines []string) {
	for _, clue := range r.clueList() {
		name := string(clue.Kind)
		if clue.Value != nil {
			name += " " + strconv.Itoa(*clue.Value)
		} else if len(clue.Digits) > 0 {
			name += " " + digitList(clue.Digits)
		}
		lines = append(lines, strings.TrimSuffix(name+": "+strings.Join(clue.Cells, ", "), ": "))
	}
	return lines
}
