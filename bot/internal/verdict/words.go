package verdict

import (
	"fmt"
	"strconv"
	"strings"

	"sudokubot/validator"
)

// NoBoard is the sentence for input that holds nothing like a board.
const NoBoard = "I found no sudoku board there. Paste nine rows of nine cells, or all 81 on one line, with . for a blank."

// Words are a result in plain text, in parts that each medium dresses its way.
type Words struct {
	Verdict   string   // the first word
	Summary   string   // the rest of the first line
	Conflicts []string // one sentence for each
	Notes     []string // what the verdict does not cover
}

// Words puts the verdict into words. They never go beyond duplicates.
func (r Result) Words() Words {
	if r.Err != nil {
		return Words{Verdict: "Unreadable", Summary: r.Err.Message}
	}
	var w Words
	switch status := r.Status(); {
	case status == Invalid:
		for _, conflict := range validator.Check(r.Board).Conflicts() {
			w.Conflicts = append(w.Conflicts, describeConflict(r.Board.Size(), conflict))
		}
		w.Verdict, w.Summary = "Invalid", Counted(len(w.Conflicts), "duplicate", "duplicates")
	case status == Uncertain:
		w.Verdict, w.Summary = "Unsure", "no duplicates among the cells that I could read"
	case status == Incomplete:
		w.Verdict, w.Summary = "Valid", "no duplicates, "+Counted(r.Board.Empty(), "cell", "cells")+" empty"
		w.Notes = append(w.Notes, "A digit can still be wrong without repeating.")
	case len(r.Unchecked) > 0:
		// Full and free of duplicates, but not for us to call solved.
		w.Verdict, w.Summary = "Valid", "no duplicates, no cells empty"
		w.Notes = append(w.Notes, "A digit can still be wrong without repeating.")
	default:
		w.Verdict, w.Summary = "Solved", "every cell is filled, with no duplicates"
	}
	w.Notes = append(w.Notes, r.caveats()...)
	return w
}

func (r Result) caveats() []string {
	var notes []string
	if r.Picture {
		notes = append(notes, "I read this from a picture. Compare the grid with yours.")
	}
	if len(r.Unsure) > 0 {
		notes = append(notes, "I am not sure of "+Counted(len(r.Unsure), "cell", "cells")+", marked ?: "+cellList(r.Unsure, 6)+".")
	}
	if names := r.ruleNames(); len(names) > 0 {
		notes = append(notes, "Extra rules checked: "+strings.Join(names, ", ")+".")
	}
	if len(r.Unchecked) > 0 {
		notes = append(notes, "This puzzle has extra rules that were not checked: "+strings.Join(r.Unchecked, ", ")+".")
	}
	return notes
}

func describeConflict(size int, c validator.Conflict) string {
	times := "twice"
	if len(c.Cells) > 2 {
		times = strconv.Itoa(len(c.Cells)) + " times"
	}
	var where string
	switch c.Kind {
	case validator.KnightMove:
		where = "a knight's move apart"
	case validator.KingMove:
		where = "a king's move apart"
	default:
		where = inGroup(size, c.Kind, c.Index)
	}
	return fmt.Sprintf("%s appears %s %s: %s", digitName(c.Digit), times, where, cellList(c.Cells, size))
}

// boxPlaces names the boxes of the sizes at which each has a natural name.
var boxPlaces = map[int][]string{
	4: {"top left", "top right", "bottom left", "bottom right"},
	6: {"top left", "top right", "middle left", "middle right", "bottom left", "bottom right"},
	9: {"top left", "top middle", "top right", "middle left", "centre", "middle right", "bottom left", "bottom middle", "bottom right"},
}

// inGroup says where a group is, as in "in box 1 (top left)".
func inGroup(size int, kind validator.Kind, index int) string {
	if kind == validator.Diagonal {
		return "on the diagonal from the top " + []string{"left", "right"}[index]
	}
	name := "in " + string(kind) + " " + strconv.Itoa(index+1)
	if places := boxPlaces[size]; kind == validator.Box && places != nil {
		name += " (" + places[index] + ")"
	}
	return name
}

// digitName gives a large digit both ways: the grid shows a letter, and the
// paste may have had a number.
func digitName(digit int) string {
	if digit > 9 {
		return fmt.Sprintf("%c (%d)", validator.Symbol(digit), digit)
	}
	return strconv.Itoa(digit)
}

// cellList names up to most cells, and counts the rest.
func cellList(cells []validator.Cell, most int) string {
	list := strings.Join(cellNames(cells[:min(len(cells), most)]), ", ")
	if len(cells) > most {
		list += " and " + strconv.Itoa(len(cells)-most) + " more"
	}
	return list
}

func cellNames(cells []validator.Cell) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = cell.String()
	}
	return names
}

// Counted returns a number with its noun, as in "1 try" or "2 tries".
func Counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
