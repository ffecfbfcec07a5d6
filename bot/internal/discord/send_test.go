package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discordtest"
)

const shortWait = 50 * time.Millisecond

// passingFaults are those that a second try gets past.
var passingFaults = map[string]discordtest.Fault{
	"429":                discordtest.RateLimit(shortWait),
	"429 global":         discordtest.GlobalRateLimit(shortWait),
	"429 not JSON":       discordtest.ProxyRateLimit(0),
	"500":                discordtest.ServerError(500),
	"502":                discordtest.ServerError(502),
	"503":                discordtest.ServerError(503),
	"cut":                discordtest.Cut,
	"timeout":            discordtest.Hang,
	"lost answer":        discordtest.LoseAnswer,
	"504 after success":  discordtest.AfterSuccess(discordtest.ServerError(504)),
	"hang after success": discordtest.AfterSuccess(discordtest.Hang),
}

func wantPicture(t *testing.T, m discordtest.Message) {
	t.Helper()
	if len(m.Files) != 1 || string(m.Files[0].Data) != string(picture.Data) || m.Files[0].AltText != picture.AltText {
		t.Errorf("files = %+v, want the picture", m.Files)
	}
}

func TestFaultsAreRetriedAndPostOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range passingFaults {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.config.Pace.Timeout = 500 * time.Millisecond
			c, ctx := f.build(), t.Context()
			for _, route := range []discordtest.Route{discordtest.CreateMessage, discordtest.EditMessage, discordtest.DeleteMessage} {
				f.Fail(route, 1, fault)
			}

			id, err := c.Send(ctx, f.here(), "key", echo("one"))
			wantErr(t, err, nil)
			equal(t, "posts", len(f.general.Messages()), 1)
			equal(t, "id", id, ID(f.general.Messages()[0].ID))
			wantPicture(t, f.general.Messages()[0])

			wantErr(t, c.Edit(ctx, f.here(), id, echo("two")), nil)
			wantPicture(t, f.general.WaitBotMessage("two"))

			wantErr(t, c.Delete(ctx, f.here(), id, ""), nil)
			equal(t, "posts", len(f.general.Messages()), 0)
		})
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		fault  discordtest.Fault
		global bool
	}{
		"route":       {discordtest.RateLimit(time.Hour), false},
		"global":      {discordtest.GlobalRateLimit(time.Hour), true},
		"not JSON":    {discordtest.ProxyRateLimit(time.Hour), true},
		"ban as JSON": {discordtest.BanAsJSON, true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.config.Pace.Retry = 30 * time.Second
			other := f.guild.AddChannel("other")
			f.start().Fail(discordtest.CreateMessage, 1, tc.fault)
			equal(t, "first send failed", f.send("a", "a") != nil, true)
			wantErr(t, f.send("b", "b"), ErrBusy)
			_, err := f.client.Send(t.Context(), ID(other.ID), "c", echo("c"))
			equal(t, "another channel held back", err != nil, tc.global)
			equal(t, "invalid requests", f.InvalidRequests(), 1)
			f.ana.Slash(f.general, "echo").WaitAnswer()
		})
	}
	t.Run("short", func(t *testing.T) {
		f := newFixture(t)
		f.build()
		f.Fail(discordtest.CreateMessage, 1, discordtest.RateLimit(shortWait))
		wantErr(t, f.send("a", "a"), nil)
		tries := f.Requests(discordtest.CreateMessage)
		equal(t, "waited", tries[1].Time.Sub(tries[0].Time) >= shortWait, true)
	})
}

func TestEmptyBucketIsWaitedFor(t *testing.T) {
	f := newFixture(t)
	f.behindProxy(func(resp *http.Response) {
		resp.Header.Set("X-RateLimit-Remaining", "0")
		resp.Header.Set("X-RateLimit-Reset-After", fmt.Sprint(shortWait.Seconds()))
	})
	f.build()
	wantErr(t, f.send("a", "a"), nil)
	wantErr(t, f.send("b", "b"), nil)
	posts := f.Requests(discordtest.CreateMessage)
	equal(t, "waited", posts[1].Time.Sub(posts[0].Time) >= shortWait, true)
}

