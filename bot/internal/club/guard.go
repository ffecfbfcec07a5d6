package club

import (
	"context"
	"fmt"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"sudokubot/bot/internal/discord"
)

// A policy says what a contest's guard does about leaks.
type policy string

const (
	reportLeaks policy = "report"
	removeLeaks policy = "remove"
	ignoreLeaks policy = "off"
)

var policies = []policy{reportLeaks, removeLeaks, ignoreLeaks}

// policyNotices tell members in the announcement.
var policyNotices = map[policy]string{
	reportLeaks: "Please don't post your progress in this server: it spoils the puzzle, and I may report it to the moderators.",
	removeLeaks: "Please don't post your progress in this server: I remove it, right or wrong.",
}

func (p policy) stricterThan(other policy) bool {
	rising := []policy{ignoreLeaks, reportLeaks, removeLeaks}
	return slices.Index(rising, p) > slices.Index(rising, other)
}

const (
	remembered = 4096 // messages, and members who got a notice

	// A flood of leaks must not become a flood of notices.
	noticeBurst = 5
	noticeEvery = time.Minute
)

// guardState is what the guard remembers. Losing it costs a repeated report at worst.
type guardState struct {
	done    *lru.Cache[discord.ID, policy]        // by message, the most that was done about it
	notices *lru.Cache[discord.ID, *rate.Limiter] // by member
	copying chan struct{}                         // bounds the files held in memory
}

func newGuardState() *guardState {
	return &guardState{
		done:    discord.NewCache[policy](remembered),
		notices: discord.NewCache[*rate.Limiter](remembered),
		copying: make(chan struct{}, 1),
	}
}

// Guard does what the contest's guard says about a message that leaks it. A
// message is reported once, however often it is edited. What cannot be removed
// without loss is reported instead. isLatest reports whether m is still the
// message's last version.
func (c *Club) Guard(ctx context.Context, m discord.Message, leak Leak, isLatest func() bool) {
	if !leak.Found() || leak.response() == ignoreLeaks {
		return
	}
	logChannel := c.settings.logOf(m.Guild)
	if logChannel == "" {
		c.log.Info("club: a leak went unreported, for want of a log channel", "guild", m.Guild, "message", m.ID)
		return
	}
	i := incident{Message: m, contest: leak.contest, logChannel: logChannel}
	switch done, _ := c.guard.done.Get(m.ID); {
	case done == removeLeaks:
	case !leak.sure:
		c.reportOnce(ctx, i, "I am not sure of every cell in it, so please look for yourself.")
	case leak.response() == removeLeaks:
		c.remove(ctx, i, isLatest)
	default:
		c.reportOnce(ctx, i, "")
	}
}

// An incident is a message that leaks a contest.
type incident struct {
	discord.Message
	contest    *liveContest
	logChannel discord.ID
}

func (i incident) heading() string {
	return fmt.Sprintf("🚨 Leak of %s by %s in %s: %s",
		title(i.contest.Contest), mention(i.Author), channelName(i.Channel), discord.Link(i.Guild, i.Channel, i.ID))
}

func (c *Club) reportOnce(ctx context.Context, i incident, remark string) {
	if !c.guard.done.Contains(i.ID) && c.report(ctx, i, remark) {
		c.guard.done.Add(i.ID, reportLeaks)
	}
}

func (c *Club) report(ctx context.Context, i incident, remark string) bool {
	return c.sendToLog(ctx, i.logChannel, "leak:"+string(i.ID)+remark, discord.Post{Content: joinLines(i.heading(), remark)})
}

// remove copies a message to the log channel, deletes it and leaves a notice.
// It tries to delete only once, or each edit would add another copy.
func (c *Club) remove(ctx context.Context, i incident, isLatest func() bool) {
	obstacle := c.lacks(i.Place, toRemove)
	if obstacle == "" {
		obstacle = c.keepCopy(ctx, i)
	}
	if obstacle != "" {
		c.reportOnce(ctx, i, "I did not remove it. "+obstacle)
		return
	}
	if !isLatest() {
		// Deleting now would lose the edit, which is next in line.
		c.report(ctx, i, "It changed while I was copying it. If it still leaks, I copy it again and remove it.")
		return
	}
	c.guard.done.Add(i.ID, removeLeaks)
	if err := c.discord.Delete(ctx, i.Channel, i.ID, "It showed progress on a live sudoku contest"); err != nil {
		c.log.Warn("club: cannot delete a leak", "channel", i.Channel, "message", i.ID, "error", err)
		c.report(ctx, i, "Discord did not let me remove it. Please delete it yourself, and check that I have Manage Messages there.")
		return
	}
	if c.guard.mayNotify(i.Author, c.now()) {
		_, err := c.discord.Send(ctx, i.Channel, "notice:"+string(i.ID), discord.Post{Content: i.notice()})
		c.logFailure("leave a notice", err)
	}
}

func (i incident) notice() string {
	return joinLines(
		mention(i.Author)+", I removed your message because it showed progress on a live contest, right or wrong. The moderators have a copy.",
		"To send in your solution, press **Answer** here: "+contestLink(i.contest.Contest))
}

func (g *guardState) mayNotify(member discord.ID, now time.Time) bool {
	limiter := rate.NewLimiter(rate.Every(noticeEvery), noticeBurst)
	if earlier, found, _ := g.notices.PeekOrAdd(member, limiter); found {
		limiter = earlier
	}
	return limiter.AllowN(now, 1)
}
