// Package picture reads a sudoku from a screenshot or a photo.
//
// A misread digit is a false verdict, so the reader prefers doubt to a guess,
// and never changes a digit to make the board legal. Each step is a package:
// decode gives the pixels, locate finds a grid and straightens it, and cells
// reads that with the networks of glyph.
package picture

import (
	"context"
	"errors"
	"image"
	"io"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/decode"
	"sudokubot/parser/internal/picture/drawn"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// The ways in which a grid needs its puzzle to be read.
var (
	ErrVariant = errors.New("a jigsaw, or a variant whose digits are too few or unclear")
	ErrNoBoxes = errors.New("a grid without boxes, which may be no sudoku at all")
)

// A Reading is all that a picture shows.
type Reading struct {
	cells.Reading
	// OtherPuzzle reports that the picture is not of the puzzle, and was read without it.
	OtherPuzzle bool
}

// Read reads the board in a PNG, JPEG or WebP image; of several, the largest.
// If the image shows the puzzle, which may be nil, the board has its rules and
// givens. Read may wait for other calls, as [decode.Use] does.
//
// Its error is ctx's, r's, or one of those of this package, decode and cells.
func Read(ctx context.Context, r io.Reader, puzzle *locate.Puzzle) (reading Reading, err error) {
	err = decode.Use(ctx, r, func(img image.Image) error {
		if puzzle != nil {
			reading, err = readPuzzle(ctx, img, puzzle)
		} else {
			reading, err = readImage(ctx, img)
		}
		return err
	})
	return reading, err
}

func readImage(ctx context.Context, img image.Image) (Reading, error) {
	pic, failure, sawBoxes := raster.New(img), cells.ErrNoBoard, false
	for grid := range locate.Grids(pic, nil) {
		if err := ctx.Err(); err != nil {
			return Reading{}, err
		}
		r, err := cells.Read(ctx, grid)
		sawBoxes = sawBoxes || grid.Boxed
		switch {
		case err == nil:
			r.HasClues = showsRules(ctx, grid, r)
			return Reading{Reading: r}, nil
		case grid.Boxed && grid.Screenshot && drawn.Find(grid).Any():
			failure = ErrVariant
		case errors.Is(err, cells.ErrIllegible) && failure != ErrVariant:
			failure = err
		}
	}
	if !sawBoxes {
		failure = explainBoxless(pic)
	}
	return Reading{}, failure
}
