package bot_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/discordtest"
)

func TestOpen(t *testing.T) {
	w := newWorld(t)
	w.wantSaid(w.tryOpen(w.general, invalid, "Week 1"), "**Invalid**", "/sudoku-mod open puzzle:"+invalid)
	w.wantSaid(w.tryOpen(w.general, puzzle[:40]+strings.Repeat(".", 41), "Week 1"), "several solutions")
	w.wantSaid(w.tryOpen(w.general, puzzle, "Week 1", guardArg("remove")), "needs a log channel")
	w.wantSaid(w.tryOpen(w.general, puzzle, "\u00a0"), "Give a title")
	w.general.DenyBot(discordtest.SendMessages)
	w.wantSaid(w.tryOpen(w.general, puzzle, "Week 1"), "nothing was recorded", ">: Send Messages")
	w.general.DenyBot(0)
	w.wantSaid(w.moderate(w.general, "close"), "No contest is live")
	wantPosts(t, w.general, "", 0)

	w.wantSaid(w.tryOpen(w.general, puzzle, "@everyone **Week** 1"), "is open", "no log channel")
	announcement := w.general.WaitBotMessage(`\*\*Week\*\* 1`, "3 tries", fmt.Sprintf("<t:%d:", w.now().Add(7*24*time.Hour).Unix()))
	if form := w.ana.Press(announcement, "Answer").WaitForm(); cellsOf(form.Fields[0].Value) != puzzle {
		t.Errorf("the form holds %q", form.Fields[0].Value)
	}
	w.wantSaid(w.tryOpen(w.general, otherPuzzle, "Week 2"), "already live", linkTo(announcement))
	w.openContest(w.general.AddThread("side"), otherPuzzle, "Week 2")
}

func TestTries(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	w.answer(w.ana, announcement, "no idea", "cost no try", "3 tries left")
	w.answer(w.ana, announcement, rightGuess, "unfinished", "50 cells", "3 tries left")
	w.answer(w.ana, announcement, solution[1:], "80 cells", "3 tries left")
	w.answer(w.ana, announcement, "1 2 | 3 4\n3 4 | 1 2\n2 1 | 4 3\n4 3 | 2 1", "4x4", "3 tries left")
	again := w.answer(w.ana, announcement, wrongAnswer, "**Not correct**", "2 tries left")

	form, spare := w.ana.Press(again, "Answer"), w.ana.Press(again, "Answer")
	form.WaitForm()
	spare.WaitForm()
	var twice *discordtest.Interaction
	w.Twice(func() { twice = form.Submit(otherSolution) })
	w.wantSaid(twice.WaitAnswer(), "**Not correct**", "1 try left")
	w.restart()
	w.answer(w.ana, announcement, wrongAnswer, "**Not correct**", "no tries left")
	w.wantSaid(spare.Submit(solution).WaitAnswer(), "You have no tries left")
	w.wantSaid(w.ana.Press(announcement, "Answer").WaitAnswer(), "You have no tries left")

	bob := w.member()
	w.answer(bob, announcement, inRows(solution), "**Correct**", "1st place")
	w.wantSaid(bob.Press(announcement, "Answer").WaitAnswer(), "already solved", "1st place")
}

func TestASlipLosesNoTyping(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	for _, typed := range []string{solution[1:], wrongAnswer} {
		result := w.answer(w.ana, announcement, typed)
		if got := w.ana.Press(result, "Answer").WaitForm().Fields[0].Value; got != typed {
			t.Errorf("the form under the result holds %q, want %q", got, typed)
		}
		if got := w.ana.Press(announcement, "Answer").WaitForm().Fields[0].Value; cellsOf(got) != puzzle {
			t.Errorf("the announcement's form holds %q", got)
		}
	}
}

func TestACopiedAnnouncementIsOneBoard(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	if answer := w.ana.Slash(w.general, "sudoku", grid(announcement.Content)).WaitAnswer("**Valid**"); strings.Contains(answer.Content, "Board") {
		t.Errorf("the link counts as a board: %v", answer)
	}
}

