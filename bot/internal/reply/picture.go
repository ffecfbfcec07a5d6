package reply

import (
	"strconv"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/render"
)

// Picture draws a grid into a file that package read knows as the bot's own.
func Picture(grid render.Grid, name, altText string) discord.File {
	return discord.File{Name: read.OwnPicturePrefix + name + ".png", ContentType: "image/png", AltText: altText, Data: render.PNG(grid)}
}

func verdictPicture(lang msg.Language, grid render.Grid, number int, description []msg.Text, spoiler bool) discord.File {
	if spoiler {
		// A screen reader speaks the alt text without opening the spoiler.
		description = []msg.Text{msg.New("It is behind a spoiler.")}
	}
	file := Picture(grid, strconv.Itoa(number), altText(lang, grid.Board.Size(), description))
	file.Spoiler = spoiler
	return file
}

// altText gives as many lines of the description as fit.
func altText(lang msg.Language, size int, description []msg.Text) string {
	text := msg.New("A {size}x{size} sudoku board.", size).In(lang)
	more := "\n" + msg.New("More are marked.").In(lang)
	for _, sentence := range description {
		line := "\n" + sentence.In(lang)
		if length(text)+length(line)+length(more) > discord.MaxAltText {
			return text + more
		}
		text += line
	}
	return text
}
