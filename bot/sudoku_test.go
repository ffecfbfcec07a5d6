package bot_test

import (
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

var share = discordtest.Flag("share", true)

func TestSlashIsPrivateUnlessShared(t *testing.T) {
	w := newWorld(t)
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", grid(invalid)).WaitAnswer("**Invalid**"))
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", textFile("a.sdk", puzzle))).WaitAnswer("**Valid**"))
	if answer := w.ana.Slash(w.general, "sudoku", grid(invalid), share).WaitAnswer("**Invalid**"); answer.Private || len(answer.Files) != 1 {
		t.Errorf("want it in public with its picture, got %v", answer)
	}
	// A slip is nobody else's business.
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", grid(puzzle[1:]), share).WaitAnswer("80 cells"))
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", grid("hello"), share).WaitAnswer("no sudoku board"))
}

func TestBareSlashOpensAFormThatKeepsTheOptions(t *testing.T) {
	w := newWorld(t)
	bare := w.ana.Slash(w.general, "sudoku")
	if form := bare.WaitForm(); len(form.Fields) != 1 || !form.Fields[0].Multiline {
		t.Fatalf("got %+v", form)
	}
	wantPrivate(t, bare.Submit(invalid).WaitAnswer("**Invalid**"))

	if w.ana.Slash(w.general, "sudoku", share, discordtest.Text("rules", "Diagonals")).Submit(solution).WaitAnswer("on the diagonal").Private {
		t.Error("share was lost on the way through the form")
	}
	w.ana.Slash(w.general, "sudoku", discordtest.Text("puzzle", puzzle)).Submit(twoWrong).WaitAnswer("2 entries are wrong")
}

func TestCommandsWorkWhereTheBotIsNot(t *testing.T) {
	w := newWorld(t)
	for _, c := range []*discordtest.Channel{w.ana.DM(), w.AddGroupDM(), w.AddGuildWithoutBot("elsewhere").AddChannel("chat")} {
		answer := w.ana.Slash(c, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
		w.ana.Press(answer, "Can it be solved?").WaitAnswer("exactly one solution")
		w.ana.MessageCommand(w.ana.Post(c, invalid), "Check sudoku").WaitAnswer("**Invalid**")
	}
}

func TestCheckSudokuWorksOnAnyMessage(t *testing.T) {
	w := newWorld(t)
	other := w.AddBot("other")
	for _, target := range []discordtest.Message{
		w.ana.Post(w.general, "stuck on "+invalid),
		w.ana.Post(w.general, "", textFile("board.txt", invalid)),
		w.ana.Forward(other.Post(w.general, invalid), w.general),
		other.PostComponentsV2(w.general, invalid),
		w.ana.Post(w.general, fenced(invalid)).WaitReply(),
	} {
		wantPrivate(t, w.member().MessageCommand(target, "Check sudoku").WaitAnswer("**Invalid**: 2 duplicates"))
	}
	wantPrivate(t, w.ana.MessageCommand(w.ana.Post(w.general, "hi"), "Check sudoku").WaitAnswer("no sudoku board"))
}

func TestUnknownRuleChecksNothing(t *testing.T) {
	w := newWorld(t)
	w.ana.Slash(w.general, "sudoku", grid(puzzle), discordtest.Text("rules", "diagonal, @everyone **killer**")).WaitAnswer("I checked nothing", `\*\*killer`, "anti-knight")
}

func TestFileThatCannotBeFetched(t *testing.T) {
	w := newWorld(t)
	w.Fail(discordtest.Download, discordtest.Always, discordtest.Refuse(404, 0))
	w.ana.Slash(w.general, "sudoku", discordtest.FileArg("file", textFile("a.txt", puzzle))).WaitAnswer("could not fetch")
	paste := w.ana.Post(w.general, "", textFile("message.txt", puzzle))
	w.settle()
	wantNoReply(t, paste)
}

func TestCommandsAreLimitedPerMember(t *testing.T) {
	w := newWorld(t)
	form := w.ana.Slash(w.general, "sudoku")
	form.WaitForm()
	for range 14 {
		w.ana.Slash(w.general, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
	}
	wantPrivate(t, w.ana.Slash(w.general, "sudoku", grid(puzzle), share).WaitAnswer("try again in 2 seconds"))
	form.Submit(puzzle).WaitAnswer("**Valid**")
	w.member().Slash(w.general, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
	w.advance(2 * time.Second)
	w.ana.Slash(w.general, "sudoku", grid(puzzle)).WaitAnswer("**Valid**")
}

func TestCanItBeSolved(t *testing.T) {
	w := newWorld(t)
	for board, want := range map[string]string{
		puzzle:                                "exactly one solution",
		puzzle[:27] + strings.Repeat(".", 54): "several solutions. Two of them differ at r",
		"12345678.........9" + strings.Repeat(".", 63): "r1c9 has no digit left",
	} {
		reply := w.member().Post(w.general, fenced(board)).WaitReply("**Valid**")
		if strings.Contains(reply.Content, "solution") {
			t.Errorf("nobody asked yet: %v", reply)
		}
		wantPrivate(t, w.member().Press(reply, "Can it be solved?").WaitAnswer(want))
	}
}

func TestWhereDidIGoWrong(t *testing.T) {
	w := newWorld(t)
	reply := w.ana.Post(w.general, fenced(twoWrong)).WaitReply("**Valid**")
	stuck := w.ana.Press(reply, "Can it be solved?").WaitAnswer("no solution", "original puzzle")
	against := func(original string) *discordtest.Interaction {
		return w.ana.Press(stuck, "Where did I go wrong?").Submit(original)
	}
	against("9" + puzzle[1:]).WaitAnswer("does not match")
	against(puzzle[:27] + strings.Repeat(".", 54)).WaitAnswer("no single solution")
	unread := against("what puzzle?").WaitAnswer("could not read the original puzzle")
	w.ana.Press(unread, "Where did I go wrong?").WaitForm()

	count := against(puzzle).WaitAnswer("2 entries are wrong")
	if strings.Contains(count.Content, "r1c3") || len(count.Files) > 0 {
		t.Errorf("the cells are for Show cells: %v", count)
	}
	cells := w.ana.Press(count, "Show cells").WaitAnswer("r1c3, r1c4", "1  5  3 (1)|(2) 7  . |")
	if wantPrivate(t, cells); len(cells.Files) != 1 {
		t.Errorf("no picture: %v", cells)
	}
}

func TestPuzzleOption(t *testing.T) {
	w := newWorld(t)
	original := discordtest.Text("puzzle", puzzle)
	private := w.ana.Slash(w.general, "sudoku", grid(twoWrong), original).WaitAnswer("**Valid**", "2 entries are wrong")
	w.ana.Press(private, "Show cells").WaitAnswer("(1)")
	w.ana.Slash(w.general, "sudoku", grid("535"+puzzle[3:]), original).WaitAnswer("**Invalid**", "1 entry is wrong")
	w.ana.Slash(w.general, "sudoku", grid(invalid), original).WaitAnswer("**Invalid**", "does not match")

	public := w.ana.Slash(w.general, "sudoku", grid(twoWrong), original, share).WaitAnswer("**Valid**")
	if strings.Contains(public.Content, "entries") {
		t.Errorf("said in public: %v", public)
	}
	wantPrivate(t, w.member().Press(public, "Can it be solved?").WaitAnswer("no solution", "2 entries are wrong"))
}

func TestButtonsOutliveTheProcess(t *testing.T) {
	w := newWorld(t)
	large := "1 2 3 4" + strings.Repeat(" .", 12) + strings.Repeat("\n."+strings.Repeat(" .", 15), 15)
	small := w.ana.Post(w.general, "||"+fenced(puzzle)+"||").WaitReply()
	big := w.ana.Post(w.ana.DM(), large).WaitReply("252 cells empty")
	diagonal := w.ana.Slash(w.general, "sudoku", grid("."+solution[1:9]+strings.Repeat(".", 71)+"5"), discordtest.Text("rules", "x"), share).WaitAnswer("**Valid**")
	w.restart()
	w.member().Press(small, "Can it be solved?").WaitAnswer("||Yes", "exactly one solution")
	w.ana.Press(big, "Can it be solved?").WaitAnswer("several")
	w.member().Press(diagonal, "Can it be solved?").WaitAnswer("r1c1 has no digit left")
}

func TestEachValidBoardGetsItsButton(t *testing.T) {
	w := newWorld(t)
	reply := w.ana.Post(w.general, fenced(strings.Join([]string{puzzle, invalid, puzzle, twoWrong}, "\n"))).WaitReply()
	w.ana.Press(reply, "Can it be solved? (board 1)").WaitAnswer("exactly one")
	w.ana.Press(reply, "Can it be solved? (board 4)").WaitAnswer("no solution")
}
