package bot_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"

	"sudokubot/bot/internal/club/playlink"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/parser"
	"sudokubot/validator"
)

// titledLink returns a killer's link with a title, a setter and rules text.
func titledLink(givens, solution, rules string) string {
	return padLink(strings.Replace(padJSON(givens, solution, rules), `"metadata":{`, `"metadata":{"title":"Ten *Up*","author":"@everyone",`, 1))
}

// wholePost returns a post's text, with what did not fit in it.
func wholePost(m discordtest.Message) string {
	text := m.Content
	for _, file := range m.Files {
		if strings.HasSuffix(file.Name, ".txt") {
			text += string(file.Data)
		}
	}
	return text
}

func TestAVariantKeepsItsTitleSetterRulesAndLink(t *testing.T) {
	c := newClubhouse(t)
	link := titledLink(puzzle, solution, "Digits in a cage add up to its total.\n\n# <@1>")
	checked := c.submit(c.general, link, "exactly one solution", "killer")
	c.restart()
	c.ana.Press(checked, "Post").WaitAnswer("Posted as puzzle #1")
	post := c.general.WaitBotMessage(`**Puzzle #1**: **Ten \*Up\***`, "Set by @\u200beveryone", "> Digits in a cage add up to its total.\n> \\#")
	announcement := c.openContest(c.contests, "#1", "Week 1")

	for _, m := range []discordtest.Message{post, announcement} {
		_, address, found := strings.Cut(wholePost(m), "https://sudokupad.app/")
		address, _, _ = strings.Cut(address, ">")
		if !found || !strings.Contains(m.Content, `Ten \*Up\*`) {
			t.Fatalf("want its title and its link in %v", m)
		}
		if opened := readLink(t, "https://sudokupad.app/"+address); opened.Link.Solution != nil || len(opened.Board.Rules().Clues()) != 1 {
			t.Errorf("want the cage and no solution in the link of %v", m)
		}
	}
	bob := c.member()
	form := bob.Press(announcement, "Answer")
	c.wantSaid(form.Submit().WaitAnswer(), "unfinished")
	c.answer(bob, announcement, solution, "1st place")
}

func TestALiveContestsLinkKeepsItsDrawnRules(t *testing.T) {
	link := func(thirdCell string) string {
		return padLink(`{"cells":[[{"value":1},{"value":2},{` + thirdCell + `},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],` +
			`"regions":[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],` +
			`"cages":[{"cells":[[0,2],[1,2]],"value":4},{"cells":[[1,0],[2,0]],"value":5},{"cells":[[2,2],[2,1]],"value":5}],` +
			`"rules":"Normal sudoku rules apply. Digits in a cage do not repeat, and sum to the clue in its corner."}`)
	}
	c := newClubhouse(t)
	c.ana.Post(c.ana.DM(), link("")).WaitReply("**Valid**")
	c.openContest(c.contests, link(""), "Week 1")
	checked := c.ana.Post(c.ana.DM(), link("")).WaitReply("**Valid**", "drawing")
	c.ana.Press(checked, whereWrong).WaitAnswer("contest")

	// A guess that is passed off as a given gets the same answer, right or wrong.
	for _, guess := range []string{`"value":3`, `"value":4`} {
		c.ana.Post(c.ana.DM(), link(guess)).WaitReply("**Partly checked**")
	}
}

func TestASolutionRunsAContestWhoseRulesAreNotChecked(t *testing.T) {
	const rules = "No two even digits touch."
	c := newClubhouse(t)
	few := puzzle[:18] + strings.Repeat(".", 63)
	bare := titledLink(few, "", rules)
	c.submit(c.general, bare, "can't check", "`solution`")
	for typed, want := range map[string]string{solution[1:]: "whole solved grid", otherSolution: "differs from the puzzle's givens at r1c1", wrongAnswer: "duplicate"} {
		c.wantSaid(c.tryOpen(c.contests, bare, "Week 1", discordtest.Text("solution", typed)), want)
	}
	c.wantSaid(c.tryOpen(c.contests, puzzle, "Week 1", discordtest.Text("solution", otherSolution)), "differs")

	announcement := c.openContest(c.contests, bare, "Week 1", discordtest.Text("solution", solution))
	if !strings.Contains(announcement.Content, "I have not checked") {
		t.Errorf("got %v", announcement)
	}
	c.answer(c.ana, announcement, wrongAnswer, "**Not correct**")
	c.answer(c.ana, announcement, solution, "1st place")
	c.moderate(c.contests, "close")
	c.contests.WaitBotMessage("Results", "The setter's solution")

	c.submit(c.general, titledLink(few, solution, rules), "could not check all", "setter's solution", "Same puzzle as the contest")
	c.submit(c.general, titledLink(strings.Repeat(".", 81), strings.NewReplacer("8", "4", "4", "8", "3", "6", "6", "3").Replace(otherSolution), rules), "new to this server")
}

func TestAShortLinkCanBeSubmitted(t *testing.T) {
	w := newStoppedWorld(t)
	w.serveShortLinks()
	w.start()
	w.ana.Press(w.submit(w.general, shortLink, "exactly one solution"), "Post").WaitAnswer("Posted")
	w.general.WaitBotMessage("killer", "https://sudokupad.app/?puzzleid=")
	wantPosts(t, w.general, shortLink, 0)
}

func TestAShortLinkIsPostedWithoutItsSolutionOrEntries(t *testing.T) {
	givens := readLink(t, "1 2 | 3 .\n3 4 | . 2\n2 . | 4 3\n. 3 | 2 1").Board
	begun, err := givens.WithDigit(validator.Cell{Row: 0, Col: 3}, 4).WithGivens(givens)
	if err != nil {
		t.Fatal(err)
	}
	withEntry, _ := playlink.Progress(playlink.Spec{Board: begun, Title: "Begun"})
	stored := map[string]string{"bare1": padJSON(puzzle, solution, ""), "begun1": "fpuzzles" + strings.TrimPrefix(withEntry, "https://www.f-puzzles.com/?load=")}
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) { io.WriteString(out, stored[path.Base(r.URL.Path)]) }))
	t.Cleanup(site.Close)
	w := newStoppedWorld(t)
	w.config.SudokuPadURL = site.URL
	w.start()
	post := wholePost(w.submit(w.general, "https://sudokupad.app/bare1", "exactly one solution"))
	address := regexp.MustCompile(`https://sudokupad.app/[^>]+`).FindString(post)
	if strings.Contains(address, "bare1") || readLink(t, address).Link.Solution != nil {
		t.Errorf("the solution is passed on: %v", post)
	}
	if checked := w.submit(w.general, "https://sudokupad.app/begun1", "left out 1 entry"); strings.Contains(wholePost(checked), "begun1") {
		t.Errorf("a link with an entry is passed on: %v", checked)
	}
}

func readLink(t *testing.T, link string) parser.Match {
	t.Helper()
	matches := parser.Find(link)
	if len(matches) != 1 || matches[0].Err != nil {
		t.Fatalf("got %+v from %s", matches, link)
	}
	return matches[0]
}
