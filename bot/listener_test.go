package bot_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
	"time"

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
		if len(reply.Files) != 1 || reply.Files[0].AltText == "" || len(reply.Buttons) != 0 {
			t.Fatalf("want a picture with alt text and no button, got %v", reply)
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
	w.ana.Post(w.ana.DM(), "hello?").WaitReply("no sudoku board", "/sudoku")
	w.ana.Post(w.ana.DM(), strings.Repeat(".", 81)).WaitReply("**Valid**", "81 cells empty")
	w.member().Post(w.general, w.Bot.Mention()+" "+puzzle).WaitReply("**Valid**")
	w.member().Post(w.general, w.Bot.Mention(), textFile("board.sdk", invalid)).WaitReply("**Invalid**")
	w.member().Post(w.general, w.Bot.Mention()+" help").WaitReply("Apps > Check sudoku")

	withNotes := w.member().Post(w.general, w.Bot.Mention()+puzzle, textFile("notes.txt", "buy milk")).WaitReply("**Valid**")
	if strings.Contains(withNotes.Content, "no sudoku") {
		t.Errorf("the other file is beside the point: %v", withNotes)
	}
}

func TestReplyFollowsItsMessage(t *testing.T) {
	w := newWorld(t)
	paste := w.ana.Post(w.general, fenced(invalid))
	first := paste.WaitReply("**Invalid**")

	paste.Edit(fenced("55" + puzzle[2:]))
	second := paste.WaitReply("5 appears twice")
	if second.ID != first.ID || len(second.Files) != 1 || bytes.Equal(second.Files[0].Data, first.Files[0].Data) {
		t.Errorf("want the same reply with one new picture, got %v", second)
	}
	paste.Edit(fenced(puzzle))
	if third := paste.WaitReply("**Valid**"); len(third.Files) != 0 || len(third.Buttons) != 1 {
		t.Errorf("want no picture and one button, got %v", third)
	}
	paste.Edit("never mind")
	first.WaitGone()

	paste.Edit(fenced(invalid))
	again := paste.WaitReply("**Invalid**")
	paste.Delete()
	again.WaitGone()

	a, b := w.member().Post(w.general, fenced(puzzle)), w.member().Post(w.general, fenced(invalid))
	replies := []discordtest.Message{a.WaitReply(), b.WaitReply()}
	w.general.Purge(a, b)
	for _, reply := range replies {
		reply.WaitGone()
	}
}

func TestOnlyRealEditsCount(t *testing.T) {
	w := newStoppedWorld(t)
	old := w.ana.Post(w.general, fenced(puzzle)).Edit(fenced(invalid))
	old.Backdate(time.Hour)
	w.start()
	old.Pin()
	paste := w.ana.Post(w.general, fenced(invalid)+" https://example.com")
	paste.WaitReply()
	paste.AddLinkPreview().Edit(fenced(invalid) + " (typo mended)")
	w.settle()
	wantNoReply(t, old)
	if replies := paste.Replies(); len(replies) != 1 || replies[0].Edits != 0 {
		t.Errorf("want one untouched reply, got %v", replies)
	}
}

func TestEditsAreFollowedAcrossARestart(t *testing.T) {
	w := newWorld(t)
	edited, deleted := w.ana.Post(w.general, fenced(invalid)), w.ana.Post(w.general, fenced(invalid))
	kept, doomed := edited.WaitReply(), deleted.WaitReply()
	w.restart()
	edited.Edit(fenced(puzzle))
	deleted.Delete()
	if reply := edited.WaitReply("**Valid**"); reply.ID != kept.ID {
		t.Errorf("got a second reply: %v", reply)
	}
	doomed.WaitGone()
}

func TestReplyThatAModeratorDeletedStaysDeleted(t *testing.T) {
	w := newWorld(t)
	paste := w.ana.Post(w.general, fenced(invalid))
	paste.WaitReply().Delete()
	paste.Edit(fenced(puzzle))
	w.settle()
	wantNoReply(t, paste)
}

