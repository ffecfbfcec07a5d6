package puzzle

import (
	"cmp"
	"regexp"
	"strings"

	"sudokubot/bot/internal/club/playlink"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/parser/source"
)

// maxLink bounds what is stored of a link. Published ones stay under a third of it.
const maxLink = 64 << 10

// takeLink keeps what a player needs of a link. A plain sudoku needs none, since the bot can write one.
func (c *Checked) takeLink(r verdict.Result) error {
	link := r.Link
	if link == nil {
		return nil
	}
	c.Title = words.Shorten(CleanTitle(link.Title), MaxTitle)
	c.Link = source.Link{Title: link.Title, Setter: link.Setter, Rules: link.Rules, Fog: link.Fog}
	if !link.Fog {
		c.Link.Drawing = link.Drawing
	}
	needsLink := len(r.Unchecked) > 0 || r.HasClues()
	if !needsLink && c.Link == (source.Link{}) {
		return nil
	}
	c.Link.Trust = link.Trust
	data := cmp.Or(link.LongURL, link.URL)
	if len(data) > maxLink {
		return msg.New("That link is too long to keep. I keep up to {limit} KB.", maxLink>>10)
	}
	switch bare, playable := parser.PlayURL(data); {
	case playable:
		if c.Link.URL, c.Link.LongURL = link.URL, link.LongURL; r.Board.Empty() < c.Board.Empty() {
			c.Link.URL, c.Link.LongURL = bare, "" // not even a casual post shows entries
		}
		if link.Fog && link.Solution != nil {
			c.note(msg.New("This link has the solution hidden in it, so the site can tell players whether they are right."))
		}
	case link.Fog:
		return msg.New("This puzzle has fog, so it can be played only from its link, and this link shows too much. Send a SudokuPad link with no entries.")
	case needsLink:
		c.note(words.Warning(msg.New("I will not post this link, because it may show too much. To have a link, send a SudokuPad one with no entries.")))
	}
	return nil
}

// padSettings are the options in a SudokuPad link, such as setting-nogrid=1.
var padSettings = regexp.MustCompile(`\bsetting-[\w-]+=\w{1,10}\b`)

// playURL returns a link with only what a player needs, or "" if there is none.
func (p Puzzle) playURL(lang msg.Language) string {
	switch {
	case p.IsUnread():
		return p.Link.URL
	case p.Link.URL == "":
		address, _ := playlink.Puzzle(playlink.Spec{
			Board: p.Board, Unchecked: p.Unchecked, Title: cmp.Or(p.Link.Title, p.Title), Setter: p.Link.Setter, Language: lang})
		return address
	case p.Link.Fog && p.Link.LongURL != "" && p.settersURL() != "":
		return p.settersURL() // it is short, and fog keeps its solution in any link
	}
	address, _ := parser.PlayURL(cmp.Or(p.Link.LongURL, p.Link.URL))
	if strings.Contains(address, "?puzzleid=") {
		address = strings.Join(append([]string{address}, padSettings.FindAllString(p.Link.URL, -1)...), "&")
	}
	return address
}

// settersURL returns the link as it was sent, or "" if it is not one to post. A
// member's must be to SudokuPad, since a puzzle's data is read from a link to any site.
func (p Puzzle) settersURL() string {
	rest := strings.TrimPrefix(strings.TrimPrefix(p.Link.URL, "https://"), "http://")
	if !isWebLink("https://"+rest) || !strings.Contains(rest, ".") || p.Author != "" && !strings.HasPrefix(rest, "sudokupad.app/") {
		return ""
	}
	return "https://" + rest
}
