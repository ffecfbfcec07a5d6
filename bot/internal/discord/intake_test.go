package discord

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discordtest"
)

func (f *fixture) waitDeleted(m discordtest.Message) {
	f.t.Helper()
	f.Wait("the deletion to be handled", func() bool { return slices.Contains(noted(f, &f.deleted), ID(m.ID)) })
}

// changes lists what the handler was told of a message.
func (f *fixture) changes(posted discordtest.Message) string {
	f.catchUp()
	var list []string
	for _, m := range f.versions(posted) {
		list = append(list, [...]string{"posted", "edited", "touched"}[m.Change]+" "+m.Content)
	}
	return strings.Join(list, ", ")
}

func TestMessageIsPlain(t *testing.T) {
	f := newFixture(t).start()
	original := f.ana.Post(f.general, "look "+f.Bot.Mention(), discordtest.File{Name: "a.txt", Data: []byte("12"), ContentType: "text/plain", Spoiler: true})
	got := f.heard(original)
	file := got.Attachments[0]
	want := Message{
		Place: Place{Guild: ID(f.guild.ID), Channel: f.here()}, ID: ID(original.ID), Author: ID(f.ana.ID),
		Content: original.Content, MentionsBot: true,
		Attachments: []Attachment{{ID: file.ID, Name: "a.txt", ContentType: "text/plain", URL: file.URL, Size: 2, Spoiler: true}},
	}
	want.digest = digest(&want)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	forward := f.heard(f.ana.Forward(original, f.ana.DM()))
	equal(t, "a forward's text", forward.Content, original.Content)
	equal(t, "a forward's files", len(forward.Attachments), 1)
	equal(t, "a forward mentions the bot", forward.MentionsBot, false)
	equal(t, "a DM's place", forward.Place, Place{Channel: ID(f.ana.DM().ID)})

	reply := f.ana.Post(f.general, "!hi").WaitReply()
	equal(t, "a reply mentions the bot", f.heard(f.ana.Reply(reply, "thanks")).MentionsBot, false)
	equal(t, "its role mentions the bot", f.heard(f.ana.Post(f.general, "<@&"+f.guild.BotRole.ID+">")).MentionsBot, true)
	reply.Delete()
	f.waitDeleted(reply)
}

func TestOnlyPeopleAreHeard(t *testing.T) {
	f := newFixture(t).start()
	f.AddBot("other").Post(f.general, "beep").Edit("boop")
	f.AddWebhook("hook").Post(f.general, "beep")
	wantErr(t, f.send("a", "a"), nil)
	f.SendRaw("MESSAGE_CREATE", fmt.Sprintf(`{"id":"1","type":18,"channel_id":%q,"author":{"id":"2"},"content":"a thread's name"}`, f.here()))
	f.catchUp()
	equal(t, "messages", len(noted(f, &f.messages)), 0)
}

func TestRepeatsAreAnsweredOnce(t *testing.T) {
	f := newFixture(t).start()
	var paste discordtest.Message
	f.Twice(func() {
		paste = f.ana.Post(f.general, "!one").Edit("!two")
		paste.WaitReply("two")
		f.ana.Slash(f.general, "echo").WaitAnswer()
		paste.Delete()
	})
	equal(t, "changes", f.changes(paste), "posted !one, edited !two")
	f.stop()
	equal(t, "posts", len(f.Requests(discordtest.CreateMessage)), 1)
	equal(t, "interactions", len(f.interactions), 1)
	equal(t, "deletions", strings.Count(fmt.Sprint(f.deleted), paste.ID), 1)
}

func TestLateRepeatsAreDropped(t *testing.T) {
	f := newFixture(t).start()
	send := func(event, content, edited string) {
		f.SendRaw(event, fmt.Sprintf(`{"id":"1","channel_id":"2","author":{"id":"3"},"content":%q,"edited_timestamp":%s}`, content, edited))
	}
	const first, second = `"2026-01-01T10:00:00.1+00:00"`, `"2026-01-01T10:00:00.2+00:00"`
	send("MESSAGE_CREATE", "a", "null")
	send("MESSAGE_UPDATE", "b", first)
	send("MESSAGE_UPDATE", "c", second)
	send("MESSAGE_UPDATE", "b", first)
	send("MESSAGE_CREATE", "a", "null")
	f.SendRaw("MESSAGE_UPDATE", `{"id":"1","channel_id":"2","embeds":[]}`)
	f.SendRaw("MESSAGE_UPDATE", `{"id":"1","channel_id":"2","content":"partial"}`)
	f.SendRaw("MESSAGE_DELETE", `{"id":"1","channel_id":"2"}`)
	send("MESSAGE_UPDATE", "d", second)
	message := discordtest.Message{ID: "1"}
	equal(t, "changes", f.changes(message), "posted a, edited b, edited c, edited partial")
	for _, m := range f.versions(message) {
		equal(t, "author", m.Author, "3")
	}
}

