package jsonformat

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/internal/link/loosejson"
)

// Play writes a puzzle's data again with only what a player needs. It lists what
// to keep, so an answer in a place that nobody thought of is left out too.
type Play struct {
	Fog   bool   // the site needs the solution to lift it
	Rules string // the setter's text
}

type filter = loosejson.Filter

var (
	whole   filter = loosejson.Whole
	listed         = loosejson.List
	wholeIf        = loosejson.WholeIf
)

// A schema gives the filter for each group of keys, which are separated by spaces.
type schema map[string]filter

// choose also keeps a member that is just true. That turns a rule on, and can hide nothing.
func (s schema) choose(key string, member value) filter {
	for keys, filter := range s {
		if slices.Contains(strings.Split(keys, " "), key) {
			return filter
		}
	}
	return onlyIf(member.Text() == "true" || member.Text() == "t", whole)
}

func (s schema) filter(object value) (string, bool) { return loosejson.Object(s.choose)(object) }

func (s schema) write(root value) string {
	text, _ := s.filter(root)
	return text
}

func onlyIf(wanted bool, f filter) filter {
	if wanted {
		return f
	}
	return nil
}

// FPuzzles writes the format of f-puzzles.
func (p Play) FPuzzles(root value) string {
	known := schema{
		"size title author ruleset negative foglight fogofwar triggereffect": whole,

		"solution": onlyIf(p.Fog, whole),
		"metadata": p.metadata(),
		"grid": listed(listed(func(cell value) (string, bool) {
			return schema{
				"given region c cArray highlight highlightArray givenPencilMarks parity": whole,

				"value":                               onlyIf(cell.Get("given").IsSet() || p.Fog, whole), // SudokuPad shows only givens
				"centerPencilMarks cornerPencilMarks": p.marks(),
			}.filter(cell)
		})),
	}
	// Scripts add kinds of clue to the site, so a clue is known by having a place.
	clues := listed(wholeIf(func(clue value) bool {
		return p.needsCage(clue, clue.Get("cells", "cell").IsSet() || clue.Get("lines").IsSet())
	}))
	text, _ := loosejson.Object(func(key string, member value) filter {
		if f := known.choose(key, member); f != nil || key == "solution" {
			return f
		}
		kept, _ := clues(member)
		return onlyIf(kept != "[]", clues)
	})(root)
	return text
}

// SCL writes SudokuPad's own format.
func (p Play) SCL(root value) string {
	return schema{
		"size cellSize cs regions re lines l arrows a overlays o underlays u": whole,
		"title t author rules global settings foglight triggereffect":         whole,

		"solution":          onlyIf(p.Fog, whole),
		"metadata metaData": p.metadata(),
		// The site keeps progress under the id. The setter's may be a short link, which leads to the solution.
		"id": func(id value) (string, bool) {
			return fmt.Sprintf(`"club%08x"`, crc32.ChecksumIEEE([]byte(id.Text()))), true
		},
		"cages ca": listed(wholeIf(func(cage value) bool { return p.needsCage(cage, cage.Get("cells", "ce").IsSet()) })),
		"cells ce": listed(listed(func(cell value) (string, bool) {
			given := cell.Get("given") // a digit is one unless it says otherwise
			return schema{"value v given": onlyIf(!given.Exists() || given.IsSet(), whole), "pencilMarks centremarks candidates": p.marks()}.filter(cell)
		})),
	}.write(root)
}

// SudokuMaker writes the format of SudokuMaker.
func (p Play) SudokuMaker(root value) string {
	return schema{"formatVersion": whole, "puzzle": schema{
		"name author comment type size width height minDigit maxDigit": whole,

		"cells": listed(func(cell value) (string, bool) {
			// The site's solver fills in the other cells' values and marks.
			return schema{"given colors": whole, "value candidates cornerPencilMarks": onlyIf(cell.Get("given").IsSet(), whole)}.filter(cell)
		}),
		"constraints": listed(wholeIf(func(constraint value) bool { return !constraint.Get("disabled").IsSet() })),
	}.filter}.write(root)
}

// Coach writes a sudoku.coach state.
func (p Play) Coach(root value) string {
	return schema{"gridSize givenDigits givenConstraints regions": whole}.write(root)
}

// shownMetadata are the keys of the metadata that a player sees, in lower case.
const shownMetadata = "title t author rules ruleset foglight bgimage bgimageopacity bgimagetarget"

func (p Play) metadata() filter {
	return schema{shownMetadata: whole, "solution": onlyIf(p.Fog, whole)}.filter
}

// needsCage reports whether a player needs a cage or another clue. SudokuPad takes
// one that is labelled "key: text" for metadata.
func (p Play) needsCage(cage value, hasPlace bool) bool {
	key, text := drawing.Metadata(cage.Get("value", "v").Text())
	if key == "" {
		return hasPlace
	}
	return slices.Contains(strings.Fields(shownMetadata), key) || text == "true" || p.Fog && key == "solution"
}

var marksAreClues = regexp.MustCompile(`(?i)pencil[ -]?mark|candidate|small (digit|number)`)

// marks keeps pencil marks that are only letters, or that the rules speak of. Others may be answers.
func (p Play) marks() filter {
	return wholeIf(func(marks value) bool {
		return !marks.IsSet() || !strings.ContainsAny(marks.Text(), "123456789") || marksAreClues.MatchString(p.Rules)
	})
}
