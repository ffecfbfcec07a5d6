package bot_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

func kindArg(kind string) discordtest.Arg { return discordtest.Text("kind", kind) }

func TestATimedContestGoesByEachMembersClock(t *testing.T) {
	c := newClubhouse(t)
	c.wantSaid(c.tryOpen(c.contests, puzzle, "Week 1", discordtest.Text("targets", "7:00")), "Add `kind:timed`")
	c.wantSaid(c.tryOpen(c.contests, puzzle, "Week 1", kindArg("timed"), discordtest.Text("targets", "soon")), "up to three times")
	announcement := c.openContest(c.contests, puzzle, "Week 1", kindArg("timed"), discordtest.Text("targets", "13, 7:00"))
	if wantButtons(t, announcement, "Start"); len(announcement.Files) > 0 || strings.Contains(announcement.Content, "```") || strings.Contains(announcement.Content, "http") {
		t.Errorf("the puzzle shows before the start: %v", announcement)
	}
	c.wantSaid(c.ana.Slash(c.contests, "sudoku-club answer").WaitAnswer(), "Press **Start** first")

	c.wantSaid(c.ana.Press(announcement, "Start").WaitAnswer(), "your clock started", "5 3 .")
	c.advance(5 * time.Minute)
	c.restart()
	again := c.ana.Press(announcement, "Start").WaitAnswer()
	c.advance(5 * time.Minute)
	c.answer(c.ana, again, solution, "10:00, under 13:00", "1st place")

	c.advance(day)
	bob, cy := c.member(), c.member()
	bobs, cys := bob.Press(announcement, "Start").WaitAnswer(), cy.Press(announcement, "Start").WaitAnswer()
	c.advance(6 * time.Minute)
	c.answer(bob, bobs, solution, "6:00, under 7:00", "1st place")
	c.advance(time.Hour)
	c.answer(cy, cys, solution, "1:06:00", "3rd place")
	c.moderate(c.contests, "close")
	c.contests.WaitBotMessage("1st " + bob.Mention() + ": 6:00, under 7:00\n2nd " + c.ana.Mention() + ": 10:00, under 13:00\n3rd " + cy.Mention() + ": 1:06:00\n")
	c.contests.WaitBotMessage("This contest has ended", "5 3 .")
	if row := c.export()[1]; !slices.Equal(row[11:], []string{"timed", "360"}) {
		t.Errorf("the export has %q", row)
	}
}

func TestACasualContestKeepsHelpOnAndListsEverybody(t *testing.T) {
	c := newClubhouse(t)
	link := titledLink(puzzle, solution, "")
	c.wantSaid(c.tryOpen(c.contests, link, "Fun", kindArg("casual"), discordtest.Number("tries", 2)), "has no `tries`")
	announcement := c.openContest(c.contests, link, "Fun", kindArg("casual"))
	if !strings.Contains(wholePost(announcement), link) {
		t.Errorf("want the setter's own link in %v", announcement)
	}
	for range 4 {
		c.answer(c.ana, announcement, wrongAnswer, "as often as you like")
	}
	progress := c.member().Post(c.general, fenced(twoWrong))
	if reply := progress.WaitReply("**Valid**"); !strings.HasPrefix(reply.Content, "||") {
		t.Errorf("progress is repeated in the open: %v", reply)
	}
	c.wantSaid(c.ana.Slash(c.general, "sudoku", grid(twoWrong), puzzleArg(puzzle)).WaitAnswer(), "2 entries are wrong")

	members, answers := c.answerAtOnce(announcement, 90)
	for _, answer := range answers {
		answer.WaitAnswer("you solved **Fun**")
	}
	c.moderate(c.contests, "close")
	results := c.contests.WaitBotMessage("90 members solved it")
	listed := results.Content + c.ana.Press(results, "More solvers").WaitAnswer().Content
	for _, member := range members {
		if strings.Count(listed, member.Mention()) != 1 || strings.Contains(listed, "1st") {
			t.Fatalf("want %s once, with no place, in %s", member.Mention(), listed)
		}
	}
	c.wantSaid(members[0].Slash(c.general, "sudoku-club standings").WaitAnswer(), "1 solved, 0 wins, streak of 1")
	wantPosts(t, c.modLog, "Leak", 0)
}

