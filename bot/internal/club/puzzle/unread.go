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
	"sudokubot/bot/internal/verdict"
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
// whyUnread is nil if there was no link to read.
func takeUnread(in Input, whyUnread error) (Checked, error) {
	if in.Solution == "" {
		why := msg.Text{}
		if whyUnread != nil {
			why = verdict.DescribeError(whyUnread)
		}
		return Checked{}, msg.Lines(why, msg.New("A moderator can still run a link or a `picture` that I can't read, by giving its `solution`."))
	}
	c := Checked{Puzzle: Puzzle{Unchecked: []source.Rule{unread}, Link: source.Link{URL: in.Text}}}
	for size := 4; size <= 16; size++ {
		if _, flaw := readBoard(in.Solution, size); flaw.IsZero() {
			rules, _ := validator.NewRules(size, nil) // every size has rows and columns
			c.Board, _ = validator.NewBoard(rules, strings.Repeat(".", size*size))
			break
		}
	}
	if in.Text != "" {
		c.note(words.Warning(msg.New("I will post this link as it is. Make sure that it does not show the solution.")))
	}
	err := c.takeTypedSolution(in.Solution)
	return c, err
}

func (c *Checker) downloadPicture(ctx context.Context, file discord.Attachment) (store.Picture, error) {
	data, err := c.discord.Download(ctx, file, MaxPicture)
	if err != nil && !errors.Is(err, discord.ErrTooLarge) {
		return store.Picture{}, errDownload
	}
	if err != nil || !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, http.DetectContentType(data)) {
		return store.Picture{}, msg.New("`picture` takes a PNG, JPEG, GIF or WebP file of up to {limit} MB.", MaxPicture>>20)
	}
	return store.NewPicture(data), nil
}

var errDownload = msg.New("I could not download that file. Please send it again.")

func pictureFile(data []byte, altText string) discord.File {
	kind := http.DetectContentType(data)
	return discord.File{Name: "puzzle." + strings.TrimPrefix(kind, "image/"), ContentType: kind, AltText: altText, Data: data}
}
