// Package charset turns the bytes of a text file into UTF-8 with \n line ends.
//
// It takes two steps, so that a file can be streamed. [NewReader] undoes the
// encodings that hold for a whole file: UTF-16 and UTF-32. [Text] undoes what
// can be told line by line: Windows and DOS code pages, line ends and byte-order
// marks, which also turn up in the middle of files that were joined.
package charset

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// HeadSize is the number of bytes from which [NewReader] tells the encoding.
const HeadSize = 32

// NewReader returns a reader of r's text in UTF-8 if it is UTF-16 or UTF-32,
// and r itself otherwise. The head is the first [HeadSize] bytes that r will
// give, or all of a shorter file.
func NewReader(r *bufio.Reader, head []byte) io.Reader {
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(r)
	}
	return r
}

// Decode returns the text of a whole file.
func Decode(data []byte) string {
	if wide := wideEncoding(data[:min(len(data), HeadSize)]); wide != nil {
		// These decoders replace what they cannot read, and never fail.
		data, _ = wide.NewDecoder().Bytes(data)
	}
	return Text(data)
}

func wideEncoding(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), hasHighBytes(head, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xfe\xff")), hasHighBytes(head, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// hasHighBytes reports whether every second byte, from first on, looks like the
// high byte of UTF-16: mostly 0 for ASCII, or 0x25 for box drawing.
func hasHighBytes(head []byte, first int) bool {
	ascii, box, units := 0, 0, len(head)/2
	for unit := range units {
		high, low := head[2*unit+first], head[2*unit+1-first]
		switch {
		case high == 0 && low != 0:
			ascii++
		case high == 0x25 && low != 0x25:
			box++
		}
	}
	return ascii*2 > units || units >= HeadSize/2 && ascii+box == units
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")

// Text returns whole lines of UTF-8, or of a code page, as clean text.
func Text(lines []byte) string {
	if !utf8.Valid(lines) {
		lines = fromCodePages(lines)
	}
	text := string(lines)
	if strings.Contains(text, "\r") || strings.Contains(text, "\ufeff") {
		return lineEnds.Replace(text)
	}
	return text
}

// fromCodePages decodes each line that is not UTF-8.
func fromCodePages(lines []byte) []byte {
	text := make([]byte, 0, 2*len(lines))
	for len(lines) > 0 {
		end := bytes.IndexAny(lines, "\r\n")
		if end < 0 {
			end = len(lines) - 1
		}
		line := lines[:end+1]
		lines = lines[end+1:]
		if utf8.Valid(line) {
			text = append(text, line...)
			continue
		}
		page := codePage(line)
		for _, b := range line {
			text = utf8.AppendRune(text, page.DecodeByte(b))
		}
	}
	return text
}

// codePage tells DOS box art from Windows text. What DOS draws with are letters
// on Windows, but no word has three of one in a row, or has them alone.
func codePage(line []byte) *charmap.Charmap {
	const bar, doubleBar, bullet, dot = 0xb3, 0xba, 0xf9, 0xfa
	if bytes.Contains(line, []byte("\xc4\xc4\xc4")) || bytes.Contains(line, []byte("\xcd\xcd\xcd")) {
		return charmap.CodePage437
	}
	for i, b := range line {
		inWord := i > 0 && isLetter(line[i-1]) || i+1 < len(line) && isLetter(line[i+1])
		if (b == bar || b == doubleBar || b == bullet || b == dot) && !inWord {
			return charmap.CodePage437
		}
	}
	return charmap.Windows1252
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
