package club

import (
	"context"
	"fmt"

	"sudokubot/bot/internal/discord"
)

// mostCopied is what Discord lets a bot upload in one file, and bounds a copy's files in all.
const mostCopied = 10 << 20

// keepCopy posts a message's whole text and files in the log channel, behind
// spoilers, so that removing it loses nothing. If it cannot, it says why.
func (c *Club) keepCopy(ctx context.Context, i incident) (obstacle string) {
	post := discord.Post{Content: joinLines(i.heading(), "I am removing it. Here is a copy.")}
	if hidden := spoiler(i.Content); len(hidden) > roomBeside(post.Content) {
		post.Files = []discord.File{{Name: "leak.txt", ContentType: "text/plain; charset=utf-8", Data: []byte(i.Content), Spoiler: true}}
	} else if i.Content != "" {
		post.Content = joinLines(post.Content, hidden)
	}
	if obstacle := c.cannotAttach(i, len(post.Files)); obstacle != "" {
		return obstacle
	}
	if len(i.Attachments) > 0 {
		select {
		case c.guard.copying <- struct{}{}:
			defer func() { <-c.guard.copying }()
		case <-ctx.Done():
			return "I ran out of time to copy its files."
		}
		files, err := c.download(ctx, i.Attachments)
		if err != nil {
			c.log.Warn("club: cannot download a leak's file", "message", i.ID, "error", err)
			return "I could not download its files to keep a copy."
		}
		post.Files = append(post.Files, files...)
	}
	// The key follows the text, so that Discord never takes an older copy for this one.
	if !c.sendToLog(ctx, i.logChannel, "copy:"+string(i.ID)+":"+shortHash(i.Content, 8), post) {
		return "I could not keep a copy here."
	}
	return ""
}

// cannotAttach says why the message's files and a few of the bot's own cannot go in the log channel.
func (c *Club) cannotAttach(i incident, own int) (obstacle string) {
	files, size := own+len(i.Attachments), int64(0)
	for _, attachment := range i.Attachments {
		size += attachment.Size
	}
	switch {
	case files == 0:
		return ""
	case files > discord.MaxFiles || size > mostCopied:
		return fmt.Sprintf("I can keep a copy of at most %d files and %d MB.", discord.MaxFiles, mostCopied>>20)
	}
	return c.lacks(discord.Place{Channel: i.logChannel}, discord.AttachFiles)
}

func (c *Club) download(ctx context.Context, attachments []discord.Attachment) ([]discord.File, error) {
	var files []discord.File
	room := int64(mostCopied)
	for _, attachment := range attachments {
		data, err := c.discord.Download(ctx, attachment, room)
		if err != nil {
			return nil, err
		}
		room -= int64(len(data))
		files = append(files, discord.File{Name: attachment.Name, ContentType: attachment.ContentType, Data: data, Spoiler: true})
	}
	return files, nil
}
