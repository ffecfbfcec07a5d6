package bot_test

import (
	"fmt"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/msg"
)

func TestModeratorCommandsCheckThePermissionEachTime(t *testing.T) {
	c := newClubhouse(t)
	for _, command := range c.Commands() {
		if command.Name == "sudoku-mod" && command.Permissions != "8192" {
			t.Errorf("its default permissions are %q, want Manage Messages", command.Permissions)
		}
	}
	foreigner := c.AddGuild("elsewhere").AddModerator("foreigner")
	for subcommand, args := range map[string][]discordtest.Arg{
		"channel":    {modeArg("off")},
		"open":       {discordtest.Text("puzzle", puzzle), discordtest.Text("title", "Mine")},
		"remove":     {discordtest.Number("number", 1)},
		"schedule":   {discordtest.Text("days", "daily")},
		"season":     {discordtest.Text("name", "Mine")},
		"language":   {discordtest.Text("language", "auto")},
		"disqualify": {discordtest.UserArg("member", c.ana)},
		"log":        nil, "status": nil, "close": nil, "export": nil, "queue": nil, "edit": nil, "cancel": nil,
	} {
		c.wantSaid(foreigner.Slash(c.general, "sudoku-mod "+subcommand, args...).WaitAnswer(), "Only members with Manage Messages")
	}
	c.wantSaid(c.moderate(c.general, "status"), "`code-blocks`", "<#"+c.modLog.ID+">", "**Live contests**: none", "**Missing**: nothing")
}

func TestChannelModes(t *testing.T) {
	w := newWorld(t)
	in := map[string]*discordtest.Channel{}
	for _, mode := range []string{"code-blocks", "everything", "problems", "off"} {
		in[mode] = w.guild.AddChannel(mode)
		w.wantSaid(w.moderate(in[mode], "channel", modeArg(mode)), "is set to `"+mode+"`")
	}
	follower, rebel := in["off"].AddThread("follower"), in["off"].AddThread("rebel")
	w.moderate(rebel, "channel", modeArg("everything"))
	w.restart()

	w.member().Post(in["code-blocks"], fenced(puzzle)).WaitReply("**Valid**")
	w.member().Post(in["everything"], puzzle).WaitReply("**Valid**")
	w.member().Post(in["everything"].AddThread("new"), "", textFile("mine.sdk", invalid)).WaitReply("**Invalid**")
	w.member().Post(in["problems"], invalid).WaitReply("**Invalid**")
	w.member().Post(in["problems"], fenced(puzzle[1:])).WaitReply("80 cells")
	if reply := w.member().Post(in["problems"], puzzle+"\n"+invalid).WaitReply("**Invalid**"); strings.Contains(reply.Content, "left out") {
		t.Errorf("it speaks of the valid board: %v", reply)
	}
	w.member().Post(rebel, puzzle).WaitReply("**Valid**")
	w.wantSaid(w.ana.Slash(in["off"], "sudoku", grid(invalid), discordtest.Flag("share", true)).WaitAnswer(), "**Invalid**")
	ignored := []discordtest.Message{
		w.member().Post(in["code-blocks"], invalid),
		w.member().Post(in["problems"], fenced(puzzle)),
		w.member().Post(in["off"], w.Bot.Mention()+fenced(invalid)),
		w.member().Post(follower, fenced(invalid)),
	}
	w.settle()
	wantNoReply(t, ignored...)
}

func TestAModeForAForumOrTheWholeServer(t *testing.T) {
	w := newWorld(t)
	forum, other := w.guild.AddForum("help"), w.guild.AddChannel("other")
	everywhere := discordtest.Flag("everywhere", true)
	w.wantSaid(w.moderate(w.general, "channel", modeArg("off"), discordtest.ChannelArg("channel", forum), everywhere), "not both")
	w.wantSaid(w.moderate(w.general, "channel", modeArg("off"), discordtest.ChannelArg("channel", forum)), "<#"+forum.ID+"> is set to `off`")
	w.wantSaid(w.moderate(w.general, "channel", modeArg("everything"), everywhere), "default mode is set to `everything`")
	w.restart()
	w.ana.Post(other, puzzle).WaitReply("**Valid**")
	ignored := w.ana.StartPost(forum, "Help", fenced(puzzle))
	w.settle()
	wantNoReply(t, ignored)
}

