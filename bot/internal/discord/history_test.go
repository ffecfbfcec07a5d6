package discord

import (
	"slices"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

var markedPost = Post{Content: "a puzzle", Files: []File{picture}, Buttons: []Button{{ID: "answer:1", Label: "Answer"}}}

func isMarked(p Message) bool {
	return slices.Contains(p.Buttons, "answer:1")
}

func TestFind(t *testing.T) {
	f := newFixture(t)
	c, ctx := f.start().client, t.Context()
	_, err := c.Send(ctx, f.here(), "old", markedPost)
	wantErr(t, err, nil)
	start := ID(f.ana.Post(f.general, "start").ID)
	for range 2*historyPage + 10 {
		f.ana.Post(f.general, "chat")
	}
	_, found, err := c.Find(ctx, f.here(), start, func(Message) bool { return true })
	wantErr(t, err, nil)
	equal(t, "found", found, false)

	want, _ := c.Send(ctx, f.here(), "new", markedPost)
	for _, after := range []ID{start, ""} {
		if got, found, err := c.Find(ctx, f.here(), after, isMarked); got.ID != want || !found || err != nil {
			t.Errorf("after %q: got %v, %v, %v, want %v", after, got, found, err, want)
		}
	}

	f.general.DenyBot(discordtest.ReadHistory)
	_, _, err = f.start().client.Find(ctx, f.here(), start, isMarked)
	wantErr(t, err, ErrForbidden)
}

func TestFindReply(t *testing.T) {
	f := newFixture(t).start()
	silent, answered := f.ana.Post(f.general, "chat"), f.ana.Post(f.general, "!hi")
	f.ana.Reply(silent, "somebody else's")
	for m, want := range map[*discordtest.Message]string{&silent: "", &answered: answered.WaitReply().ID} {
		got, _, err := f.client.FindReply(t.Context(), f.heard(*m))
		wantErr(t, err, nil)
		equal(t, "reply", got, ID(want))
	}
}

func TestReferenced(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		options  []discordtest.Option
		requests int
	}{
		"sent along": {nil, 0},
		"left out":   {[]discordtest.Option{discordtest.WithoutReferencedMessages()}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, tc.options...)
			gone := f.ana.Post(f.general, "gone")
			gone.Delete()
			own := f.start().ana.Post(f.general, "!hi").WaitReply()
			got, err := f.client.Referenced(t.Context(), f.heard(f.ana.Reply(own, "check this")))
			wantErr(t, err, nil)
			if got.ID != ID(own.ID) || got.Content != own.Content || len(got.Attachments) != 1 || !got.Own || got.Guild != ID(f.guild.ID) {
				t.Errorf("got %+v, want %v", got, own)
			}
			_, err = f.client.Referenced(t.Context(), f.heard(f.ana.Reply(gone, "and this")))
			wantErr(t, err, ErrGone)
			equal(t, "requests", len(f.Requests(discordtest.GetMessage)), tc.requests)
		})
	}
}

func TestForumPostIsStartedOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.Fault{
		"cut": discordtest.Cut, "lost answer": discordtest.LoseAnswer, "429": discordtest.RateLimit(shortWait),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			forum := f.guild.AddForum("puzzles")
			c, ctx := f.start().client, t.Context()
			earlier, err := c.StartPost(ctx, ID(forum.ID), "", "Daily", echo("yesterday"))
			wantErr(t, err, nil)
			f.Fail(discordtest.StartThread, 1, fault)
			id, err := c.StartPost(ctx, ID(forum.ID), earlier, "Daily ", echo("today"))
			wantErr(t, err, nil)
			equal(t, "id", id, ID(forum.WaitThread("today").ID))
			equal(t, "posts", len(forum.Threads()), 2)
		})
	}
}

func TestForumPostOfUnknownFateIsNotRepeated(t *testing.T) {
	f := newFixture(t)
	forum := f.guild.AddForum("puzzles")
	f.Fail(discordtest.StartThread, 1, discordtest.LoseAnswer)
	f.Fail(discordtest.ListActiveThreads, 1, discordtest.Refuse(404, 0))
	_, err := f.start().client.StartPost(t.Context(), ID(forum.ID), "", "Daily", markedPost)
	equal(t, "failed", err != nil, true)
	equal(t, "posts", len(forum.Threads()), 1)
}

func TestForumPostIsFoundAndEditedWhenArchived(t *testing.T) {
	f := newFixture(t)
	forum := f.guild.AddForum("puzzles")
	forum.RequireTag()
	f.ana.StartPost(forum, "Help", "a member's")
	c, ctx := f.start().client, t.Context()
	id, err := c.StartPost(ctx, ID(forum.ID), "", "Daily", markedPost)
	wantErr(t, err, nil)
	for range 2 {
		if got, _, err := c.Find(ctx, ID(forum.ID), "", isMarked); got.Channel != id || got.ID != id || err != nil {
			t.Errorf("found %+v, %v, want %v", got, err, id)
		}
		forum.WaitThread().Channel.Archive()
	}
	wantErr(t, c.Edit(ctx, id, id, Post{Content: "closed"}), nil)
	forum.WaitThread("closed")
}

func TestRenamePost(t *testing.T) {
	f := newFixture(t)
	forum := f.guild.AddForum("puzzles")
	c, ctx := f.start().client, t.Context()
	id, err := c.StartPost(ctx, ID(forum.ID), "", "Dialy", markedPost)
	wantErr(t, err, nil)
	thread := forum.WaitThread().Channel
	thread.Archive()
	wantErr(t, c.RenamePost(ctx, id, "Daily"), nil)

	f.Fail(discordtest.EditChannel, 1, discordtest.RateLimit(10*time.Minute))
	equal(t, "a rename past the limit failed", c.RenamePost(ctx, id, "Weekly") != nil, true)
	equal(t, "title", thread.Title(), "Daily")
}

func TestAMessageThatWasEditedSinceIsNotCurrent(t *testing.T) {
	f := newFixture(t).start()
	source := f.ana.Post(f.general, "before")
	first, pointer := f.heard(source), f.heard(f.ana.Reply(source, "check this"))
	equal(t, "current at first", f.client.IsCurrent(first), true)

	source.Edit("after")
	f.catchUp()
	equal(t, "current after an edit", f.client.IsCurrent(first), false)
	got, err := f.client.Referenced(t.Context(), pointer)
	wantErr(t, err, nil)
	equal(t, "the text referred to", got.Content, "after")
	equal(t, "that text is current", f.client.IsCurrent(got), true)

	source.Delete()
	f.catchUp()
	equal(t, "current after a deletion", f.client.IsCurrent(got), false)
}
