package parser_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A labelledPicture is a line of expected.jsonl in a folder of SUDOKU_TESTDATA.
type labelledPicture struct {
	File, App, Family, Kind, Link string
	Board, Givens, Solution       string
	Boards                        []string // in place of Board, in the older folders
	Wrong, Eliminated, Tags       []string
	Marks, Centre, Corner         map[string]string
	Notes                         json.RawMessage

	line int // from 1
	path string
}

func (l labelledPicture) has(tag string) bool { return slices.Contains(l.Tags, tag) }

// labelCorrections are cells in which the photo plainly shows another digit than
// its source's label. They are model-labelled, and docs/pictures.md counts them.
var labelCorrections = map[string]struct {
	cell  int
	digit string
}{"rozet-0247.jpg": {69, "5"}}

func labelledPictures(t testing.TB, folder string) (pictures []labelledPicture) {
	dir := os.Getenv("SUDOKU_TESTDATA")
	if dir == "" || testing.Short() {
		t.Skip("needs SUDOKU_TESTDATA, and is slow")
	}
	for line := range bytes.Lines(readFile(t, filepath.Join(dir, folder, "expected.jsonl"))) {
		l := labelledPicture{line: len(pictures) + 1}
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		if l.path = filepath.Join(dir, folder, l.File); l.Boards != nil {
			l.Board = l.Boards[0]
		}
		pictures = append(pictures, l)
	}
	return pictures
}

