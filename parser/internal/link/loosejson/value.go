package loosejson

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Value is part of a parsed text. The zero Value is one that is missing. A
// method for one kind of value finds nothing in another kind.
type Value struct {
	doc   *document
	index int32
}

func (v Value) raw() string {
	if v.doc == nil {
		return ""
	}
	n := v.doc.nodes[v.index]
	return v.doc.text[n.start:n.end]
}

// Exists reports whether anything is written for the value, even null.
func (v Value) Exists() bool { return v.raw() != "" }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return strings.HasPrefix(v.raw(), "{") }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return strings.HasPrefix(v.raw(), "[") }

// IsSet reports whether the value is true, or anything else that is not empty or zero.
func (v Value) IsSet() bool {
	if v.IsObject() || v.IsList() {
		return v.doc.nodes[v.index].next > v.index+1
	}
	switch v.raw() {
	case "", "null", "false", "f", "0", `""`, "''":
		return false
	}
	return true
}

// Members yields an object's keys and values.
func (v Value) Members(yield func(string, Value) bool) {
	if !v.IsObject() {
		return
	}
	nodes := v.doc.nodes
	for key := v.index + 1; key < nodes[v.index].next; key = nodes[key+1].next {
		if !yield(Value{v.doc, key}.Text(), Value{v.doc, key + 1}) {
			return
		}
	}
}

// Items yields a list's values.
func (v Value) Items(yield func(Value) bool) {
	if !v.IsList() {
		return
	}
	nodes := v.doc.nodes
	for item := v.index + 1; item < nodes[v.index].next; item = nodes[item].next {
		if !yield(Value{v.doc, item}) {
			return
		}
	}
}

// Len returns the length of a list.
func (v Value) Len() (n int) {
	for range v.Items {
		n++
	}
	return n
}

// Get returns the first member that has one of the keys.
func (v Value) Get(keys ...string) Value {
	for key, member := range v.Members {
		if slices.Contains(keys, key) {
			return member
		}
	}
	return Value{}
}

// Int reads a whole number, in quotes or not.
func (v Value) Int() (n int, ok bool) { return Int(v.Text()) }

// Int is strconv.Atoi for up to nine digits, without the error that it would allocate.
func Int(text string) (n int, ok bool) {
	digits := strings.TrimPrefix(text, "-")
	if digits == "" || len(digits) > 9 || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return 0, false
	}
	n, _ = strconv.Atoi(text)
	return n, true
}

// Text returns the content of a string, "" for null, and any other value as it
// is written.
func (v Value) Text() string {
	switch raw := v.raw(); {
	case raw == "" || raw == "null":
		return ""
	case raw[0] != '"' && raw[0] != '\'':
		return raw
	case strings.IndexByte(raw, '\\') < 0:
		return raw[1 : len(raw)-1]
	default:
		return unescape(raw[1 : len(raw)-1])
	}
}

// toJSON rewrites the content of a string of either dialect as JSON wants it.
var toJSON = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// unescape leaves the content of a string as it is if an escape in it is not valid.
func unescape(text string) string {
	_ = json.Unmarshal([]byte(`"`+toJSON.Replace(text)+`"`), &text)
	return text
}
