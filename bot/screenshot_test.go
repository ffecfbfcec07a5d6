package bot_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/render"
	"sudokubot/validator"
)

// screenshot draws a board, with something that is no digit in the smudged cells.
func screenshot(t *testing.T, cells string, smudged ...validator.Cell) discordtest.File {
	t.Helper()
	board, err := validator.NewBoard(validator.Rules{}, cells)
	if err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: "shot.png", Data: render.PNG(render.Grid{Board: board, Unsure: smudged})}
}

func photo(t *testing.T) discordtest.File {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 400, 400))); err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: "night.png", Data: data.Bytes()}
}

var r1c1 = validator.Cell{}

func TestScreenshotsAreReadWhenAsked(t *testing.T) {
	w := newWorld(t)
	shot := screenshot(t, puzzle)
	unasked := w.ana.Post(w.general, "", shot)
	for _, answer := range []discordtest.Message{
		w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", shot)).WaitAnswer(),
		w.ana.MessageCommand(unasked, "Check sudoku").WaitAnswer(),
		w.ana.Post(w.general, w.Bot.Mention(), shot).WaitReply(),
		w.ana.Post(w.ana.DM(), "", shot).WaitReply(),
	} {
		if !mentionsAll(answer.Content, []string{"**valid**", "51 cells empty", "from a picture", "1  5  3  . |"}) {
			t.Errorf("got %v", answer)
		}
	}
	w.ana.Post(w.ana.DM(), "", photo(t)).WaitReply("picture", "/sudoku")
	w.settle()
	wantNoReply(t, unasked)
}

func TestScreenshotsInChannelsThatReadEverything(t *testing.T) {
	w := newWorld(t)
	problems := w.guild.AddChannel("problems")
	w.moderate(w.general, "channel", modeArg("everything"))
	w.moderate(problems, "channel", modeArg("problems"))
	w.member().Post(w.general, "", screenshot(t, puzzle)).WaitReply("**Valid**")
	ignored := []discordtest.Message{
		w.member().Post(w.general, "", photo(t)),
		w.member().Post(w.general, "", discordtest.File{Name: "cut.png", Data: photo(t).Data[:60]}),
		w.member().Post(problems, "", screenshot(t, puzzle)),
		w.member().Post(problems, "", screenshot(t, puzzle, r1c1)),
	}
	w.settle()
	wantNoReply(t, ignored...)
}

func TestDoubtShowsUntilItIsFixed(t *testing.T) {
	w := newWorld(t)
	shot := screenshot(t, solution, r1c1)
	reply := w.ana.Post(w.ana.DM(), "", shot).WaitReply("❓ **Unsure**", "r1c1", "1  ?  3  4 |")
	if len(reply.Buttons) != 1 || len(reply.Files) != 1 {
		t.Errorf("want a picture, and no button but Fix a digit: %v", reply)
	}
	w.ana.Press(reply, "Fix a digit").Submit().WaitAnswer("**Unsure**")
	fix := w.ana.Press(reply, "Fix a digit")
	fix.Submit(strings.Replace(fix.WaitForm().Fields[0].Value, "?", "5", 1)).WaitAnswer("**Solved**")

	var out strings.Builder
	finding, err := bot.Check(t.Context(), bot.CheckOptions{JSON: true, Stdin: bytes.NewReader(shot.Data), Stdout: &out, Stderr: io.Discard})
	if err != nil || finding != bot.Unreadable || !mentionsAll(out.String(), []string{`"valid":false,"status":"uncertain"`, `"unsure":["r1c1"]`}) {
		t.Errorf("check found %d, error %v: %s", finding, err, &out)
	}
}

func TestTheGuardRemovesOnlyASureScreenshot(t *testing.T) {
	c := newClubhouse(t)
	quiet := c.guild.AddChannel("code blocks only")
	c.moderate(c.general, "channel", modeArg("everything"))
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	c.ana.Post(c.general, "", screenshot(t, solution)).WaitGone()
	doubtful, unread := c.ana.Post(c.general, "", screenshot(t, solution, r1c1)), c.ana.Post(quiet, "", screenshot(t, solution))
	c.modLog.WaitBotMessage("not sure of every cell")
	c.settle()
	wantStillThere(t, doubtful, unread)
	wantNoReply(t, doubtful)
}
