package infer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// take claims the shapes that are free and pass a test.
func (s *scene) take(st *statement, test func(*shape) bool) (taken []*shape) {
	for _, sh := range s.shapes {
		if sh.isFreeFor(st) && test(sh) {
			sh.by, taken = st.kind, append(taken, sh)
		}
	}
	return taken
}

func (s *scene) isOnEdge(sh *shape) bool { return len(sh.cells) == 2 && all(sh.cells, s.Contains) }

// valueOf reads a label: 0 if there is none, and [builder.BadValue] if it is no number.
func valueOf(label string) int {
	n, err := strconv.Atoi(cmp.Or(label, "0"))
	return choose(err == nil, n, builder.BadValue)
}

func dots(s *scene, st *statement) {
	hasFill := choose(st.clue == validator.KropkiBlack, isDark, isWhite)
	usual := choose(st.clue == validator.KropkiBlack, st.number(1), st.numberAfter("differ"))
	isDot := func(sh *shape) bool {
		isSmallCircle := sh.Rounded && sh.Width > 0 && max(sh.Width, sh.Height) <= 0.55
		return isSmallCircle && s.isOnEdge(sh) && valueOf(sh.Text) >= 0 && hasFill(sh.Fill) && !sh.isWhite()
	}
	for _, dot := range s.take(st, isDot) {
		s.Add(st.clue, dot.cells, cmp.Or(valueOf(dot.Text), usual))
	}
}

// letters finds the marks X and V, which are written as their kinds are.
func letters(s *scene, st *statement) {
	for _, mark := range s.take(st, func(sh *shape) bool { return s.isOnEdge(sh) && strings.EqualFold(sh.Text, string(st.clue)) }) {
		s.Add(st.clue, mark.cells, 0)
	}
}

// signs has the angle at which each sign points, clockwise from the right.
var signs = map[string]float64{">": 0, "v": 90, "V": 90, "∨": 90, "˅": 90, "<": 180, "^": 270, "∧": 270, "˄": 270, "Λ": 270, "Ʌ": 270}

// inequalities finds signs on edges, as text or as two strokes.
func inequalities(s *scene, st *statement) {
	add := func(pair []cell, rows, cols float64) {
		if rows*float64(pair[1].Row-pair[0].Row)+cols*float64(pair[1].Col-pair[0].Col) < 0 {
			pair = []cell{pair[1], pair[0]}
		}
		s.Add(st.clue, pair, 0)
	}
	for _, sign := range s.take(st, func(sh *shape) bool { _, ok := signs[sh.Text]; return ok && s.isOnEdge(sh) }) {
		rows, cols := math.Sincos((signs[sign.Text] + sign.Angle) * math.Pi / 180)
		add(sign.cells, rows, cols)
	}
	for _, p := range s.paths {
		first, last := p.Points[0], p.Points[len(p.Points)-1]
		from, to := first, last // of a short arrow
		if p.Head == 0 && len(p.Points) == 3 {
			from, to = midway(first, last), p.Points[1]
		} else if p.Head == 0 {
			continue
		}
		if pair := cellsAround(midway(from, to)); p.isFreeFor(st) && distance(first, last) < 0.7 && distance(from, to) < 0.7 && len(pair) == 2 {
			p.by = st.kind
			add(pair, to.Row-from.Row, to.Col-from.Col)
		}
	}
}

func midway(p, q source.Point) source.Point {
	return source.Point{Row: (p.Row + q.Row) / 2, Col: (p.Col + q.Col) / 2}
}

// quadruples finds circles on corners. Their digits may be texts of their own.
func quadruples(s *scene, st *statement) {
	cornerOf := func(p source.Point) source.Point { return source.Point{Row: math.Round(p.Row), Col: math.Round(p.Col)} }
	digits := map[source.Point][]int{}
	for _, circle := range s.take(st, func(sh *shape) bool { return len(sh.cells) == 4 && sh.Rounded && sh.Width >= 0.4 && sh.Width <= 1 }) {
		digits[cornerOf(circle.Centre)] = nil
	}
	for _, sh := range s.shapes {
		corner := cornerOf(sh.Centre)
		if _, ok := digits[corner]; ok && distance(sh.Centre, corner) < 0.4 {
			sh.by = st.kind
			for _, symbol := range []byte(sh.Text) {
				if digit := builder.DigitOf(symbol); digit >= 0 {
					digits[corner] = append(digits[corner], digit)
				}
			}
		}
	}
	for corner, listed := range digits {
		s.AddQuadruple(cellsAround(corner), listed)
	}
}

func parityCells(s *scene, st *statement) {
	isMark := func(sh *shape) bool {
		isInCell := len(sh.cells) == 1 && s.Contains(sh.cells[0]) && sh.Text == "" && sh.Width >= 0.4 && !sh.isWhite()
		return isInCell && sh.Rounded == (st.clue == validator.Odd) && (!sh.isShading() || s.anyColour && !st.isIn(s.data))
	}
	for _, mark := range s.take(st, isMark) {
		s.Add(st.clue, mark.cells, 0)
	}
}

func (s *scene) isOutsideNumber(sh *shape) bool { return s.isOutside(sh.Centre) && isNumber(sh.Text) }

// outside finds numbers beside rows and columns.
func outside(s *scene, st *statement) {
	for _, number := range s.take(st, s.isOutsideNumber) {
		s.AddOutside(st.clue, cellAt(number.Centre), valueOf(number.Text))
	}
}

// littleKillers takes each diagonal from the corner that a short arrow points at.
func littleKillers(s *scene, st *statement) {
	numbers := where(s.shapes, s.isOutsideNumber)
	for _, p := range s.paths {
		tail, tip := p.Points[0], p.Points[len(p.Points)-1]
		if p.Head == 0 || !s.isOutside(tail) || tail.Row == tip.Row || tail.Col == tip.Col || len(numbers) == 0 {
			continue
		}
		number := slices.MinFunc(numbers, func(a, b *shape) int { return cmp.Compare(distance(a.Centre, tail), distance(b.Centre, tail)) })
		if distance(number.Centre, tail) > 0.9 {
			continue
		}
		step := cell{Row: choose(tip.Row > tail.Row, 1, -1), Col: choose(tip.Col > tail.Col, 1, -1)}
		at := cellAt(source.Point{Row: math.Round(tip.Row) - float64(step.Row)/2, Col: math.Round(tip.Col) - float64(step.Col)/2})
		p.by, number.by = st.kind, st.kind
		s.AddOutside(st.clue, at, valueOf(number.Text), step)
	}
}
