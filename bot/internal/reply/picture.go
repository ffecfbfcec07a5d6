package reply

import (
	"fmt"
	"strconv"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/render"
)

const picturePrefix = "sudokubot-board-"

// IsOwnPicture reports whether an attachment is a picture from a reply.
func IsOwnPicture(file discord.Attachment) bool {
	return strings.HasPrefix(file.BareName(), picturePrefix)
}

// Picture draws a grid into a file that [IsOwnPicture] knows.
func Picture(grid render.Grid, name, altText string) discord.File {
	return discord.File{
		Name:        picturePrefix + name + ".png",
		ContentType: "image/png",
		AltText:     cutAtSentence(altText, discord.MaxAltText),
		Data:        render.PNG(grid),
	}
}

func verdictPicture(grid render.Grid, number int, description string, spoiler bool) discord.File {
	if spoiler {
		// A screen reader speaks the alt text without opening the spoiler.
		description = "It is behind a spoiler."
	}
	file := Picture(grid, strconv.Itoa(number), fmt.Sprintf("A %dx%[1]d sudoku board. %s", grid.Board.Size(), description))
	file.Spoiler = spoiler
	return file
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
