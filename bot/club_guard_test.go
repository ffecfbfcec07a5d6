package bot_test

import (
	"bytes"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

func TestALeakIsReportedOnceAndNeverRepeated(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	c.moderate(c.contests, "channel", modeArg("off"))
	leaks := []discordtest.Message{
		c.member().Post(c.general, fenced(rightGuess)),
		c.member().Post(c.general, "is this it? "+wrongGuess),
		c.member().Post(c.contests, "||"+solution+"||"),
		c.member().Post(c.general.AddThread("help"), "", textFile("mine.txt", wrongAnswer)),
		c.member().Post(c.general, c.Bot.Mention()+" "+solution),
		c.member().Post(c.general, "good morning").Edit(fenced(solution)),
	}
	for _, leak := range leaks {
		c.modLog.WaitBotMessage("Leak of **Week 1**", leak.Author.Mention(), linkTo(leak))
	}
	sent := len(c.Requests(discordtest.CreateMessage))
	leaks[1].Edit(rightGuess).Edit(solution)
	c.member().Post(c.general, puzzle)
	c.member().Post(c.general, otherSolution)
	c.wantSaid(c.ana.Slash(c.general, "sudoku", grid(solution), discordtest.Flag("share", true)).WaitAnswer())
	c.settle()

	wantStillThere(t, leaks...)
	wantPosts(t, c.modLog, "Leak", len(leaks))
	wantPosts(t, c.modLog, "```", 0)
	wantPosts(t, c.general, "```", 0)
	for _, request := range c.Requests(discordtest.CreateMessage)[sent:] {
		if strings.Contains(request.Path, c.modLog.ID) {
			t.Errorf("reported again: %s", request.JSON)
		}
	}
}

func TestRemoveKeepsACopyThenDeletesThenExplains(t *testing.T) {
	c := newClubhouse(t)
	announcement := c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	c.restart()
	before := len(c.Requests(discordtest.AnyRoute))
	leak := c.ana.Post(c.general, "my notes ||so far||\n"+fenced(wrongGuess), textFile("notes.bin", "\x00\x01"))
	c.general.WaitBotMessage(c.ana.Mention(), "**Answer**", linkTo(announcement))
	leak.WaitGone()

	var order []string
	for _, request := range c.Requests(discordtest.AnyRoute)[before:] {
		if request.Route == discordtest.CreateMessage || request.Route == discordtest.DeleteMessage {
			order = append(order, request.Path)
		}
	}
	if len(order) != 3 || !strings.Contains(order[0], c.modLog.ID) || !strings.HasSuffix(order[1], leak.ID) {
		t.Errorf("want a copy, a deletion and a notice, got %q", order)
	}
	kept := c.modLog.WaitBotMessage("Leak", linkTo(leak))
	if parts := strings.Split(kept.Content, "||"); len(parts) != 3 || strings.ReplaceAll(parts[1], "\u200b", "") != leak.Content+"\n" {
		t.Errorf("want the whole text behind one spoiler in %q", kept.Content)
	}
	if len(kept.Files) != 1 || !kept.Files[0].Spoiler || !bytes.Equal(kept.Files[0].Data, leak.Files[0].Data) {
		t.Errorf("want the file behind a spoiler in %v", kept)
	}

	long := c.member().Post(c.general, strings.Repeat("thoughts ", 400)+"\n"+solution)
	long.WaitGone()
	if kept := c.modLog.WaitBotMessage(linkTo(long)); len(kept.Files) != 1 || !kept.Files[0].Spoiler || string(kept.Files[0].Data) != long.Content {
		t.Errorf("want the long text as a file in %v", kept)
	}
}

func TestEditingAnEntryInRemovesTheMessageAndItsReply(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	paste := c.ana.Post(c.general, fenced(puzzle))
	reply := paste.WaitReply("**Valid**")
	paste.Edit(fenced(rightGuess)).WaitGone()
	reply.WaitGone()
}

func TestWhatCannotBeRemovedSafelyIsReported(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	var spared []discordtest.Message
	spare := func(why, text string, files ...discordtest.File) {
		t.Helper()
		leak := c.member().Post(c.general, text, files...)
		c.modLog.WaitBotMessage(linkTo(leak), why)
		spared = append(spared, leak)
	}
	file := textFile("cat.bin", "\x00")

	c.general.DenyBot(discordtest.ManageMessages)
	spare(">: Manage Messages", solution)
	c.general.DenyBot(0)

	c.modLog.DenyBot(discordtest.AttachFiles)
	spare(">: Attach Files", solution, file)
	c.modLog.DenyBot(0)

	c.Fail(discordtest.Download, 1, discordtest.Refuse(404, 0))
	spare("could not download", solution, file)
	c.Fail(discordtest.CreateMessage, 1, discordtest.Refuse(400, 50035))
	spare("could not keep a copy", solution)
	c.Fail(discordtest.DeleteMessage, 1, discordtest.Refuse(403, 60003))
	spare("I could not remove the message", solution)
	spared[len(spared)-1].Edit(wrongAnswer)
	c.restart()
	wantPosts(t, c.modLog, "Here is a copy", 1)

	c.moderate(c.general, "log")
	spared = append(spared, c.member().Post(c.general, solution))
	c.settle()
	wantStillThere(t, spared...)
	wantPosts(t, c.general, "", 1)
	wantPosts(t, c.general, "Please delete it", 1)
}

func TestAFloodDoesNotSwitchTheGuardOff(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	var leaks []discordtest.Message
	for range 100 {
		c.ana.Post(c.general, fenced(otherPuzzle))
		leaks = append(leaks, c.ana.Post(c.general, fenced(solution)))
	}
	for _, leak := range leaks {
		leak.WaitGone()
	}
	c.settle()
	wantPosts(t, c.modLog, "Leak", len(leaks))
	wantPosts(t, c.general, "I removed", 5)
}

func TestWithTheGuardOffTheBotStillKeepsQuiet(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("off"))
	leak := c.ana.Post(c.general, fenced(solution))
	c.settle()
	wantStillThere(t, leak)
	wantPosts(t, c.general, "```", 0)
	wantPosts(t, c.modLog, "Leak", 0)
}

