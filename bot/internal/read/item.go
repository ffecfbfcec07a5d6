package read

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser"
)

// An Item is a board, a near miss, or something else that could not be read.
type Item struct {
	parser.Match
	Spoiler bool     // it came behind a spoiler
	Why     msg.Text // Err in the member's words, if the parser was not the one to say
}

// The codes of failures that arise outside the parser. Both may pass.
const (
	CannotOpen   parser.Code = "cannot-open"
	LookupFailed parser.Code = "lookup-failed"
)

// ErrNothingFound is the sentence for input that holds nothing like a board.
var ErrNothingFound = msg.New("I found no sudoku board there. Paste nine rows of nine cells, or all 81 on one line, with . for a blank.")

// ErrSeveralBoards is the sentence for more than one board, where one is needed.
var ErrSeveralBoards = msg.New("I found several boards there, and I need just one.")

// Failure returns the item for input that gave no board.
func Failure(code parser.Code, why msg.Text) Item {
	return Item{Match: parser.Match{Err: &parser.Error{Code: code, Message: why.In(msg.English)}}, Why: why}
}

// Reason says why an item is no board. It may quote a little of the input, so
// escape it for Discord.
func (i Item) Reason() msg.Text {
	if !i.Why.IsZero() {
		return i.Why
	}
	format, args := i.Err.Reason()
	return msg.FromParts(i.Err.Message, format, args)
}

// IsBoardLike tells a board, a near miss or a link from a file that gave none of those.
func (i Item) IsBoardLike() bool {
	return !i.failedWith(parser.NoBoard, parser.TooLarge, parser.BadPicture, CannotOpen)
}

func (i Item) failedWith(codes ...parser.Code) bool {
	return i.Err != nil && slices.Contains(codes, i.Err.Code)
}

// Scan yields the items of a text file or a picture as they are found. A file
// with no board, or one that cannot be read to its end, gives a last item that says so.
func Scan(ctx context.Context, file io.Reader, opts ...parser.Option) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		found := false
		for match, err := range parser.Scan(ctx, file, opts...) {
			item := Item{Match: match}
			if refusal, ok := errors.AsType[*parser.Error](err); ok {
				item.Err, item.Line = refusal, refusal.Line
			} else if err != nil {
				item = Failure(CannotOpen, msg.New("I could not read it to the end: {error}.", err))
			}
			if found = true; !yield(item) {
				return
			}
		}
		if !found {
			yield(Failure(parser.NoBoard, ErrNothingFound))
		}
	}
}

// Only returns the item if there is exactly one, and it is a board. The error
// is a [msg.Text] that may quote a little of the input.
func Only(items iter.Seq[Item]) (only Item, err error) {
	err = ErrNothingFound
	for item := range items {
		switch {
		case item.Err != nil:
			return Item{}, item.Reason()
		case err == nil:
			return Item{}, ErrSeveralBoards
		}
		only, err = item, nil
	}
	return only, err
}
