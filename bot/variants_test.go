package bot_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
)

// padJSON returns a puzzle as SudokuPad stores it, with a cage of 10 at r1c3
// and r1c4. The solution and the rules text may be empty.
func padJSON(givens, solution, rules string) string {
	var cells [9][9]json.RawMessage
	var regions [9][][2]int
	for i, symbol := range givens {
		row, col := i/9, i%9
		if cells[row][col] = json.RawMessage("{}"); symbol != '.' {
			cells[row][col] = fmt.Appendf(nil, `{"value":%c}`, symbol)
		}
		regions[row/3*3+col/3] = append(regions[row/3*3+col/3], [2]int{row, col})
	}
	cellsJSON, _ := json.Marshal(cells)
	regionsJSON, _ := json.Marshal(regions)
	return fmt.Sprintf(`{"cells":%s,"regions":%s,"cages":[{"cells":[[0,2],[0,3]],"value":"10","unique":true}],"metadata":{"solution":%q,"rules":%q}}`,
		cellsJSON, regionsJSON, solution, rules)
}

func padLink(puzzleJSON string) string { return "https://sudokupad.app/" + url.PathEscape(puzzleJSON) }

func killerLink(givens, solution string) string { return padLink(padJSON(givens, solution, "")) }

const brokenCage = "adds up to 3, not 10" // in twoWrong

func TestALinkLendsItsRules(t *testing.T) {
	w := newWorld(t)
	link := killerLink(puzzle, "")
	bare := w.ana.Post(w.ana.DM(), link).WaitReply("**Valid**", "no broken clue")
	w.ana.Press(bare, whereWrong).WaitAnswer("no entries yet", "together with the link")
	for _, answer := range []discordtest.Message{
		w.ana.Slash(w.general, "sudoku", grid(twoWrong), puzzleArg(link), share).WaitAnswer("**Invalid**", brokenCage),
		w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", screenshot(t, twoWrong)), puzzleArg(link)).WaitAnswer(brokenCage),
		w.ana.Post(w.ana.DM(), link, screenshot(t, twoWrong)).WaitReply(brokenCage),
	} {
		w.ana.Press(answer, whereWrong).WaitAnswer("2 entries are wrong", "r1c3, r1c4")
	}
	noGivens := killerLink(strings.Repeat(".", 81), "")
	reply := w.ana.Post(w.ana.DM(), noGivens+"\n"+twoWrong).WaitReply("**Invalid**: ", brokenCage)
	wantButtons(t, w.ana.Press(reply, whereWrong).WaitAnswer("no single solution")) // to ask for the link again would not help
}

func TestButtonsAndFormsKeepEveryClue(t *testing.T) {
	w := newWorld(t)
	// Plain sudoku allows a 9 here, but the cage would then need a second 1 in column 4.
	progress := "..9..............." + "...1....." + strings.Repeat(".", 54)
	link := padLink(padJSON(strings.Repeat(".", 81), "", "Normal sudoku rules apply. Digits in a cage do not repeat, and sum to its total."))
	reply := w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", screenshot(t, twoWrong)), puzzleArg(link), share).WaitAnswer(brokenCage)
	w.restart()
	fix := w.ana.Press(reply, fixADigit)
	if unchanged := fix.Submit().WaitAnswer(brokenCage); strings.Contains(unchanged.Content, "not checked") {
		t.Errorf("the cage was checked: %v", unchanged)
	}
	fixed := w.ana.Press(reply, fixADigit).Submit(progress).WaitAnswer("**Valid**", "no broken clue")
	w.ana.Press(fixed, canItBeSolved).WaitAnswer("no solution")
}

func TestTheSettersSolutionFindsWrongEntriesAndIsNeverShown(t *testing.T) {
	w := newWorld(t)
	link := padLink(padJSON(strings.Repeat(".", 81), solution, "No two even digits may touch on a Tuesday."))
	reply := w.ana.Slash(w.general, "sudoku", grid("535"+strings.Repeat(".", 78)), puzzleArg(link), share).WaitAnswer("not checked")
	w.restart()
	w.ana.Press(reply, whereWrong).WaitAnswer("1 entry is wrong", "r1c3", "setter's solution")
	for _, request := range w.Requests(discordtest.AnyRoute) {
		if strings.Contains(request.JSON, solution[60:]) {
			t.Errorf("the solution was sent to Discord: %s", request.JSON)
		}
	}
}

