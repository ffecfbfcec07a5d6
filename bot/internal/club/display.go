package club

import (
	"fmt"
	"strings"

	"sudokubot/bot/internal/club/playlink"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/validator"
)

// showPuzzle returns a post with a puzzle's picture and copyable text under a
// heading. A link to play it follows, unless that would not fit in the message.
func showPuzzle(heading string, puzzle validator.Board) discord.Post {
	content := joinLines(heading, codeBlock(puzzle))
	if play := reply.PlayLink(playlink.To(puzzle)); len(play) <= roomBeside(content) {
		content = joinLines(content, play)
	}
	picture := reply.Picture(render.Grid{Board: puzzle}, "puzzle", "A "+describe(puzzle)+". The message gives its rows as text.")
	return discord.Post{Content: content, Files: []discord.File{picture}}
}

func codeBlock(b validator.Board) string {
	return discord.Fence + "\n" + render.Plain(render.Grid{Board: b}) + "\n" + discord.Fence
}

// describe names a puzzle's kind, as in "9x9 diagonal sudoku with 24 clues".
func describe(puzzle validator.Board) string {
	words := append([]string{fmt.Sprintf("%dx%[1]d", puzzle.Size())}, puzzle.Rules().Extras().Names()...)
	if puzzle.Rules().Jigsaw() {
		words = append(words, "jigsaw")
	}
	return strings.Join(words, " ") + " sudoku with " + verdict.Counted(filled(puzzle), "clue", "clues")
}