func readFile(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (l labelledPicture) scan(t *testing.T, opts ...parser.Option) (m parser.Match, err error) {
	for m, err = range parser.Scan(t.Context(), bytes.NewReader(readFile(t, l.path)), opts...) {
	}
	return m, err
}

func (l labelledPicture) withPuzzle() parser.Option { return parser.WithPuzzle(parser.Find(l.Link)[0]) }

// A pictureSet is a row of the table of accuracy in docs/pictures.md.
type pictureSet struct {
	test, row, folder string
	has               func(labelledPicture) bool
}

// The pictures that are set aside are never looked at, nor used to choose a rule or a threshold.
func isThird(l labelledPicture) bool        { return l.line%3 == 0 }
func isClassicAside(l labelledPicture) bool { return l.App == "asaf-pwa" || l.line%4 == 0 }

func pictureSets(t testing.TB) []pictureSet {
	not := func(f func(labelledPicture) bool) func(labelledPicture) bool {
		return func(l labelledPicture) bool { return !f(l) }
	}
	trainedOn := strings.Fields(string(readFile(t, "internal/picture/glyph/train/photos.txt")))
	isTrainedOn := func(l labelledPicture) bool { return slices.Contains(trainedOn, l.File) }
	isNew := func(kind string) func(labelledPicture) bool {
		return func(l labelledPicture) bool { return l.Kind == kind && !isTrainedOn(l) }
	}
	return []pictureSet{
		{"aside/variant", "Variants, with the link", "progress/variant", isThird},
		{"aside/classic", "Classic apps", "progress/classic", isClassicAside},
		{"aside/wild", "Hard pictures from public repositories", "pictures-wild", isThird},
		{"tuning/variant", "", "progress/variant", not(isThird)},
		{"tuning/classic", "", "progress/classic", not(isClassicAside)},
		{"tuning/wild", "", "pictures-wild", not(isThird)},
		{"tuning/screenshots", "", "screenshots", func(labelledPicture) bool { return true }},
		{"photos/printed", "Photos of print", "photos", isNew("printed")},
		{"photos/handwritten", "Photos with handwriting", "photos", isNew("handwritten")},
		{"photos/trained", "", "photos", isTrainedOn},
	}
}

// A share counts the boards on which something was found, of those that have it.
type share struct{ found, of int }

func (s *share) add(found bool) {
	if s.of++; found {
		s.found++
	}
}

type accuracy struct {
	boards, exact, unsure, noBoard, misread int
	wrongNamed, rubbedOutNamed, givensKnown share
	lists                                   share // of cells
	variantsNamed, classicsPlain            share // of pictures sent alone
}

func (s share) String() string {
	if s.of == 0 {
		return "-"
	}
	return fmt.Sprintf("%d of %d", s.found, s.of)
}

// row is as in docs/pictures.md. Misread boards fail the test, so it has no column for them.
func (a accuracy) row() string {
	return fmt.Sprintf("| %d | %d | %d | %d | %v | %v | %v |", a.boards, a.exact, a.unsure, a.noBoard, a.wrongNamed, a.rubbedOutNamed, a.variantsNamed)
}

func (a accuracy) String() string {
	return fmt.Sprintf("%d boards: %d exact, %d unsure, %d no board, %d misread; wrong entries named %v, rubbed-out candidates named %v, givens known %v; "+
		"variants named %v, classics taken as such %v; lists %v",
		a.boards, a.exact, a.unsure, a.noBoard, a.misread, a.wrongNamed, a.rubbedOutNamed, a.givensKnown, a.variantsNamed, a.classicsPlain, a.lists)
}

// TestPictureAccuracy fails on any wrong cell that is not flagged, and on any right
// entry or candidate that would be blamed. It checks the figures in the docs. With -v it lists what falls short.
func TestPictureAccuracy(t *testing.T) {
	for _, set := range pictureSets(t) {
		t.Run(set.test, func(t *testing.T) {
			t.Parallel()
			var a accuracy
			for _, l := range labelledPictures(t, set.folder) {
				if set.has(l) {
					a.add(t, l, !strings.HasPrefix(set.test, "aside"))
				}
			}
			t.Log(a)
			if row := "| " + set.row + " " + a.row(); set.row != "" && !bytes.Contains(readFile(t, "../docs/pictures.md"), []byte(row)) {
				t.Errorf("docs/pictures.md lacks the row %s", row)
			}
		})
	}
}

func (a *accuracy) add(t *testing.T, l labelledPicture, verbose bool) {
	note := func(format string, args ...any) {
		if verbose {
			t.Logf(l.File+": "+format, args...)
		}
	}
	m, err := l.scan(t)
	if l.Board == "" {
		if err == nil {
			t.Errorf("%s is no sudoku, but was read as %v", l.File, m.Board)
		}
		return
	}
	isVariant := slices.Contains(m.Unchecked, source.DrawnClues) || err != nil && strings.Contains(err.Error(), "not a classic sudoku")
	if l.showsRules() {
		a.variantsNamed.add(isVariant)
	} else {
		a.classicsPlain.add(!isVariant)
	}
	if isVariant != l.showsRules() {
		note("alone, taken for a variant: %v", isVariant)
	}
	if l.Link != "" {
		m, err = l.scan(t, l.withPuzzle())
	}
	if m.OtherPuzzle {
		m, err = parser.Match{}, errors.New("taken for another puzzle")
	}
	if c, ok := labelCorrections[l.File]; ok {
		t.Logf("%s: cell %d is taken as %s, against its label", l.File, c.cell, c.digit)
		l.Board = l.Board[:c.cell] + c.digit + l.Board[c.cell+1:]
	}
	a.boards++
	misread := slices.DeleteFunc(cellsUnlike(m.Board, l.Board), func(c validator.Cell) bool { return slices.Contains(m.Unsure, c) })
	switch {
	case err != nil:
		a.noBoard++
		note("%v", err)
	case len(misread) > 0:
		a.misread++
		t.Errorf("%s: misread %v", l.File, misread)
	case len(m.Unsure) > 0:
		a.unsure++
		note("unsure of %v", m.Unsure)
	default:
		a.exact++
	}

	givens, known := m.Board.Puzzle()
	known = known || l.Link != "" && err == nil // even if it has none
	if l.Givens != "" {
		if a.givensKnown.add(known); !known && err == nil {
			note("givens not known")
		}
		unlike := cellsUnlike(givens, l.Givens)
		if known && len(unlike) > 0 {
			note("takes %v for givens or entries by mistake", unlike)
		}
		if known && len(unlike) > 0 && !isSamePuzzle(t, givens, l.Givens) {
			t.Errorf("%s: givens are %v, want %s", l.File, givens, l.Givens)
		}
	}
	for _, c := range m.Marks.Candidates {
		read, want := strings.Trim(strings.ReplaceAll(fmt.Sprint(c.Digits), " ", ""), "[]"), l.Marks[c.Cell.String()]+l.Centre[c.Cell.String()]
		if l.Solution != "" && (want == "" || strings.Trim(want, read) != "") {
			t.Errorf("%s: the candidates of %v are read as %s, want %s", l.File, c.Cell, read, want)
		} else if l.Solution != "" && read != want {
			note("the candidates of %v are read as %s, want %s", c.Cell, read, want)
		}
	}
	if l.Solution != "" && err == nil {
		a.lists.found, a.lists.of = a.lists.found+len(m.Marks.Candidates), a.lists.of+len(l.Marks)+len(l.Centre)
		unread := len(l.Marks) + len(l.Centre) + len(l.Corner) - len(m.Marks.Candidates)
		if m.Marks.Unchecked != (unread > 0) || len(m.Marks.Candidates) < (len(l.Marks)+len(l.Centre))*3/4 && string(l.Notes) != `"sparse"` {
			note("%d of %d lists are read; other marks seen: %v", len(m.Marks.Candidates), len(l.Marks)+len(l.Centre), m.Marks.Unchecked)
		}
	}
	if l.Solution == "" || err == nil && len(l.Solution) != len(m.Board.String()) {
		return
	}
	wrong, eliminated := mistakes(m, l.Solution)
	if len(l.Wrong) > 0 {
		a.wrongNamed.add(known && slices.Equal(wrong, l.Wrong))
	}
	if string(l.Notes) == `"sparse"` {
		l.Eliminated = nil
	}
	if slices.ContainsFunc(eliminated, func(cell string) bool { return !slices.Contains(l.Eliminated, cell) }) {
		t.Errorf("%s: blames the candidates of %v, want at most %v", l.File, eliminated, l.Eliminated)
	}
	if l.has("rubbed-out") || l.Link != "" && len(l.Eliminated) > 0 {
		named := known && slices.Equal(eliminated, l.Eliminated)
		if a.rubbedOutNamed.add(named); !named {
			note("names the candidates of %v, want %v", eliminated, l.Eliminated)
		}
	}
	if err == nil && len(eliminated) < len(l.Eliminated) && !m.Marks.Unchecked && len(m.Unsure) == 0 {
		note("passes the candidates of %v as checked", l.Eliminated)
	}
}

// isSamePuzzle allows what a picture cannot show: on which side the copies of one highlighted
// digit are, and one selected cell. The puzzle must keep its one solution, so these are right
// digits, and a member gets the same verdict with the same mistakes named.
func isSamePuzzle(t *testing.T, givens validator.Board, label string) bool {
	want, _ := validator.NewBoard(givens.Rules(), label)
	a, _ := validator.Solutions(t.Context(), givens, 2)
	b, _ := validator.Solutions(t.Context(), want, 2)
	if len(a) != 1 || len(b) != 1 || a[0].String() != b[0].String() {
		return false
	}
	unlike, copies := cellsUnlike(givens, label), make([]int, givens.Size()+1)
	for _, cell := range unlike {
		copies[a[0].Digit(cell)]++
	}
	return len(unlike) <= min(givens.Size(), slices.Max(copies)+1)
}

// cellsUnlike returns the cells in which a board differs from a label: all, if its size does.
func cellsUnlike(board validator.Board, label string) (cells []validator.Cell) {
	symbols := board.String()
	for i, cell := range slices.Collect(board.Rules().Cells()) {
		if len(label) != len(symbols) || symbols[i] != label[i] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// mistakes names the entries that differ from a solution, and the cells whose candidates lack its digit.
func mistakes(m parser.Match, solution string) (wrong, eliminated []string) {
	for _, cell := range cellsUnlike(m.Board, solution) {
		if m.Board.Digit(cell) != 0 {
			wrong = append(wrong, cell.String())
		}
	}
	for _, c := range m.Marks.Candidates {
		if !slices.Contains(c.Digits, int(solution[c.Cell.Row*m.Board.Size()+c.Cell.Col]-'0')) {
			eliminated = append(eliminated, c.Cell.String())
		}
	}
	return wrong, eliminated
}

// showsRules reports whether the picture shows a rule that classic sudoku lacks.
func (l labelledPicture) showsRules() bool {
	return slices.ContainsFunc([]string{"drawn", "jigsaw", "variant-marks", "killer-cages"}, l.has)
}

// TestOtherPuzzleIsRecognised gives each screenshot the link of the next puzzle of its size.
func TestOtherPuzzleIsRecognised(t *testing.T) {
	for name, aside := range map[string]bool{"aside": true, "tuning": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pictures := slices.DeleteFunc(labelledPictures(t, "progress/variant"), func(l labelledPicture) bool { return isThird(l) != aside })
			var refused share
			for i, l := range pictures {
				others := slices.Concat(pictures[i+1:], pictures[:i])
				other := others[max(0, slices.IndexFunc(others, func(o labelledPicture) bool { return len(o.Board) == len(l.Board) }))]
				m, err := l.scan(t, other.withPuzzle())
				if refused.add(err != nil || m.OtherPuzzle); err == nil && !m.OtherPuzzle && !aside {
					t.Logf("%s is taken for the puzzle of %s", l.File, other.File)
				}
			}
			t.Logf("refused %v", refused)
			if figure := refused.String() + " variants"; aside && !bytes.Contains(readFile(t, "../docs/pictures.md"), []byte(figure)) {
				t.Errorf("docs/pictures.md lacks the figure %s", figure)
			}
		})
	}
}

// BenchmarkSetAsideScreenshots reports the mean time, and how many screenshots take longer
// than both 100 ms and three times their decoding.
func BenchmarkSetAsideScreenshots(b *testing.B) {
	var times []time.Duration
	var sum time.Duration
	slow := 0
	for b.Loop() {
		for _, set := range pictureSets(b)[:2] {
			for _, l := range slices.DeleteFunc(labelledPictures(b, set.folder), func(l labelledPicture) bool { return !set.has(l) }) {
				var opts []parser.Option
				if l.Link != "" {
					opts = append(opts, l.withPuzzle())
				}
				file, start := readFile(b, l.path), time.Now()
				if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
					b.Fatal(err)
				}
				decoding := time.Since(start)
				for range parser.Scan(b.Context(), bytes.NewReader(file), opts...) {
				}
				reading := time.Since(start) - decoding
				if times, sum = append(times, reading), sum+reading; reading > max(3*decoding, 100*time.Millisecond) {
					slow++
				}
			}
		}
	}
	b.ReportMetric(float64(sum)/float64(len(times)), "ns/op")
	b.ReportMetric(float64(slices.Max(times).Milliseconds()), "worst-ms")
	b.ReportMetric(float64(slow)/float64(b.N), "slow")
}
