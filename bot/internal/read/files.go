package read

import (
	"cmp"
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

// isNeedless reports whether a file adds nothing to a board: it is a GIF, say,
// or the bot's own picture of that board.
func (r *Reading) isNeedless(file discord.Attachment) bool {
	return r.hasBoard && (strings.HasPrefix(file.BareName(), OwnPicturePrefix) || attachment.KindOf(file) == attachment.Media)
}

// wasMeantToBeChecked reports whether an item is worth a word. Unasked, a picture
// beside a board may well be of a cat, but hardly one beside a link.
func (r *Reading) wasMeantToBeChecked(item Item) bool {
	if item.IsBoardLike() || r.Purpose.isAsked() || item.failedWith(CannotOpen) {
		return true
	}
	return r.lastLink != nil || r.hasBoard && !item.failedWith(parser.NoBoard)
}

// puzzleInPictures returns the puzzle that a picture most likely shows, or nil.
func (r *Reading) puzzleInPictures() *Item {
	puzzle := cmp.Or(r.Puzzle, r.lastLink)
	if puzzle == nil && len(r.Nearby) == 1 && r.Nearby[0].Err == nil && !r.Nearby[0].Picture {
		return &r.Nearby[0]
	}
	return puzzle
}

// firstOfEach returns the first item of each file that may hold a puzzle. A picture
// with no board counts, since a variant may not look like a sudoku.
func (r *Reading) firstOfEach(ctx context.Context, files []discord.Attachment) (items []Item) {
	for _, file := range files {
		if !attachment.IsReadable(file) || strings.HasPrefix(file.BareName(), OwnPicturePrefix) {
			continue
		}
		r.scanOnce(ctx, file, nil, func(item Item) (more bool) {
			if attachment.KindOf(file) == attachment.Picture || !item.failedWith(parser.NoBoard) {
				items = append(items, item)
			}
			return item.Picture // it has no more, and is then kept for edits
		})
	}
	return items
}

// scanOnce is scan, unless an earlier version of the message had the same file.
// It returns false if yield did.
func (r *Reading) scanOnce(ctx context.Context, file discord.Attachment, puzzle *Item, yield func(Item) bool) (more bool) {
	key := fileKey{message: r.Message, file: file.ID, purpose: r.Purpose, spoiler: file.Spoiler}
	opts := r.Purpose.options()
	if puzzle != nil {
		opts, key.puzzle = append(opts, parser.WithPuzzle(puzzle.Match)), puzzle.Board.String()
	}
	if items, ok := r.reader.cache.Get(key); ok {
		for _, item := range items {
			if !yield(item) {
				return false
			}
		}
		return true
	}
	var items []Item
	keep := r.Message != "" && file.ID != ""
	r.scan(ctx, file, opts, func(item Item) bool {
		more = yield(item)
		// A link may be large, and a failure to open may pass.
		if keep = keep && more && len(items) < maxCachedItems && item.Link == nil && !item.failedWith(CannotOpen); keep {
			items = append(items, item)
		}
		return more
	})
	if keep {
		r.reader.cache.Add(key, items)
	}
	return more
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
