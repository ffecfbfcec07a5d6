package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

func TestAQueueCanBeReorderedFromItsList(t *testing.T) {
	c := newClubhouse(t)
	c.wantSaid(c.moderate(c.contests, "queue"), "is empty")
	c.wantSaid(c.moderate(c.contests, "queue", discordtest.Text("puzzle", wrongGuess)), "no solution")
	c.postPuzzle(c.general, otherPuzzle, 1)
	c.wantSaid(c.enqueue(c.contests, "#1", "P1"), "Same puzzle as #1")
	c.enqueue(c.contests, puzzle, "P2")
	for n := 3; n <= 12; n++ {
		c.wantSaid(c.enqueue(c.contests, disguised(puzzle), fmt.Sprint("P", n)), "already in the queue")
	}
	c.submit(c.general, puzzle, "new to this server") // members learn nothing of the queue

	mod := c.guild.AddModerator("mod")
	list := c.wantSaid(mod.Slash(c.contests, "sudoku-mod queue").WaitAnswer(), "12 puzzles", "`1` **P1** 👈\n`2` **P2**", "Sent in by "+c.ana.Mention())
	press := func(label, want string) {
		t.Helper()
		list = c.wantSaid(mod.Press(list, label).WaitAnswer(), want)
	}
	press("Move up", "`1` **P1** 👈")
	press("Move down", "`1` **P2**\n`2` **P1** 👈")
	press("Next page", "`11` **P11** 👈\n`12` **P12**")
	press("12", "**P12** 👈")
	press("Move to top", "`1` **P12** 👈\n`2` **P2**\n`3` **P1**")
	stale := list.Buttons[0].ID
	press("Remove", "`1` **P2** 👈")
	c.modLog.WaitBotMessage("removed **P12** from the queue")
	c.wantSaid(mod.PressID(list, stale).WaitAnswer(), "no longer in the queue", "11 puzzles")
	c.wantSaid(c.ana.PressID(c.general.WaitBotMessage("Puzzle #1"), stale).WaitAnswer(), "Only members with Manage Messages")

	c.scheduleDaily(c.contests)
	c.advance(time.Hour)
	c.contests.WaitBotMessage("Contest: **P2**")
	wantPosts(t, c.contests, "", 1)
}

func TestASubmissionGoesThroughTheModeratorsAndCreditsItsSetter(t *testing.T) {
	c := newClubhouse(t)
	c.scheduleDaily(c.contests)
	checked := c.wantSaid(c.ana.Slash(c.general, "sudoku-club submit", discordtest.Text("title", "My *first*")).Submit(puzzle).WaitAnswer(), `**My \*first\***`)
	c.restart()
	send := checked.Buttons[1].ID
	for _, press := range []*discordtest.Interaction{c.ana.PressID(checked, send), c.ana.PressID(checked, send)} {
		press.WaitAnswer("I sent your puzzle")
	}
	review := c.modLog.WaitBotMessage("A puzzle for the queue", c.ana.Mention(), "<#"+c.contests.ID+">")
	wantPosts(t, c.modLog, "A puzzle for the queue", 1)
	wantPosts(t, c.general, "", 0)

	mod := c.guild.AddModerator("mod")
	c.wantSaid(c.ana.Press(review, "Accept").WaitAnswer(), "Only members with Manage Messages")
	if decided := mod.Press(review, "Accept").WaitAnswer("accepted"); len(decided.Buttons) > 0 {
		t.Errorf("the buttons are still there: %v", decided)
	}
	c.wantSaid(mod.PressID(review, review.Buttons[1].ID).WaitAnswer(), "no longer waiting")

	c.advance(time.Hour)
	announcement := c.contests.WaitBotMessage(`Contest: **My \*first\***`, "Sent in by "+c.ana.Mention())
	c.answer(c.ana, announcement, solution, "**Correct**", "take no place")
	c.answer(mod, announcement, solution, "**Correct**", "take no place")
	c.answer(c.member(), announcement, solution, "1st place")

	c.ana.Press(c.submit(c.general, otherPuzzle), "Send to moderators").WaitAnswer("I sent")
	mod.Press(c.modLog.WaitBotMessage("A puzzle for the queue"), "Decline").Submit("Too *easy*").WaitAnswer("declined")
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club submissions").WaitAnswer(), `declined: Too \*easy\*`)
	c.wantSaid(c.moderate(c.contests, "queue"), "is empty")
}

func TestSendingToModeratorsNeedsALogAndHasALimit(t *testing.T) {
	w := newWorld(t)
	checked := w.submit(w.general, puzzle)
	w.wantSaid(w.ana.Press(checked, "Send to moderators").WaitAnswer(), "`/sudoku-mod log`")
	modLog, second := w.guild.AddChannel("log"), w.guild.AddChannel("second")
	w.moderate(w.general, "log", discordtest.ChannelArg("channel", modLog))
	deleted := w.guild.AddChannel("deleted")
	w.scheduleDaily(w.general)
	w.scheduleDaily(second)
	w.scheduleDaily(deleted)
	deleted.Delete()
	for range 5 {
		w.ana.Press(checked, "Send to moderators").WaitAnswer("I sent")
		checked = w.submit(w.general, puzzle)
	}
	w.wantSaid(w.ana.Press(checked, "Send to moderators").WaitAnswer(), "already waiting")
	wantPosts(t, modLog, "(3)", 0)
	w.guild.AddModerator("mod").Press(modLog.WaitBotMessage("(2) <#"+second.ID+">"), "Accept into 2").WaitAnswer("into the queue of <#" + second.ID + ">")
	w.ana.Press(checked, "Send to moderators").WaitAnswer("I sent")
}

func TestTheArchiveListsFetchesAndTakesLateAnswers(t *testing.T) {
	c := newClubhouse(t)
	browse := func(args ...discordtest.Arg) discordtest.Message {
		return c.member().Slash(c.general, "sudoku-club archive", args...).WaitAnswer()
	}
	c.wantSaid(browse(), "is empty")
	post := c.postPuzzle(c.general, puzzle, 1)
	for n := range 10 {
		c.openContest(c.contests, otherPuzzle, fmt.Sprint("Week ", n+1))
		c.moderate(c.contests, "close")
	}
	mod := c.guild.AddModerator("mod")
	list := c.wantSaid(mod.Slash(c.general, "sudoku-club archive").WaitAnswer(), "[#11]", "**Week 10**", "[#2]")
	c.wantSaid(mod.Press(list, "Older").WaitAnswer(), "[#1](<"+linkTo(post)+">) A 9x9 sudoku with 30 givens")
	c.wantSaid(browse(discordtest.Number("number", 12)), "no puzzle #12")

	fetched := c.wantSaid(browse(discordtest.Number("number", 2)), "**Puzzle #2**: **Week 1**")
	if cells := cellsOf(fetched.Content); !strings.Contains(cells, otherPuzzle) || strings.Contains(cells, otherSolution) {
		t.Errorf("want the puzzle and not its solution in %v", fetched)
	}
	c.answer(c.ana, post, rightGuess, "unfinished")
	c.answer(c.ana, c.answer(c.ana, post, wrongAnswer, "**Not correct**"), solution, "**Correct**", "just for fun")
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club standings").WaitAnswer(), "no standings")

	form := c.member().Press(post, "Answer")
	form.WaitForm()
	rerun := c.openContest(c.contests, "#1", "Rerun")
	c.wantSaid(form.Submit(solution).WaitAnswer(), "in a contest")
	c.answer(c.ana, rerun, solution, "take no place")
}
