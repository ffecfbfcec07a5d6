package parser

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
)

// Decode returns the text of a small file with \n line ends and no byte-order mark.
// It reads UTF-8, and UTF-16 with a byte-order mark. Other bytes become U+FFFD.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(newDecoder(), data) // it replaces, and never fails
	return withPlainLineEnds(text)
}

func newDecoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }

// Files that were joined have byte-order marks in the middle too.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")

func withPlainLineEnds(lines []byte) string {
	text := string(lines)
	if strings.Contains(text, "\r") || strings.Contains(text, "\ufeff") {
		return lineEnds.Replace(text)
	}
	return text
}

// undecoded notes the lines that were in another encoding. Their bytes are never read as
// cells, so a board that is found all the same is right.
type undecoded struct {
	first, withDigits int
	named             bool // by an error
}

func (u *undecoded) note(text string, line int) {
	if strings.Contains(text, "\ufffd") || strings.Contains(text, "\x00") {
		if u.first = cmp.Or(u.first, line); strings.ContainsAny(text, "123456789") {
			u.withDigits++
		}
	}
}

// explain gives a near miss its likely cause.
func (u *undecoded) explain(found *find) {
	if u.first > 0 && found.Err != nil && found.Link == nil && !found.isLimit() {
		found.Err = newError(BadEncoding, u.first, reason.New("That file is not UTF-8 text. Save it as UTF-8, and send it again."))
		u.named = u.named || found.evidence > layout.Faint
	}
}

// mayHideBoard reports whether the lines may hold a board of which no error tells.
func (u *undecoded) mayHideBoard(sawBoard bool) bool {
	return u.first > 0 && !u.named && (!sawBoard || u.withDigits >= 4)
}