func TestRetriesEnd(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Retry = 100 * time.Millisecond
	f.build()
	f.Fail(discordtest.CreateMessage, discordtest.Always, discordtest.ServerError(503))
	equal(t, "failed", f.send("a", "a") != nil, true)

	f.Fail(discordtest.EditMessage, discordtest.Always, discordtest.Hang)
	ctx, cancel := context.WithTimeout(t.Context(), shortWait)
	defer cancel()
	wantErr(t, f.client.Edit(ctx, f.here(), "1", echo("a")), context.DeadlineExceeded)
}

func TestGlobalRateIsKept(t *testing.T) {
	const posts, perSecond, globalBurst = 45, 100, 5
	f := newFixture(t)
	f.config.Pace.RequestsPerSecond = perSecond
	c, began := f.build(), time.Now()
	var wg sync.WaitGroup
	for range posts {
		channel := ID(f.guild.AddChannel("another").ID)
		wg.Go(func() {
			if _, err := c.Send(t.Context(), channel, "", Post{Content: "hi"}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if took, least := time.Since(began), (posts-globalBurst)*time.Second/perSecond; took < least {
		t.Errorf("took %v, want at least %v", took, least)
	}
}

func TestKeyPostsOnceAcrossRestart(t *testing.T) {
	f := newFixture(t)
	for _, key := range []string{"same", "same", "other", "", ""} {
		f.build()
		wantErr(t, f.send(key, key), nil)
	}
	equal(t, "posts", len(f.general.Messages()), 4)
}

func TestReplyAgainAfterEdit(t *testing.T) {
	f := newFixture(t).start()
	paste := f.ana.Post(f.general, "board")
	m := f.heard(paste)
	reply := func() ID {
		id, err := f.client.Reply(t.Context(), m, echo("it"))
		wantErr(t, err, nil)
		return id
	}
	equal(t, "the second reply", reply(), reply())
	m.Change = Edited
	for range 2 {
		wantErr(t, f.client.Delete(t.Context(), f.here(), ID(paste.Replies()[0].ID), ""), nil)
		reply()
		equal(t, "replies", len(paste.Replies()), 1)
	}
}

func TestGone(t *testing.T) {
	f := newFixture(t)
	c, ctx := f.build(), t.Context()
	paste := f.ana.Post(f.general, "board")
	paste.Delete()
	_, err := c.Reply(ctx, Message{Place: Place{Channel: f.here()}, ID: ID(paste.ID)}, echo("it"))
	wantErr(t, err, ErrGone)
	wantErr(t, c.Edit(ctx, f.here(), ID(paste.ID), echo("it")), ErrGone)
	wantErr(t, c.Delete(ctx, f.here(), ID(paste.ID), ""), nil)
	f.general.Delete()
	wantErr(t, f.send("a", "a"), ErrGone)
}

func TestPostAndEdit(t *testing.T) {
	f := newFixture(t)
	c, ctx := f.build(), t.Context()
	hidden := picture
	hidden.Spoiler = true
	p := Post{Content: "@everyone https://example.com " + f.ana.Mention(), Files: []File{hidden, picture}}
	for i := range 6 {
		p.Buttons = append(p.Buttons, Button{ID: fmt.Sprint(i), Label: "Go", Style: []ButtonStyle{0, Primary, Danger}[i%3]})
	}
	id, err := c.Send(ctx, f.here(), "key", p)
	wantErr(t, err, nil)
	m := f.general.Messages()[0]
	equal(t, "spoilers", [2]bool{m.Files[0].Spoiler, m.Files[1].Spoiler}, [2]bool{true, false})
	equal(t, "styles", [3]int{m.Buttons[3].Style, m.Buttons[4].Style, m.Buttons[5].Style}, [3]int{2, 1, 4})

	wantErr(t, c.Edit(ctx, f.here(), id, Post{Content: p.Content}), nil)
	m = f.general.Messages()[0]
	equal(t, "files and buttons left", len(m.Files)+len(m.Buttons), 0)
	equal(t, "flags", m.Flags, int(discordgo.MessageFlagsSuppressEmbeds))
	equal(t, "pings", len(f.Pinged()), 0)
}

func TestMissingPermissionsDegrade(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		denied  discordtest.Permissions
		files   int
		isReply bool
	}{
		"attach":  {discordtest.AttachFiles, 0, true},
		"history": {discordtest.ReadHistory, 1, false},
		"both":    {discordtest.AttachFiles | discordtest.ReadHistory, 0, false},
	} {
		for _, known := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " known ", known), func(t *testing.T) {
				f := newFixture(t)
				f.general.DenyBot(tc.denied)
				if f.build(); known {
					f.start()
				}
				var refusals [2]int
				for i := range refusals {
					paste := f.ana.Post(f.general, "board")
					_, err := f.client.Reply(t.Context(), Message{Place: Place{Channel: f.here()}, ID: ID(paste.ID)}, echo("it"))
					wantErr(t, err, nil)
					got := f.general.BotMessages()[i]
					equal(t, "files", len(got.Files), tc.files)
					equal(t, "is a reply", got.ReplyTo != "", tc.isReply)
					refusals[i] = len(f.Requests(discordtest.CreateMessage)) - (i + 1)
				}
				equal(t, "refusals the second time", refusals[1]-refusals[0], 0)
				equal(t, "never refused", refusals[0] == 0, known)
			})
		}
	}
}

