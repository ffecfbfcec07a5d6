package discord

import (
	"context"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

func TestIsMember(t *testing.T) {
	f := newFixture(t).start()
	ask := func() (bool, error) { return f.client.IsMember(t.Context(), ID(f.guild.ID), ID(f.ana.ID)) }
	is, err := ask()
	wantErr(t, err, nil)
	equal(t, "a member", is, true)

	f.guild.RemoveMember(f.ana)
	is, err = ask()
	wantErr(t, err, nil)
	equal(t, "a stranger", is, false)
	equal(t, "refusals", f.client.Counts().Refusals, 0)

	f.guild.RemoveBot()
	if _, err := ask(); err == nil {
		t.Error("the bot can tell from outside the server")
	}
}

func TestPrivateThread(t *testing.T) {
	f := newFixture(t)
	news := f.guild.AddAnnouncementChannel("news")
	f.start()
	ctx, ana := t.Context(), ID(f.ana.ID)
	for channel, want := range map[*discordtest.Channel]bool{f.general: true, news: false, news.AddThread("t"): false} {
		allows, err := f.client.AllowsPrivateThreads(ctx, ID(channel.ID))
		wantErr(t, err, nil)
		equal(t, "private threads in "+channel.Name, allows, want)
	}
	_, err := f.client.PrivateThread(ctx, f.here(), "", "Solvers")
	wantErr(t, err, ErrForbidden)
	equal(t, "refused requests", f.InvalidRequests(), 0)

	f.guild.Grant(discordtest.CreatePrivateThreads)
	f.catchUp()
	f.Fail(discordtest.StartThread, 1, discordtest.AfterSuccess(discordtest.Cut))
	id, err := f.client.PrivateThread(ctx, f.here(), "", "Solvers")
	wantErr(t, err, nil)
	again, err := f.client.PrivateThread(ctx, f.here(), "", "Solvers")
	wantErr(t, err, nil)
	equal(t, "the thread when asked again", again, id)
	equal(t, "threads", len(f.general.Threads()), 1)

	thread := f.general.Threads()[0]
	thread.Archive()
	wantErr(t, f.client.AddToThread(ctx, id, ana), nil)
	wantErr(t, f.client.AddToThread(ctx, id, ana), nil)
	equal(t, "ana is the one member", slices.Equal(thread.Members(), []*discordtest.User{f.ana}), true)
	equal(t, "the parent", f.heard(f.ana.Post(thread, "hello")).Parent, f.here())

	equal(t, "the thread is gone", f.client.IsGone(ctx, id), false)
	f.general.Delete()
	f.catchUp()
	equal(t, "the thread went with its channel", f.client.IsGone(ctx, id), true)
}

func TestRolesThatCannotBePinged(t *testing.T) {
	f := newFixture(t)
	role, thread := f.guild.AddRole("players", 0), ID(f.general.AddThread("daily").ID)
	role.SetMentionable()
	role.SetLarge()
	f.start()
	for ping, want := range map[ID]bool{ID(role.ID): true, "": false} {
		id, err := f.client.Send(t.Context(), thread, "", Post{Content: role.Mention(), Ping: ping})
		wantErr(t, err, nil)
		failed, err := f.client.PingFailed(t.Context(), thread, id)
		wantErr(t, err, nil)
		equal(t, "the ping failed", failed, want)
	}
	equal(t, "gone at first", f.client.RoleIsGone(ID(f.guild.ID), ID(role.ID)), false)
	equal(t, "mentionable", f.client.RoleIsMentionable(ID(f.guild.ID), ID(role.ID)), true)
	role.Delete()
	f.catchUp()
	equal(t, "gone", f.client.RoleIsGone(ID(f.guild.ID), ID(role.ID)), true)
}

func TestLinkButtonAndEmbed(t *testing.T) {
	f := newFixture(t).start()
	post := Post{Content: "play", Embed: strings.Repeat("x", MaxEmbed)}
	id, err := f.client.Send(t.Context(), f.here(), "", post)
	wantErr(t, err, nil)
	sent := f.general.BotMessages()[0]
	equal(t, "the embed", sent.Embed, post.Embed)
	wantErr(t, f.client.Edit(t.Context(), f.here(), id, Post{Content: "over"}), nil)
	equal(t, "the embed after an edit", f.general.BotMessages()[0].Embed, "")
}

func TestFormWithAFile(t *testing.T) {
	f := newFixture(t)
	f.respond = func(ctx context.Context, in Interaction) (Response, error) {
		if in.Kind != FormSubmit {
			fields := []Field{{Name: "text", Label: "Text", Optional: true}, {Name: "file", Label: "File", Placeholder: "A picture", Optional: true, File: true}}
			return Response{Form: &Form{ID: "form", Title: "Form", Fields: fields}}, nil
		}
		if in.Values["file"].File.URL == "" {
			return Private("typed " + in.Values["text"].Text), nil
		}
		data, err := f.client.Download(ctx, in.Values["file"].File, 100)
		return Private("sent " + string(data)), err
	}
	f.start()
	f.ana.Slash(f.general, "echo").Submit("words").WaitAnswer("typed words")
	f.ana.Slash(f.general, "echo").SubmitFile(discordtest.File{Name: "a.png", Data: []byte("pixels")}).WaitAnswer("sent pixels")
	f.ana.Press(f.withButton(), "Go").WaitForm()
	equal(t, "events that could not be read", f.client.Counts().Dropped, 0)
}

// The club passes over a solver who is refused, and retries any other failure.
func TestUserWhoCannotJoinAThreadIsForbidden(t *testing.T) {
	f := newFixture(t)
	f.guild.Grant(discordtest.CreatePrivateThreads)
	f.start()
	ctx, ana := t.Context(), ID(f.ana.ID)
	thread, err := f.client.PrivateThread(ctx, f.here(), "", "Solvers")
	wantErr(t, err, nil)

	f.general.Threads()[0].Fill()
	wantErr(t, f.client.AddToThread(ctx, thread, ana), ErrForbidden)
	f.guild.RemoveMember(f.ana)
	wantErr(t, f.client.AddToThread(ctx, thread, ana), ErrForbidden)
}
