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
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// Read reads the board in a PNG, JPEG or WebP image; of several, the largest.
// If the image shows the puzzle, which may be nil, the board has its rules and
// givens. Read may wait for other calls, as [decode.Use] does.
//
// Its error is ctx's, r's, or one of those of this package, decode and cells.
func Read(ctx context.Context, r io.Reader, puzzle *locate.Puzzle) (reading cells.Reading, err error) {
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

func readImage(ctx context.Context, img image.Image) (cells.Reading, error) {
	failure := cells.ErrNoBoard
	for grid := range locate.Grids(raster.New(img)) {
		if err := ctx.Err(); err != nil {
			return cells.Reading{}, err
		}
		reading, err := cells.Read(ctx, grid)
		if err == nil {
			return reading, nil
		}
		if errors.Is(err, cells.ErrIllegible) {
			failure = err
		}
	}
	return cells.Reading{}, failure
}
