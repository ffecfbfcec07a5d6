package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

func TestEditChangesAContestAndBringsBackItsAnnouncement(t *testing.T) {
	c := newClubhouse(t)
	solvers := c.guild.AddRole("solvers", 0)
	solvers.SetMentionable()
	c.mayPing = solvers.ID
	announcement := c.openContest(c.contests, puzzle, "Weak 1", discordtest.Number("hours", 1), discordtest.RoleArg("ping", solvers))
	c.answer(c.ana, announcement, wrongAnswer, "2 tries left")
	c.wantSaid(c.moderate(c.contests, "edit"), "Nothing has changed")

	c.wantSaid(c.moderate(c.contests, "edit", discordtest.Text("title", "Week 1"), discordtest.Number("hours", 5)), "**Week 1** is open")
	c.contests.WaitBotMessage("**Week 1**", fmt.Sprintf("<t:%d:f>", c.now().Add(5*time.Hour).Unix()))
	c.modLog.WaitBotMessage("edited **Week 1**", "was **Weak 1**", "deadline")
	c.advance(2 * time.Hour)

	announcement.Delete()
	c.wantSaid(c.moderate(c.contests, "edit"), "posted it again")
	restored := c.contests.WaitBotMessage("**Week 1**")
	c.answer(c.ana, restored, wrongAnswer, "1 try left")
	c.modLog.WaitBotMessage(linkTo(c.ana.Post(c.general, fenced(solution))), "Leak of **Week 1**")
	c.advance(3 * time.Hour)
	c.contests.WaitBotMessage("Results of **Week 1**: " + linkTo(restored))
	if ended := c.contests.WaitBotMessage("has ended"); len(ended.Buttons) > 0 || len(ended.Files) != 1 || len(c.Pinged()) != 1 {
		t.Errorf("want no button, the picture and one ping in all; got %v and %q", ended, c.Pinged())
	}
}

func TestCancelShowsAndCountsNothing(t *testing.T) {
	c := newClubhouse(t)
	announcement := c.openContest(c.contests, puzzle, "Week 1")
	c.answer(c.ana, announcement, solution, "1st place")
	late := c.member().Press(announcement, "Answer")
	late.WaitForm()
	mod := c.guild.AddModerator("mod")
	asked := c.wantSaid(mod.Slash(c.contests, "sudoku-mod cancel").WaitAnswer(), "erases every answer", "1 member solved it")
	c.answer(c.member(), announcement, solution, "2nd place")
	c.wantSaid(mod.Press(asked, "Cancel the contest").WaitAnswer(), "is cancelled")
	c.modLog.WaitBotMessage("cancelled **Week 1**")
	if cancelled := c.contests.WaitBotMessage("was cancelled"); len(cancelled.Buttons) > 0 {
		t.Errorf("the button is still there: %v", cancelled)
	}
	c.wantSaid(late.Submit(solution).WaitAnswer(), "was cancelled")
	c.advance(8 * day)
	c.restart()
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club standings").WaitAnswer(), "no standings")
	c.wantSaid(c.ana.Slash(c.general, "sudoku-club archive").WaitAnswer(), "is empty")
	if rows := c.export(); len(rows) != 2 || rows[1][3] != "cancelled" || rows[1][5] != "" {
		t.Errorf("the export is %q", rows)
	}
	wantPosts(t, c.contests, "", 1)
	c.openContest(c.contests, puzzle, "Week 1 again")
}

func TestDisqualifyMovesTheOthersUpAndCanBeUndone(t *testing.T) {
	c := newClubhouse(t)
	bob, cy := c.member(), c.member()
	rule := func(in *discordtest.Channel, member *discordtest.User, args ...discordtest.Arg) discordtest.Message {
		return c.moderate(in, "disqualify", append(args, discordtest.UserArg("member", member))...)
	}
	undo := discordtest.Flag("undo", true)
	c.wantSaid(rule(c.contests, bob), "has had no contest")
	announcement := c.openContest(c.contests, puzzle, "Week 1")
	c.answer(c.ana, announcement, solution, "1st place")
	c.answer(bob, announcement, solution, "2nd place")
	c.wantSaid(rule(c.contests, c.ana), "is disqualified")
	c.modLog.WaitBotMessage("disqualified " + c.ana.Mention())
	c.answer(cy, announcement, solution, "2nd place")
	c.moderate(c.contests, "close")
	results := c.contests.WaitBotMessage("2 members solved it.\n1st " + bob.Mention() + "\n2nd " + cy.Mention())
	if !slices.Contains(results.Named, bob.ID) {
		t.Errorf("a client could not resolve the winner in %v", results)
	}
	if rows := c.export(); !slices.Equal(rows[3][5:7], []string{c.ana.ID, ""}) || rows[3][10] != "disqualified" {
		t.Errorf("the export is %q", rows)
	}

	c.openContest(c.contests, otherPuzzle, "Week 2")
	c.wantSaid(rule(c.contests, bob, undo), "is not disqualified from **Week 2**")
	c.wantSaid(rule(c.general, c.ana, undo, discordtest.Number("contest", 9)), "no contest number 9")
	c.wantSaid(rule(c.general, c.member(), discordtest.Number("contest", 1)), "has no place in")
	c.wantSaid(rule(c.contests, c.ana, undo), "is back in **Week 1**")
	c.contests.WaitBotMessage("3 members solved it.\n1st " + c.ana.Mention() + "\n2nd " + bob.Mention())
	c.wantSaid(cy.Press(results, "Standings").WaitAnswer(), "1st "+c.ana.Mention()+": 1 solved, 1 win", "2nd "+bob.Mention()+": 1 solved, 0 wins")
	wantPosts(t, c.contests, "Results", 1)
}

func TestSeasons(t *testing.T) {
	c := newClubhouse(t)
	bob := c.member()
	standings := func(args ...discordtest.Arg) discordtest.Message {
		return bob.Slash(c.general, "sudoku-club standings", args...).WaitAnswer()
	}
	c.answer(c.ana, c.openContest(c.contests, puzzle, "Week 1"), solution)
	c.moderate(c.contests, "close")
	c.answer(bob, c.openContest(c.contests, otherPuzzle, "Week 2"), otherSolution)

	c.wantSaid(c.moderate(c.general, "season", discordtest.Text("name", "@everyone Spring")), "has started")
	c.general.WaitBotMessage("**Season 1** is over", "1st "+c.ana.Mention(), "Spring** starts now")
	c.modLog.WaitBotMessage("started the season")
	c.wantSaid(c.moderate(c.general, "season", discordtest.Text("name", "@everyone spring")), "already has a season")
	c.wantSaid(standings(), "no standings")
	c.moderate(c.contests, "close")
	c.restart()

	if shared := standings(discordtest.Flag("share", true)); shared.Private || strings.Contains(shared.Content, c.ana.Mention()) || !slices.Contains(shared.Named, bob.ID) {
		t.Errorf("want a public table of the new season, got %v", shared)
	}
	c.moderate(c.general, "channel", modeArg("off"))
	c.wantSaid(standings(discordtest.Flag("share", true)), bob.Mention(), "public replies are off")
	c.wantSaid(standings(discordtest.Text("season", "Season 1")), c.ana.Mention())
	c.wantSaid(standings(discordtest.Text("season", "@EVERYONE spring")), bob.Mention(), "streak of 1")
	c.wantSaid(standings(discordtest.Text("season", "Winter")), "`1` **Season 1**", "`2`")
}
