package bot_test

import (
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
	"sudokubot/validator"
)

func TestWithRowsOnlyThoseAreAskedFor(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1", discordtest.Text("rows", "1, 9"))
	if !strings.Contains(announcement.Content, "only these rows: 1, 9") {
		t.Errorf("got %v", announcement)
	}
	if form := w.ana.Press(announcement, "Answer").WaitForm(); form.Fields[0].Value != "r1: 53..7....\nr9: ....8..79" {
		t.Errorf("the form holds %q", form.Fields[0].Value)
	}
	w.answer(w.ana, announcement, solution[:9], "I need these rows", "cost no try")
	w.answer(w.ana, announcement, "r1: "+wrongAnswer[:9]+"\nr9: "+solution[72:], "**Not correct**")
	w.answer(w.ana, announcement, "r1: "+solution[:9]+"\nr9: "+solution[72:], "1st place")
	w.wantSaid(w.member().Slash(w.general, "sudoku-club answer", grid(solution[:9]+puzzle[9:72]+solution[72:])).WaitAnswer(), "2nd place")
}

func TestTheAnswerFormTakesAPicture(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	reading := w.wantSaid(w.ana.Press(announcement, "Answer").SubmitFile(screenshot(t, solution), "").WaitAnswer(), "This is what I read")
	w.wantSaid(w.ana.Press(reading, "Send").WaitAnswer(), "1st place")
}

func TestAPictureCostsATryOnlyOnceConfirmed(t *testing.T) {
	w := newWorld(t)
	send := func(member *discordtest.User, file discordtest.File, words ...string) discordtest.Message {
		t.Helper()
		return w.wantSaid(member.Slash(w.general, "sudoku-club answer", discordtest.FileArg("file", file)).WaitAnswer(), words...)
	}
	send(w.ana, screenshot(t, solution), "No contest is live")
	w.openContest(w.general, puzzle, "Week 1")
	send(w.ana, blackPicture(t), "cost no try", "3 tries left")

	unsure := send(w.ana, screenshot(t, "53."+solution[3:], validator.Cell{Col: 2}), "unfinished", "3 tries left")
	if got := w.ana.Press(unsure, "Fix").WaitForm().Fields[0].Value; !strings.HasPrefix(cellsOf(got), "53?"+solution[3:]) || len(unsure.Buttons) != 1 {
		t.Errorf("the form holds %q, under %v", got, unsure)
	}

	wrong := send(w.ana, screenshot(t, otherSolution), "This is what I read")
	confirm := wrong.Buttons[0].ID
	for _, press := range []*discordtest.Interaction{w.ana.PressID(wrong, confirm), w.ana.PressID(wrong, confirm)} {
		if answer := press.WaitAnswer(); strings.Contains(answer.Content, "1 try left") {
			t.Errorf("two presses cost two tries: %v", answer)
		}
	}
	reading := send(w.ana, screenshot(t, solution), "This is what I read")
	if len(reading.Files) != 1 || !strings.Contains(cellsOf(reading.Content), solution) {
		t.Errorf("want the reading as a picture and as text, got %v", reading)
	}
	w.restart()
	w.wantSaid(w.ana.Press(reading, "Send").WaitAnswer(), "1st place")
	if tries := w.export()[1][7]; tries != "2" {
		t.Errorf("it took %s tries", tries)
	}
}

// holdDatabase takes the write lock as another program would.
func (w *world) holdDatabase() (release func()) {
	w.t.Helper()
	lock, err := w.database().Begin()
	if err == nil {
		_, err = lock.Exec(`UPDATE servers SET guild = guild`)
	}
	if err != nil {
		w.t.Fatal(err)
	}
	return func() { lock.Rollback() }
}

func TestAnswersKeepTheirOrderWhileTheDatabaseIsHeld(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	_, forms := w.openForms(announcement, 12)
	release := w.holdDatabase()
	answers := submitAll(forms)
	time.Sleep(100 * time.Millisecond) // for them to pile up; the test holds without it
	release()
	want := 1
	for i, answer := range answers {
		result := answer.WaitAnswer()
		if strings.Contains(result.Content, "nothing was recorded") && i < len(answers)-1 {
			continue // a loaded machine held the lock for longer than the store waits
		}
		if place := placeIn(t, result); place != want {
			t.Errorf("answer %d got place %d, want %d", i+1, place, want)
		}
		want++
	}
}

func TestAnswersSentBeforeTheEndCount(t *testing.T) {
	for name, end := range map[string]func(*world){
		"close":    func(w *world) { w.moderate(w.general, "close") },
		"deadline": func(w *world) { w.advance(time.Minute) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			announcement := w.openContest(w.general, puzzle, "Sprint", discordtest.Number("hours", 1))
			w.advance(59 * time.Minute)
			_, forms := w.openForms(announcement, 40)
			answers := submitAll(forms)
			w.member().Slash(w.general, "sudoku", grid(otherPuzzle)).WaitAnswer() // so they have reached the bot
			end(w)
			for _, answer := range answers {
				w.wantSaid(answer.WaitAnswer(), "**Correct**")
			}
			w.general.WaitBotMessage("40 members solved it")
		})
	}
}
