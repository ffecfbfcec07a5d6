package link

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const (
	dotted   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	jigmap   = "111222233" + "111222333" + "114255333" + "144425563" + "444455666" + "745556666" + "777888699" + "777888999" + "778889999"
	piDigits = "314159265358979323846264338327950288419716939937510582097494459230781640628620899"

	wiki     = "https://www.sudokuwiki.org/"
	fpuzzles = "https://www.f-puzzles.com/?load="
	pad      = "https://sudokupad.app/"
	maker    = "https://sudokumaker.app/?puzzle="
	solo     = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#"
)

var (
	zeros      = zeroed(dotted)
	plain      = must(validator.NewBoard(validator.Rules{}, dotted))
	withGivens = must(plain.WithGivens(plain))
	underWay   = withGivens.WithDigit(validator.Cell{Col: 2}, 5) // with a duplicate
	small      = puzzleOf(4, "", "1")
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// decode reads a link on its own, without its clues.
func decode(text string) (builder.Puzzle, error) { return new(Decoder).Decode(text) }

func with(b validator.Board, extras validator.Extras) validator.Board {
	return must(b.WithRules(b.Rules().With(extras)))
}

func jigsaw(b validator.Board) validator.Board {
	var labels []int
	for _, label := range jigmap {
		labels = append(labels, int(label))
	}
	return must(b.WithRules(must(b.Rules().WithRegions(labels))))
}

// describe spells out all that a board holds, so that two can be compared.
func describe(b validator.Board) string {
	givens, _ := b.Puzzle()
	regions := rowsOf(b, func(c validator.Cell) string { return fmt.Sprint(b.Rules().Region(c)) })
	return fmt.Sprintf("%v\ngivens %v\n%v %s", b, givens, b.Rules().Extras().Names(), regions)
}

// A reading is a link and what it must give.
type reading struct {
	link      string
	board     validator.Board
	unchecked string
}

func (r reading) check(t *testing.T) {
	t.Helper()
	p, err := decode(r.link)
	if err != nil {
		t.Errorf("%.200s: %v", r.link, err)
		return
	}
	if got, want := describe(p.Board), describe(r.board); got != want {
		t.Errorf("%.200s:\ngot  %s\nwant %s", r.link, got, want)
	}
	if got := source.Join(p.Unchecked); got != r.unchecked {
		t.Errorf("%.200s: unchecked = %q, want %q", r.link, got, r.unchecked)
	}
}

// joined puts a separator after every width cells but the last.
func joined(cells string, width int, separator string) (text string) {
	for i := 0; i < len(cells); i += width {
		text += separator + cells[i:i+width]
	}
	return text[len(separator):]
}

func noHighBits(validator.Cell) int { return 0 }

func plainReadings() []reading {
	solved := must(validator.NewBoard(validator.Rules{}, solution))
	lastBlank := solved.WithDigit(validator.Cell{Row: 8, Col: 8}, 0)
	return []reading{
		{link: "example.com/" + dotted, board: plain},
		{link: "http://localhost:3000/p/" + zeros + "/edit?x=1", board: plain},
		{link: "https://example.com/?a=1&grid=" + zeros + "&b=2#top", board: plain},
		{link: "https://example.com/#" + strings.ReplaceAll(dotted, ".", "-"), board: plain},
		{link: "https://example.com/#/play/" + strings.ReplaceAll(dotted, ".", "_"), board: plain},
		{link: "https://example.com/#/play?p=" + strings.ReplaceAll(dotted, ".", "%2A"), board: plain},
		{link: "https://example.com/?p=" + joined(dotted, 9, "%0A"), board: plain},
		{link: "https://example.com/?solution=" + solution + "&puzzle=" + zeros, board: plain},
		{link: "https://example.com/?p=" + zeros + ".", board: plain},
		{link: "https://example.com/?p=" + dotted + "),", board: plain},
		{link: "https://example.com/?p=" + solution + ".", board: solved},
		{link: "https://example.com/?p=" + solution[:80] + ".", board: lastBlank},
		{link: "https://example.com/?regions=" + jigmap + "&p=" + zeros, board: jigsaw(plain)},
		{link: "https://example.com/X-Sudoku.html?p=" + zeros, board: with(plain, validator.Diagonals)},
		{link: "https://example.com/alexsudoku/sudoku-x-wing?p=" + zeros, board: plain},
		{link: "https://example.com/killer/" + zeros, board: plain, unchecked: "killer cages"},
		{link: "https://example.com/sudoku?p=" + piDigits, board: must(validator.NewBoard(validator.Rules{}, piDigits))},
		{link: "https://example.com/?fpuzzles=" + packLZ(fpuzzlesJSON(underWay, "")), board: underWay},
		{link: "https://sudokuexchange.com/play/?s=" + zeros + "&d=2", board: plain},
		{link: "https://sudokuexchange.com/play/?s=" + joined(zeros, 1, ","), board: plain},
		{link: "sudokuexchange.com/play/?d=2&s=" + packRuns(zeros), board: plain},
		{link: "https://sudoku.coach/de/solver/" + dotted, board: plain},
		{link: "https://sudoku.coach/en/play/1200001000300004", board: must(validator.NewBoard(must(validator.Classic(4)), "12....1...3....4"))},
	}
}

func wikiReadings() []reading {
	region := jigsaw(plain).Rules().Region
	cage := func(validator.Cell) int { return 0b101_101101 }
	regionAndCage := func(c validator.Cell) int { return region(c)<<9 | cage(c) }
	six := must(validator.NewBoard(must(validator.Classic(6)), "1.3..6"+strings.Repeat(".", 30)))
	return []reading{
		{link: "SudokuWiki.org/Sudoku.htm?BD=" + zeros, board: plain},
		{link: wiki + "sudoku.htm?bd=" + wikiPairs(underWay), board: underWay},
		{link: wiki + "sudoku.htm?bd=" + wikiPacked(underWay, "s9b", 2, noHighBits), board: underWay},
		{link: wikiPacked(underWay, "S9B", 2, noHighBits), board: underWay},
		{link: wiki + "sudoku.htm?bd=s6b2" + strings.Repeat("vu", 79)}, // pairs, though it starts like a header
		{link: wikiPacked(six, "S6B", 2, noHighBits), board: six},
		{link: wiki + "SudokuX.aspx?bd=" + zeros, board: with(plain, validator.Diagonals)},
		{link: wiki + "SudokuX.aspx?bd=" + wikiPacked(withGivens, "S9B", 2, noHighBits), board: with(withGivens, validator.Diagonals)},
		{link: wikiPacked(underWay, "X9B", 2, noHighBits), board: with(underWay, validator.Diagonals)},
		{link: wiki + "Windoku.aspx?bd=" + zeros, board: plain, unchecked: "windoku regions"},
		{link: wikiPacked(underWay, "W9B", 2, noHighBits), board: underWay, unchecked: "windoku regions"},
		{link: wiki + "jigsaw.aspx?shape=33&bd=" + wikiPairs(underWay) + "&jigmap=" + jigmap, board: jigsaw(underWay)},
		{link: wiki + "Jigsaw_Sudoku_Player?bd=" + wikiPacked(underWay, "J9B", 3, region), board: jigsaw(underWay)},
		{link: wiki + "killersudoku.htm?bd=" + jigmap + "," + zeros + zeros, unchecked: "killer cages"},
		{link: wiki + "killersudoku.htm?bd=" + zeros + zeros + "," + wikiPairs(underWay), board: underWay, unchecked: "killer cages"},
		{link: wikiPacked(underWay, "L9B", 4, cage), board: underWay, unchecked: "killer cages"},
		{link: wikiPacked(underWay, "M9B", 5, regionAndCage), board: jigsaw(underWay), unchecked: "killer cages"},
	}
}

func packedReadings() []reading {
	fp := func(more string) string { return fpuzzles + packLZ(fpuzzlesJSON(withGivens, more)) }
	scl := func(more string) string { return pad + "scl" + packLZ(sclJSON(withGivens, more)) }
	packed := packLZ(fpuzzlesJSON(underWay, ""))
	finished := must(must(validator.NewBoard(validator.Rules{}, solution)).WithGivens(plain))
	fullKeys := strings.ReplaceAll(fpuzzlesJSON(withGivens, `, "cages": [ ]`), `"grid":`, "\n \"cells\" : ")
	return []reading{
		{link: fpuzzles + url.QueryEscape(packed) + "&solve=1", board: underWay},
		{link: fpuzzles + strings.ReplaceAll(packed, "+", "%20"), board: underWay},
		{link: "https://app.crackingthecryptic.com/sudoku/fpuzzles" + packed + "?setting-nogrid=1", board: underWay},
		{link: "https://cracking-the-cryptic.web.app/sudoku/?puzzleid=fpuz" + url.QueryEscape(url.QueryEscape(packed)), board: underWay},
		{link: "fpuzzles" + packed, board: underWay},
		{link: packed, board: underWay},
		{link: fp(`,"solution":[5,3,4],"antiknight":false,"arrow":[],"ruleset":"Normal rules.","disabledlogic":["x"]`), board: withGivens},
		{link: fp(`,"cage":[{"cells":["R1C1"],"value":"solution: 534"}]`), board: withGivens},
		{link: fp(`,"diagonal\u002B":true`), board: with(withGivens, validator.RisingDiagonal)},
		{link: fp(`,"@everyone":true,"killercage":[{}],"line":[{"lines":[["R1C1","R1C2"]]}],"renban":[{}]`), board: withGivens, unchecked: "killer cages, lines, other rules"},
		{link: fp(`,"ruleset":"Cells a Knight's move apart differ."`), board: withGivens, unchecked: "anti-knight"},
		{link: fp(`,"ruleset":"Anti-knight.","antiknight":true`), board: with(withGivens, validator.AntiKnight)},
		{link: fpuzzles + packLZ(fpuzzlesJSON(withGivens, `,"fogofwar":["R1C1"]`)), unchecked: "fog"},
		{link: fpuzzles + packLZ(fpuzzlesJSON(finished, "")), board: finished},
		{link: pad + "fpuz" + packLZ(fpuzzlesJSON(finished, "")), board: finished},

		{link: "ctc" + packLZ(fullKeys), board: withGivens},
		{link: scl(`,ca:[{v:'title: A, B]'},{v:'solution: ` + solution + `'},]`), board: withGivens},
		{link: scl(`,ca:[{ce:[[0,0],[0,1]],v:8}],l:[{c:CFCFCF,wp:[[0.5,0.5],[1.5,0.5]]}],a:[{c:CFCFCF,wp:[[2.5,0.5],[3.5,0.5]]}],o:[{te:X,ct:[1,1]}]`), board: withGivens, unchecked: "killer cages, arrows, lines, markings"},
		{link: scl(`,ca:[{ce:[[0,0],[0,1]]}]`), board: withGivens, unchecked: "cages"},
		{link: scl(`,global:['antiking','nonconsecutive']`), board: with(withGivens, validator.AntiKing)},
		{link: scl(`,ca:[{v:'rules: No repeats a king\'s move apart.'}]`), board: withGivens, unchecked: "anti-king"},
		{link: scl(`,ca:[{unique:t,ce:[[0,1],[1,1],[2,1],[3,1],[4,1],[5,1],[6,1],[7,1],[8,1]]}]`), board: withGivens},
		{link: scl(`,ca:[{unique:t,ce:[[8,0],[7,1],[6,2],[5,3],[4,4],[3,5],[2,6],[1,7],[0,8]]}]`), board: with(withGivens, validator.RisingDiagonal)},
		{link: scl(`,ca:[{unique:t,ce:[[1,1],[1,2],[1,3],[2,1],[2,2],[2,3],[3,1],[3,2],[3,3]]}]`), board: withGivens},
		{link: scl(`,ca:[{unique:t,ce:[[0,0],[0,1],[0,2],[1,0],[1,1],[1,2],[2,0],[2,1],[2,2]]}]`), board: withGivens},
		{link: "scf" + packRuns(zeros), board: withGivens},
		{link: pad + "scf" + packRuns(zeros) + "tSix%20wax**x*aMax", board: withGivens},
		{link: pad + "scf" + packRuns(zeros) + "*wtTitle*x", board: with(withGivens, validator.Diagonals), unchecked: "windoku regions"},

		{link: "https://sudoku.coach/en/play/" + packCoach(coachJSON(underWay, "")), board: underWay},
		{link: packCoach(`{"gridSize":9,"givenDigits":"` + zeros + `","regions":"` + jigmap + `"}`), board: jigsaw(withGivens)},
		{link: packCoach(coachJSON(withGivens, `,"givenConstraints":[{"type":"cage"},{},{"type":"betweenLine"}]`)), board: withGivens, unchecked: "killer cages, lines, other rules"},
	}
}

// puzzleOf makes a board of givens, with a character for each cell's region.
func puzzleOf(size int, regions, cells string) validator.Board {
	var labels []int
	for _, label := range regions {
		labels = append(labels, int(label))
	}
	rules, err := validator.Classic(size)
	if labels != nil {
		rules, err = validator.NewRules(size, labels)
	}
	board := must(validator.NewBoard(must(rules, err), cells+strings.Repeat(".", size*size-len(cells))))
	return must(board.WithGivens(board))
}

func gameIDReadings() []reading {
	const tallBoxes = "aabbccaabbccaabbccddeeffddeeffddeeff"
	return []reading{
		{link: "https://puzz.link/p?sudoku/4/4/1h2r", board: puzzleOf(4, "", "1..2")},
		{link: "http://pzv.jp/p.html?sudoku_edit/6/6/g6zt/", board: puzzleOf(6, "", ".6")},
		{link: "puzz.link/p?sudoku/16/16/f-10zzzzzzzzzzzzt", board: puzzleOf(16, "", "FG")},
		{link: "puzz.link/p?sudoku/v:/4/4/1u", board: puzzleOf(4, "", "1"), unchecked: "other rules"},
		{link: solo + "2x2:1_2a3l", board: puzzleOf(4, "", "12.3")},
		{link: solo + "2x2x%3A1o", board: with(puzzleOf(4, "", "1"), validator.Diagonals)},
		{link: "https://chris.boyle.name/sgtpuzzles/play?solo:2x3:a6zh", board: puzzleOf(6, "", ".6")},
		{link: "3x2:a6zh", board: puzzleOf(6, tallBoxes, ".6")},
		{link: "3x4:12_10zzzzzl", board: puzzleOf(12, "", "CA")},
		{link: "4j:1o,b__b__bc___c_", board: puzzleOf(4, "aaabcabbccdbcddd", "1")},
	}
}

func allReadings() []reading {
	return slices.Concat(plainReadings(), wikiReadings(), packedReadings(), gameIDReadings())
}

func TestDecode(t *testing.T) {
	for _, r := range allReadings() {
		r.check(t)
	}
}

func randomBoard(r *rand.Rand) validator.Board {
	size := 4 + r.IntN(13)
	rules, err := validator.Classic(size)
	if err != nil || r.IntN(2) == 0 {
		labels := r.Perm(size * size)
		for i := range labels {
			labels[i] %= size
		}
		rules = must(validator.NewRules(size, labels))
	}
	rules = rules.With(validator.Extras(r.IntN(16)))
	board := must(validator.NewBoard(rules, strings.Repeat(".", size*size)))
	givens := board
	for c := range rules.Cells() {
		board = board.WithDigit(c, r.IntN(size+1))
		givens = givens.WithDigit(c, board.Digit(c)*r.IntN(2))
	}
	return must(board.WithGivens(givens))
}

func TestRandomBoardsComeBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		b := randomBoard(r)
		reading{link: fpuzzles + packLZ(fpuzzlesJSON(b, "")), board: b}.check(t)
		reading{link: pad + "scl" + packLZ(sclJSON(b, "")), board: b}.check(t)
		reading{link: maker + packLZ(makerJSON(b, "", "")), board: b}.check(t)
		reading{link: packCoach(coachJSON(b, "")), board: b}.check(t)
	}
}

