package link

import (
	"net/url"
	"strings"
)

const (
	digits    = "0123456789"
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// An address is a URL in parts, still escaped. Package url would allocate for
// every link in a chat, and reject the sloppy ones that browsers take.
type address struct {
	host  string
	path  string // without its first slash
	query string // with the fragment, where many apps keep their state
}

func parseAddress(text string) (a address, ok bool) {
	scheme, rest, hasScheme := strings.Cut(text, "://")
	if hasScheme = hasScheme && !strings.ContainsAny(scheme, "/?#"); hasScheme {
		text = rest
	}
	if i := strings.IndexAny(text, "?#"); i >= 0 {
		text, a.query = text[:i], text[i+1:]
	}
	a.host, a.path, _ = strings.Cut(text, "/")
	a.host, _, _ = strings.Cut(a.host, ":")
	dot := strings.LastIndexByte(a.host, '.')
	topLevel := a.host[dot+1:]
	return a, hasScheme || dot > 0 && len(topLevel) > 1 && consistsOf(topLevel, lowerCase+upperCase)
}

// on reports whether the host is the domain or lies under it.
func (a address) on(domain string) bool {
	start := len(a.host) - len(domain)
	return start >= 0 && strings.EqualFold(a.host[start:], domain) && (start == 0 || a.host[start-1] == '.')
}

// params yields the query's keys and values. A lone word is a value.
func (a address) params(yield func(key, value string) bool) {
	for param := range strings.FieldsFuncSeq(a.query, func(r rune) bool { return r == '&' || r == '#' }) {
		key, value, ok := strings.Cut(param, "=")
		if !ok {
			key, value = "", key[strings.LastIndexByte(key, '/')+1:]
		}
		// A fragment may be a route with a query of its own: #/play?p=...
		if !yield(key[strings.LastIndexAny(key, "?/;")+1:], value) {
			return
		}
	}
}

// escaped returns the value of a key as it is written, or "" if there is none.
func (a address) escaped(name string) string {
	for key, value := range a.params {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (a address) param(name string) string { return unescape(a.escaped(name)) }
func (a address) has(name string) bool     { return a.escaped(name) != "" }

// fields yields each path segment, keyed by the one before it, then the params.
func (a address) fields(yield func(key, value string) bool) {
	previous := ""
	for segment := range strings.SplitSeq(a.path, "/") {
		if !yield(previous, segment) {
			return
		}
		previous = segment
	}
	a.params(yield)
}

// unescape undoes percent-encoding, twice for a link that was passed through
// another. It keeps + as it is, because base64 needs it.
func unescape(text string) string {
	for range 2 {
		if plain, err := url.PathUnescape(text); err == nil {
			text = plain
		}
	}
	return text
}

func consistsOf(text, alphabet string) bool { return strings.Trim(text, alphabet) == "" }

// mentions reports whether text holds, in any case, one of the lower-case words.
func mentions(text string, words ...string) bool {
	for _, word := range words {
		for i := 0; i+len(word) <= len(text); i++ {
			if text[i]|0x20 == word[0] && strings.EqualFold(text[i:i+len(word)], word) {
				return true
			}
		}
	}
	return false
}