func TestSolversTalkFreelyInTheirThread(t *testing.T) {
	c := newClubhouse(t)
	thread := discordtest.Flag("thread", true)
	c.wantSaid(c.tryOpen(c.guild.AddAnnouncementChannel("news"), puzzle, "Week 1", thread), "only in plain text channels")
	c.wantSaid(c.tryOpen(c.contests, puzzle, "Week 1", thread, guardArg("remove")), "Create Private Threads")
	c.wantSaid(c.moderate(c.general, "status"), "solvers get no thread")
	announcement, bob := c.contests.WaitBotMessage("Contest:"), c.member()
	c.answer(c.ana, announcement, solution, "solvers' thread")
	c.answer(bob, announcement, wrongAnswer)

	c.guild.Grant(discordtest.CreatePrivateThreads)
	c.restart()
	c.Wait("ana to be added", func() bool {
		return len(c.contests.Threads()) > 0 && slices.Contains(c.contests.Threads()[0].Members(), c.ana)
	})
	talk := c.contests.Threads()[0]
	talk.WaitBotMessage("Talk about it freely")
	kept := c.ana.Post(talk, solution)
	c.ana.Post(c.general, solution).WaitGone()
	if c.settle(); slices.Contains(talk.Members(), bob) || len(c.contests.Threads()) != 1 {
		t.Errorf("the threads are %v, with %v", c.contests.Threads(), talk.Members())
	}
	wantStillThere(t, kept)
}

func TestAnyLinkOrPictureRunsWithASolution(t *testing.T) {
	const penpa = "https://example.org/penpa/#m=solve&p=7VZ_b"
	c := newClubhouse(t)
	solved := discordtest.Text("solution", solution)
	c.wantSaid(c.tryOpen(c.general, penpa, "Link"), "by giving its `solution`")
	announcement := c.openContest(c.general, penpa, "Link", solved, discordtest.Text("note", "By @everyone's friend"))
	if !strings.Contains(announcement.Content, penpa) || !strings.Contains(announcement.Content, "friend") {
		t.Errorf("got %v", announcement)
	}
	c.answer(c.ana, announcement, solution, "1st place")

	picture := blackPicture(t)
	c.wantSaid(c.moderate(c.contests, "queue", discordtest.FileArg("picture", picture), discordtest.Text("solution", otherSolution)), "number 1 in the queue")
	c.scheduleDaily(c.contests)
	c.Fail(discordtest.Download, 100, discordtest.Refuse(404, 0)) // the link has expired
	c.restart()
	c.advance(time.Hour)
	announcement = c.contests.WaitBotMessage("Contest:")
	if len(announcement.Files) != 1 || !bytes.Equal(announcement.Files[0].Data, picture.Data) {
		t.Errorf("want the moderator's picture in %v", announcement)
	}
	c.answer(c.ana, announcement, otherSolution, "1st place")
}

func TestACorrectedSolutionCostsNobodyATryOrAPlace(t *testing.T) {
	c := newClubhouse(t)
	announcement := c.openContest(c.contests, "https://example.org/p", "Week 1", discordtest.Text("solution", otherSolution), discordtest.Number("tries", 1))
	c.answer(c.ana, announcement, solution, "no tries left")
	c.wantSaid(c.moderate(c.contests, "edit", discordtest.Text("solution", solution), discordtest.Text("note", "Sorry!")), "judged every answer again", "1 member solved it")
	c.contests.WaitBotMessage("has corrected the solution")
	c.contests.WaitBotMessage("Contest:", "Sorry!")
	c.wantSaid(c.ana.Slash(c.contests, "sudoku-club answer").WaitAnswer(), "already solved **Week 1**, in 1st place")
	c.answer(c.member(), announcement, solution, "2nd place")
}

func TestAQueueTakesManyPuzzlesOrNone(t *testing.T) {
	c := newClubhouse(t)
	file := func(lines ...string) discordtest.Arg {
		return discordtest.FileArg("file", textFile("week.txt", "\ufeff"+strings.Join(lines, "\r\n")))
	}
	c.wantSaid(c.moderate(c.contests, "queue", file(puzzle, otherPuzzle, invalid)), "Puzzle 3, on line 3", "none of them")
	c.wantSaid(c.moderate(c.contests, "queue"), "is empty")
	c.wantSaid(c.moderate(c.contests, "queue", file(puzzle, "https://example.org/p", otherSolution), discordtest.Text("title", "Day")), "numbers 1 to 2", "`2` I have not checked")
	c.wantSaid(c.moderate(c.contests, "queue", puzzleArg(disguised(puzzle)+" "+otherPuzzle)), "numbers 3 to 4", "already in the queue")
	c.wantSaid(c.moderate(c.contests, "queue"), "has 4 puzzles", "**Day 2**")
	c.wantSaid(c.tryOpen(c.general, puzzle, "Now"), "is open until", "already in the queue")
}

