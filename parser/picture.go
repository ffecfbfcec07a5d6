package parser

import (
	"context"
	"errors"
	"io"

	"sudokubot/parser/internal/picture"
	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/decode"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
)

// scanPicture is [Scan] for an image.
func scanPicture(ctx context.Context, file io.Reader, o options, yield func(Match, error) bool) {
	reading, err := picture.Read(ctx, file, puzzleOf(o.puzzle))
	if err != nil {
		yield(Match{}, explainPictureError(err))
		return
	}
	m := Match{Board: reading.Board, Unsure: reading.Unsure, Picture: true, OtherPuzzle: reading.OtherPuzzle, Marks: reading.Marks, Symbols: reading.Symbols}
	if reading.HasClues {
		m.Unchecked = []source.Rule{source.DrawnClues}
	}
	yield(m, nil)
}

// puzzleOf returns what may help to read a picture, which a solution and entries may not.
func puzzleOf(m *Match) *locate.Puzzle {
	if m == nil || m.Err != nil {
		return nil
	}
	puzzle := &locate.Puzzle{Board: m.Board}
	if givens, known := m.Board.Puzzle(); known || m.Link != nil { // a link may have no givens
		puzzle.Board = givens
	}
	if m.Link != nil && !m.Link.Fog {
		puzzle.Drawing = m.Link.Drawing
	}
	return puzzle
}

// explainPictureError puts the reader's own errors into words, and passes on any other.
func explainPictureError(err error) error {
	var unsupported decode.UnsupportedError
	needsLink := reason.New("That grid is not a classic sudoku, and I can't read its rules from a picture. Send the puzzle's link with the picture.")
	switch {
	case errors.Is(err, picture.ErrVariant):
		return newError(BadPicture, 0, needsLink)
	case errors.Is(err, picture.ErrNoBoxes):
		return newError(NoBoard, 0, needsLink)
	case errors.Is(err, cells.ErrNoBoard):
		return newError(NoBoard, 0, reason.New("I can't find a sudoku in that picture. Send a sharp picture of the whole grid, with the puzzle's link if it is a variant, or paste the board as text."))
	case errors.Is(err, cells.ErrIllegible):
		return newError(BadPicture, 0, reason.New("I can see a grid in that picture, but I can't read it. Try again closer, flatter and with more light, or paste the board as text."))
	case errors.Is(err, decode.ErrTooManyBytes):
		return newError(TooLarge, 0, reason.New("That picture is over {size} MB, which is more than I read. Crop it to the grid and send it again.", decode.MaxBytes>>20))
	case errors.Is(err, decode.ErrTooManyPixels):
		return newError(TooLarge, 0, reason.New("That picture has too many pixels for me to read. Crop it to the grid and send it again."))
	case errors.Is(err, decode.ErrDamaged):
		return newError(BadPicture, 0, reason.New("I can't open that picture: it may be damaged or animated. Send a PNG, JPEG or WebP picture, or paste the board as text."))
	case errors.Is(err, decode.ErrJPEG):
		return newError(BadPicture, 0, reason.New("I can't open that JPEG picture. Take a screenshot of it and send that, or paste the board as text."))
	case errors.As(err, &unsupported):
		return newError(BadPicture, 0, reason.New("I can't read {format} pictures. Send a PNG, JPEG or WebP picture, or paste the board as text.", unsupported.Format))
	}
	return err
}
