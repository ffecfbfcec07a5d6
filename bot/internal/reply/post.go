package reply

import (
	"slices"
	"unicode/utf8"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/verdict"
)

const (
	maxProblems = 10 // more would push the grid off a phone's screen
	maxPictures = 4

	// room is what the boards may take of a message. The rest is kept for the
	// closing lines, the spoiler bars and a caller's note.
	room = discord.MaxContent - 480
)

// To returns the reply to one result, with no buttons.
func To(lang msg.Language, r verdict.Result) discord.Post {
	batch := BatchOf(r)
	return batch.Post(lang)
}

// Post returns the reply to the batch, with no buttons. Every listed board gets
// its first line; grids follow as far as there is room, problems first.
func (b *Batch) Post(lang msg.Language) discord.Post {
	sections, free := b.firstLines(lang)
	var post discord.Post
	gridsLeftOut := 0
	for _, s := range gridsByUrgency(sections) {
		if s.body = s.fitBody(free); s.body == "" {
			gridsLeftOut++
		}
		free -= length(s.body)
		if s.wantsPicture() && len(post.Files) < maxPictures {
			post.Files = append(post.Files, verdictPicture(lang, s.Grid(false), s.Number, s.description(), b.spoiler))
		}
	}
	var lines []msg.Text
	for _, s := range sections {
		lines = append(lines, msg.Raw(s.firstLine+s.body))
	}
	lines = append(lines, b.closingLines(len(sections), gridsLeftOut))
	post.Content = hide(msg.Lines(lines...).In(lang), b.spoiler)
	return post
}

// firstLines starts a section for each entry that fits, and returns the room left.
func (b *Batch) firstLines(lang msg.Language) (sections []*section, free int) {
	free = room
	for _, entry := range b.Entries() {
		s := newSection(lang, entry, b.Tally)
		if length(s.firstLine) >= free {
			break
		}
		sections = append(sections, s)
		free -= length(s.firstLine) + 1
	}
	return sections, free
}

// gridsByUrgency returns the sections that have a grid, the invalid ones first.
func gridsByUrgency(sections []*section) []*section {
	invalid := slices.DeleteFunc(slices.Clone(sections), func(s *section) bool { return s.Status() != verdict.Invalid })
	others := slices.DeleteFunc(slices.Clone(sections), func(s *section) bool { return s.Err != nil || s.Status() == verdict.Invalid })
	return append(invalid, others...)
}

func (b *Batch) closingLines(listed, gridsLeftOut int) msg.Text {
	var lines []msg.Text
	unlisted := b.Tally.Total() - listed
	if b.problemsOnly && listed == b.Tally[verdict.Invalid]+b.Tally[verdict.Unreadable] {
		unlisted = 0 // the rest are valid, which nobody here wants to hear
	}
	if unlisted > 0 {
		lines = append(lines, msg.Join(" ", b.Tally.Words(), msg.New("I left out {number} of them here.", unlisted)))
	}
	if gridsLeftOut > 0 {
		lines = append(lines, msg.New("I left out {number} of the grids for lack of room. Send a board alone to see it in full.", gridsLeftOut))
	}
	return msg.Lines(lines...)
}

// Mistakes returns the private post that marks what a review found.
func Mistakes(lang msg.Language, r verdict.Result) discord.Post {
	grid := r.Grid(true)
	if !r.FoundMistake() {
		return Words(r.SolverWords().In(lang), r.Spoiler)
	}
	words := []msg.Text{r.SolverWords(), r.MistakeCells()}
	return discord.Post{
		Content: hide(msg.Lines(words...).In(lang)+codeBlock(grid), r.Spoiler),
		Files:   []discord.File{verdictPicture(lang, grid, 1, words, r.Spoiler)},
	}
}

// Words returns a post of text alone, behind a spoiler if asked.
func Words(text string, spoiler bool) discord.Post {
	return discord.Post{Content: hide(text, spoiler)}
}

// PlayLine returns the line that directly follows the grid in a puzzle's post.
// Package read knows its shape, and does not take it for a second board.
func PlayLine(address string) msg.Text {
	return msg.New("Play it in your browser").Map(func(label string) string { return "[" + label + "](<" + address + ">)" })
}

func codeBlock(grid render.Grid) string { return "\n```\n" + render.NarrowText(grid) + "\n```" }

// length counts characters, as Discord does.
func length(text string) int { return utf8.RuneCountInString(text) }

func hide(content string, spoiler bool) string {
	if spoiler {
		return discord.SpoilerBars + content + discord.SpoilerBars
	}
	return content
}
