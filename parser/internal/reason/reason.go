// Package reason holds the parser's sentences as a format and its arguments, so
// that a caller can put them into another language.
//
// A format is a whole English sentence with placeholders such as {row}. The
// arguments fill them in the order in which they first appear.
package reason

import (
	"fmt"
	"regexp"
	"strings"
)

// format is unexported so that callers can pass only constants, which a test
// can find and hold against the translations.
type format string

// A Sentence says why input could not be read. It can be compared with ==,
// and it is an error.
type Sentence struct {
	one, other format
	args       string // each followed by a separator, as a slice would end ==
}

const separator = "\x00"

// New returns a sentence. An argument is a number, a cell's name or a safe
// piece of the input, never a word that would need translating.
func New(text format, args ...any) Sentence { return Plural(text, text, args...) }

// Plural returns a sentence whose wording depends on its {count}. The
// arguments fill the placeholders of other.
func Plural(one, other format, args ...any) Sentence {
	var joined strings.Builder
	for _, arg := range args {
		joined.WriteString(strings.ReplaceAll(fmt.Sprint(arg), separator, "") + separator)
	}
	return Sentence{one, other, joined.String()}
}

// Format returns the English format, in the plural if it has one.
func (s Sentence) Format() string { return string(s.other) }

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Args returns the value of each placeholder, by its name.
func (s Sentence) Args() map[string]string {
	args, rest := map[string]string{}, s.args
	for _, braced := range placeholder.FindAllString(string(s.other), -1) {
		name := strings.Trim(braced, "{}")
		if _, seen := args[name]; !seen {
			args[name], rest, _ = strings.Cut(rest, separator)
		}
	}
	return args
}

// Error returns the sentence in English.
func (s Sentence) Error() string {
	args, text := s.Args(), s.other
	if args["count"] == "1" {
		text = s.one
	}
	return placeholder.ReplaceAllStringFunc(string(text), func(braced string) string { return args[strings.Trim(braced, "{}")] })
}
