package guard

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// A flood of leaks must not become a flood of notices.
const (
	noticeBurst = 5
	noticeEvery = time.Minute
)

// An incident is a message that leaks a contest.
type incident struct {
	discord.Message
	contest    *watched
	logChannel discord.ID
	lang       msg.Language // the server's
}

// Act does what the contest's policy says about a message that leaks it. A
// message is reported once, however often it is edited. What cannot be removed
// without loss is reported instead. isLatest reports whether m is still the
// message's last version.
func (g *Guard) Act(ctx context.Context, m discord.Message, leak Leak, isLatest func() bool) {
	if !leak.Found() || leak.response() == Off {
		return
	}
	i := incident{Message: m, contest: leak.contest, logChannel: g.Settings.LogChannel(m.Guild), lang: g.Settings.Language(m.Guild)}
	switch done, _ := g.handled.Get(m.ID); {
	case done == Remove:
	case !leak.sure:
		g.reportOnce(ctx, i, msg.New("Some cells in the picture are unsure, so please look for yourself."))
	case leak.response() == Remove && i.logChannel != "":
		g.remove(ctx, i, isLatest)
	default:
		g.reportOnce(ctx, i, msg.Text{})
	}
}

// logPost returns a report for the moderators.
func (i incident) logPost(remark msg.Text) discord.Post {
	heading := msg.New("🚨 Leak of {title} by {member} in {channel}: {link}",
		words.Bold(i.contest.Title), words.Member(i.Author), words.Channel(i.Channel), discord.Link(i.Guild, i.Channel, i.ID))
	return discord.Post{Content: msg.Lines(heading, remark).In(i.lang), Names: []discord.ID{i.Author}}
}

// reportOnce tells the moderators. If it cannot, it asks the member to remove the message.
func (g *Guard) reportOnce(ctx context.Context, i incident, remark msg.Text) {
	if g.handled.Contains(i.ID) {
		return
	}
	request := msg.New("{member}, your message seems to show progress on a live contest, right or wrong. Please delete it, so that everybody can enjoy the puzzle.",
		words.Member(i.Author))
	if i.logChannel != "" && g.report(ctx, i, "leak", remark) || g.notify(ctx, i, "request", request) {
		g.handled.Add(i.ID, Report)
	}
}

// report posts in the log channel. Discord drops a repeat of the same kind of report on a message.
func (g *Guard) report(ctx context.Context, i incident, kind string, remark msg.Text) bool {
	g.Log.Info("club: reporting a leak", "guild", i.Guild, "contest", i.contest.ID, "message", i.ID, "kind", kind)
	return g.Publisher.SendToLog(ctx, i.logChannel, kind+":"+string(i.ID), i.logPost(remark))
}

// remove copies a message to the log channel, deletes it and leaves a notice.
// It tries to delete only once, or each edit would add another copy.
func (g *Guard) remove(ctx context.Context, i incident, isLatest func() bool) {
	obstacle := g.Publisher.Lacks(i.Place, discord.ViewChannel|discord.ManageMessages)
	if obstacle.IsZero() {
		obstacle = g.keepCopy(ctx, i)
	}
	if !obstacle.IsZero() {
		g.reportOnce(ctx, i, msg.Join(" ", msg.New("I did not remove the message."), obstacle))
		return
	}
	if !isLatest() {
		// Deleting now would lose the edit, which is next in line.
		g.report(ctx, i, "edited", msg.New("The message changed while I was copying it. If it still leaks, I will copy it again and remove it."))
		return
	}
	g.handled.Add(i.ID, Remove)
	auditReason := msg.New("The message showed progress on a live sudoku contest")
	if err := g.Discord.Delete(ctx, i.Channel, i.ID, auditReason.In(i.lang)); err != nil {
		g.Log.Warn("club: cannot delete a leak", "channel", i.Channel, "message", i.ID, "error", err)
		g.report(ctx, i, "undeleted", msg.New("I could not remove the message. Please delete it yourself, and check that I have Manage Messages there."))
		return
	}
	g.Log.Info("club: removed a leak", "guild", i.Guild, "contest", i.contest.ID, "message", i.ID)
	g.notify(ctx, i, "notice", msg.New("{member}, I removed your message because it showed progress on a live contest, right or wrong. The moderators have a copy.",
		words.Member(i.Author)))
}

// notify speaks to the member where they posted, and reports whether it could.
func (g *Guard) notify(ctx context.Context, i incident, kind string, text msg.Text) bool {
	if !g.Publisher.Lacks(i.Place, publish.ToPost).IsZero() || !g.mayNotify(i.Author) {
		return false
	}
	text = msg.Lines(text, msg.New("To send in your solution, press **Answer** here: {link}", words.Link(i.contest.Guild, i.contest.Channel, i.contest.Message)))
	_, err := g.Discord.Send(ctx, i.Channel, kind+":"+string(i.ID), discord.Post{Content: text.In(i.lang), Names: []discord.ID{i.Author}})
	if err != nil {
		g.Log.Warn("club: cannot leave a notice", "channel", i.Channel, "error", err)
	}
	return err == nil
}

func (g *Guard) mayNotify(member discord.ID) bool {
	limiter := rate.NewLimiter(rate.Every(noticeEvery), noticeBurst)
	if earlier, found, _ := g.notices.PeekOrAdd(member, limiter); found {
		limiter = earlier
	}
	return limiter.AllowN(g.Now(), 1)
}