func TestACrowdGetsDistinctPlacesAndListsThatFit(t *testing.T) {
	const crowd = 90
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, strings.Repeat("_", 100))
	members, answers := w.answerAtOnce(announcement, crowd)
	inPlace := make([]*discordtest.User, crowd+1)
	for i, answer := range answers {
		inPlace[placeIn(t, answer.WaitAnswer())] = members[i]
	}
	if missing := slices.Index(inPlace[1:], nil); missing >= 0 {
		t.Fatalf("nobody got place %d", missing+1)
	}

	w.moderate(w.general, "close")
	w.general.WaitBotMessage("90 members solved it", "1st "+inPlace[1].Mention()+"\n2nd "+inPlace[2].Mention(), "10th", "…and 80 more\n")
	w.wantSaid(inPlace[crowd].Slash(w.general, "sudoku-club standings").WaitAnswer(),
		"1st "+inPlace[1].Mention(), "…and 70 more", "90th "+inPlace[crowd].Mention())
	if rows := w.export(); len(rows) != crowd+1 {
		t.Errorf("the export has %d rows", len(rows))
	}
}

func placeIn(t *testing.T, answer discordtest.Message) (place int) {
	t.Helper()
	if _, err := fmt.Sscanf(answer.Content, "✅ **Correct**: you are in %d", &place); err != nil {
		t.Fatalf("no place in %v", answer)
	}
	return place
}

func TestTheDeadlineIsExactBetweenTicks(t *testing.T) {
	w := newStoppedWorld(t)
	w.config = w.config.WithClock(w.now, time.Hour, discord.Pace{Defer: time.Minute})
	w.start()
	announcement := w.openContest(w.general, puzzle, "Sprint", discordtest.Number("hours", 1))
	w.advance(time.Hour - time.Second)
	late := w.member().Press(announcement, "Answer")
	late.WaitForm()
	w.answer(w.ana, announcement, solution, "**Correct**")

	w.advance(time.Second)
	w.wantSaid(late.Submit(solution).WaitAnswer(), "is closed")
	w.member().Post(w.general, fenced(rightGuess)).WaitReply("**Valid**")
	w.openContest(w.general, otherPuzzle, "Next")
	w.general.WaitBotMessage("Results of **Sprint**", "1 member solved it")
}

func TestADeadlineThatPassedWhileTheBotWasDown(t *testing.T) {
	w := newWorld(t)
	w.openContest(w.general, puzzle, "Week 1")
	w.settle()
	w.advance(8 * 24 * time.Hour)
	w.start()
	results := w.general.WaitBotMessage("Results of **Week 1**", "Nobody solved it")
	if _, hidden, _ := strings.Cut(results.Content, "||"); cellsOf(hidden) != "```"+solution+"```||" {
		t.Errorf("want the solution behind a spoiler in %v", results)
	}
	w.restart()
	w.wantSaid(w.moderate(w.general, "close"), "No contest is live")
	wantPosts(t, w.general, "Results", 1)
}

func TestResultsWaitUntilTheyCanBePosted(t *testing.T) {
	w := newWorld(t)
	w.openContest(w.general, puzzle, "Week 1")
	w.general.DenyBot(discordtest.SendMessages)
	w.wantSaid(w.moderate(w.general, "close"), "is closed", "will keep trying", ">: Send Messages")
	w.wantSaid(w.moderate(w.general, "status"), "not posted yet")

	// Meanwhile the same puzzle goes live elsewhere, so its solution must not come out.
	w.openContest(w.guild.AddChannel("second"), puzzle, "Second chance")
	w.general.DenyBot(0)
	if results := w.general.WaitBotMessage("Results", "add the solution here when that one closes"); strings.Contains(results.Content, "||") {
		t.Errorf("the solution is in %v", results)
	}
	if n := w.InvalidRequests(); n > 0 {
		t.Errorf("%d requests were refused", n)
	}
}

func TestAContestWhoseChannelIsGoneEndsQuietly(t *testing.T) {
	w := newWorld(t)
	doomed := w.guild.AddChannel("doomed")
	w.answer(w.ana, w.openContest(doomed, puzzle, "Week 1"), solution, "**Correct**")
	doomed.Delete()
	w.wantSaid(w.moderate(w.general, "status"), "The channel of **Week 1** has been deleted")
	w.advance(7 * 24 * time.Hour)
	w.Wait("the bot to give up", func() bool { return !strings.Contains(w.moderate(w.general, "status").Content, "Week 1") })
	w.wantSaid(w.ana.Slash(w.general, "sudoku-club standings").WaitAnswer(), w.ana.Mention())
}

