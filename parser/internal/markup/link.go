package markup

import (
	"iter"
	"strings"
)

// Links yields the start and end of each word of text that may be a link, or an
// app's saved state. It does not allocate.
func Links(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(text); i++ {
			if !isAlnum(text[i]) || isAlnum(byteAt(text, i-1)) {
				continue
			}
			size := 0
			if isLetter(text[i]) {
				size = linkSize(text[i:])
			} else if startsSoloID(text[i:]) {
				size = urlSize(text[i:])
			}
			if size > 0 {
				if !yield(i, i+size) {
					return
				}
				i += size
			}
		}
	}
}

// linkSize returns the size of the link that starts text, or 0.
func linkSize(text string) int {
	if !startsAddress(text) && !startsState(text) {
		return 0
	}
	return urlSize(text)
}

// urlSize returns the size of the URL that text starts with, without any markup after it.
func urlSize(text string) int {
	size := 0
	for isURLByte(byteAt(text, size)) && !strings.HasPrefix(text[size:], "||") {
		size++
	}
	link := text[:size]
	if strings.HasSuffix(link, "**") && strings.Count(link, "*") == 2 {
		return len(link) - 2
	}
	return len(link)
}

func isURLByte(c byte) bool { return ' ' < c && c <= '~' && !isOneOf(c, "<>\"`])") }

// startsAddress reports whether text starts with a scheme, or a host and a path.
func startsAddress(text string) bool {
	text = head(text, 64)
	host := text[:spanFunc(text, func(c byte) bool { return isAlnum(c) || c == '.' || c == '-' })]
	if strings.HasPrefix(text[len(host):], "://") {
		return !strings.Contains(host, ".")
	}
	dot := strings.LastIndexByte(host, '.')
	topLevel := host[dot+1:]
	isDomain := len(topLevel) > 1 && spanFunc(topLevel, isLetter) == len(topLevel) && strings.Trim(topLevel, "xXoOABCDEFG") != ""
	return dot > 0 && isDomain && isOneOf(byteAt(text, len(host)), "/?")
}

// startsSoloID reports whether text starts with a size, as "3x3:" or "9j#" does,
// and goes on after it.
func startsSoloID(text string) bool {
	if !isOneOf(byteAt(text, 1), "xj") && !isOneOf(byteAt(text, 2), "xj") {
		return false
	}
	end := spanFunc(head(text, 16), isAlnum)
	return isOneOf(byteAt(text, end), ":#") && isAlnum(byteAt(text, end+1))
}

// startsState reports whether text starts with a long code that no board's cells
// could spell: one with a letter that is no digit or blank in its first three
// places, and more letters after.
func startsState(text string) bool {
	const minSize = 24
	isCodeByte := func(c byte) bool { return isNameByte(c) || c == '+' || c == '/' || c == '%' }
	return spanFunc(head(text, minSize), isCodeByte) == minSize &&
		strings.Trim(text[:3], digits+"_+/xXoOabcdefgABCDEFG") != "" &&
		strings.Trim(text[3:minSize], digits+"_+/xX") != ""
}
