package reply

import (
	"fmt"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/render"
)

const picturePrefix = "sudokubot-board-"

// IsOwnPicture reports whether an attachment is a picture from a reply.
func IsOwnPicture(file discord.Attachment) bool {
	return strings.HasPrefix(strings.TrimPrefix(file.Name, "SPOILER_"), picturePrefix)
}

func picture(grid render.Grid, number int, description string, spoiler bool) discord.File {
	size := grid.Board.Size()
	alt := fmt.Sprintf("A %dx%d sudoku board. ", size, size)
	if spoiler {
		// A screen reader speaks the alt text without opening the spoiler.
		description = "It is behind a spoiler."
	}
	return discord.File{
		Name:        fmt.Sprintf("%s%d.png", picturePrefix, number),
		ContentType: "image/png",
		AltText:     cutAtSentence(alt+description, discord.MaxAltText),
		Data:        render.PNG(grid),
		Spoiler:     spoiler,
	}
}

func cutAtSentence(text string, limit int) string {
	const more = ". More are marked."
	if len(text) <= limit {
		return text
	}
	text = text[:limit-len(more)]
	if end := strings.LastIndex(text, ". "); end >= 0 {
		text = text[:end]
	}
	return text + more
}
