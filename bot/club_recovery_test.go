package bot_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/store"
)

func (w *world) makeBackup() string {
	path := filepath.Join(w.t.TempDir(), "backup.db")
	if err := store.Backup(w.t.Context(), w.config.Database, path); err != nil {
		w.t.Fatal(err)
	}
	return path
}

func (w *world) restartFrom(database string) {
	w.stop()
	w.WaitDisconnected()
	data, err := os.ReadFile(database)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		err = errors.Join(err, os.RemoveAll(w.config.Database+suffix))
	}
	if err := errors.Join(err, os.WriteFile(w.config.Database, data, 0o600)); err != nil {
		w.t.Fatal(err)
	}
	w.start()
}

func TestARestoredBackupRepeatsNothing(t *testing.T) {
	c := newClubhouse(t, discordtest.Forgetful())
	boards := []string{puzzle, otherPuzzle, disguised(puzzle), disguised(otherPuzzle), puzzle}
	for i, board := range boards {
		c.enqueue(c.contests, board, fmt.Sprint("Day ", i+1))
	}
	c.scheduleDaily(c.contests)
	opening := c.now().Add(time.Hour)
	nextDay := func(title string) discordtest.Message {
		c.advanceTo(opening)
		opening = opening.Add(day)
		announcement := c.contests.WaitBotMessage("Contest: **"+title+"**", "closes")
		c.waitIdle()
		return announcement
	}
	first := nextDay("Day 1")
	backup := c.makeBackup()
	c.answer(c.ana, first, solution, "1st place")
	nextDay("Day 2")
	nextDay("Day 3")
	mod := c.guild.AddModerator("mod")
	mod.Press(mod.Slash(c.contests, "sudoku-mod cancel").WaitAnswer(), "Cancel the contest").WaitAnswer("cancelled")
	fourth := nextDay("Day 4")
	lost := c.openContest(c.general, puzzle, "Lost")

	c.advance(time.Hour)
	c.restartFrom(backup)
	c.Wait("the live contest to be found", func() bool { return strings.Contains(c.moderate(c.general, "status").Content, "**Day 4** in") })
	c.openContest(c.guild.AddChannel("other"), puzzle, "Unrelated")
	c.wantSaid(c.ana.Press(lost, "Answer").WaitAnswer(), "no record of that contest")
	c.answer(c.ana, fourth, disguised(otherSolution), "1st place")
	nextDay("Day 5")
	c.settle()
	wantPosts(t, c.contests, "Contest: ", 5)
	wantPosts(t, c.contests, "Results of", 3)
	wantPosts(t, c.contests, "1st "+c.ana.Mention(), 2)
}

func TestADeletedChannelStrandsNothing(t *testing.T) {
	c := newClubhouse(t)
	c.answer(c.ana, c.openContest(c.contests, puzzle, "Week 1"), solution, "1st place")
	c.enqueue(c.contests, otherPuzzle, "Week 2")
	c.ana.Press(c.submit(c.general, disguised(otherPuzzle)), "Send to moderators").WaitAnswer("I sent")
	review := c.modLog.WaitBotMessage("A puzzle for the queue")
	c.contests.Delete()
	c.wantSaid(c.moderate(c.general, "status"), "1 puzzle is in the queue of a deleted channel", "The channel of **Week 1** has been deleted")

	mod := c.guild.AddModerator("mod")
	c.wantSaid(mod.Press(review, "Accept").WaitAnswer(), "That channel has been deleted")
	c.wantSaid(mod.Press(mod.Slash(c.general, "sudoku-mod queue").WaitAnswer(), "Move them here").WaitAnswer(), "**Week 2**")
	mod.Press(mod.Press(review, "Accept").WaitAnswer(c.general.ID), "Accept").WaitAnswer("accepted", c.general.ID)

	c.wantSaid(c.moderate(c.general, "edit"), "posted it again")
	c.answer(c.member(), c.general.WaitBotMessage("Contest: **Week 1**"), solution, "2nd place")
	c.general.Delete()
	mod.Press(mod.Slash(c.modLog, "sudoku-mod cancel").WaitAnswer("**Week 1**"), "Cancel the contest").WaitAnswer("is cancelled")
}

func TestAClockThatRanAheadFreezesNoSchedule(t *testing.T) {
	c := newClubhouse(t)
	c.enqueue(c.contests, puzzle, "Early")
	c.enqueue(c.contests, otherPuzzle, "On time")
	c.scheduleDaily(c.contests)
	c.advance(200 * day)
	c.contests.WaitBotMessage("Contest: **Early**")
	c.waitIdle()
	c.advance(-200 * day)
	soon := fmt.Sprintf("%d", c.now().Add(time.Hour).Truncate(time.Minute).UnixMilli())
	db := c.database()
	c.Wait("the opening to come back", func() bool {
		var next string
		return db.QueryRow(`SELECT next_opening FROM schedules`).Scan(&next) == nil && next == soon
	})
	c.advance(time.Hour)
	c.contests.WaitBotMessage("Contest: **On time**")
}