func TestUpdates(t *testing.T) {
	f := newFixture(t)
	never, fresh, old := f.ana.Post(f.general, "a"), f.ana.Post(f.general, "a"), f.ana.Post(f.general, "a").Edit("b")
	old.Backdate(time.Hour)
	f.start()
	equal(t, "never edited", f.changes(never.Pin()), "")
	equal(t, "just edited", f.changes(fresh.Edit("b").AddLinkPreview()), "edited b")
	equal(t, "edited long ago", f.changes(old.Pin().AddLinkPreview()), "touched b")

	seen := f.ana.Post(f.general, "a", discordtest.File{Name: "a.txt", Data: []byte("1")}).AddLinkPreview().Pin().Edit("a")
	equal(t, "unchanged", f.changes(seen), "posted a")
	equal(t, "files removed", f.changes(seen.RemoveFiles().Edit("b").Edit("a")), "posted a, edited a, edited b, edited a")
}

func TestQuickSuccessionEndsRight(t *testing.T) {
	t.Parallel()
	for name, denied := range map[string]discordtest.Permissions{"replies": 0, "plain posts": discordtest.ReadHistory} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.general.DenyBot(denied)
			f.start()
			slow := f.HoldAnswer(discordtest.CreateMessage, 1)
			var pastes []discordtest.Message
			for i := range 30 {
				pastes = append(pastes, f.AddUser("someone").Post(f.general, "!a").Edit("!b").Edit("!c"))
				if slow.WaitHeld(1); i < 10 {
					pastes[i].Delete()
				}
			}
			f.general.Purge(pastes[10:20]...)
			f.catchUp()
			slow.Release()
			f.stop()
			equal(t, "answers", len(f.general.BotMessages()), 10)
			for _, m := range f.general.BotMessages() {
				equal(t, "answer", m.Content, "heard !c")
			}
		})
	}
}

func TestBadEventCostsOnlyItself(t *testing.T) {
	f := newFixture(t).start()
	for _, name := range []string{
		"MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE", "MESSAGE_DELETE_BULK", "INTERACTION_CREATE", "GUILD_CREATE",
		"GUILD_UPDATE", "GUILD_DELETE", "GUILD_ROLE_UPDATE", "GUILD_MEMBER_UPDATE", "CHANNEL_UPDATE", "THREAD_DELETE",
		"VOICE_STATE_UPDATE", "VOICE_SERVER_UPDATE", "GUILD_ROLE_CREATE", "GUILD_ROLE_DELETE", "CHANNEL_DELETE", "THREAD_LIST_SYNC", "SOMETHING_NEW",
	} {
		for _, data := range []string{`null`, `{}`, `[]`, `"` + secret + `"`, `{"id":7}`, `{"channels":[null],"author":null}`, `{"id":"1","members":[null]}`, `{"content":"` + secret} {
			f.SendRaw(name, data)
		}
	}
	layout := f.AddBot("other").PostComponentsV2(f.general, secret)
	f.ana.Reply(layout, "!hi").WaitReply()
	f.ana.MessageCommand(layout, "Quote").WaitAnswer("heard")
	equal(t, "handshakes", len(f.Identifies())+len(f.Resumes()), 1)
	equal(t, "panics", f.logged("panic"), 0)
}

func TestPanicCostsOnlyItsEvent(t *testing.T) {
	f := newFixture(t)
	f.onMessage = func(m Message) Job {
		switch m.Content {
		case "in the handler":
			panic(secret)
		case "in the job":
			return func(context.Context) { panic(secret) }
		}
		return f.mirror(m)
	}
	f.start().ana.Post(f.general, "in the handler").Edit("in the job").Edit("!fine").WaitReply()
	equal(t, "log lines", f.logged("recovered from a panic"), 2)
}

