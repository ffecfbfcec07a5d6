// Package screenshot reads a 9x9 sudoku from a screenshot of an app.
//
// A misread digit is a false verdict, so the reader prefers doubt to a guess,
// and never changes a digit to make the board legal. It works in five steps:
//
//  1. decode the image, within limits of size and memory (decode.go, format.go);
//  2. find evenly spaced lines on both axes (edges.go, comb.go, grid.go), and
//     check that they make nine boxes (border.go, boxes.go);
//  3. cut each cell's ink from its own background (layer.go, blob.go);
//  4. tell digits from pencil marks by the rest of the board (style.go, cell.go),
//     name them (figure.go, package glyph) and compare them (board.go);
//  5. look for a style that sets the givens apart (givens.go).
package screenshot

import (
	"context"
	"errors"
	"image"
	"io"

	"sudokubot/validator"
)

// The kinds of failure, for [errors.Is]. The error that [Read] returns has its
// own text: sentences for a person, which say what to do.
var (
	ErrNoBoard    = errors.New("no sudoku in the image")
	ErrTooLarge   = errors.New("image too large")
	ErrUnreadable = errors.New("image cannot be decoded")
)

// A refusal is one of the kinds of failure, put into words.
type refusal struct {
	kind error
	text string
}

func (r *refusal) Error() string { return r.text }
func (r *refusal) Unwrap() error { return r.kind }

var errNoGrid = &refusal{ErrNoBoard, "I can't find a 9x9 sudoku that I can read in that picture. " +
	"Send a sharp screenshot of the whole grid, or paste the board as text."}

// A Reading is the board in a picture.
type Reading struct {
	// Board knows its givens only if the app clearly draws them apart.
	Board validator.Board
	// Unsure lists the cells in doubt, in reading order. They are blank in Board.
	Unsure []validator.Cell
}

// Read reads the board in a PNG, JPEG or WebP image; of several boards, the
// largest. It may wait for other calls, so as to bound the memory and the cores
// that all of them use together, so r should not be slow.
//
// Its error is ctx's, r's, or wraps one of [ErrNoBoard], [ErrTooLarge] and
// [ErrUnreadable].
func Read(ctx context.Context, r io.Reader) (Reading, error) {
	if err := turns.Acquire(ctx, 1); err != nil {
		return Reading{}, err
	}
	defer turns.Release(1)
	file, err := open(r)
	if err != nil {
		return Reading{}, err
	}
	release, err := reserve(ctx, file.memory)
	if err != nil {
		return Reading{}, err
	}
	defer release()
	img, err := file.decode(ctx)
	if err != nil {
		return Reading{}, err
	}
	return readImage(ctx, img)
}

// maxAttempts bounds how many grids of one image have their cells read.
const maxAttempts = 4

func readImage(ctx context.Context, img image.Image) (Reading, error) {
	pic := newPicture(img)
	attempts := 0
	for _, g := range findGrids(pic) {
		if err := ctx.Err(); err != nil {
			return Reading{}, err
		}
		borders := measureBorders(pic, g, atMiddle)
		if !borders.hasBoxes(g) && !measureBorders(pic, g, atEnds).hasBoxes(g) {
			continue
		}
		if cells, ok := readCells(pic, g, borders.covered()); ok {
			return cells.reading(ctx), nil
		}
		if attempts++; attempts == maxAttempts {
			break
		}
	}
	return Reading{}, errNoGrid
}
