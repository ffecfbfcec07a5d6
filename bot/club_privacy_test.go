package bot_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

const month = 30 * 24 * time.Hour

// onDisk reports whether text is anywhere in the database or its side files.
func (w *world) onDisk(text string) bool {
	files, _ := filepath.Glob(w.config.Database + "*")
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func (w *world) forget(member *discordtest.User, c *discordtest.Channel, button, outcome string) {
	w.t.Helper()
	question := w.wantSaid(member.Slash(c, "sudoku-club forget-me").WaitAnswer(), "can't be undone")
	w.wantSaid(member.Press(question, button).WaitAnswer(), outcome)
}

func TestForgetMe(t *testing.T) {
	w := newWorld(t)
	w.ana.Post(w.general, "dear diary\n"+fenced(invalid)).WaitReply()
	w.postPuzzle(w.general, otherPuzzle, 1)
	w.answer(w.ana, w.openContest(w.general, otherPuzzle, "Week 1"), otherSolution, "**Correct**")
	w.moderate(w.general, "close")
	live := w.openContest(w.general, puzzle, "Week 2", discordtest.Number("tries", 1))
	w.answer(w.ana, live, wrongAnswer, "no tries left")
	winner, second := w.member(), w.member()
	w.answer(winner, live, solution, "1st place")
	w.restart()

	w.forget(w.ana, w.general, "Cancel", "erased nothing")
	w.wantSaid(w.ana.Slash(w.general, "sudoku-club standings").WaitAnswer(), w.ana.Mention())
	if !w.onDisk(w.ana.ID) || w.onDisk("dear diary") || w.onDisk(wrongAnswer) {
		t.Error("want ids on disk, and no message text")
	}
	w.forget(w.ana, w.ana.DM(), "Forget me", "I have erased what")
	w.forget(winner, w.general, "Forget me", "I have erased what")
	if w.onDisk(w.ana.ID) || w.onDisk(winner.ID) {
		t.Error("a forgotten member's id is on disk")
	}
	w.wantSaid(w.ana.Slash(w.general, "sudoku-club standings").WaitAnswer(), "no standings")
	w.wantSaid(w.ana.Press(live, "Answer").WaitAnswer(), "no tries left")
	w.submit(w.general, otherPuzzle, "Same puzzle as #1")

	w.answer(second, live, solution, "1st place")
	w.moderate(w.general, "close")
	w.general.WaitBotMessage("**Week 2**", "1 member solved it.\n1st "+second.Mention())
}

func TestAServersDataGoesAMonthAfterItRemovesTheBot(t *testing.T) {
	w := newWorld(t)
	guilds := map[string]*discordtest.Guild{}
	for _, fate := range []string{"removed", "removed unseen", "returned", "returned unseen", "outage"} {
		guilds[fate] = w.AddGuild(fate)
		w.postPuzzle(guilds[fate].AddChannel("puzzles"), puzzle, 1)
	}
	db := w.database()
	waitFor := func(servers, departed int) {
		t.Helper()
		w.Wait("the records of servers", func() bool {
			var all, left int
			err := db.QueryRow(`SELECT count(*), count(left_at) FROM servers`).Scan(&all, &left)
			return err == nil && all == servers && left == departed
		})
	}
	guilds["outage"].SetAvailable(false)
	for _, fate := range []string{"removed", "returned", "returned unseen"} {
		guilds[fate].RemoveBot()
	}
	waitFor(5, 3)
	guilds["returned"].AddBot()
	waitFor(5, 2)

	w.settle()
	guilds["removed unseen"].RemoveBot()
	guilds["returned unseen"].AddBot()
	w.advance(month)
	w.start()
	waitFor(4, 1)
	w.advance(month)
	waitFor(3, 0)

	w.settle()
	db.Close()
	for fate, guild := range guilds {
		if erased := fate == "removed" || fate == "removed unseen"; w.onDisk(guild.ID) == erased {
			t.Errorf("%s: erased is %v, want %v", fate, !erased, erased)
		}
	}
}
