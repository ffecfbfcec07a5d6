package club

import (
	"maps"
	"slices"
	"strconv"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// echoed are the routes where there is much to type.
var echoed = []string{"sudoku-club submit", submitID, "sudoku-mod open", "sudoku-mod edit", "sudoku-mod queue", "sudoku-mod schedule"}

// echo adds to a refusal what the member typed, which Discord does not keep for them.
func (r request) echo(post discord.Post) discord.Response {
	typed := r.typed()
	switch echo := words.Lines(msg.New("Here is what you typed, so that you can copy it:").In(r.Language), words.CodeBlock(typed)); {
	case typed == "" || !slices.Contains(echoed, r.route):
	case words.Length(echo) <= words.Room(post.Content):
		post.Content = words.Lines(post.Content, echo)
	default:
		post.Files = append(post.Files, words.TextFile("typed.txt", typed))
	}
	return discord.Response{Post: post}
}

// typed returns a form's text, or a command in the form in which Discord lets it be pasted.
func (r request) typed() string {
	if r.Kind == discord.FormSubmit {
		return r.text(gridField)
	}
	var options string
	for _, name := range slices.Sorted(maps.Keys(r.Values)) {
		switch value := r.Values[name]; {
		case value.Text != "":
			options += " " + name + ":" + value.Text
		case value.Number != 0:
			options += " " + name + ":" + strconv.Itoa(value.Number)
		case value.Flag:
			options += " " + name + ":True"
		case value.Role != "":
			options += " " + name + ":" + discord.RoleMention(value.Role)
		}
	}
	if options == "" {
		return ""
	}
	return "/" + r.route + options
}