func TestAListMayHoldTheBotsOwnPosts(t *testing.T) {
	c := newClubhouse(t)
	post := c.submit(c.general, puzzle, "exactly one solution", "sudokuexchange.com").Content + "\n"
	queue := func(text string) discordtest.Message {
		return c.moderate(c.contests, "queue", discordtest.FileArg("file", textFile("posts.txt", text)))
	}
	c.wantSaid(queue(strings.Repeat(post, 12)), "numbers 1 to 12 ") // a post's link is no second puzzle
	c.wantSaid(queue(post+strings.Repeat(" ", 2<<20)), "up to 2 MB")
}

func TestSeasonsHaveOneNameEach(t *testing.T) {
	c := newClubhouse(t)
	season := func(name string, args ...discordtest.Arg) discordtest.Message {
		return c.moderate(c.general, "season", append(args, discordtest.Text("name", name))...)
	}
	c.answer(c.ana, c.openContest(c.contests, puzzle, "Week 1"), solution)
	c.moderate(c.contests, "close")
	c.wantSaid(season("season  1"), "already has a season")
	c.wantSaid(season("Winter", discordtest.Flag("rename", true)), "now called **Winter**")
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club standings").WaitAnswer(), "**Winter**", c.ana.Mention())
	c.wantSaid(season("Spring"), "has started")
	c.wantSaid(season("WINTER", discordtest.Flag("rename", true)), "already has a season")
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club standings", discordtest.Text("season", "all")).WaitAnswer(), "All seasons", c.ana.Mention())
}

func TestAMonthOfACasualAndATimedChannel(t *testing.T) {
	const days = 30
	if testing.Short() {
		t.Skip("runs 60 contests")
	}
	c := newClubhouse(t)
	c.guild.Grant(discordtest.CreatePrivateThreads)
	easy, hard, bob := c.contests, c.guild.AddChannel("hard"), c.member()
	month := func(board string) discordtest.Arg {
		return discordtest.FileArg("file", textFile("month.txt", strings.Repeat(board+"\n", days+1)))
	}
	c.wantSaid(c.moderate(easy, "queue", month(puzzle), discordtest.Text("title", "Easy")), "numbers 1 to 31")
	c.wantSaid(c.moderate(hard, "queue", month(otherPuzzle), discordtest.Text("title", "Hard"), discordtest.Text("targets", "5:00")), "numbers 1 to 31")
	c.scheduleDaily(easy, kindArg("casual"))
	c.scheduleDaily(hard, kindArg("timed"), discordtest.Flag("thread", true))
	first := c.now().Add(time.Hour + time.Minute)
	faults := []discordtest.Fault{discordtest.Hang, discordtest.AfterSuccess(discordtest.Hang)}
	for n := 1; n <= days+1; n++ {
		if open := func() { c.advanceTo(first.Add(time.Duration(n-1) * day)) }; n%2 == 0 {
			c.interrupt(discordtest.CreateMessage, 1+n/4%4, faults[n/2%2], open)
		} else {
			open()
		}
		casual := easy.WaitBotMessage(fmt.Sprintf("**Easy %d**", n), "closes")
		timed := hard.WaitBotMessage(fmt.Sprintf("**Hard %d**", n), "closes")
		c.waitIdle()
		c.answer(c.ana, casual, solution, "you solved")
		started := bob.Press(timed, "Start").WaitAnswer()
		c.advance(4 * time.Minute)
		c.answer(bob, started, otherSolution, "4:00, under 5:00")
		c.Wait("bob's thread", func() bool { return len(hard.Threads()) == n && slices.Contains(hard.Threads()[n-1].Members(), bob) })
	}
	standings := func(args ...discordtest.Arg) discordtest.Message {
		return c.member().Slash(c.general, "sudoku-club standings", args...).WaitAnswer()
	}
	c.wantSaid(standings(), bob.Mention()+": 30 solved, 30 wins, streak of 30", c.ana.Mention()+": 30 solved, 0 wins, streak of 30")
	if table := c.wantSaid(standings(discordtest.ChannelArg("channel", easy)), "1st "+c.ana.Mention()); strings.Contains(table.Content, bob.Mention()) {
		t.Errorf("bob solved nothing there: %v", table)
	}
	c.settle()
	for _, channel := range []*discordtest.Channel{easy, hard} {
		wantPosts(t, channel, "Contest: ", days+1)
		wantPosts(t, channel, "1 member solved it", days)
	}
}
