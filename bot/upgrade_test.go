package bot_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

// TestUpgradeFromTheRelease runs a club on the released program, kills it, and
// starts this one on its file with the same settings. SUDOKU_RELEASE names the
// released program. Until the kill, the words and labels are the release's own.
func TestUpgradeFromTheRelease(t *testing.T) {
	release := os.Getenv("SUDOKU_RELEASE")
	if release == "" || testing.Short() {
		t.Skip("needs SUDOKU_RELEASE, and builds the program")
	}
	program := discordtest.Build(t)
	w := newStoppedWorld(t)
	c := clubhouse{w, w.guild.AddChannel("contests"), w.guild.AddChannel("mod-log")}
	w.guild.Grant(discordtest.ManageMessages)
	// The store has a record of one of these servers, and none of the other.
	unused := w.AddGuild("unused")
	welcomes := []*discordtest.Channel{w.guild.AddChannel("welcome"), unused.AddChannel("welcome")}
	for _, channel := range welcomes {
		channel.Guild.SetSystemChannel(channel)
	}
	settings := append(forbidOtherHosts(t), "SUDOKU_DB="+w.config.Database, "SUDOKUPAD_URL=")

	old := w.Start([]string{release}, settings...)
	w.WaitConnected()
	w.Wait("the commands", func() bool { return len(w.Commands()) > 0 })
	isFirst := !w.hasCommand("sudoku-help")
	uses := []func() (check func()){c.oldSettings, c.oldReplies, c.oldArchive, c.oldContests}
	if !isFirst {
		uses = append(uses, c.oldVariantsAndQueues)
	}
	var checks []func()
	for _, useRelease := range uses {
		checks = append(checks, useRelease())
	}
	old.Kill()
	w.WaitDisconnected()

	upgraded := w.Start([]string{program}, settings...)
	w.WaitConnected()
	w.Wait("the new commands", func() bool { return w.hasCommand("sudoku-help") })
	for _, check := range checks {
		check()
	}
	w.member().Slash(w.general, "sudoku", grid(shortLink)).WaitAnswer("short")

	newcomer := w.AddGuildWithoutBot("newcomer")
	hall := newcomer.AddChannel("hall")
	newcomer.SetSystemChannel(hall)
	newcomer.AddBot()
	hall.WaitBotMessage("Hello")
	upgraded.Signal(syscall.SIGTERM) // it finishes the work under way
	if status := upgraded.WaitExit(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	for _, channel := range welcomes {
		wantPosts(t, channel, "", 0)
	}
	wantPosts(t, c.contests, "Contest: ", 2)
	wantPosts(t, c.contests, "Results of", 2)
	var stored int
	if err := w.database().QueryRow(`SELECT count(*) FROM boards WHERE used_at IS NULL`).Scan(&stored); isFirst && stored != 2 {
		t.Errorf("%d boards never expire, %v; want the release's two 16x16s", stored, err)
	}
}

func (w *world) hasCommand(name string) bool {
	return slices.ContainsFunc(w.Commands(), func(c discordtest.Command) bool { return c.Name == name })
}

// forbidOtherHosts returns settings that send every request for a host other
// than loopback to a proxy, which fails the test.
func forbidOtherHosts(t *testing.T) []string {
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		t.Errorf("the bot tried to reach %s", r.Host)
		out.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	return []string{"HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "NO_PROXY=", "no_proxy="}
}

// Each of these uses the release, and returns what to check after the upgrade.

func (c clubhouse) oldSettings() (check func()) {
	loud, quiet := c.guild.AddChannel("loud"), c.guild.AddChannel("quiet")
	c.moderate(c.general, "log", discordtest.ChannelArg("channel", c.modLog))
	c.moderate(loud, "channel", modeArg("everything"))
	c.moderate(quiet, "channel", modeArg("off"))
	return func() {
		c.wantSaid(c.moderate(c.general, "status"), c.modLog.ID, loud.ID+">: `everything`", quiet.ID+">: `off`", "**Week 2**", "**Missing**: nothing")
		c.member().Post(loud, disguised(otherSolution)).WaitReply("**Solved**")
	}
}

func (c clubhouse) oldReplies() (check func()) {
	paste := func(text string) discordtest.Message { return c.member().Post(c.general, text) }
	mistaken := "5" + otherPuzzle[1:] // wrong, but no duplicate
	ana := c.ana

	plain, large := paste(fenced(mistaken)).WaitReply(), paste(fenced(largePuzzle())).WaitReply()
	unsure := paste(fenced("?" + otherPuzzle[1:])).WaitReply()
	hidden := paste("||" + fenced(otherPuzzle) + "||").WaitReply()
	unsolvable := ana.Press(plain, canItBeSolved).WaitAnswer("no solution")
	count := ana.Press(unsolvable, whereWrong).Submit(otherPuzzle).WaitAnswer("1 entry")
	puzzleForm, boardForm := ana.Press(unsolvable, whereWrong), c.member().Slash(c.general, "sudoku")
	puzzleForm.WaitForm()
	boardForm.WaitForm()
	toEdit, toDelete := paste(fenced(otherPuzzle)), paste(fenced(otherPuzzle))
	toEdit.WaitReply()
	deleted := toDelete.WaitReply()

	showsCellsAtOnce := len(count.Buttons) == 0 // the first release asked before it showed them

	return func() {
		c.member().Press(plain, canItBeSolved).WaitAnswer("no solution")
		c.member().Press(large, canItBeSolved).WaitAnswer("exactly one solution")
		if form := c.member().Press(unsure, fixADigit).WaitForm(); !strings.HasPrefix(cellsOf(form.Fields[0].Value), "?"+otherPuzzle[1:]) {
			c.t.Errorf("the form holds %q", form.Fields[0].Value)
		}
		c.member().Press(hidden, canItBeSolved).WaitAnswer("||", "exactly one solution")
		if !showsCellsAtOnce {
			ana.Press(count, "Show cells").WaitAnswer("r1c1")
		}
		ana.Press(unsolvable, whereWrong).Submit(otherPuzzle).WaitAnswer("1 entry is wrong")
		puzzleForm.Submit(otherPuzzle).WaitAnswer("1 entry is wrong")
		boardForm.Submit(otherPuzzle).WaitAnswer("**Valid**")
		toEdit.Edit(fenced("3" + otherPuzzle[1:])).WaitReply("**Invalid**")
		wantOneReply(c.t, toEdit, "**Invalid**")
		toDelete.Delete()
		deleted.WaitGone()
	}
}

func (c clubhouse) oldArchive() (check func()) {
	const small = "1 2 | 3 .\n3 4 | . 2\n2 . | 4 3\n. 3 | 2 1"
	post := c.postPuzzle(c.general, small, 1)
	classic, large := c.submit(c.general, disguised(otherPuzzle), "Post"), c.submit(c.general, largePuzzle(), "Post")
	form := c.ana.Slash(c.general, "sudoku-club submit")
	form.WaitForm()
	return func() {
		// The closed contest is #2.
		c.wantSaid(c.ana.Slash(c.general, "sudoku-club archive").WaitAnswer(), "[#2]", "**Week 1**", linkTo(post))
		c.wantSaid(form.Submit(small).WaitAnswer(), "Same puzzle as #1")
		c.wantSaid(c.ana.Press(classic, "Post").WaitAnswer(), "Posted as puzzle #3")
		c.wantSaid(c.ana.Press(large, "Post").WaitAnswer(), "Posted as puzzle #4")
		c.general.WaitBotMessage("**Puzzle #4**", "16x16")
		c.modLog.WaitBotMessage("#3", "is a repost", "**Week 1**")
	}
}

func (c clubhouse) oldContests() (check func()) {
	bob, cy, di := c.member(), c.member(), c.member()
	open := func(board, title string, args ...discordtest.Arg) discordtest.Message {
		c.tryOpen(c.contests, board, title, args...)
		return c.contests.WaitBotMessage("Contest: **" + title)
	}
	closed := open(otherPuzzle, "Week 1")
	c.answer(c.ana, closed, otherSolution, "1st")
	c.answer(bob, closed, otherSolution, "2nd")
	c.moderate(c.contests, "close")
	results := c.contests.WaitBotMessage("Results of **Week 1**")

	live := open(puzzle, "Week 2", discordtest.Number("tries", 2), guardArg("remove"))
	c.answer(bob, live, solution, "1st")
	c.answer(cy, live, wrongAnswer, "Not correct")
	form := cy.Press(live, "Answer")
	form.WaitForm()
	for range 2 {
		c.answer(di, live, wrongAnswer, "Not correct")
	}
	keep, forget := bob.Slash(c.general, "sudoku-club forget-me").WaitAnswer(), di.Slash(c.general, "sudoku-club forget-me").WaitAnswer()
	before := c.export()

	return func() {
		if after := c.export(); !slices.EqualFunc(before, after, func(old, now []string) bool { return slices.Equal(old, now[:len(old)]) }) {
			c.t.Errorf("the export was\n%q\nand is\n%q", before, after)
		}
		c.wantSaid(cy.PressID(closed, closed.Buttons[0].ID).WaitAnswer(), "**Week 1** is closed")
		c.wantSaid(bob.Press(keep, "Cancel").WaitAnswer(), "erased nothing")
		c.wantSaid(di.Press(forget, "Forget me").WaitAnswer(), "I have erased what")
		c.wantSaid(bob.Press(live, "Answer").WaitAnswer(), "already solved", "1st place")
		c.wantSaid(di.Press(live, "Answer").WaitAnswer(), "no tries left")
		c.wantSaid(form.Submit(wrongAnswer).WaitAnswer(), "**Not correct**", "no tries left")
		c.answer(c.ana, live, solution, "2nd place")
		c.member().Post(c.general, fenced(rightGuess)).WaitGone()

		c.moderate(c.contests, "close")
		c.contests.WaitBotMessage("Results of **Week 2**", "1st "+bob.Mention()+"\n2nd "+c.ana.Mention())
		c.wantSaid(cy.Slash(c.general, "sudoku-club standings").WaitAnswer(), "**Season 1**", bob.Mention()+": 2 solved, 1 win, streak of 2")
		c.moderate(c.contests, "disqualify", discordtest.UserArg("member", c.ana), discordtest.Number("contest", 1))
		if now, _ := results.Now(); !strings.Contains(now.Content, "1st "+bob.Mention()) {
			c.t.Errorf("the release's results were not corrected: %v", now)
		}
	}
}

// oldVariantsAndQueues uses what the second release added, in a server of its own.
func (c clubhouse) oldVariantsAndQueues() (check func()) {
	guild := c.AddGuild("second")
	hall, daily, log, mod := guild.AddChannel("hall"), guild.AddChannel("daily"), guild.AddChannel("log"), guild.AddModerator("mod")
	run := func(at *discordtest.Channel, command string, args ...discordtest.Arg) discordtest.Message {
		return guild.AddModerator("mod").Slash(at, "sudoku-mod "+command, args...).WaitAnswer()
	}
	submit := func(board string) (*discordtest.User, discordtest.Message) {
		member := c.member()
		return member, member.Slash(hall, "sudoku-club submit", grid(board)).WaitAnswer("Post")
	}
	run(hall, "log", discordtest.ChannelArg("channel", log))
	run(hall, "season", discordtest.Text("name", "Spring"))
	run(daily, "queue", puzzleArg(largePuzzle()), discordtest.Text("title", "First"))
	run(daily, "queue", puzzleArg(largePuzzle()), discordtest.Text("title", "Second"))
	run(daily, "schedule", discordtest.Text("days", "daily"), discordtest.Text("time", c.now().Add(-time.Hour).UTC().Format("15:04")), discordtest.Number("tries", 5))
	list := mod.Slash(daily, "sudoku-mod queue").WaitAnswer("**First**")
	run(hall, "open", puzzleArg(thermoLink), discordtest.Text("title", "Thermo"))
	thermo := hall.WaitBotMessage("Contest: **Thermo**")

	var reviews []discordtest.Message
	for _, title := range []string{"Good", "Bad"} {
		member := c.member()
		checked := member.Slash(hall, "sudoku-club submit", grid(largePuzzle()), discordtest.Text("title", title)).WaitAnswer()
		member.Press(checked, "Send to moderators").WaitAnswer("I sent")
		reviews = append(reviews, log.WaitBotMessage("**"+title+"**"))
	}
	setter, checked := submit(largePuzzle())
	asker := c.member()
	variant := asker.Post(asker.DM(), padLink(padJSON(puzzle, solution, ""))+"\n"+twoWrong).WaitReply("**Invalid**")

	return func() {
		c.wantSaid(run(hall, "status"), "**Thermo**", "**First** opens next", "2 puzzles")
		c.wantSaid(run(daily, "schedule", discordtest.Text("days", "daily")), "tries:5", "kind:race")
		c.wantSaid(mod.Press(list, "Remove").WaitAnswer(), "I removed **First**")
		mod.Press(reviews[0], "Accept").WaitAnswer("accepted **Good**")
		mod.Press(reviews[1], "Decline").Submit("No").WaitAnswer("declined **Bad**")
		c.wantSaid(setter.Press(checked, "Post").WaitAnswer(), "Posted as puzzle #1")
		asker.Press(variant, whereWrong).WaitAnswer("2 entries are wrong")
		c.answer(asker, thermo, noGivensSolution, "1st place")
		run(hall, "close")
		c.wantSaid(asker.Press(hall.WaitBotMessage("Results of **Thermo**"), "Standings").WaitAnswer(), "**Spring**", asker.Mention())
	}
}