func TestThreadsKnowTheirParent(t *testing.T) {
	f := newFixture(t)
	forum, early := f.guild.AddForum("forum"), f.general.AddThread("early")
	f.start()
	for _, m := range []discordtest.Message{
		f.ana.Post(early, "a"), f.ana.Post(f.general.AddThread("late"), "a"), f.ana.StartPost(forum, "title", "a"),
	} {
		parent := m.Channel.Parent
		equal(t, "place", f.heard(m).Place, Place{ID(f.guild.ID), ID(m.Channel.ID), ID(parent.ID)})
	}
	equal(t, "look-ups", len(f.Requests(discordtest.GetChannel)), 0)
}

// unannounced starts the client and posts in a thread that it has not heard of.
func (f *fixture) unannounced() (thread *discordtest.Channel, send func(event, content string)) {
	thread = f.general.AddThread("old")
	thread.Archive()
	f.start()
	return thread, func(event, content string) {
		f.SendRaw(event, fmt.Sprintf(`{"id":"1","guild_id":%q,"channel_id":%q,"author":{"id":"3"},"content":%q}`, f.guild.ID, thread.ID, content))
	}
}

func TestUnknownThreadIsLookedUp(t *testing.T) {
	f := newFixture(t)
	_, send := f.unannounced()
	message, slow := discordtest.Message{ID: "1"}, f.Hold(discordtest.GetChannel, 1)
	send("MESSAGE_CREATE", "a")
	send("MESSAGE_UPDATE", "b")
	send("MESSAGE_DELETE", "")
	f.ana.Post(f.general, "!elsewhere").WaitReply()
	equal(t, "changes before the answer", f.changes(message), "")
	equal(t, "deletions before the answer", len(noted(f, &f.deleted)), 0)

	slow.Release()
	f.waitDeleted(message)
	equal(t, "changes", f.changes(message), "posted a, edited b")
	equal(t, "parent", f.heard(message).Parent, f.here())
	equal(t, "look-ups", len(f.Requests(discordtest.GetChannel)), 1)
}

func TestFailedLookUp(t *testing.T) {
	t.Parallel()
	message := discordtest.Message{ID: "1"}
	t.Run("route missing", func(t *testing.T) {
		f := newFixture(t)
		_, send := f.unannounced()
		f.Fail(discordtest.GetChannel, discordtest.Always, discordtest.Refuse(404, 0))
		send("MESSAGE_CREATE", "a")
		f.heard(message)
		send("MESSAGE_UPDATE", "b")
		equal(t, "changes", f.changes(message), "posted a, edited b")
		equal(t, "look-ups", len(f.Requests(discordtest.GetChannel)), 1)
	})
	t.Run("no answer", func(t *testing.T) {
		f := newFixture(t)
		f.config.Pace.Retry = shortWait
		_, send := f.unannounced()
		f.Fail(discordtest.GetChannel, discordtest.Always, discordtest.ServerError(503))
		send("MESSAGE_CREATE", "a")
		send("MESSAGE_DELETE", "")
		f.waitDeleted(message)
		equal(t, "changes", f.changes(message), "")
	})
}

func TestFloodDelaysNobodyElse(t *testing.T) {
	f := newFixture(t)
	stuck, _ := gate(t)
	flooder := f.AddUser("flooder")
	f.onMessage = func(m Message) Job {
		if m.Author == ID(flooder.ID) {
			return func(context.Context) { <-stuck }
		}
		return f.mirror(m)
	}
	f.start()
	for i := range messageLimits.Capacity + 100 {
		f.SendRaw("MESSAGE_CREATE", fmt.Sprintf(`{"id":"%d","channel_id":%q,"author":{"id":%q}}`, i, flooder.DM().ID, flooder.ID))
	}
	f.ana.Post(f.general, "!me too").WaitReply()
	flooder.Slash(f.general, "echo").WaitAnswer()
	equal(t, "log lines", f.logged("queue is full"), 1)
}

