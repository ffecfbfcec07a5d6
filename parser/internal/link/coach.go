package link

import (
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/internal/reason"
)

const coachPrefix = "SCv7_32_"

// readCoachLink reads sudoku.coach/en/play/... and its like.
func (dec *Decoder) readCoachLink(a address) (*builder.Builder, error) {
	for page, field := range a.fields {
		switch {
		case field == "":
		case isCoachState(field):
			return dec.readCoachState(field)
		case page == "s":
			return nil, reason.LinkOnlyID
		case (page == "play" || page == "solver") && len(field) >= 4*4 && isCells(field):
			return readCoachCells(field)
		}
	}
	return nil, ErrNotPuzzle
}

// readCoachCells reads bare cells, which on this site may be a small board.
func readCoachCells(text string) (*builder.Builder, error) {
	for _, size := range [...]int{4, 6} {
		if len(text) == size*size && !strings.ContainsAny(text, digits[size+1:]) {
			b, _ := builder.New(size) // the size is valid
			return b, b.Fill(text, false)
		}
	}
	return readCells(text)
}

// isCoachState reports whether text starts as a state of any version does.
func isCoachState(text string) bool {
	version, ok := strings.CutPrefix(text, "SCv")
	rest := strings.TrimLeft(version, digits)
	return ok && rest != version && strings.HasPrefix(rest, "_")
}

func (dec *Decoder) readCoachState(state string) (*builder.Builder, error) {
	packed, ok := strings.CutPrefix(state, coachPrefix)
	if !ok {
		return nil, reason.LinkVersion
	}
	return dec.readJSON(packed, unpackZlib, jsonformat.Coach)
}