func TestNoDoorLeadsToALivePuzzlesSolution(t *testing.T) {
	c := newClubhouse(t)
	early := c.submit(c.general, rightGuess, "exactly one solution")
	c.openContest(c.contests, puzzle, "Week 1", guardArg("off"))
	c.wantSaid(c.ana.Press(early, "Post").WaitAnswer(), "in a contest")

	abroad := c.AddGuild("abroad")
	hall := abroad.AddChannel("hall")
	for _, board := range []string{puzzle, rightGuess, wrongGuess, ".." + rightGuess[2:], disguised(puzzle)} {
		member := c.member()
		checked := member.Post(member.DM(), board).WaitReply("**Valid**")
		c.wantSaid(member.Press(checked, "Can it be solved?").WaitAnswer(), "contest")
	}
	for _, board := range []string{rightGuess, wrongGuess, ".." + rightGuess[2:]} {
		c.submit(hall, board, "in a contest")
		open := abroad.AddModerator("mod").Slash(hall, "sudoku-mod open", discordtest.Text("puzzle", board), discordtest.Text("title", "Mine"))
		c.wantSaid(open.WaitAnswer(), "in a contest")
	}
	c.submit(c.general, puzzle, "in a contest")

	c.moderate(c.contests, "close")
	c.wantSaid(c.ana.Press(early, "Post").WaitAnswer(), "Posted")
}

