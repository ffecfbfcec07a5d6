package picture

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"strings"
	"testing"
)

// listsOf returns a reading's candidates as a game has them.
func listsOf(r Reading) map[int]string {
	lists := map[int]string{}
	for _, c := range r.Marks.Candidates {
		for _, digit := range c.Digits {
			lists[c.Cell.Row*9+c.Cell.Col] += fmt.Sprint(digit)
		}
	}
	return lists
}

func TestReadsFullListsOfCandidates(t *testing.T) {
	slow(t)
	g := game{board: puzzle, givens: puzzle, selected: 40}.withCandidates()
	g.marks[2] = "12" // its 4 is rubbed out
	for name, change := range map[string]func(*app){
		"keypad":             func(a *app) { a.marks = gridMarks },
		"highlighted keypad": func(a *app) { a.marks, a.highlight = gridMarks, true },
		"centre":             func(a *app) { a.marks = centreMarks },
		"dark centre": func(a *app) {
			a.marks, a.page, a.paper, a.givenInk, a.thickInk, a.markInk = centreMarks, black, black, white, white, mix(blue, white, 0.4)
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := plainApp(80)
			change(&a)
			got := mustRead(t, a.draw(g).RGBA)
			wantExact(t, got, puzzle)
			lists := listsOf(got)
			for i, list := range lists {
				if list != g.marks[i] {
					t.Errorf("%v has %s, want %s", place(i), list, g.marks[i])
				}
			}
			if unread := len(g.marks) - len(lists); lists[2] == "" || unread > 5 || got.Marks.Unchecked != (unread > 0) {
				t.Errorf("read %d of %d lists; unchecked: %v", len(lists), len(g.marks), got.Marks.Unchecked)
			}
		})
	}
}

func TestNotesAreNoListsOfCandidates(t *testing.T) {
	slow(t)
	full := game{board: puzzle}.withCandidates().marks
	some := maps.Clone(full)
	maps.DeleteFunc(some, func(i int, _ string) bool { return i%3 == 0 })
	for name, test := range map[string]struct {
		style markStyle
		marks map[int]string
	}{
		"corner marks":           {cornerMarks, full},
		"a keypad in some cells": {gridMarks, some},
		"pairs in a box":         {centreMarks, map[int]string{2: "24", 10: "2", 11: "47", 18: "7", 3: "6", 5: "6"}},
		"one keypad":             {gridMarks, map[int]string{2: "258"}},
	} {
		a := plainApp(80)
		a.marks = test.style
		if got := mustRead(t, a.draw(game{board: puzzle, marks: test.marks}).RGBA); len(got.Marks.Candidates) > 0 || !got.Marks.Unchecked {
			t.Errorf("%s: got %v", name, got.Marks)
		}
	}
	if got := mustRead(t, plainApp(80).draw(inProgress).RGBA); got.Marks.Unchecked {
		t.Error("saw marks where there are none")
	}
}

func TestAListThatIsPartlyHiddenIsNotRead(t *testing.T) {
	slow(t)
	const cell = 2
	a, g := plainApp(80), game{board: puzzle}.withCandidates()
	a.marks, a.markInk, g.marks[cell] = centreMarks, blue, "248"
	x, y := centre(a.area(cell))
	bar := func(c canvas, offset float64, ink color.RGBA) { c.line(x+offset, y-38, x+offset, y+38, 9, ink) }
	for name, draw := range map[string]func(canvas){
		"one end":    func(c canvas) { bar(c, 17, blue) },
		"both ends":  func(c canvas) { bar(c, -17, blue); bar(c, 17, blue) },
		"the middle": func(c canvas) { c.fill(image.Rect(-7, -12, 8, 12).Add(image.Pt(round(x), round(y))), white) },
	} {
		c := a.draw(g)
		draw(c)
		got := mustRead(t, c.RGBA)
		if lists := listsOf(got); len(lists) < 40 || lists[cell] != "" && strings.Trim(g.marks[cell], lists[cell]) != "" {
			t.Errorf("%s: read %q, and %d lists in all", name, lists[cell], len(lists))
		}
	}
}