func TestForbiddenIsNotTried(t *testing.T) {
	f := newFixture(t)
	thread := f.general.AddThread("help")
	inThread := func() error {
		_, err := f.client.Send(t.Context(), ID(thread.ID), "", echo("it"))
		return err
	}
	f.general.DenyBot(discordtest.SendMessages)
	f.start()
	wantErr(t, f.send("a", "a"), ErrForbidden)
	wantErr(t, inThread(), nil)

	f.general.DenyBot(discordtest.SendInThreads)
	f.catchUp()
	wantErr(t, f.send("a", "a"), nil)
	if err := inThread(); err == nil || !strings.Contains(err.Error(), "Send Messages in Threads") {
		t.Errorf("err = %v, want it to name the permission", err)
	}
	equal(t, "invalid requests", f.InvalidRequests(), 0)
}

func TestRefusalIsRememberedUntilPermissionsChange(t *testing.T) {
	f := newFixture(t).start()
	f.Fail(discordtest.CreateMessage, 2, discordtest.Refuse(403, discordgo.ErrCodeMissingAccess)) // with its files, and without
	for range 5 {
		wantErr(t, f.send("a", "a"), ErrForbidden)
	}
	equal(t, "invalid requests", f.InvalidRequests(), 2)
	f.guild.Grant(discordtest.ManageMessages)
	f.catchUp()
	wantErr(t, f.send("a", "a"), nil)
}

func TestBlockedWordsDoNotSilenceTheChannel(t *testing.T) {
	f := newFixture(t).start()
	f.Fail(discordtest.CreateMessage, 2, discordtest.Refuse(403, rest.BlockedByAutoMod))
	wantErr(t, f.send("a", "a"), ErrForbidden)
	wantErr(t, f.send("b", "b"), nil)
}

func TestDeleteOfAnothersMessage(t *testing.T) {
	const reason = "A leak,\nat 100% ünd more"
	f := newFixture(t).start()
	c, ctx, leak := f.client, t.Context(), f.ana.Post(f.general, "leak")
	own, err := c.Send(ctx, f.here(), "", echo("it"))
	wantErr(t, err, nil)
	for range 2 {
		wantErr(t, c.Delete(ctx, f.here(), ID(leak.ID), reason), ErrForbidden)
	}
	equal(t, "invalid requests", f.InvalidRequests(), 1)
	wantErr(t, c.Delete(ctx, f.here(), own, ""), nil)

	f.guild.Grant(discordtest.ManageMessages)
	f.catchUp()
	wantErr(t, c.Delete(ctx, f.here(), ID(leak.ID), reason), nil)
	equal(t, "messages", len(f.general.Messages()), 0)
	sent, _ := url.PathUnescape(f.Requests(discordtest.DeleteMessage)[0].Header.Get("X-Audit-Log-Reason"))
	equal(t, "reason", sent, reason)
}