func TestALinksVerdictDoesNotTellWhetherAGuessInAContestIsRight(t *testing.T) {
	c := newClubhouse(t)
	rightGuess, wrongGuess := killerLink(puzzle[:6]+"9"+puzzle[7:], ""), killerLink(puzzle[:6]+"1"+puzzle[7:], "")
	firstLine := func(link string) string {
		line, _, _ := strings.Cut(c.ana.Post(c.ana.DM(), link).WaitReply().Content, "\n")
		return line
	}
	if firstLine(rightGuess) == firstLine(wrongGuess) {
		t.Error("a link with no solution should say so")
	}
	c.openContest(c.contests, puzzle, "Week 1")
	if right, wrong := firstLine(rightGuess), firstLine(wrongGuess); right != wrong {
		t.Errorf("got %q for a right guess, and %q for a wrong one", right, wrong)
	}
}

// serveShortLinks starts a stand-in for SudokuPad that knows one id, and
// returns its count of requests.
func (w *world) serveShortLinks() *atomic.Int32 {
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path != "/api/puzzle/killer1" {
			http.NotFound(out, r)
			return
		}
		io.WriteString(out, padJSON(puzzle, "", ""))
	}))
	w.t.Cleanup(site.Close)
	w.config.SudokuPadURL = site.URL
	return &requests
}

const shortLink = "https://sudokupad.app/killer1"

func TestAShortLinkIsLookedUpOnlyWhenSomebodyAsks(t *testing.T) {
	w := newStoppedWorld(t)
	requests := w.serveShortLinks()
	w.start()
	w.moderate(w.general, "channel", discordtest.Text("mode", "everything"))
	unasked := w.ana.Post(w.general, shortLink, textFile("links.txt", shortLink))
	unasked.WaitReply("Mention me")
	if n := requests.Load(); n > 0 {
		t.Errorf("got %d lookups that nobody asked for", n)
	}
	w.member().Reply(w.ana.Post(w.guild.AddChannel("quiet"), shortLink), w.Bot.Mention()).WaitReply("**Valid**", "no broken clue")
	w.ana.Post(w.ana.DM(), "", textFile("link.txt", shortLink)).WaitReply("**Valid**")
	w.ana.Slash(w.general, "sudoku", grid(twoWrong), puzzleArg(shortLink)).WaitAnswer(brokenCage, "2 entries are wrong")
	reply := w.ana.Post(w.ana.DM(), twoWrong).WaitReply()
	w.ana.Press(reply, whereWrong).Submit(shortLink).WaitAnswer("2 entries are wrong")
}

func TestShortLinksThatAreNotLookedUpSayWhy(t *testing.T) {
	w := newWorld(t)
	w.ana.Slash(w.general, "sudoku", grid(shortLink)).WaitAnswer("turn it on")
	w.ana.Slash(w.general, "sudoku", grid(puzzle), puzzleArg(shortLink)).WaitAnswer("could not read the original puzzle", "turn it on")
	w.settle()

	requests := w.serveShortLinks()
	w.start()
	const unknown = "https://sudokupad.app/unknown"
	file := textFile("links.txt", unknown+"3\n"+unknown+"4")
	w.ana.Post(w.ana.DM(), unknown+"1\n"+unknown+"2", file).WaitReply("did not give me a puzzle", "more short links than I look up")
	if n := requests.Load(); n != 3 {
		t.Errorf("got %d lookups, want 3", n)
	}
}

func TestAPuzzleInFogIsCountedButNotShown(t *testing.T) {
	link := padLink(`{"foglight":[],` + padJSON(puzzle, "", "")[1:])
	var out strings.Builder
	_, err := bot.Check(t.Context(), bot.CheckOptions{Clues: true, Solve: true, JSON: true, Stdin: strings.NewReader(link), Stdout: &out})
	if got := out.String(); err != nil || !strings.Contains(got, `"solutions":"one"`) || !strings.Contains(got, strings.Repeat(".", 81)) {
		t.Errorf("got %s, %v; want one solution and no digit", got, err)
	}
}
