package bot_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/render"
	"sudokubot/validator"
)

// screenshot draws a board, with something that is no digit in the unsure cells.
func screenshot(t testing.TB, cells string, unsure ...validator.Cell) discordtest.File {
	t.Helper()
	board, err := validator.NewBoard(validator.Rules{}, cells)
	if err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: "shot.png", Data: render.PNG(render.Grid{Board: board, Unsure: unsure})}
}

func blackPicture(t *testing.T) discordtest.File {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 400, 400))); err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: "night.png", Data: data.Bytes()}
}

// blurred returns a picture that has been shrunk by a factor, and enlarged again.
func blurred(t *testing.T, file discordtest.File, factor int) discordtest.File {
	t.Helper()
	sharp, err := png.Decode(bytes.NewReader(file.Data))
	if err != nil {
		t.Fatal(err)
	}
	small, large := image.NewRGBA(image.Rectangle{Max: sharp.Bounds().Size().Div(factor)}), image.NewRGBA(sharp.Bounds())
	draw.BiLinear.Scale(small, small.Rect, sharp, sharp.Bounds(), draw.Src, nil)
	draw.BiLinear.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
	var data bytes.Buffer
	if err := png.Encode(&data, large); err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: file.Name, Data: data.Bytes()}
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
		if !mentionsAll(answer.Content, []string{"**valid**", "51 cells empty", "from a picture", "1  5  3  . |"}) || len(answer.Files) != 1 {
			t.Errorf("got %v", answer)
		}
	}
	w.ana.Post(w.ana.DM(), "", blackPicture(t)).WaitReply("**Unreadable**: ", "picture")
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
		w.member().Post(w.general, "", blackPicture(t)),
		w.member().Post(w.general, "", discordtest.File{Name: "cut.png", Data: blackPicture(t).Data[:60]}),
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
	if wantButtons(t, reply, whereWrong, fixUnsure, fixADigit); len(reply.Files) != 1 {
		t.Errorf("no picture: %v", reply)
	}
	w.ana.Press(reply, fixADigit).Submit().WaitAnswer("**Unsure**")
	fix := w.ana.Press(reply, fixADigit)
	fix.Submit(strings.Replace(fix.WaitForm().Fields[0].Value, "?", "5", 1)).WaitAnswer("**Solved**")

	var out strings.Builder
	finding, err := bot.Check(t.Context(), bot.CheckOptions{JSON: true, Stdin: bytes.NewReader(shot.Data), Stdout: &out, Stderr: io.Discard})
	if err != nil || finding != 2 || !mentionsAll(out.String(), []string{`"valid":false,"status":"uncertain"`, `"unsure":["r1c1"]`}) {
		t.Errorf("check found %d, error %v: %s", finding, err, &out)
	}
}

func TestUnsureCellsAreFilledInOneByOne(t *testing.T) {
	w := newWorld(t)
	var diagonal []validator.Cell
	for i := range 6 {
		diagonal = append(diagonal, validator.Cell{Row: i, Col: i})
	}
	reply := w.ana.Post(w.ana.DM(), "", screenshot(t, solution, diagonal...)).WaitReply("not sure of 6 cells")
	press := w.ana.Press(reply, fixUnsure)
	if fields := press.WaitForm().Fields; len(fields) != 5 || fields[1].Label != "Row 2, column 2 (r2c2)" {
		t.Fatalf("got %+v", fields)
	}
	rest := press.Submit("5", " ７", "eight", "7", ".").WaitAnswer("not sure of 2 cells", "could not read what you typed for r3c3")
	done := w.ana.Press(rest, fixUnsure).Submit("8", "4").WaitAnswer("**Valid**", "1 cell empty", "from a picture")
	if wantPrivate(t, done); len(done.Files) != 1 {
		t.Errorf("no picture to compare: %v", done)
	}
}

func TestOnlyAPuzzleThatMatchesSettlesUnsureCells(t *testing.T) {
	w := newWorld(t)
	file := discordtest.FileArg("file", screenshot(t, twoWrong, r1c1))
	w.ana.Slash(w.general, "sudoku", file, puzzleArg(puzzle)).WaitAnswer("**Valid**", "2 entries are wrong")
	other := "3" + strings.Repeat(".", 79) + "1" // its 3 would be a duplicate
	w.ana.Slash(w.general, "sudoku", file, puzzleArg(other)).WaitAnswer("**Unsure**", "does not match")
}