func TestAPostWhoseRecordIsLostIsFoundNotRepeated(t *testing.T) {
	w := newWorld(t)
	repair := w.breakWrites("UPDATE OF message ON puzzles")
	post := w.postPuzzle(w.general, otherPuzzle, 1)
	repairContests := w.breakWrites("UPDATE OF message ON contests")
	announcement := w.openContest(w.general, puzzle, "Week 1")
	w.settle()
	repair()
	repairContests()
	w.start()
	w.answer(w.ana, announcement, solution, "**Correct**")
	w.Wait("the puzzle to be found", func() bool {
		w.advance(time.Minute) // to keep within the limit on commands
		return strings.Contains(w.submit(w.general, otherPuzzle).Content, "Same puzzle as #1: "+linkTo(post))
	})

	w.Fail(discordtest.CreateMessage, 1, discordtest.AfterSuccess(discordtest.Refuse(400, 50035)))
	w.wantSaid(w.moderate(w.general, "close"), "will keep trying")
	w.Wait("the results to be found", func() bool { return !strings.Contains(w.moderate(w.general, "status").Content, "not posted yet") })
	// Discord would drop a quick repeat by its nonce, so count the requests.
	if sent := len(w.Requests(discordtest.CreateMessage)); sent != 4 {
		t.Errorf("sent %d messages, want a puzzle, an announcement, one reply and the results", sent)
	}
}

func TestWhenAWriteFailsNothingIsRecordedAndChecksGoOn(t *testing.T) {
	w := newWorld(t)
	announcement := w.openContest(w.general, puzzle, "Week 1")
	var repairs []func()
	for _, table := range []string{"answers", "channels", "contests", "replies"} {
		repairs = append(repairs, w.breakWrites("INSERT ON "+table))
	}
	unsaved := w.answer(w.ana, announcement, solution, "nothing was recorded")
	if got := w.ana.Press(unsaved, "Answer").WaitForm().Fields[0].Value; got != solution {
		t.Errorf("what was typed is lost: the form holds %q", got)
	}
	w.wantSaid(w.moderate(w.general, "channel", modeArg("off")), "nothing was recorded")
	side := w.guild.AddChannel("side")
	w.wantSaid(w.tryOpen(side, otherPuzzle, "Week 2"), "nothing was recorded")
	wantPosts(t, side, "", 0)
	w.member().Post(w.general, fenced(invalid)).WaitReply("**Invalid**")

	for _, repair := range repairs {
		repair()
	}
	w.answer(w.ana, announcement, wrongAnswer, "2 tries left")
	w.answer(w.ana, announcement, solution, "1st place")
}

func (w *world) export() [][]string {
	w.t.Helper()
	answer := w.wantSaid(w.moderate(w.general, "export"), "Here are")
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(answer.Files[0].Data), "\ufeff"))).ReadAll()
	if err != nil {
		w.t.Fatal(err)
	}
	return rows
}

func TestExport(t *testing.T) {
	w := newWorld(t)
	w.openContest(w.general, otherPuzzle, "Größe, \"quoted\"")
	w.moderate(w.general, "close")
	announcement := w.openContest(w.general, puzzle, `=HYPERLINK("x")`)
	bob := w.member()
	w.answer(bob, announcement, wrongAnswer)
	w.answer(w.ana, announcement, wrongAnswer)
	w.answer(w.ana, announcement, solution)

	now, deadline := w.now().UTC().Format(time.RFC3339), w.now().Add(7*24*time.Hour).UTC().Format(time.RFC3339)
	want := [][]string{
		{"contest", "title", "channel", "status", "closes", "member", "place", "tries", "last_try", "season", "result", "kind", "seconds"},
		{"2", `'=HYPERLINK("x")`, w.general.ID, "live", deadline, w.ana.ID, "1", "2", now, "", "solved", "race", ""},
		{"2", `'=HYPERLINK("x")`, w.general.ID, "live", deadline, bob.ID, "", "1", now, "", "unsolved", "race", ""},
		{"1", "Größe, \"quoted\"", w.general.ID, "closed", now, "", "", "", "", "1", "", "race", ""},
	}
	if got := w.export(); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	w.general.DenyBot(discordtest.AttachFiles)
	w.wantSaid(w.moderate(w.general, "export"), ">: Attach Files")
}
