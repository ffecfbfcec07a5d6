package markup

import "strings"

// emoji holds the plain text for the names of emoji that can be cells.
var emoji = map[string]string{
	"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4",
	"five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "keycap_ten": "10",
	"blank": ".", "empty": ".",
}

// shortcode reads an emoji by name, such as :one:.
func shortcode(text string, i int) (plain string, size int) {
	rest := head(text[i+1:], 40)
	name := rest[:spanFunc(rest, isNameByte)]
	// Fields between colons, as in 12:x:34, are no emoji.
	if name == "" || !isLetter(name[0]) || byteAt(rest, len(name)) != ':' || isAlnum(byteAt(text, i-1)) {
		return "", 0
	}
	return emojiNamed(name), len(name) + 2
}

func emojiNamed(name string) string {
	if plain, ok := emoji[name]; ok {
		return plain
	}
	switch colour, shape, _ := strings.Cut(name, "_"); {
	case !strings.Contains(shape, "square") && shape != "circle":
	case colour == "white":
		return "."
	case colour == "black":
		return "_"
	}
	return Symbol
}

// discordTag reads what Discord puts in angle brackets: a mention, a time or a
// server's own emoji. The brackets are already off.
func discordTag(tag string) (plain string, ok bool) {
	kind, rest, hasKind := strings.Cut(tag, ":")
	switch {
	case hasKind && (kind == "" || kind == "a"):
		name, _, _ := strings.Cut(rest, ":")
		return emojiNamed(name), true
	case hasKind && (kind == "t" || kind[0] == '/'), isOneOf(tag[0], "@#"):
		return Word, true
	}
	return "", false
}

func isNameByte(c byte) bool { return isAlnum(c) || c == '_' }