func TestCutOffLinksGiveNoOtherBoard(t *testing.T) {
	for _, link := range []string{
		fpuzzles + packLZ(fpuzzlesJSON(underWay, `,"antiking":true`)),
		pad + "scl" + packLZ(sclJSON(underWay, "")),
		pad + "scf" + packRuns(zeros),
		maker + packLZ(makerJSON(underWay, "", "")),
		"https://puzz.link/p?sudoku/9/9/j9g4g5o3g51i9n32g4j78j5k8i51g4j2g7i9g1k3",
		"https://sudoku.coach/en/play/" + packCoach(coachJSON(underWay, "")),
		"https://sudoku.coach/en/play/" + zeros,
		"https://sudokuexchange.com/play/?s=" + packRuns(zeros),
		wiki + "sudoku.htm?bd=" + wikiPacked(underWay, "S9B", 2, noHighBits),
		wiki + "sudoku.htm?bd=" + wikiPairs(underWay),
		wiki + "killersudoku.htm?bd=" + jigmap + "," + zeros + zeros,
		wiki + "jigsaw.aspx?bd=" + zeros + "&jigmap=" + jigmap,
	} {
		whole := must(decode(link))
		for end := 60; end < len(link); end++ {
			p, err := decode(link[:end])
			if errors.Is(err, ErrNotPuzzle) || err == nil && describe(p.Board) != describe(whole.Board) {
				t.Errorf("%s: got %v, want a refusal", link[:end], cmp.Or(err, errors.New(p.Board.String())))
			}
		}
	}
}
