package puzzle

import (
	"cmp"
	"strings"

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
	switch {
	case p.IsUnread():
		return msg.New("A {size}x{size} puzzle.", size)
	case p.Link.Fog:
		return msg.New("A {size}x{size} sudoku in fog.", size)
	}
	kind := msg.Plural("A {size}x{size} sudoku with {count} given.", "A {size}x{size} sudoku with {count} givens.", size, size*size-p.Board.Empty())
	return msg.Join(" ", kind, words.If(len(names) > 0, msg.New("Extra rules: {rules}.", ruleList(names))))
}

// NotChecked names the rules that the bot has not checked. It is zero if there are none.
func (p Puzzle) NotChecked() msg.Text {
	if p.IsUnread() {
		return msg.New("I have not checked this puzzle. I use the setter's solution instead.")
	}
	return words.If(len(p.Unchecked) > 0, msg.New("I have not checked these rules: {rules}. I use the setter's solution instead.", ruleList(p.Unchecked)))
}

func ruleList(names []source.Rule) msg.Text {
	return verdict.RuleList(names).Map(func(list string) string { return discord.Escape(words.Shorten(list, 120)) })
}

// credit names the setter's own title where the club uses another, the setter, and the member who sent it in.
func (p Puzzle) credit() msg.Text {
	name := func(text string) string { return discord.Escape(words.Shorten(text, 60)) }
	return msg.Join(" ",
		words.If(p.Link.Title != "" && CleanTitle(p.Link.Title) != p.Title, msg.New("The setter calls it “{title}”.", name(p.Link.Title))),
		words.If(p.Link.Setter != "", msg.New("Set by {setter}.", name(p.Link.Setter))),
		words.If(p.Author != "", msg.New("Sent in by {member}.", words.Member(p.Author))))
}

// Post shows the puzzle under a heading: who made it, its rules, copyable text,
// a link to play it and a picture. What does not fit in the message goes in a text file.
func (p Puzzle) Post(lang msg.Language, heading ...msg.Text) discord.Post {
	return p.post(lang, msg.Lines(heading...), p.playURL(lang))
}

// PostCasual is [Puzzle.Post] with the setter's link as it is, so that its site can check answers.
func (p Puzzle) PostCasual(lang msg.Language, heading ...msg.Text) discord.Post {
	return p.post(lang, msg.Lines(heading...), cmp.Or(p.settersURL(), p.playURL(lang)))
}

// PostUnseen is [Puzzle.Post] without anything that would help to solve the puzzle.
func (p Puzzle) PostUnseen(lang msg.Language, heading ...msg.Text) (post discord.Post) {
	if p.Author != "" {
		post.Names = []discord.ID{p.Author}
	}
	post.Content = words.Shorten(msg.Lines(msg.Lines(heading...), msg.Raw(quote(p.Note)), p.credit(), p.Describe()).In(lang), discord.MaxContent)
	return post
}

func (p Puzzle) post(lang msg.Language, heading msg.Text, address string) (post discord.Post) {
	post = p.PostUnseen(lang, heading)
	top := words.Lines(post.Content, p.NotChecked().In(lang))
	var rows, grid, play string
	if !p.Link.Fog && !p.IsUnread() {
		shown := render.Grid{Board: p.Board, Unchecked: p.Unchecked, Drawing: p.Link.Drawing}
		rows, grid = render.Plain(shown), CodeBlock(shown)
		if p.Picture.Data == nil {
			post.Files = []discord.File{reply.Picture(shown, "puzzle", msg.Join(" ", p.Describe(), msg.New("The message has its rows as text.")).In(lang))}
		}
	}
	if p.Picture.Data != nil {
		post.Files = []discord.File{pictureFile(p.Picture.Data, p.Describe().In(lang))}
	}
	if address != "" {
		play = reply.PlayLine(address).In(lang)
	}
	rules := quote(p.Link.Rules)

	post.Content = words.Lines(top, rules, grid, play)
	if words.Length(post.Content) <= discord.MaxContent {
		return post
	}
	seeFile := msg.New("Not everything fits here. The attached file has the puzzle's rules, rows and link.").In(lang)
	room := words.Room(top, seeFile)
	if length := words.Length(play); length >= room && length <= discord.MaxEmbed {
		post.Embed = play
	}
	byUse := []*string{&play, &grid, &rules}
	if p.Link.URL != "" { // a variant's digits are little use without its rules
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
	post.Files = append(post.Files, words.TextFile("puzzle.txt", words.Lines(p.Link.Rules, rows, address)))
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

// CodeBlock returns a grid as text that can be copied.
func CodeBlock(grid render.Grid) string { return words.CodeBlock(render.Plain(grid)) }
