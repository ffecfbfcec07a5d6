package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

func digit(d rune) string { return digits[d : d+1] }

// glyphs holds the plain text for characters that no range or class covers.
var glyphs = byCharacter(map[string]string{
	".":    "·⋅∙・･‧․。｡◦□▢▫◻◽⬜☐🔲○◯⚪␣░",
	"_":    "■▪◼◾⬛🔳⚫▒", // apart from the light ones, since either may draw the boxes
	"..":   "‥",
	"...":  "…⋯",
	"-":    "‐‑‒–—―−ー",
	"x":    "×✕✗",
	"0":    "⓪⓿〇零",
	"10":   "🔟",
	"|":    "│┃║¦┆┇┊┋╎╏∣‖丨⎢⎥⎡⎤⎣⎦",
	",":    "、",
	"[":    "【「",
	"]":    "】」",
	" ":    "\u2800\u3164",
	"":     "␛",
	Letter: "\ufffd", // for bytes of another encoding
	Border: "‾¯",
	Break:  "\u0085\u2028\u2029",
	Word:   "←→⇒⇐⟶➡⬅➔➜",
})

func byCharacter(groups map[string]string) map[rune]string {
	plain := map[rune]string{}
	for text, characters := range groups {
		for _, r := range characters {
			plain[r] = text
		}
	}
	return plain
}

// ones holds the 1 of each run of circled or bracketed digits.
var ones = [...]rune{'①', '⑴', '⒈', '⓵', '❶', '➀', '➊'}

const kanjiDigits = "一二三四五六七八九"

// printable holds ASCII from ! to ~, in the order of the full-width forms.
const printable = "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// glyph returns the plain text for a character outside ASCII.
func glyph(r rune) string {
	if plain, ok := glyphs[r]; ok {
		return plain
	}
	if i := strings.IndexRune(kanjiDigits, r); i >= 0 {
		return digit(1 + rune(i/len("一")))
	}
	for _, one := range ones {
		if one <= r && r < one+9 {
			return digit(r - one + 1)
		}
	}
	switch {
	case '！' <= r && r <= '～':
		if plain := printable[r-'！':][:1]; !strings.Contains("!%&'<>\\`", plain) {
			return plain
		}
		return Word
	case '─' <= r && r <= '╿':
		return Border
	case unicode.IsSpace(r):
		return " "
	case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me): // zero-width, and the frame of a keycap
		return ""
	case unicode.IsDigit(r):
		zero := r // Unicode puts the digits of every script in runs from 0 to 9
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return digit((r - zero) % 10)
	case unicode.IsLetter(r), unicode.IsNumber(r):
		return Letter
	}
	return Symbol
}

// standsAlone reports whether the letter at text[i] is in no word: it has no other letter
// beside it. Like any sign, it may then be a board's blank.
func standsAlone(text string, i int, letter rune) bool {
	isOther := func(r rune, _ int) bool {
		return r != letter && unicode.IsLetter(r) && !strings.ContainsRune(kanjiDigits+"ABCDEFG", r)
	}
	return !isOther(utf8.DecodeLastRuneInString(text[:i])) && !isOther(utf8.DecodeRuneInString(text[i+utf8.RuneLen(letter):]))
}

func isQuote(r rune) bool { return strings.ContainsRune("\"'`“”„‘’«»＂", r) }
