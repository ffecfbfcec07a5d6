package verdict

import (
	"strconv"
	"strings"
)

// A Tally counts results by what became of them.
type Tally struct {
	Valid, Invalid, Uncertain, Unreadable int
}

// Add counts one result.
func (t *Tally) Add(status Status) {
	switch status {
	case Invalid:
		t.Invalid++
	case Uncertain:
		t.Uncertain++
	case Unreadable:
		t.Unreadable++
	default:
		t.Valid++
	}
}

// Total returns the number of results counted.
func (t Tally) Total() int { return t.Valid + t.Invalid + t.Uncertain + t.Unreadable }

// String gives the counts, as in "5 boards: 3 valid, 2 with duplicates".
func (t Tally) String() string {
	var parts []string
	for _, part := range []struct {
		n     int
		label string
	}{{t.Valid, "valid"}, {t.Invalid, "with duplicates"}, {t.Uncertain, "unsure"}, {t.Unreadable, "unreadable"}} {
		if part.n > 0 {
			parts = append(parts, strconv.Itoa(part.n)+" "+part.label)
		}
	}
	return Counted(t.Total(), "board", "boards") + ": " + strings.Join(parts, ", ")
}
