package puzzle

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// MaxPicture is the size of the largest picture that a puzzle keeps, in bytes.
const MaxPicture = 2 << 20

// isWebLink reports whether text is just an https link that can be posted as it is.
func isWebLink(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Scheme == "https" && u.Host != "" && u.User == nil && len(text) <= maxLink && !strings.ContainsAny(text, " \n<>")
}

// takeUnread takes a puzzle that is a link or a picture on the moderator's word.
// whyUnread is zero if there was no link to read.
func takeUnread(in Input, whyUnread msg.Text) (Checked, error) {
	if in.Solution == "" {
		return Checked{}, msg.Lines(whyUnread, msg.New("A moderator can still run a link or a `picture` that I can't read, by giving its `solution`."))
	}
	c := Checked{Puzzle: Puzzle{Unchecked: []source.Rule{unread}, Link: source.Link{URL: in.Text}}}
	for size := 4; size <= 16; size++ {
		if cells, flaw := readBoard(in.Solution, size); flaw.IsZero() {
			rules, _ := validator.NewRules(size, nil) // every size has rows and columns
			solution, _ := validator.NewBoard(rules, cells)
			c.Board, _ = solution.Puzzle() // which has no givens
			break
		}
	}
	c.note(words.If(in.Text != "", words.Warning(msg.New("I will post this link as it is. Make sure that it does not show the solution."))))
	err := c.takeTypedSolution(in.Solution)
	return c, err
}

// addPicture gives a puzzle the moderator's picture, if they sent one.
func (c *Checker) addPicture(ctx context.Context, p *Puzzle, file discord.Attachment) error {
	if file.URL == "" {
		return nil
	}
	data, err := c.discord.Download(ctx, file, MaxPicture)
	if err != nil && !errors.Is(err, discord.ErrTooLarge) {
		return msg.New("I could not download that file. Please send it again.")
	}
	if err != nil || !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, http.DetectContentType(data)) {
		return msg.New("`picture` takes a PNG, JPEG, GIF or WebP file of up to {limit} MB.", MaxPicture>>20)
	}
	p.Picture = store.NewPicture(data)
	return nil
}

func pictureFile(data []byte, altText string) discord.File {
	kind := http.DetectContentType(data)
	return discord.File{Name: "puzzle." + strings.TrimPrefix(kind, "image/"), ContentType: kind, AltText: altText, Data: data}
}
