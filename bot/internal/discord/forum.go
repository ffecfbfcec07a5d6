package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/state"
	"sudokubot/bot/internal/discord/wire"
)

const (
	maxThreadName = 100
	// A post stays among its forum's active ones for a week of silence, the longest that Discord allows.
	archiveAfterMinutes = 7 * 24 * 60
)

type threadPayload struct {
	Name         string         `json:"name"`
	ArchiveAfter int            `json:"auto_archive_duration"`
	Tags         []ID           `json:"applied_tags,omitempty"`
	Message      messagePayload `json:"message"`
}

// A threadChange also unarchives the thread, since Discord changes no archived one.
type threadChange struct {
	Name     string `json:"name,omitempty"`
	Archived bool   `json:"archived"`
}

// threadName leaves no spaces for Discord to drop, so that a post can be found by its name.
func threadName(title string) string {
	return strings.Join(strings.Fields(clip(title, maxThreadName)), " ")
}

// StartPost opens a post in a forum, and returns the ID that its thread and its
// first message share. Where a tag is required, it gets the first that is open to all.
//
// A forum takes no nonce. So before any second try, StartPost looks for a post
// of the bot's with this title that is newer than after.
func (c *Client) StartPost(ctx context.Context, forum, after ID, title string, p Post) (ID, error) {
	thread := threadPayload{Name: threadName(title), ArchiveAfter: archiveAfterMinutes}
	id, err := c.startPost(ctx, forum, after, thread, p)
	if !rest.HasCode(err, rest.TagRequired) {
		return id, err
	}
	settings, _ := c.getChannel(ctx, forum) // without them, the refusal stands
	for _, tag := range settings.Tags {
		if !tag.Moderated {
			thread.Tags = []ID{tag.ID}
			return c.startPost(ctx, forum, after, thread, p)
		}
	}
	return "", err
}

func (c *Client) startPost(ctx context.Context, forum, after ID, thread threadPayload, p Post) (ID, error) {
	var started wire.Channel
	arrived := func(ctx context.Context) (bool, error) {
		threads, err := c.ownThreads(ctx, forum, after)
		i := slices.IndexFunc(threads, func(t wire.Channel) bool { return t.Name == thread.Name })
		if i >= 0 {
			started = threads[i]
		}
		return i >= 0, err
	}
	path := channelPath(forum) + "/threads"
	err := c.write(forum, state.Post, p, func(p Post) error {
		thread.Message = p.payload()
		answer, err := c.rest.Do(ctx, rest.Request{Method: http.MethodPost, Path: path, Body: rest.Encode(thread, p.uploads()...), Arrived: arrived})
		if err != nil || started.ID != "" {
			return err
		}
		return json.Unmarshal(answer, &started)
	})
	return started.ID, err
}

func (c *Client) findInForum(ctx context.Context, forum, after ID, match func(OwnPost) bool) (OwnPost, bool, error) {
	threads, err := c.ownThreads(ctx, forum, after)
	if err != nil {
		return OwnPost{}, false, err
	}
	for _, t := range threads {
		first, err := read[wire.FullMessage](ctx, c, forum, messagePath(t.ID, t.ID))
		if errors.Is(err, ErrGone) {
			continue
		} else if err != nil {
			return OwnPost{}, false, err
		}
		if p := toOwnPost(first, t.ID); match(p) {
			return p, true, nil
		}
	}
	return OwnPost{}, false, nil
}

// ownThreads lists the bot's posts in a forum that are newer than after, oldest
// first: all the active ones, and those among the 100 archived last.
func (c *Client) ownThreads(ctx context.Context, forum, after ID) ([]wire.Channel, error) {
	archived, err := read[wire.ThreadList](ctx, c, forum, channelPath(forum)+"/threads/archived/public?limit=100")
	if err != nil {
		return nil, err
	}
	return c.activeThreads(ctx, forum, after, archived.Threads...)
}

// RenamePost changes the title of one of the bot's forum posts. Discord allows that
// twice in ten minutes; beyond that it fails, and does not wait.
func (c *Client) RenamePost(ctx context.Context, thread ID, title string) error {
	return c.changeThread(ctx, thread, threadChange{Name: threadName(title)})
}

func (c *Client) changeThread(ctx context.Context, thread ID, change threadChange) error {
	_, err := c.rest.WithShortRetry().Do(ctx, rest.Request{Method: http.MethodPatch, Path: channelPath(thread), Body: rest.Encode(change)})
	return err
}
