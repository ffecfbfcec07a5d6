// Package packing undoes the compression of puzzle links.
//
// Unpacking stops with an error once the text passes a limit. With any error, it
// returns what it had unpacked by then, so that the work can be counted.
package packing

import (
	"compress/zlib"
	"encoding/base32"
	"io"
	"strings"

	"sudokubot/parser/internal/reason"
)

// UnpackZlib undoes base32hex and then zlib, as sudoku.coach applies them.
func UnpackZlib(packed string, limit int) (string, error) {
	// Zeros fill the last group of eight, and zlib stops before it gets to them.
	packed = strings.ToUpper(strings.TrimRight(packed, "="))
	packed += "0000000"[:-len(packed)&7]
	unzipped, err := zlib.NewReader(base32.NewDecoder(base32.HexEncoding, strings.NewReader(packed)))
	if err != nil {
		return "", reason.LinkDamaged
	}
	data, err := io.ReadAll(io.LimitReader(unzipped, int64(limit)+1))
	if len(data) > limit {
		return string(data), reason.LinkTooLarge
	}
	if err != nil {
		return string(data), reason.LinkDamaged
	}
	return string(data), nil
}
