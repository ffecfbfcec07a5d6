package bot_test

import (
	"bytes"
	"image/png"
	"strconv"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

func TestCodeBlockIsAnsweredWhereverItIs(t *testing.T) {
	w := newWorld(t)
	for _, paste := range []discordtest.Message{
		w.ana.Post(w.general, "@everyone is this right?\n"+fenced(invalid)),
		w.ana.Post(w.general.AddThread("help"), fenced(invalid)),
		w.ana.StartPost(w.guild.AddForum("puzzles"), "Stuck", fenced(invalid)),
		w.ana.Post(w.general, "", textFile("message.txt", invalid)),
	} {
		reply := paste.WaitReply("❌ **Invalid**: 2 duplicates", "column 1: r1c1, r4c1", "1 [8] 3  . |")
		if len(reply.Files) != 1 || reply.Files[0].AltText == "" {
			t.Fatalf("want a picture with alt text, got %v", reply)
		}
		if _, err := png.Decode(bytes.NewReader(reply.Files[0].Data)); err != nil {
			t.Error(err)
		}
	}
	if reply := w.member().Post(w.general, fenced(puzzle)).WaitReply("✅ **Valid**", "51 cells empty", "can still be wrong"); len(reply.Files) != 0 {
		t.Error("a board with no marks needs no picture")
	}
	w.member().Post(w.general, fenced(solution)).WaitReply("**Solved**")
	w.member().Post(w.general, fenced(puzzle[1:])).WaitReply("80 cells")
}

func TestSilence(t *testing.T) {
	w := newWorld(t)
	reply := w.member().Post(w.general, fenced(puzzle)).WaitReply()
	ignored := []discordtest.Message{
		w.member().Post(w.general, "good morning"),
		w.member().Post(w.general, invalid),
		w.member().Post(w.general, "`"+invalid+"`"),
		w.member().Post(w.general, invalid+"\n"+fenced("go vet ./...")),
		w.member().Post(w.general, "", textFile("board.sdk", invalid)),
		w.member().Post(w.general, "", textFile("message.txt", "a long story")),
		w.member().Post(w.general, "type `"+w.Bot.Mention()+"` to ask"),
		w.member().Reply(reply, "thanks!"),
		w.AddBot("other").Post(w.general, fenced(invalid)),
		w.AddWebhook("feed").Post(w.general, fenced(invalid)),
	}
	w.settle()
	wantNoReply(t, ignored...)
	if got := len(w.Requests(discordtest.Download)); got != 1 {
		t.Errorf("fetched %d files, want just the long paste", got)
	}
}

func TestAskingNeedsNoCodeBlock(t *testing.T) {
	w := newWorld(t)
	w.ana.Post(w.ana.DM(), invalid).WaitReply("**Invalid**")
	w.ana.Post(w.ana.DM(), "is this right?").WaitReply("no sudoku board", "/sudoku-help")
	w.ana.Post(w.ana.DM(), strings.Repeat(".", 81)).WaitReply("**Valid**", "81 cells empty")
	w.member().Post(w.general, w.Bot.Mention()+" "+puzzle).WaitReply("**Valid**")
	w.member().Post(w.general, w.Bot.Mention(), textFile("board.sdk", invalid)).WaitReply("**Invalid**")

	wantNoTick(t, w.member().Post(w.general, w.Bot.Mention()+puzzle, textFile("notes.txt", "buy milk")).WaitReply("**Valid**"), "**Unreadable**")
}

func TestSpoilersStaySpoilers(t *testing.T) {
	w := newWorld(t)
	hidden := textFile("board.txt", invalid)
	hidden.Spoiler = true
	for _, reply := range []discordtest.Message{
		w.ana.Post(w.general, "||"+fenced(invalid)+"||").WaitReply(),
		w.ana.Post(w.general, w.Bot.Mention()+" ||"+invalid+"||").WaitReply(),
		w.ana.Post(w.general, w.Bot.Mention(), hidden).WaitReply(),
		w.ana.Slash(w.general, "sudoku", grid("||"+invalid+"||"), discordtest.Flag("share", true)).WaitAnswer(),
	} {
		if !strings.HasPrefix(reply.Content, "||❌") || !strings.HasSuffix(reply.Content, "```||") ||
			!reply.Files[0].Spoiler || strings.Contains(reply.Files[0].AltText, "r1c1") {
			t.Errorf("spoiled: %v", reply)
		}
	}
	if reply := w.member().Post(w.general, "||it was the butler|| "+fenced(invalid)).WaitReply(); strings.Contains(reply.Content, "||") {
		t.Errorf("the board was in the open: %v", reply)
	}
}

func TestLargestRepliesFit(t *testing.T) {
	w := newWorld(t)
	w.ana.Post(w.ana.DM(), strings.Repeat("7", 81)).WaitReply("27 duplicates", "more are marked", "[7][7][7]|")
	w.ana.Post(w.general, fenced(strings.Repeat(invalid+"\n"+puzzle+"\n", 20))).WaitReply("(board 1 of 40)", "20 valid, 20 invalid", "left out 30")
	w.ana.Post(w.ana.DM(), "", textFile("all.sdm", strings.Repeat(puzzle+"\n", 5000)+invalid)).WaitReply("**Invalid** (board 5001 of 5001)")
	w.ana.Post(w.ana.DM(), "", textFile("huge.txt", strings.Repeat(" ", 9<<20))).WaitReply("too large", "8 MB")
}

func TestWithoutTheContentIntent(t *testing.T) {
	w := newWorld(t, discordtest.WithoutContentIntent())
	w.ana.Post(w.general, w.Bot.Mention()+" "+invalid).WaitReply("**Invalid**")
	w.ana.Post(w.ana.DM(), puzzle).WaitReply("**Valid**")
	w.ana.Slash(w.general, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
	if !strings.Contains(w.log.String(), "Message Content") {
		t.Error("the log does not say how to turn the intent on")
	}
}

func TestWithoutAttachFiles(t *testing.T) {
	w := newWorld(t)
	w.general.DenyBot(discordtest.AttachFiles)
	if reply := w.ana.Post(w.general.AddThread("help"), fenced(invalid)).WaitReply("[8]"); len(reply.Files) > 0 {
		t.Errorf("got %v", reply)
	}
	w.ana.Slash(w.general, "sudoku", grid(invalid)).WaitAnswer("[8]")
	if n := w.InvalidRequests(); n > 0 {
		t.Errorf("%d invalid requests", n)
	}
}

func TestAFileBesideABoardIsNoBoard(t *testing.T) {
	w := newWorld(t)
	reply := w.ana.Post(w.ana.DM(), puzzle, textFile("party.gif", "GIF89a\x01\x00\x01\x00\x00\x00\x00;")).WaitReply("**Valid**")
	if strings.Contains(reply.Content, "Board") {
		t.Errorf("the file counts as a board: %v", reply)
	}
}

func TestLongTextWithLinksIsTreatedLikeAnyOther(t *testing.T) {
	w := newWorld(t)
	preamble := strings.Repeat("see https://example.com/notes ", 20)
	w.ana.Post(w.general, preamble+fenced(invalid)).WaitReply("**Invalid**")
	chat := w.ana.Post(w.general, preamble+invalid)
	w.settle()
	wantNoReply(t, chat)
}

func TestWhatWasPassedOverIsMentionedWhenAsked(t *testing.T) {
	w := newWorld(t)
	w.ana.Post(w.ana.DM(), puzzle+"\n\n"+otherPuzzle[3:]).WaitReply("**Valid** (board 1 of 2)", "**Unreadable** (board 2 of 2)", "78 cells")
	w.ana.Post(w.ana.DM(), puzzle, textFile("b.txt", otherPuzzle[3:])).WaitReply("**Unreadable** (board 2 of 2)")
}

func TestAFileThatIsCutShortSaysSoEvenUnasked(t *testing.T) {
	w := newWorld(t)
	text := puzzle + "\n\n" + strings.Repeat("x", 2<<20) + "\n" + invalid
	w.ana.Post(w.general, "", textFile("message.txt", text)).WaitReply("**Valid** (board 1 of 2)", "**Unreadable** (board 2 of 2)")
}

// patternGrid returns a solved grid, as numbers, for boxes of a given shape.
func patternGrid(boxHeight, boxWidth int) string {
	size := boxHeight * boxWidth
	var text strings.Builder
	for row := range size {
		for col := range size {
			text.WriteString(strconv.Itoa((row%boxHeight*boxWidth+row/boxHeight+col)%size+1) + " ")
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestEverySizeIsCheckedAndHelpedWith(t *testing.T) {
	w := newWorld(t)
	for _, box := range []struct{ height, width int }{{2, 2}, {2, 3}, {2, 4}, {2, 5}, {3, 4}, {4, 4}} {
		allButFirst := patternGrid(box.height, box.width)[1:]
		member := w.member()
		reply := member.Post(member.DM(), "2"+allButFirst).WaitReply("**Invalid**")
		member.Press(reply, whereWrong).Submit("."+allButFirst).WaitAnswer("1 entry is wrong", "r1c1")
		member.Press(reply, playOnline).WaitAnswer("link")
	}
	w.ana.Post(w.ana.DM(), patternGrid(5, 5)).WaitReply("**Unreadable**", "25x25")
}
