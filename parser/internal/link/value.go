package link

import (
	"slices"
	"strconv"
	"strings"
)

// A value is the text of a JSON value, or "" for one that is left out. It may
// be minified as SudokuPad does it: bare keys and colours, single quotes, t and
// f, and nothing at all for {} in a list, so that [,,{v:3},] has four items.
//
// Values are read in place, so a hostile link cannot turn its text into a far
// larger tree. A method for one kind of value finds nothing in another kind.
type value string

// parseObject checks the syntax and depth of a whole text.
func parseObject(text string) (value, error) {
	v, rest, err := cutValue(text, maxDepth)
	if err != nil {
		return "", err
	}
	if !v.isObject() || rest != "" {
		return "", errDamaged
	}
	return v, nil
}

// cutValue cuts the first value off a text, and the spaces around it.
func cutValue(text string, depth int) (v value, rest string, err error) {
	text = skipSpaces(text)
	switch {
	case text == "":
	case text[0] == '{' || text[0] == '[':
		rest, err = walk(text, depth, func(_, _ value) bool { return true })
	case text[0] == '"' || text[0] == '\'':
		rest, err = afterString(text)
	default:
		rest = afterWord(text)
	}
	return value(text[:len(text)-len(rest)]), skipSpaces(rest), err
}

func skipSpaces(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

// afterWord skips a number, a keyword, or a bare key or colour.
func afterWord(text string) string {
	for i := range len(text) {
		switch text[i] {
		case '{', '}', '[', ']', ':', ',', '"', '\'', ' ', '\t', '\r', '\n':
			return text[i:]
		}
	}
	return ""
}

func afterString(text string) (string, error) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return text[i+1:], nil
		}
	}
	return "", errDamaged
}

// walk visits the members or items of the object or list that text starts with,
// until visit returns false. It returns the text after the closing bracket.
func walk(text string, depth int, visit func(key, v value) bool) (rest string, err error) {
	if depth == 0 {
		return "", ErrTooLarge
	}
	isObject, closer := text[0] == '{', "]"
	if isObject {
		closer = "}"
	}
	rest, done := strings.CutPrefix(skipSpaces(text[1:]), closer)
	for !done {
		var key, v value
		if isObject {
			if key, rest, err = cutKey(rest); err != nil {
				return "", err
			}
		}
		if v, rest, err = cutValue(rest, depth-1); err != nil || !visit(key, v) {
			return "", err
		}
		var more bool
		if rest, more = strings.CutPrefix(rest, ","); !more {
			if rest, done = strings.CutPrefix(rest, closer); !done {
				return "", errDamaged
			}
		}
	}
	return rest, nil
}

func cutKey(text string) (key value, rest string, err error) {
	key, rest, err = cutValue(text, 0)
	rest, ok := strings.CutPrefix(rest, ":")
	if err != nil || !ok {
		return "", "", errDamaged
	}
	return key, rest, nil
}

func (v value) isObject() bool { return strings.HasPrefix(string(v), "{") }
func (v value) isList() bool   { return strings.HasPrefix(string(v), "[") }

// members yields an object's keys and values.
func (v value) members(yield func(string, value) bool) {
	if v.isObject() {
		// parseObject has found any error.
		_, _ = walk(string(v), maxDepth, func(key, member value) bool { return yield(key.text(), member) })
	}
}

// items yields a list's values.
func (v value) items(yield func(value) bool) {
	if v.isList() {
		_, _ = walk(string(v), maxDepth, func(_, item value) bool { return yield(item) })
	}
}

func (v value) count() (n int) {
	for range v.items {
		n++
	}
	return n
}

// get returns the first member that has one of the keys.
func (v value) get(keys ...string) value {
	for key, member := range v.members {
		if slices.Contains(keys, key) {
			return member
		}
	}
	return ""
}

// text returns a string without its quotes, escapes and all, and any other
// value as it is written.
func (v value) text() string {
	if v != "" && (v[0] == '"' || v[0] == '\'') {
		return string(v[1 : len(v)-1])
	}
	return string(v)
}

// isSet reports whether the value is true, or is anything not empty or zero.
func (v value) isSet() bool {
	if v.isObject() || v.isList() {
		return len(skipSpaces(string(v[1:]))) > 1
	}
	switch v {
	case "", "null", "false", "f", "0", `""`, "''":
		return false
	}
	return true
}

// integer reads a whole number, in quotes or not.
func (v value) integer() (int, bool) {
	text := v.text()
	if text == "" || !consistsOf(text, "-"+digits) {
		return 0, false // without the cost of an error from Atoi
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// digit reads a cell: 0 for a blank, 10 for A, and -1 for what is no digit.
func (v value) digit() int {
	if n, ok := v.integer(); ok || !v.isSet() {
		return n
	}
	if text := v.text(); len(text) == 1 {
		return digitOf(text[0])
	}
	return -1
}
