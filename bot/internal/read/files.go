package read

import (
	"context"
	"errors"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read/attachment"
	"sudokubot/parser"
)

// OwnPicturePrefix starts the name of each picture that the bot draws.
const OwnPicturePrefix = "sudokubot-board-"

// Bounds on what is kept of files, so that an edit of the text reads none again.
const (
	maxCachedFiles = 128
	maxCachedItems = 50 // of one file
)

type fileKey struct {
	message, file discord.ID
	purpose       Purpose
	spoiler       bool
	puzzle        string // the digits of the puzzle that helped to read it
}

// beside is what a request has held so far. It decides how a file is taken.
type beside struct {
	board bool  // or a near miss
	link  *Item // the last one that could be read
}

func (b *beside) add(item Item) {
	b.board = b.board || item.IsBoardLike()
	if item.Link != nil && item.Err == nil {
		b.link = new(item)
	}
}

// readFile yields a file's items. It returns false if yield did.
func (r *Reading) readFile(ctx context.Context, file discord.Attachment, sent *beside, yield func(Item) bool) bool {
	isOwn := strings.HasPrefix(file.BareName(), OwnPicturePrefix) // and so the same board as the text beside it
	if sent.board && (isOwn || attachment.KindOf(file) == attachment.Media) {
		return true
	}
	more, cutShort := true, false
	r.scanOnce(ctx, file, r.puzzleInPictures(sent), func(item Item) bool {
		if item.IsBoardLike() || cutShort || r.wasMeantToBeChecked(item, sent) {
			item = r.lookUp(ctx, item)
			sent.add(item)
			more, cutShort = yield(item), true
		}
		return more
	})
	return more
}

// wasMeantToBeChecked reports whether a file that gave no board is worth a word.
// Unasked, a picture beside a board may well be of a cat, but hardly one beside a link.
func (r *Reading) wasMeantToBeChecked(failure Item, sent *beside) bool {
	return r.Purpose.isAsked() || failure.failedWith(CannotOpen) || sent.link != nil || sent.board && !failure.failedWith(parser.NoBoard)
}

// puzzleInPictures returns the puzzle that a picture most likely shows, or nil.
func (r *Reading) puzzleInPictures(sent *beside) *Item {
	for _, puzzle := range []*Item{r.Puzzle, sent.link, r.Nearby} {
		if puzzle != nil && puzzle.Err == nil {
			return puzzle
		}
	}
	return nil
}

// scanOnce is scan, unless an earlier version of the message had the same file.
func (r *Reading) scanOnce(ctx context.Context, file discord.Attachment, puzzle *Item, yield func(Item) bool) {
	key := fileKey{message: r.Message, file: file.ID, purpose: r.Purpose, spoiler: file.Spoiler}
	opts := r.Purpose.options()
	if puzzle != nil {
		opts, key.puzzle = append(opts, parser.WithPuzzle(puzzle.Match)), puzzle.Board.String()
	}
	if items, ok := r.reader.cache.Get(key); ok {
		for _, item := range items {
			if !yield(item) {
				break
			}
		}
		return
	}
	var items []Item
	keep := r.Message != "" && file.ID != ""
	r.scan(ctx, file, opts, func(item Item) bool {
		more := yield(item)
		// A link may be large, and a failure to open may pass.
		if keep = keep && more && len(items) < maxCachedItems && item.Link == nil && !item.failedWith(CannotOpen); keep {
			items = append(items, item)
		}
		return more
	})
	if keep {
		r.reader.cache.Add(key, items)
	}
}

// scan downloads a file and yields its items, of which there is at least one.
func (r *Reading) scan(ctx context.Context, file discord.Attachment, opts []parser.Option, yield func(Item) bool) {
	job := attachment.Job{Member: r.Member, File: file, Background: r.Purpose == Guarding}
	err := r.reader.files.Read(ctx, job, func(ctx context.Context, content *attachment.Content) error {
		for item := range Scan(ctx, content, opts...) {
			if item.failedWith(CannotOpen) {
				return item.Err // only the deadline can keep bytes in memory from being read
			}
			if item.Link != nil {
				content.Pause()
			}
			if item.Spoiler = content.Spoiler; !yield(item) {
				break
			}
		}
		return nil
	})
	if why, failed := errors.AsType[msg.Text](err); failed {
		yield(Failure(CannotOpen, why))
	} else if tooLarge, ok := errors.AsType[attachment.TooLargeError](err); ok {
		yield(Failure(parser.TooLarge, msg.New("That file is too large: I read up to {size} MB. Send a smaller one, or paste the board.", tooLarge.Limit>>20)))
	}
}