func TestCanFollowsChanges(t *testing.T) {
	f := newFixture(t)
	thread := f.general.AddThread("help")
	f.start()
	role, everyone := f.guild.AddRole("helpers", discordtest.ManageMessages), f.guild.Everyone.ID
	const manage = discordtest.ManageMessages
	for _, step := range []struct {
		name   string
		change func()
		want   bool
	}{
		{"a role that it lacks", func() {}, false},
		{"given the role", func() { role.Give(f.Bot) }, true},
		{"denied to another member", func() { f.general.SetOverwrite(f.ana.ID, 0, manage) }, true},
		{"denied to everyone", func() { f.general.SetOverwrite(everyone, 0, manage) }, false},
		{"allowed to one role", func() { f.general.SetOverwrite(role.ID, manage, 0) }, true},
		{"denied to its other role", func() { f.general.SetOverwrite(f.guild.BotRole.ID, 0, manage) }, true},
		{"denied to the bot", func() { f.general.DenyBot(manage) }, false},
		{"hidden", func() { f.general.DenyBot(discordtest.ViewChannel) }, false},
		{"administrator", func() { role.SetPermissions(discordtest.Administrator) }, true},
		{"role deleted", role.Delete, false},
		{"made the owner", func() { f.SendRaw("GUILD_UPDATE", fmt.Sprintf(`{"id":%q,"owner_id":%q}`, f.guild.ID, f.Bot.ID)) }, true},
	} {
		step.change()
		f.catchUp()
		for _, channel := range []ID{f.here(), ID(thread.ID)} {
			p, known := f.client.Can(channel)
			equal(t, step.name, [2]bool{p.Has(ManageMessages), known}, [2]bool{step.want, true})
		}
	}
	f.general.Delete()
	f.catchUp()
	for _, channel := range []ID{f.here(), ID(f.ana.DM().ID), "1"} {
		_, known := f.client.Can(channel)
		equal(t, "known", known, false)
	}
}

func TestLinkedPictureArrivesAsAnEdit(t *testing.T) {
	const link = "https://example.com/board.png"
	f := newFixture(t).start()
	for text, spoiler := range map[string]bool{link: false, "||a|| " + link: false, "||" + link + "||": true, "||HTTPS://example.com/board.png||": true} {
		posted := f.ana.Post(f.general, text).AddPicturePreview(link, []byte("pixels")).Pin()
		equal(t, "changes", f.changes(posted), "posted "+text+", edited "+text)
		preview := f.versions(posted)[1].Attachments[0]
		equal(t, text, preview.Spoiler, spoiler)
		data, err := f.client.Download(t.Context(), preview, 10)
		wantErr(t, err, nil)
		equal(t, "data", string(data), "pixels")
	}
}

func TestKindsOfChannel(t *testing.T) {
	f := newFixture(t)
	archived := f.general.AddThread("old")
	archived.Archive()
	f.start()
	want := map[*discordtest.Channel]ChannelKind{
		f.general: ChannelKind(discordgo.ChannelTypeGuildText), f.guild.AddForum("forum"): ChannelKind(discordgo.ChannelTypeGuildForum), f.guild.AddAnnouncementChannel("news"): AnnouncementChannel,
		f.guild.AddVoiceChannel("voice"): ChannelKind(discordgo.ChannelTypeGuildVoice), f.general.AddThread("new"): ChannelKind(discordgo.ChannelTypeGuildPublicThread), archived: ChannelKind(discordgo.ChannelTypeGuildPublicThread),
	}
	f.catchUp()
	for channel, kind := range want {
		got, err := f.client.Kind(t.Context(), ID(channel.ID))
		wantErr(t, err, nil)
		equal(t, channel.Name, got, kind)
	}
	equal(t, "look-ups", len(f.Requests(discordtest.GetChannel)), 1)
}

func TestPrivateThreadIsHeardOnceTheBotIsMentioned(t *testing.T) {
	f := newFixture(t).start()
	thread := f.general.AddPrivateThread("secret")
	equal(t, "changes", f.changes(f.ana.Post(thread, "unseen")), "")
	f.ana.Post(thread, f.Bot.Mention())
	equal(t, "parent", f.heard(f.ana.Post(thread, "seen")).Parent, f.here())
}

func TestSlowHandlerHoldsUpOnlyItsShard(t *testing.T) {
	f := newFixture(t, discordtest.Shards(2))
	second := f.AddGuild("second").AddChannel("general")
	stuck, _ := gate(t)
	f.onMessage = func(m Message) Job {
		if m.Content == "slow" {
			<-stuck
		}
		return f.mirror(m)
	}
	f.start().heard(f.ana.Post(second, "slow"))
	f.ana.Post(f.general, "!hi").WaitReply()
	f.ana.Slash(f.general, "echo").WaitAnswer()
}

func TestSlowFilesDoNotHoldUpTheirOwnersText(t *testing.T) {
	f := newFixture(t)
	stuck, _ := gate(t)
	f.onMessage = func(m Message) Job {
		if len(m.Attachments) > 0 {
			return func(context.Context) { <-stuck }
		}
		return f.mirror(m)
	}
	f.start()
	for range messageLimits.PerOwner {
		f.ana.Post(f.general, "", discordtest.File{Name: "a.txt", Data: []byte("1")})
	}
	f.ana.Post(f.general, "!text").WaitReply()
}
