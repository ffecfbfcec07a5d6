package link

import (
	"compress/zlib"
	"encoding/base32"
	"io"
	"strings"
)

// An unpacker undoes the compression of a link, and stops once the text passes a
// limit. With an error, it returns what it had unpacked, so that the work can be counted.
type unpacker func(packed string, limit int) (string, error)

// unpackZlib undoes base32hex and then zlib, as sudoku.coach applies them.
func unpackZlib(packed string, limit int) (string, error) {
	// Zeros fill the last group of eight, and zlib stops before it gets to them.
	packed = strings.ToUpper(strings.TrimRight(packed, "="))
	packed += "0000000"[:-len(packed)&7]
	unzipped, err := zlib.NewReader(base32.NewDecoder(base32.HexEncoding, strings.NewReader(packed)))
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(unzipped, int64(limit)+1))
	return string(data), err
}