func TestPublicPostsFollowTheChosenLanguage(t *testing.T) {
	w := newWorld(t)
	w.guild.SetLocale("fr")
	for i, step := range []struct{ choice, locale string }{{"de", "de"}, {"en-US", "en-US"}, {"auto", "fr"}} {
		w.wantSaid(w.moderate(w.general, "language", discordtest.Text("language", step.choice)), msg.ForLocale(step.locale).Name())
		w.restart()
		channel := w.guild.AddChannel(fmt.Sprint(i))
		w.wantSaid(w.tryOpen(channel, puzzle, "Week 1"), "is open")
		announcement := channel.WaitBotMessage(in(step.locale, msg.New("🏁 Contest: {title}", "**Week 1**")))
		w.wantSaid(w.ana.Press(announcement, in(step.locale, msg.Label("Answer"))).Submit(solution).WaitAnswer(), "1st place")
	}
}

func TestStatusListsWhatWillFail(t *testing.T) {
	c := newClubhouse(t)
	role, forum := c.guild.AddRole("solvers", 0), c.guild.AddForum("puzzles")
	role.SetMentionable()
	c.moderate(c.contests, "queue", puzzleArg(puzzle))
	c.scheduleDaily(c.contests, discordtest.RoleArg("ping", role))
	c.wantSaid(c.moderate(c.general, "status"), "**Missing**: nothing", "private threads")

	c.moderate(c.ana.StartPost(forum, "About", "hello").Channel, "schedule", discordtest.Text("days", "daily"), discordtest.RoleArg("ping", role))
	c.wantSaid(c.moderate(c.general, "status"), "may not ping a role of more than")
	role.Delete()
	c.Fail(discordtest.CreateMessage, 1000, discordtest.Refuse(403, 40002))
	c.advance(day)
	c.Wait("the problems", func() bool {
		status := c.moderate(c.general, "status").Content
		return strings.Contains(status, "has been deleted") && strings.Contains(status, "has not opened")
	})
}

func TestTheLogChannelHearsOfChanges(t *testing.T) {
	c := newClubhouse(t)
	c.moderate(c.general, "channel", modeArg("problems"))
	c.modLog.WaitBotMessage("`problems`", "https://discord.com/channels/"+c.guild.ID+"/"+c.general.ID)

	moved := c.guild.AddChannel("new-log")
	moved.DenyBot(discordtest.SendMessages)
	c.wantSaid(c.moderate(c.general, "log", discordtest.ChannelArg("channel", moved)), "<#"+moved.ID+">: Send Messages")
	c.modLog.WaitBotMessage("set the log channel to <#" + moved.ID + ">")

	moved.DenyBot(0)
	c.wantSaid(c.moderate(c.general, "log"), "cleared")
	moved.WaitBotMessage("cleared the log channel")
	c.restart()
	c.moderate(c.general, "channel", modeArg("off"))
	wantPosts(t, moved, "`off`", 0)
	c.wantSaid(c.moderate(c.general, "log"), "no log channel to clear")
}

func TestStatusNamesWhatIsMissing(t *testing.T) {
	c := newClubhouse(t, discordtest.WithoutContentIntent())
	c.openContest(c.contests, puzzle, "Week 1", guardArg("remove"))
	c.guild.Revoke(discordtest.ManageMessages | discordtest.SendInThreads)
	c.modLog.DenyBot(discordtest.AttachFiles)
	thread := c.general.AddThread("help")
	c.wantSaid(c.moderate(thread, "status"), "**Week 1** in <#"+c.contests.ID+">", "guard `remove`", "Message Content",
		thread.ID+">: Send Messages in Threads", c.modLog.ID+">: Attach Files", c.contests.ID+">: Manage Messages")
	c.modLog.Delete()
	c.wantSaid(c.moderate(c.general, "status"), "I can't find the log channel")
}

func TestALongStatusFits(t *testing.T) {
	w := newWorld(t)
	w.guild.Revoke(discordtest.AttachFiles)
	for i := range 60 {
		w.moderate(w.guild.AddChannel(fmt.Sprint("room-", i)), "channel", modeArg("everything"))
	}
	w.openContest(w.general, puzzle, strings.Repeat("🧩", 100))
	w.wantSaid(w.moderate(w.general, "status"), "🧩🧩", "`everything`\n…and", "Attach Files", "no log channel")
}
