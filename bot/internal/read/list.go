package read

import (
	"context"
	"io"
	"strings"

	"sudokubot/bot/internal/read/attachment"
	"sudokubot/parser"
)

// List returns the text of a list of puzzles: the request's file, or else its
// text, without the links under puzzles that the bot has posted. It is "" for a
// picture. The error is a [msg.Text].
func (r *Reader) List(ctx context.Context, req Request) (text string, err error) {
	if text = req.Text; len(req.Files) > 0 && !strings.HasPrefix(req.Files[0].ContentType, "image/") {
		err = r.files.Read(ctx, attachment.Job{Member: req.Member, File: req.Files[0]}, func(_ context.Context, content *attachment.Content) error {
			data, err := io.ReadAll(content)
			text = parser.Decode(data)
			return err
		})
	}
	return playLink.ReplaceAllStringFunc(text, func(found string) string { return found[:strings.IndexByte(found, '[')] }), err
}