func TestARefusedOpeningFollowsItsQueueAndSchedule(t *testing.T) {
	w := newWorld(t)
	c := clubhouse{world: w, contests: w.general}
	c.enqueue(c.contests, puzzle, "Removed")
	c.enqueue(c.contests, otherPuzzle, "Kept")
	at := discordtest.Text("time", c.now().Add(time.Hour).UTC().Format("15:04"))
	c.scheduleDaily(c.contests)
	c.Fail(discordtest.CreateMessage, 10000, discordtest.ServerError(500))
	sent := len(c.Requests(discordtest.CreateMessage))
	c.advance(2 * time.Hour)
	c.WaitRequests(discordtest.CreateMessage, sent+1)
	mod := c.guild.AddModerator("mod")
	mod.Press(mod.Slash(c.contests, "sudoku-mod queue").WaitAnswer(), "Remove").WaitAnswer("I removed **Removed**")
	c.wantSaid(c.moderate(c.contests, "schedule", discordtest.Text("days", "daily"), at, discordtest.Number("tries", 5)), "tries:5")
	c.stop() // so that no request is under way
	c.WaitDisconnected()
	c.Heal()
	c.start()
	c.contests.WaitBotMessage("Contest: **Kept**", "5 tries")
	wantPosts(t, c.contests, "Removed", 0)
}

func TestAContestThatEndsWhileTheBotIsOutLosesItsButton(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, puzzle, "Week 1")
	c.guild.RemoveBot()
	c.restart()
	c.advance(8 * day)
	db := c.database()
	c.Wait("the close", func() bool {
		var stage string
		return db.QueryRow(`SELECT stage FROM contests`).Scan(&stage) == nil && stage == "closed"
	})
	c.guild.AddBot()
	wantButtons(t, c.contests.WaitBotMessage("This contest has ended"))
	c.contests.WaitBotMessage("Results of")
}

func TestARulingFindsTheContestThatTheMemberWon(t *testing.T) {
	c := newClubhouse(t)
	bob := c.member()
	monday := c.openContest(c.contests, puzzle, "Monday")
	c.answer(c.ana, monday, solution, "1st place")
	c.answer(bob, monday, solution, "2nd place")
	c.moderate(c.contests, "close")
	tuesday := c.openContest(c.contests, otherPuzzle, "Tuesday")
	c.answer(bob, tuesday, otherSolution, "1st place")

	c.contests.DenyBot(discordtest.ReadHistory)
	c.wantSaid(c.moderate(c.contests, "disqualify", discordtest.UserArg("member", c.ana)), "disqualified from **Monday**")
	c.contests.WaitBotMessage("Results of **Monday**", "1st "+bob.Mention())
	c.answer(c.ana, tuesday, otherSolution, "2nd place")
	c.wantSaid(c.moderate(c.contests, "disqualify", discordtest.UserArg("member", bob)), "`contest:1` for **Monday**", "`contest:2` for **Tuesday**")

	c.forget(bob, c.general, "Forget me", "I have erased")
	c.wantSaid(c.moderate(c.contests, "disqualify", discordtest.UserArg("member", bob), discordtest.Number("contest", 1)), "has no place")
	c.contests.WaitBotMessage("Results of **Monday**", "Nobody solved it")
}

func TestAForgottenSetterTakesNoPlace(t *testing.T) {
	c := newClubhouse(t)
	c.scheduleDaily(c.contests)
	c.ana.Press(c.submit(c.general, titledLink(puzzle, solution, "")), "Send to moderators").WaitAnswer("I sent")
	c.guild.AddModerator("mod").Press(c.modLog.WaitBotMessage("A puzzle for the queue"), "Accept").WaitAnswer("accepted")
	c.forget(c.ana, c.general, "Forget me", "I have erased")
	if c.onDisk(c.ana.ID) || c.onDisk(`"setter":"@everyone"`) {
		t.Error("the setter is still on disk")
	}
	c.advance(time.Hour)
	c.answer(c.ana, c.contests.WaitBotMessage("Contest:"), solution, "take no place")
}

func TestOneMemberCannotFillTheStore(t *testing.T) {
	w := newWorld(t)
	refused := false
	for n := 0; n < 30 && !refused; n++ {
		w.advance(time.Minute)
		link := textFile("link.txt", titledLink(puzzle, solution, strings.Repeat(fmt.Sprint("Rule ", n, ". "), 3000)))
		checked := w.ana.Slash(w.general, "sudoku-club submit", discordtest.FileArg("file", link)).WaitAnswer()
		refused = strings.Contains(w.ana.Press(checked, "Post").WaitAnswer().Content, "many puzzles this week")
	}
	var waiting int
	if err := w.database().QueryRow(`SELECT count(*) FROM submissions`).Scan(&waiting); !refused || waiting != 5 {
		t.Errorf("refused: %v; %d submissions wait, %v", refused, waiting, err)
	}
}

func TestAModeratorsShortLinkIsLookedUpAfresh(t *testing.T) {
	w := newStoppedWorld(t)
	requests := w.serveShortLinks()
	w.start()
	w.submit(w.general, shortLink, "exactly one solution")
	for n := range 10 {
		w.ana.Slash(w.general, "sudoku", grid(fmt.Sprintf("%[1]sa%[2]d %[1]sb%[2]d %[1]sc%[2]d", shortLink, n))).WaitAnswer()
	}
	before := requests.Load()
	if w.openContest(w.general, shortLink, "Week 1"); requests.Load() != before+1 {
		t.Error("the contest's puzzle came from the cache")
	}
}