func TestTwoClubsCanRunTheSamePuzzle(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	abroad := c.AddGuild("abroad")
	hall, mod := abroad.AddChannel("hall"), abroad.AddModerator("mod")
	c.submit(hall, puzzle, "exactly one solution", "new to this server")
	c.wantSaid(mod.Slash(hall, "sudoku-mod open", discordtest.Text("puzzle", puzzle), discordtest.Text("title", "Ours")).WaitAnswer(), "is open until")
	mod.Slash(hall, "sudoku-mod close")
	hall.WaitBotMessage("Results", "I will add the solution here")

	// A contest that opened later holds nothing back.
	c.wantSaid(mod.Slash(hall, "sudoku-mod open", puzzleArg(puzzle), discordtest.Text("title", "Again")).WaitAnswer(), "is open until")
	again := hall.WaitBotMessage("Contest: **Again**")
	c.wantSaid(c.ana.Press(again, "Answer").WaitAnswer(), "answer that one first")
	c.moderate(c.contests, "close")
	c.contests.WaitBotMessage("Results", "The solution")
	c.answer(c.ana, again, solution, "1st place")
	mod.Slash(hall, "sudoku-mod close")
	hall.WaitBotMessage("Results of **Ours**", "The solution")
}

func TestAContestBindsItsOwnMembersEverywhereAndNobodyElse(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	stranger := c.member()
	c.guild.RemoveMember(stranger)
	for member, want := range map[*discordtest.User]string{c.ana: "in a contest", stranger: "2 entries are wrong"} {
		c.wantSaid(member.Slash(member.DM(), "sudoku", grid(twoWrong), puzzleArg(puzzle)).WaitAnswer(), want)
	}
}

func TestTheGuardSeesEveryFormOfALeak(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"), discordtest.Text("rows", "1, 9"))
	jfif := screenshot(t, solution)
	jfif.Name = "shot.jfif"
	c.member().Post(c.general, "", screenshot(t, rightGuess)).WaitGone()
	c.member().Post(c.general, "", jfif).WaitGone()
	for _, text := range []string{solution[:9] + " " + solution[72:], strings.Repeat("[", 65) + "\n" + solution, killerLink(solution, "")} {
		c.member().Post(c.general, text).WaitGone()
	}
}

func TestAnEditDuringRemovalIsCopiedToo(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	gate := c.Hold(discordtest.Download, 1)
	leak := c.ana.Post(c.general, solution, textFile("cat.bin", "\x00"))
	gate.WaitHeld(1)
	leak.Edit(solution + "\nand an afterthought")
	other := c.member()
	other.Post(other.DM(), otherPuzzle).WaitReply() // so the edit has arrived
	gate.Release()
	leak.WaitGone()
	c.modLog.WaitBotMessage("Here is a copy", "an afterthought")
}

func TestResultsKeepBackAPuzzleThatIsStillLiveInDisguise(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	c.openContest(c.general, disguised(puzzle), "Rerun")
	c.moderate(c.general, "close")
	c.general.WaitBotMessage("Results", "add the solution here when that one closes")
	c.moderate(c.contests, "close")
	c.contests.WaitBotMessage("Results", "The solution")
}

func TestNothingAroundASolutionHidesIt(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	for _, text := range []string{
		solution + "\nrules: normal sudoku rules apply",
		solution + "\nrules: no such rule",
		"." + solution[1:], // a given is missing
		strings.Repeat("[", 65) + solution,
	} {
		leak := c.member().Post(c.general, text)
		c.modLog.WaitBotMessage("Leak", linkTo(leak))
	}
}

// askSolver pastes a board in a DM, and returns the answer to "Can it be solved?".
func (w *world) askSolver(board string) discordtest.Message {
	w.t.Helper()
	member := w.member()
	return member.Press(member.Post(member.DM(), board).WaitReply(), "Can it be solved?").WaitAnswer()
}

// If only one of the two guesses were refused, the refusal would tell which is right.
func TestAGuessInDisguiseGetsNoHelpRightOrWrong(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	swap := strings.NewReplacer("5", "3", "3", "5").Replace
	otherGivens := "..46.8912." + solution[10:45] + puzzle[45:]
	for _, board := range []string{swap(rightGuess), swap(wrongGuess), disguised(rightGuess), disguised(wrongGuess), otherGivens} {
		c.wantSaid(c.askSolver(board), "in a contest")
		c.submit(c.general, board, "in a contest")
	}
	if answer := c.askSolver(otherPuzzle); strings.Contains(answer.Content, "contest") {
		t.Errorf("another puzzle got no help: %s", answer.Content)
	}
}