func TestAnUnsureCellDoesNotWithholdTheWrongEntries(t *testing.T) {
	w := newWorld(t)
	reply := w.ana.Post(w.ana.DM(), "", screenshot(t, "533"+puzzle[3:], r1c1)).WaitReply("**Invalid**", "1 unsure cell")
	wantButtons(t, reply, whereWrong, fixUnsure, fixADigit)
	w.ana.Press(reply, whereWrong).Submit(puzzle).WaitAnswer("1 entry is wrong", "r1c3")
}

func TestFixingADigitKeepsTheGivensAndTheSpoiler(t *testing.T) {
	w := newWorld(t)
	shot := screenshot(t, "531"+puzzle[3:])
	shot.Spoiler = true
	reply := w.ana.Post(w.ana.DM(), puzzle, shot).WaitReply("||")
	fixed := w.ana.Press(reply, fixADigit).Submit(twoWrong).WaitAnswer("||", "**Valid**")
	if answer := wantTwoWrong(t, w.ana.Press(fixed, whereWrong)); !answer.Files[0].Spoiler {
		t.Errorf("spoiled: %v", answer)
	}
}

func TestAPictureThatGivesNoBoardIsExplainedToWhoeverAsked(t *testing.T) {
	w := newWorld(t)
	damaged := discordtest.File{Name: "cut.png", Data: blackPicture(t).Data[:60]}
	w.member().Post(w.general, w.Bot.Mention()+" help", blackPicture(t)).WaitReply("**Unreadable**: ", "picture")
	w.member().Post(w.general, w.Bot.Mention()+" check this, thanks", damaged).WaitReply("**Unreadable**", "picture")
	w.member().Post(w.general, w.Bot.Mention()+" "+puzzle, blackPicture(t)).WaitReply("**Valid** (board 1 of 2)", "**Unreadable** (board 2 of 2)")
}

func TestAPoorPhotoGetsAdviceOnlyWhenAsked(t *testing.T) {
	w := newWorld(t)
	w.moderate(w.general, "channel", discordtest.Text("mode", "everything"))
	poor := blurred(t, screenshot(t, puzzle), 6)
	w.ana.Post(w.general, w.Bot.Mention(), poor).WaitReply("**Unreadable**", "closer", "more light")
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", poor), share).WaitAnswer("more light"))
	unasked := w.ana.Post(w.general, "", poor)
	w.settle()
	wantNoReply(t, unasked)
}

func TestALinkedPictureIsReadFromDiscordsPreview(t *testing.T) {
	const link = "https://pictures.example/board.png"
	w := newWorld(t)
	paste := w.ana.Post(w.general, w.Bot.Mention()+" "+link)
	paste.WaitReply("no sudoku board")
	paste.AddPicturePreview(link, screenshot(t, invalid).Data).WaitReply("**Invalid**")

	unasked := w.ana.Post(w.general, link).AddPicturePreview(link, screenshot(t, puzzle).Data)
	w.member().Reply(unasked, w.Bot.Mention()).WaitReply("**Valid**")
	w.settle()
	wantOneReply(t, paste, "**Invalid**")
	wantNoReply(t, unasked)
}

func TestTheGuardRemovesOnlyASureScreenshot(t *testing.T) {
	c := newClubhouse(t)
	quiet := c.guild.AddChannel("code blocks only")
	c.moderate(c.general, "channel", modeArg("everything"))
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	c.ana.Post(c.general, "", screenshot(t, solution)).WaitGone()
	c.ana.Post(quiet, "", screenshot(t, solution)).WaitGone()
	doubtful := c.ana.Post(c.general, "", screenshot(t, solution, validator.Cell{Col: 2}))
	c.modLog.WaitBotMessage("unsure")
	c.settle()
	wantStillThere(t, doubtful)
	wantNoReply(t, doubtful)
}

func TestTheBotsOwnMarkingsAreNoClues(t *testing.T) {
	w := newWorld(t)
	duplicates := "53..7..5.6..195....98..9.6.8...6...34..8.3..17..62...6.6....28.4..419..5....8..78"
	if reply := w.ana.Post(w.ana.DM(), "", screenshot(t, duplicates)).WaitReply("**Invalid**"); strings.Contains(reply.Content, "not checked") {
		t.Errorf("got %v", reply)
	}
}
