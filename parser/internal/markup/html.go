package markup

import (
	"cmp"
	"regexp"
	"strings"
)

// maxTag bounds how far a tag, or an empty table cell, is followed.
const maxTag = 200

// tags holds the plain text for HTML tags. A table row is like a list in code.
var tags = map[string]string{
	"tr": "[", "/tr": "]", "table": "[", "/table": "]",
	"td": " ", "/td": " ", "th": " ", "/th": " ",
	"br": Break, "p": Break, "/p": Break, "li": Break, "/li": Break, "div": Break, "/div": Break,
	"pre": Break, "/pre": Break, "code": Break, "/code": Break,
	"tbody": " ", "/tbody": " ", "thead": " ", "/thead": " ",
	"b": "", "/b": "", "i": "", "/i": "", "u": "", "/u": "", "em": "", "/em": "",
	"strong": "", "/strong": "", "span": "", "/span": "", "font": "", "/font": "",
}

// angled reads what starts with <.
func angled(text string) (plain string, size int) {
	if strings.HasPrefix(text, "<-") || strings.HasPrefix(text, "<=") {
		return Word, 2 + span(head(text[2:], 8), "-=")
	}
	tag, size := cutTag(text)
	switch {
	case size == 0:
		return Word, 1
	case len(tag) == 1 && isDigit(tag[0]):
		return tag, size
	case tag == "NA":
		return Blank, size
	}
	if plain, ok := discordTag(tag); ok {
		return plain, size
	}
	name := strings.ToLower(tag[:1+spanFunc(tag[1:], isAlnum)])
	if name == "td" || name == "th" {
		if rest := emptyCell.FindString(head(text[size:], maxTag)); rest != "" || strings.HasSuffix(tag, "/") {
			return " " + Blank + " ", size + max(0, strings.LastIndexByte(rest, '<'))
		}
	}
	if name == "input" {
		_, value, _ := strings.Cut(tag, " value=")
		value = strings.TrimLeft(value, `"'`)
		return cmp.Or(value[:spanFunc(value, isAlnum)], Blank), size
	}
	if plain, ok := tags[name]; ok {
		return plain, size
	}
	// Other tags may hold a board in an attribute, so they are read as text.
	return Word, 1
}

// cutTag returns what stands between the < that starts text and its >.
func cutTag(text string) (tag string, size int) {
	end := 1 + strings.IndexAny(head(text[1:], maxTag), "<>\r\n")
	if end < 2 || text[end] != '>' {
		return "", 0
	}
	return text[1:end], end + 1
}

// emptyCell matches the content of a table cell that shows nothing, and the tag after it.
var emptyCell = regexp.MustCompile(`^(?i)(?:\s|\x{a0}|&nbsp;|&#160;|&e[mn]sp;|</?(?:b|br|div|em|font|i|p|span|strong)\b[^<>]*>)*</?t[dhr]\b`)

var entities = map[string]string{
	"nbsp": " ", "#160": " ", "emsp": " ", "ensp": " ", "#32": " ", "#x20": " ",
	"middot": ".", "#183": ".", "quot": `"`, "#34": `"`, "#39": `"`, "gt": " ",
	"#10": Break, "#13": Break, "#xA": Break, "#xa": Break, "#xD": Break,
}

// entity reads an HTML entity, or the & before a parameter's name.
func entity(text string) (plain string, size int) {
	if name, _, ok := strings.Cut(head(text[1:], 8), ";"); ok {
		if plain, ok := entities[name]; ok {
			return plain, len(name) + 2
		}
		if strings.HasPrefix(name, "#") {
			return Word, len(name) + 2
		}
	}
	if isLetter(byteAt(text, 1)) && isLetter(byteAt(text, 2)) {
		return Word, 1
	}
	return "", 0
}
