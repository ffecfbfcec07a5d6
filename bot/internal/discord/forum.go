package discord

import (
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

type forumPostPayload struct {
	Name         string         `json:"name"`
	ArchiveAfter int            `json:"auto_archive_duration"`
	Tags         []string       `json:"applied_tags,omitempty"`
	Message      messagePayload `json:"message"`
}

// StartPost opens a post in a forum, and returns the ID that its thread and its
// first message share. Where a tag is required, it gets the first that is open to all.
//
// A forum takes no nonce. So before any second try, StartPost looks for a post
// of the bot's with this title that is newer than after.
func (c *Client) StartPost(ctx context.Context, forum, after ID, title string, p Post) (id ID, err error) {
	post := forumPostPayload{Name: threadName(title), ArchiveAfter: archiveAfterMinutes}
	start := func(p Post) (err error) {
		post.Message = p.payload()
		id, err = c.startThread(ctx, forum, after, post.Name, rest.Encode(post, p.uploads()...))
		return err
	}
	if err = c.write(forum, posting, p, start); rest.HasCode(err, rest.TagRequired) {
		settings, _ := c.getChannel(ctx, forum) // without them, the refusal stands
		if i := slices.IndexFunc(settings.AvailableTags, func(t discordgo.ForumTag) bool { return !t.Moderated }); i >= 0 {
			post.Tags = []string{settings.AvailableTags[i].ID}
			err = c.write(forum, posting, p, start)
		}
	}
	return id, err
}

func (c *Client) findInForum(ctx context.Context, forum, after ID, match func(Message) bool) (Message, bool, error) {
	threads, err := c.ownThreads(ctx, forum, after)
	if err != nil {
		return Message{}, false, err
	}
	for _, t := range threads {
		first, err := read[messageData](ctx, c, forum, messagePath(ID(t.ID), ID(t.ID)))
		if errors.Is(err, ErrGone) {
			continue
		} else if err != nil {
			return Message{}, false, err
		}
		if p := toPosted(&first, ID(t.ID)); match(p) {
			return p, true, nil
		}
	}
	return Message{}, false, nil
}

// RenamePost changes the title of one of the bot's forum posts. Discord allows that
// twice in ten minutes; beyond that it fails, and does not wait.
func (c *Client) RenamePost(ctx context.Context, thread ID, title string) error {
	return c.changeThread(ctx, thread, threadName(title))
}