// Two 6x6 puzzles with no givens and the same solution, each bare and with a
// wrong entry in r1c1. One has five thermometers. The other has a line that is
// only drawn, and stores its solution.
const (
	noGivensSolution  = "123456456123231564564231312645645312"
	unrelatedSolution = "214365365214123456456123531642642531"

	thermoLink      = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA5gJwgEwQbT2AF9ljSSzKiBdZQih8p42%2B5xq1q99rj%2F8nx7cWtEABcAFjAwBbAPayY4mflAAbCADsYYfHhAAlAIwBhYyFQnTAJktGzAZnvWALC7MBWD6cQhWRjam7lZB3qG%2BLkEWEXYRzgGGjqbOVskxRslxmZFpwS7J3omuuUYlIWWm4ZWplRmGJXaJnrYuLbWGLfUt1Z2lfe7U1DREQAAAA"
	thermoLinkGuess = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA5gJwgEwQbT1ADcBDAGwFc54AmAX2WAacebYF1lC3XeWnO3Pj351Bo4cPEiZraZIkDOIAC4ALGBgC2Aey0wVm%2FKDIQAdjDD48IAEoBGAML2QqB45qu7TgMxf3ACz%2BTgCswY6IIIJ2NI5BbrFhCRH%2BsS7Jnsl%2B0bY%2Bjn5ueel2eZklKYVx%2FnlhOQEVdvXxjY5JLQUtxbb1njkhHv79Hbb9Xf1tIw2TQezsYnRA"
	drawnLink       = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA5gJwgEwQbT2AF9ljSSzKiBdZQih8p42%2B5xq1q99rj%2F8nx7cWtEABsIAOzjxCE6TDD48IAEoBGAMIaQqNQCYtBkNWo1UYAPbiArgBcIVqfg3IDyAMzIALMgCsyCh%2BgShuHt4RyG6hvgFBcVFu3uEJIWnxKe7mQAAA"
	drawnLinkGuess  = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcA2ANCA5gJwgEwQbT1ADcBDAGwFc54AmAX2WAacebYF1lC3XeWnO3Pj351Bo4cPEiZraZIkDOIMhAB21QivUww%2BPCABKARgDCxkKkM1TNEO3ZjUYAPaUALhBdr8x5DWQAZmQAFmQAVmQUMMiUPwDghOQ%2FWNCIqLSkv2D4jJi89Jz%2FRyAAAA"
)

func TestAVariantWithNoGivensIsGuardedAndOtherBoardsAreNot(t *testing.T) {
	for name, links := range map[string]struct{ bare, guess string }{
		"clues":           {thermoLink, thermoLinkGuess},
		"stored solution": {drawnLink, drawnLinkGuess},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClubhouse(t)
			c.openContest(c.contests, links.bare, "Week 1", guardArg("remove"))
			harmless := []discordtest.Message{
				c.member().Post(c.general, links.bare),
				c.member().Post(c.general, fenced(unrelatedSolution)),
				c.member().Post(c.general, fenced("12"+strings.Repeat(".", 34))),
			}
			c.member().Post(c.general, links.guess).WaitGone()
			c.member().Post(c.general, fenced(noGivensSolution)).WaitGone()

			c.wantSaid(c.askSolver(links.bare), "in a contest")
			member := c.member()
			checked := member.Post(member.DM(), links.guess).WaitReply()
			c.wantSaid(member.Press(checked, "Where did I go wrong?").WaitAnswer(), "in a contest")
			// To refuse only the right digits would tell that they are right.
			for _, digits := range []string{noGivensSolution, unrelatedSolution} {
				c.wantSaid(c.askSolver(digits[:30]+"......"), "exactly one solution")
			}
			c.settle()
			wantStillThere(t, harmless...)
		})
	}
}
