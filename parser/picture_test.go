package parser

import (
	"context"
	"errors"
	"strings"
	"testing"

	"sudokubot/parser/internal/picture"
	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/decode"
)

func TestPictureErrorsSayWhatToDo(t *testing.T) {
	for _, test := range []struct {
		err  error
		code Code
		says string
	}{
		{cells.ErrNoBoard, NoBoard, "whole grid"},
		{cells.ErrIllegible, BadPicture, "closer, flatter"},
		{decode.ErrTooManyBytes, TooLarge, "20 MB"},
		{decode.ErrTooManyPixels, TooLarge, "Crop it"},
		{picture.ErrVariant, BadPicture, "link"},
		{picture.ErrNoBoxes, NoBoard, "link"},
		{decode.ErrJPEG, BadPicture, "Take a screenshot"},
		{decode.ErrDamaged, BadPicture, "Send a PNG"},
		{decode.UnsupportedError{Format: "HEIC"}, BadPicture, "HEIC"},
	} {
		got, ok := errors.AsType[*Error](explainPictureError(test.err))
		if !ok || got.Code != test.code || !strings.Contains(got.Message, test.says) {
			t.Errorf("%v: got %#v, want %s with %q", test.err, got, test.code, test.says)
		}
	}
	if got := explainPictureError(context.Canceled); got != context.Canceled {
		t.Errorf("the context's error became %v", got)
	}
}