func TestLostReplyToDeletedMessageIsNoOrphan(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Timeout = time.Second
	f.start().Fail(discordtest.CreateMessage, 1, discordtest.AfterSuccess(discordtest.Hang))
	// Discord may look for the message before it looks at the nonce.
	f.Fail(discordtest.CreateMessage, discordtest.Always, discordtest.Refuse(404, discordgo.ErrCodeUnknownMessage))
	paste := f.ana.Post(f.general, "!hi")
	f.WaitRequests(discordtest.CreateMessage, 1)
	paste.Delete()
	f.waitDeleted(paste)
	equal(t, "orphans", len(f.general.BotMessages()), 0)
}

// uploadFaults are some of the ways in which Discord turns down files.
var uploadFaults = map[string]discordtest.Fault{
	"limited in this server": discordtest.Refuse(403, 400001),
	"explicit":               discordtest.Refuse(403, 20009),
	"too large":              discordtest.Refuse(413, 40005),
	"invalid file":           discordtest.Refuse(400, 50046),
	"invalid field":          discordtest.InvalidField("attachments", "ATTACHMENT_NOT_FOUND"),
	"500":                    discordtest.ServerError(500),
}

func TestWordsArriveWhenFilesCannot(t *testing.T) {
	t.Parallel()
	for name, fault := range uploadFaults {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t).start()
			paste := f.ana.Post(f.general, "!valid")
			wantPicture(t, paste.WaitReply("valid"))
			f.Fail(discordtest.AnyRoute, discordtest.Always, discordtest.OnUploads(fault))

			equal(t, "files after an edit", len(paste.Edit("!wrong").WaitReply("wrong").Files), 0)
			for range 2 { // the channel is not muted
				equal(t, "files", len(f.ana.Post(f.general, "!hi").WaitReply().Files), 0)
			}
			equal(t, "files in an answer", len(f.ana.Slash(f.general, "echo").WaitAnswer("heard").Files), 0)

			_, err := f.client.Send(t.Context(), f.here(), "", Post{Files: []File{picture}})
			equal(t, "a post of files alone failed", err != nil, true)
			_, err = f.client.Send(t.Context(), f.here(), "", echo("it"))
			wantErr(t, err, nil)
		})
	}
}

func TestNamesResolveAndOnlyTheChosenRoleIsPinged(t *testing.T) {
	f := newFixture(t)
	c, ctx, bo := f.build(), t.Context(), f.AddUser("bo")
	chosen, other := f.guild.AddRole("solvers", 0), f.guild.AddRole("staff", 0)
	chosen.SetMentionable()
	other.SetMentionable()
	ana := ID(f.ana.ID)
	p := Post{Content: "@everyone" + f.ana.Mention() + bo.Mention() + RoleMention(ID(chosen.ID)) + other.Mention(), Names: []ID{ana, ana}}

	id, err := c.Send(ctx, f.here(), "", p)
	wantErr(t, err, nil)
	equal(t, "named", fmt.Sprint(f.general.Messages()[0].Named), fmt.Sprint([]ID{ana}))
	p.Ping = ID(chosen.ID)
	wantErr(t, c.Edit(ctx, f.here(), id, p), nil)
	equal(t, "pings so far", len(f.Pinged()), 0)

	_, err = c.Send(ctx, f.here(), "", p)
	wantErr(t, err, nil)
	equal(t, "pinged", fmt.Sprint(f.Pinged()), fmt.Sprint([]string{chosen.ID}))
}

func TestPublish(t *testing.T) {
	f := newFixture(t)
	news := f.guild.AddAnnouncementChannel("news")
	c, ctx := f.build(), t.Context()
	id, err := c.Send(ctx, ID(news.ID), "", Post{Content: "today"})
	wantErr(t, err, nil)
	f.Fail(discordtest.Crosspost, 1, discordtest.LoseAnswer)
	wantErr(t, c.Publish(ctx, ID(news.ID), id), nil)
	equal(t, "published", news.Messages()[0].Published, true)
}

func TestCounts(t *testing.T) {
	f := newFixture(t).start()
	f.Fail(discordtest.CreateMessage, 1, discordtest.Refuse(400, 50046))
	f.SendRaw("MESSAGE_CREATE", `{"id":7}`)
	f.ana.Post(f.general, "!hi").WaitReply()
	f.ana.Slash(f.general, "echo").WaitAnswer()
	f.stop()
	equal(t, "counts", f.client.Counts(), Counts{Answers: 2, Refusals: 1, Dropped: 1})
}
