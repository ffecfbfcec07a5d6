package bot_test

import (
	"errors"
	"strings"
	"testing"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/render"
	"sudokubot/validator"
)

func TestABoardTakesItsPuzzleFromSeveralLinks(t *testing.T) {
	w := newWorld(t)
	killer, mention := killerLink(puzzle, ""), w.Bot.Mention()+" "
	sameAgain, another := killerLink(puzzle, solution), padLink(padJSON(puzzle, "", unknownRule))
	for _, links := range []string{killer + "\n" + sameAgain, "https://sudokupad.app/killer1\n" + killer} {
		w.member().Post(w.general, mention+links+"\n"+twoWrong).WaitReply(brokenCage)
		w.member().Post(w.general, links+fenced(twoWrong)).WaitReply(brokenCage, "from the link")
		w.member().Reply(w.ana.Post(w.general, links), fenced(twoWrong)).WaitReply(brokenCage, "message that you replied to")
	}
	twins := w.ana.Post(w.general, killer+"\n"+another)
	wantNoTick(t, w.member().Reply(twins, fenced(solution)).WaitReply(), "**Partly checked**")
}

func TestALinkLendsItsRulesToACollection(t *testing.T) {
	w := newWorld(t)
	boards := strings.Repeat(puzzle+"\n", 11) + twoWrong
	w.ana.Post(w.ana.DM(), killerLink(puzzle, ""), discordtest.File{Name: "all.txt", Data: []byte(boards)}).WaitReply(brokenCage)
}

func TestNoTickBesideABoardThatWasNotFullyChecked(t *testing.T) {
	w := newWorld(t)
	for _, other := range []string{otherPuzzle + "\nnot checked: arrows", "?" + otherPuzzle[1:]} {
		wantNoTick(t, w.ana.Post(w.ana.DM(), fenced(puzzle)+fenced(other)).WaitReply(), "**Valid** (board 1 of 2)")
	}
	w.ana.Post(w.ana.DM(), fenced(otherPuzzle)+fenced("8"+puzzle[1:])).WaitReply("✅ **Valid**", "❌ **Invalid**")
}

func TestABrokenFileCountsBeforeABoardAsAfterIt(t *testing.T) {
	w := newWorld(t)
	w.moderate(w.general, "channel", discordtest.Text("mode", "everything"))
	broken, board := blackPicture(t), discordtest.File{Name: "board.txt", Data: []byte(puzzle)}
	broken.Data = broken.Data[:len(broken.Data)/2]
	wantNoTick(t, w.member().Post(w.general, "", board, broken).WaitReply(), "**Unreadable**")
	wantNoTick(t, w.member().Post(w.general, "", broken, board).WaitReply(), "**Unreadable**")
}

func TestAReplyToAMessageThatCannotBeFetchedGetsNoTick(t *testing.T) {
	w := newWorld(t, discordtest.WithoutReferencedMessages())
	link := w.member().Post(w.general, killerLink(puzzle, ""))
	w.Fail(discordtest.GetMessage, 1, discordtest.Refuse(403, 50001))
	wantNoTick(t, w.ana.Reply(link, w.Bot.Mention()+" "+twoWrong).WaitReply(), "**Partly checked**")
}

func TestInAFileALinkGivesItsRulesToTheBoardAfterIt(t *testing.T) {
	var out strings.Builder
	exit, err := bot.Check(t.Context(), bot.CheckOptions{Stdin: strings.NewReader(killerLink(puzzle, "") + "\n" + twoWrong + "\n" + otherSolution), Stdout: &out, Stderr: &out})
	if err != nil || exit != 1 || strings.Count(out.String(), brokenCage) != 1 || !strings.Contains(out.String(), "Solved") {
		t.Errorf("exit status %d, %v:\n%s", exit, err, &out)
	}
}

func TestAReplyTakesItsPuzzleFromAPictureOrAFile(t *testing.T) {
	w := newWorld(t)
	answer := func(today discordtest.File, board string) discordtest.Message {
		return w.member().Reply(w.ana.Post(w.general, "Today's puzzle", today), fenced(board)).WaitReply()
	}
	wantNoTick(t, answer(variantPicture(t), solution), "**Partly checked**")
	wantNoTick(t, answer(blackPicture(t), solution), "**Partly checked**")
	wantNoTick(t, answer(textFile("link.txt", killerLink(puzzle, "")), twoWrong), "**Invalid**")

	classic := screenshot(t, puzzle)
	w.member().Press(answer(classic, twoWrong), whereWrong).WaitAnswer("r1c3, r1c4")
	for board, remark := range map[string]string{solution: "message that you replied to", otherSolution: "does not match"} {
		if reply := answer(classic, board); !strings.Contains(reply.Content, remark) {
			t.Errorf("want %q in %v", remark, reply)
		}
	}
	if reply := answer(textFile("notes.txt", "Have fun!"), solution); !strings.Contains(reply.Content, "✅") {
		t.Errorf("a file of words cost the tick: %v", reply)
	}
}

// variantPicture shows the puzzle with a cage in each row.
func variantPicture(t *testing.T) discordtest.File {
	var cages []validator.Clue
	for row := range 9 {
		cages = append(cages, validator.Clue{Kind: validator.Killer, Cells: []validator.Cell{{Row: row, Col: 6}, {Row: row, Col: 7}, {Row: row, Col: 8}}, Value: 15})
	}
	rules, err := validator.Rules{}.WithClues(cages)
	board, boardErr := validator.NewBoard(rules, puzzle)
	if err := errors.Join(err, boardErr); err != nil {
		t.Fatal(err)
	}
	return discordtest.File{Name: "today.png", Data: render.PNG(render.Grid{Board: board})}
}

func TestALinkReachesTheBoardsBeforeIt(t *testing.T) {
	w := newWorld(t)
	boards, link := strings.Repeat(puzzle+"\n", 11)+twoWrong+"\n", killerLink(puzzle, "")
	for _, sent := range []discordtest.Message{
		w.ana.Post(w.ana.DM(), boards+link),
		w.ana.Post(w.ana.DM(), "", textFile("boards.txt", boards), textFile("link.txt", link)),
	} {
		wantNoTick(t, sent.WaitReply(), "**Invalid** (board 12 of 13)")
	}
	tooMany := w.ana.Post(w.ana.DM(), "", textFile("all.txt", strings.Repeat(boards, 100)+link))
	wantNoTick(t, tooMany.WaitReply("before the boards"), "**Unreadable**")
}