func TestQuickSuccessionEndsInTheRightState(t *testing.T) {
	w := newWorld(t)
	gate := w.HoldAnswer(discordtest.CreateMessage, 2)
	edited, deleted := w.member().Post(w.general, fenced(invalid)), w.member().Post(w.guild.AddChannel("other"), fenced(invalid))
	gate.WaitHeld(2)
	w.Twice(func() {
		for range 50 {
			edited.Edit(fenced(puzzle)).Edit("gone").Edit(fenced(invalid))
		}
		edited.Edit(fenced(solution))
		deleted.Edit(fenced(puzzle)).Delete()
	})
	w.member().Post(w.guild.AddChannel("third"), fenced(puzzle)).WaitReply() // all of that has been taken in
	gate.Release()
	w.settle()
	if left := w.general.BotMessages(); len(left) != 1 || !strings.Contains(left[0].Content, "**Solved**") || left[0].Edits != 1 {
		t.Errorf("want one reply, edited once, got %v", left)
	}
	if orphans := deleted.Channel.BotMessages(); len(orphans) > 0 {
		t.Errorf("orphan: %v", orphans)
	}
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
	w.ana.Post(w.ana.DM(), strings.Repeat("7", 81)).WaitReply("27 duplicates", "more left out", "[7][7][7]|")
	w.ana.Post(w.general, fenced(strings.Repeat(invalid+"\n"+puzzle+"\n", 20))).WaitReply("(board 1 of 40)", "20 valid, 20 with duplicates", "left out 30")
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

func TestOneMembersFloodDelaysNobodyElse(t *testing.T) {
	w := newWorld(t)
	for range 2000 {
		w.ana.Post(w.general, fenced(invalid))
	}
	w.member().Post(w.general, fenced(puzzle)).WaitReply("**Valid**")
	w.ana.Slash(w.general, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
	w.settle()
	if replies, lines := len(w.general.BotMessages()), strings.Count(w.log.String(), "flood"); replies != 5+1 || lines != 1 {
		t.Errorf("got %d replies and %d log lines, want 6 and 1", replies, lines)
	}
}

func TestACrowdIsLimitedPerChannel(t *testing.T) {
	w := newWorld(t)
	for range 40 {
		w.member().Post(w.general, fenced(puzzle))
	}
	w.member().Post(w.guild.AddChannel("calm"), fenced(puzzle)).WaitReply()
	w.settle()
	if replies := len(w.general.BotMessages()); replies != 20 {
		t.Errorf("got %d replies, want 20", replies)
	}
}

func TestAFileBesideABoardIsNoBoard(t *testing.T) {
	w := newWorld(t)
	reply := w.ana.Post(w.ana.DM(), puzzle, textFile("party.gif", "GIF89a\x01\x00\x01\x00\x00\x00\x00;")).WaitReply("**Valid**")
	if strings.Contains(reply.Content, "Board") {
		t.Errorf("the file counts as a board: %v", reply)
	}
}

func TestAnEditSaysSoWhenItsFileCannotBeFetched(t *testing.T) {
	w := newWorld(t)
	paste := w.ana.Post(w.general, "", textFile("message.txt", puzzle))
	paste.WaitReply("**Valid**")
	w.Fail(discordtest.Download, 1, discordtest.Refuse(404, 0))
	paste.Edit("here it is").WaitReply("could not fetch")
	paste.Edit("here it is again").WaitReply("**Valid**")
}

func TestLongTextWithLinksIsTreatedLikeAnyOther(t *testing.T) {
	w := newWorld(t)
	preamble := strings.Repeat("see https://example.com/notes ", 20)
	w.ana.Post(w.general, preamble+fenced(invalid)).WaitReply("**Invalid**")
	chat := w.ana.Post(w.general, preamble+invalid)
	w.settle()
	wantNoReply(t, chat)
}
