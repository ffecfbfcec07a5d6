package puzzle

import (
	"cmp"
	"strings"

	"sudokubot/bot/internal/club/playlink"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser/source"
)

// Describe gives the puzzle's size, givens and extra rules.
func (p Puzzle) Describe() msg.Text {
	size, names := p.Board.Size(), source.RulesOf(p.Board.Rules())
	if p.Source.Fog {
		return msg.New("A {size}x{size} sudoku in fog.", size)
	}
	kind := msg.Plural("A {size}x{size} sudoku with {count} given.", "A {size}x{size} sudoku with {count} givens.", size, filled(p.Board))
	if len(names) == 0 {
		return kind
	}
	return msg.Join(" ", kind, msg.New("Extra rules: {rules}.", ruleList(names)))
}

// NotChecked names the rules that the bot has not checked. It is zero if there are none.
func (p Puzzle) NotChecked() msg.Text {
	if len(p.Unchecked) == 0 {
		return msg.Text{}
	}
	return msg.New("I have not checked these rules: {rules}. I use the setter's solution instead.", ruleList(p.Unchecked))
}

func ruleList(names []source.Rule) msg.Text {
	return verdict.RuleList(names).Map(func(list string) string { return discord.Escape(words.Shorten(list, 120)) })
}

// credit names the setter's own title where the club uses another, the setter, and the member who sent it in.
func (p Puzzle) credit() msg.Text {
	name := func(text string) string { return discord.Escape(words.Shorten(text, 60)) }
	var lines []msg.Text
	if title := p.Source.Title; title != "" && CleanTitle(title) != p.Title {
		lines = append(lines, msg.New("The setter calls it “{title}”.", name(title)))
	}
	if p.Source.Setter != "" {
		lines = append(lines, msg.New("Set by {setter}.", name(p.Source.Setter)))
	}
	if p.Author != "" {
		lines = append(lines, msg.New("Sent in by {member}.", words.Member(p.Author)))
	}
	return msg.Join(" ", lines...)
}

// Post shows the puzzle under a heading: who made it, its rules, copyable text,
// a link to play it and a picture. What does not fit in the message goes in a text file.
func (p Puzzle) Post(lang msg.Language, heading ...msg.Text) discord.Post {
	top := msg.Lines(msg.Lines(heading...), p.credit(), p.Describe(), p.NotChecked()).In(lang)
	post := discord.Post{}
	if p.Author != "" {
		post.Names = []discord.ID{p.Author}
	}
	var grid, play string
	if !p.Source.Fog {
		shown := render.Grid{Board: p.Board, Unchecked: p.Unchecked}
		altText := msg.Join(" ", p.Describe(), msg.New("The message has its rows as text."))
		grid, post.Files = CodeBlock(shown), []discord.File{reply.Picture(shown, "puzzle", altText.In(lang))}
	}
	address := p.playURL(lang)
	if address != "" {
		play = reply.PlayLine(address).In(lang)
	}
	rules := quote(p.Source.Rules)

	post.Content = words.Lines(top, rules, grid, play)
	if words.Length(post.Content) <= discord.MaxContent {
		return post
	}
	seeFile := msg.New("Not everything fits here. The attached file has the puzzle's rules, rows and link.").In(lang)
	room := words.Room(top, seeFile)
	byUse := []*string{&grid, &play, &rules}
	if p.Source.URL != "" { // a variant's digits are little use without its clues
		byUse = []*string{&play, &rules, &grid}
	}
	for _, part := range byUse {
		if length := words.Length(*part) + len("\n"); length <= room {
			room -= length
		} else {
			*part = ""
		}
	}
	post.Content = words.Lines(words.Shorten(top, discord.MaxContent-words.Length(seeFile)-1), rules, grid, play, seeFile)
	text := words.Lines(p.Source.Rules, render.Plain(render.Grid{Board: p.Board, Unchecked: p.Unchecked}), address)
	post.Files = append(post.Files, words.TextFile("puzzle.txt", text))
	return post
}

// quote keeps the line breaks of a setter's text, which often has one rule to a line.
func quote(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = discord.Escape(line); line != "" {
			lines = append(lines, "> "+line)
		}
	}
	return words.Lines(lines...)
}

// playURL returns the setter's own link, or else one that the bot writes, or else "".
func (p Puzzle) playURL(lang msg.Language) string {
	if p.Source.URL != "" {
		return p.Source.URL
	}
	address, _ := playlink.Puzzle(playlink.Spec{
		Board: p.Board, Unchecked: p.Unchecked, Title: cmp.Or(p.Source.Title, p.Title), Setter: p.Source.Setter, Language: lang})
	return address
}

// CodeBlock returns a grid as text that can be copied.
func CodeBlock(grid render.Grid) string { return words.CodeBlock(render.Plain(grid)) }
