package guard

import (
	"context"
	"crypto/sha256"
	"fmt"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// maxCopyBytes bounds a copy's files in all. Any server lets a bot upload this much.
const maxCopyBytes = 10 << 20

// keepCopy posts a message's whole text and files in the log channel, behind
// spoilers, so that removing it loses nothing. If it cannot, it says why.
func (g *Guard) keepCopy(ctx context.Context, i incident) (obstacle msg.Text) {
	post := i.logPost(msg.New("I am removing the message. Here is a copy."))
	if hidden := words.Spoiler(i.Content); words.Length(hidden) > words.Room(post.Content) {
		post.Files = []discord.File{{Name: "leak.txt", ContentType: "text/plain; charset=utf-8", Data: []byte(i.Content), Spoiler: true}}
	} else if i.Content != "" {
		post.Content = words.Lines(post.Content, hidden)
	}
	if obstacle := g.cannotAttach(i, len(post.Files)); !obstacle.IsZero() {
		return obstacle
	}
	if len(i.Attachments) > 0 {
		select {
		case g.copying <- struct{}{}:
			defer func() { <-g.copying }()
		case <-ctx.Done():
			return msg.New("I ran out of time to copy its files.")
		}
	}
	room := int64(maxCopyBytes)
	for _, file := range i.Attachments {
		data, err := g.Discord.Download(ctx, file, room)
		if err != nil {
			g.Log.Warn("club: cannot download a leak's file", "message", i.ID, "error", err)
			return msg.New("I could not download its files to keep a copy.")
		}
		room -= int64(len(data))
		post.Files = append(post.Files, discord.File{Name: file.Name, ContentType: file.ContentType, Data: data, Spoiler: true})
	}
	// The key follows the text, so that Discord never takes an older copy for this one.
	if !g.Publisher.SendToLog(ctx, i.logChannel, fmt.Sprintf("copy:%s:%x", i.ID, sha256.Sum256([]byte(i.Content))), post) {
		return msg.New("I could not keep a copy here.")
	}
	return msg.Text{}
}

// cannotAttach says why the message's files and a few of the bot's own cannot go in the log channel.
func (g *Guard) cannotAttach(i incident, own int) (obstacle msg.Text) {
	files, size := own+len(i.Attachments), int64(0)
	for _, attachment := range i.Attachments {
		size += attachment.Size
	}
	switch {
	case files == 0:
		return msg.Text{}
	case files > discord.MaxFiles || size > maxCopyBytes:
		return msg.New("I can keep a copy of at most {files} files and {megabytes} MB.", discord.MaxFiles, maxCopyBytes>>20)
	}
	return g.Publisher.Lacks(discord.Place{Channel: i.logChannel}, discord.AttachFiles)
}
