package parser_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
)

// anyCombination draws each feature of a layout independently of the others, so it also
// writes what nobody would. Such a paste may be refused, but never misread.
func anyCombination(rng *rand.Rand, size int) paster {
	s := style{
		cell:  pick(rng, "", " ", "  ", ",", ", ", ";", "\t", "|", " | "),
		blank: pick(rng, ".", "0", "_", "-", "*", "x", "?", "·", "⬜", "х", "口", " ", "none"),
	}
	// Nothing would show where these blanks are.
	if isDelimited := strings.ContainsAny(s.cell, ",;\t|"); !isDelimited && (s.blank == "none" || s.blank == " ") {
		return anyCombination(rng, size)
	}
	s.numbers = s.cell != "" && rng.IntN(2) == 0
	if strings.TrimSpace(s.cell) == "" && s.cell != "\t" {
		s.box = pick(rng, "", s.cell+" ", s.cell+"|"+s.cell)
	}
	edges := pick(rng, [2]string{}, [2]string{}, [2]string{}, [2]string{"|", "|"}, [2]string{"| ", " |"}, [2]string{"|", ""}, [2]string{"", "|"},
		[2]string{"[", "]"}, [2]string{"{", "},"}, [2]string{`"`, `",`})
	label := pick(rng, "", "", "", "", "#", "@", "r#", "Row #:", "#)", "#:")
	if label != "" {
		label += pick(rng, " ", strings.TrimSpace(s.cell)+" ")
	}
	s.open, s.close = label+edges[0], edges[1]
	s.band = pick(rng, "", "", "\n\n", "\n------+-------+------\n", "\n=====================\n")
	if rng.IntN(4) == 0 {
		s.header, s.before = true, "  "+strings.Join(style{numbers: s.numbers}.cells(strings.Repeat("123456789ABCDEFG"[:size], size))[0], s.cell)+"\n"
	}
	if rng.IntN(4) == 0 {
		return paster{s, true}
	}
	return paster{amongProse(rng, s), false}
}

func hasBoard(matches []parser.Match) bool {
	return slices.ContainsFunc(matches, func(m parser.Match) bool { return m.Err == nil })
}

func TestNoCombinationIsMisread(t *testing.T) {
	read := 0
	for seed := range trials() {
		rng := randomFor(8, seed)
		board := anyBoard(rng)
		p := anyCombination(rng, sizeOf(board))
		text := p.paste(p.cells(board), sizeOf(board))
		switch matches := parser.Find(text); {
		case slices.Equal(summary(matches), []string{board}):
			read++
		case hasBoard(matches):
			t.Errorf("seed %d: got %q, want %s, for\n%s", seed, summary(matches), board, text)
		}
	}
	t.Logf("%d of %d are read", read, trials())
	if 100*read < 80*trials() {
		t.Error("too few are read")
	}
}

func TestNoCombinationHidesASlip(t *testing.T) {
	tried := 0
	for seed := range trials() {
		rng := randomFor(9, seed)
		board := anyBoard(rng)
		size := sizeOf(board)
		p, name := anyCombination(rng, size), pick(rng, "cell lost", "cell doubled", "row lost", "row doubled")
		rows := slips[name](p.cells(board), rng.IntN(size), rng.IntN(size))
		// On one line, a bar before each row is also a bar after a header.
		s := p.style
		if p.flat && s.open == "|" {
			s.open = ""
		}
		if isAlsoWhole(s, rows, size) {
			continue
		}
		tried++
		text := p.paste(rows, size)
		if matches := parser.Find(text); hasBoard(matches) {
			t.Errorf("%s, seed %d: got %q for\n%s", name, seed, summary(matches), text)
		}
	}
	t.Logf("%d slips were tried", tried)
}
