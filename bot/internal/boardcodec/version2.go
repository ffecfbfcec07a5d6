package boardcodec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// These types are the format. They are kept apart from the types that they
// copy, so that a rename elsewhere cannot change what is stored.
type (
	recordJSON struct {
		Version   int           `json:"v"`
		Board     string        `json:"board"` // in version 1
		Clues     []clueJSON    `json:"clues,omitempty"`
		Unchecked []source.Rule `json:"unchecked,omitempty"`
		Link      *linkJSON     `json:"link,omitempty"`

		Candidates [][]int        `json:"candidates,omitempty"` // each is a cell, and then its digits
		OtherMarks bool           `json:"otherMarks,omitempty"`
		Symbols    source.Symbols `json:"symbols,omitempty"`
	}
	clueJSON struct {
		Kind   validator.ClueKind `json:"kind"`
		Cells  []int              `json:"cells,omitempty"` // counted from 0 in reading order
		Value  int                `json:"value,omitempty"`
		Digits []int              `json:"digits,omitempty"`
	}
	linkJSON struct {
		URL      string          `json:"url,omitempty"`
		LongURL  string          `json:"longUrl,omitempty"`
		ShortID  string          `json:"id,omitempty"`
		Title    string          `json:"title,omitempty"`
		Setter   string          `json:"setter,omitempty"`
		Rules    string          `json:"rules,omitempty"`
		Solution string          `json:"solution,omitempty"` // its cells; the rules are the board's
		Fog      bool            `json:"fog,omitempty"`
		Drawing  *source.Drawing `json:"drawing,omitempty"`
		Trust    source.Trust    `json:"trust,omitempty"`

		// Only old texts have these.
		EntriesRemoved bool `json:"entriesRemoved,omitempty"`
		Contradicted   bool `json:"contradicted,omitempty"`
		MayBeComplete  bool `json:"mayBeComplete,omitempty"`
	}
)

func isVersion2(text string) bool { return strings.HasPrefix(text, "{") }

func encodeVersion2(r Record) string {
	text, _ := json.Marshal(recordJSON{ // these types always marshal
		Version:   2,
		Board:     encodeVersion1(r),
		Clues:     encodeClues(r.Board.Rules()),
		Unchecked: r.Unchecked,
		Link:      encodeLink(r.Link),

		Candidates: encodeCandidates(r.Marks.Candidates, r.Board.Size()),
		OtherMarks: r.Marks.Unchecked,
		Symbols:    r.Symbols,
	})
	return string(text)
}

func decodeVersion2(text string) (Record, error) {
	var stored recordJSON
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields() // a field from a later release may be a rule
	if err := decoder.Decode(&stored); err != nil {
		return Record{}, err
	}
	if stored.Version != 2 {
		return Record{}, fmt.Errorf("unknown version %d", stored.Version)
	}
	r, err := decodeVersion1(stored.Board)
	if err != nil {
		return Record{}, err
	}
	rules, err := r.Board.Rules().WithClues(decodeClues(stored.Clues, r.Board.Size()))
	if err != nil {
		return Record{}, err
	}
	r.Board, _ = r.Board.WithRules(rules) // the size is the same
	r.Unchecked, r.Marks.Unchecked, r.Symbols = stored.Unchecked, stored.OtherMarks, stored.Symbols
	if r.Marks.Candidates, err = decodeCandidates(stored.Candidates, rules.Size()); err != nil {
		return Record{}, err
	}
	r.Link, err = decodeLink(stored.Link, rules)
	return r, err
}

func encodeClues(rules validator.Rules) (stored []clueJSON) {
	for _, clue := range rules.Clues() {
		cells := make([]int, len(clue.Cells))
		for i, c := range clue.Cells {
			cells[i] = c.Row*rules.Size() + c.Col
		}
		stored = append(stored, clueJSON{Kind: clue.Kind, Cells: cells, Value: clue.Value, Digits: clue.Digits})
	}
	return stored
}

func decodeClues(stored []clueJSON, size int) (clues []validator.Clue) {
	for _, clue := range stored {
		cells := make([]validator.Cell, len(clue.Cells))
		for i, index := range clue.Cells {
			cells[i] = validator.Cell{Row: index / size, Col: index % size}
		}
		clues = append(clues, validator.Clue{Kind: clue.Kind, Cells: cells, Value: clue.Value, Digits: clue.Digits})
	}
	return clues
}

func encodeCandidates(lists []source.Candidates, size int) (stored [][]int) {
	for _, list := range lists {
		stored = append(stored, append([]int{list.Cell.Row*size + list.Cell.Col}, list.Digits...))
	}
	return stored
}

func decodeCandidates(stored [][]int, size int) (lists []source.Candidates, err error) {
	for _, list := range stored {
		if len(list) == 0 || list[0] < 0 || list[0] >= size*size {
			return nil, errors.New("candidates have no cell")
		}
		lists = append(lists, source.Candidates{Cell: validator.Cell{Row: list[0] / size, Col: list[0] % size}, Digits: list[1:]})
	}
	return lists, nil
}

func encodeLink(l *source.Link) *linkJSON {
	if l == nil {
		return nil
	}
	stored := &linkJSON{
		URL: l.URL, LongURL: l.LongURL, ShortID: l.ShortID, Title: l.Title, Setter: l.Setter, Rules: l.Rules,
		Fog: l.Fog, Drawing: l.Drawing, Trust: cmp.Or(l.Trust, undecided),
	}
	if l.Solution != nil {
		stored.Solution = l.Solution.String()
	}
	return stored
}

func decodeLink(l *linkJSON, rules validator.Rules) (*source.Link, error) {
	if l == nil {
		return nil, nil
	}
	link := &source.Link{
		URL: l.URL, LongURL: l.LongURL, ShortID: l.ShortID, Title: l.Title, Setter: l.Setter, Rules: l.Rules,
		Fog: l.Fog, Drawing: l.Drawing, Trust: l.trust(),
	}
	if l.Solution != "" {
		solution, err := validator.NewBoard(rules, l.Solution)
		if err != nil {
			return nil, err
		}
		link.Solution = &solution
	}
	return link, nil
}

// undecided is written out, since an old text has no trust at all and was decided.
const undecided source.Trust = "undecided"

func (l *linkJSON) trust() source.Trust {
	switch {
	case l.Trust == undecided:
		return source.Undecided
	case l.Contradicted && l.Solution != "":
		return source.Contradicted
	case l.Contradicted:
		return source.Unsolvable
	}
	return cmp.Or(l.Trust, source.FromData)
}
