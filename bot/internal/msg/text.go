// Package msg holds sentences as values, and puts them into a language.
//
// A sentence is written in English where it is used, with placeholders in
// braces. The arguments fill them in the order in which they first appear:
//
//	msg.New("{title} closes {when}.", title, when)
//	msg.Plural("You have {count} try left.", "You have {count} tries left.", n)
//
// Code that decides returns a [Text]. Code that builds a post knows its reader's
// [Language], and calls [Text.In]. Write whole sentences: a translator cannot
// put fragments in another order, or make them agree.
package msg

import (
	"fmt"
	"slices"
	"strings"
)

// format is unexported so that callers can pass only constants, which a test
// can find and hold against the translations.
type format string

// A Text is wording that is not yet in a language. The zero value is empty.
//
// It is also an error, of the kind that a member can put right and so is shown
// as it stands. Find one with errors.AsType[msg.Text].
type Text struct{ render func(Language) string }

// New returns a sentence. An argument that is a Text is put into the same
// language; any other is printed as by fmt. Escape users' text first.
func New(text format, args ...any) Text { return Plural(text, text, args...) }

// Label is [New] for a button, a form's title or a field's label. A test holds
// each translation to Discord's 45 characters.
func Label(text format, args ...any) Text { return New(text, args...) }

// Hint is [New] for the description of a command, an option or a choice, and for
// a field's placeholder. A test holds each translation to Discord's 100 characters.
func Hint(text format, args ...any) Text { return New(text, args...) }

// Plural returns a sentence whose wording depends on its {count}, an integer.
// The arguments fill the placeholders of other.
//
// If it were inlined, each of hundreds of calls would get its own copy of the closure.
//
//go:noinline
func Plural(one, other format, args ...any) Text {
	return Text{func(lang Language) string {
		values := make(map[string]string, len(args))
		for i, name := range Placeholders(string(other)) {
			if text, ok := args[i].(Text); ok {
				values[name] = text.In(lang)
			} else {
				values[name] = fmt.Sprint(args[i])
			}
		}
		wording, ok := lang.translate(string(other), values["count"])
		if !ok {
			wording = string(other)
			if values["count"] == "1" {
				wording = string(one)
			}
		}
		return fill(wording, values)
	}}
}

// FromParts returns a sentence that another package has taken apart, with its
// English as the fallback.
func FromParts(english, format string, values map[string]string) Text {
	return Text{func(lang Language) string {
		if wording, ok := lang.translate(format, values["count"]); ok {
			return fill(wording, values)
		}
		return english
	}}
}

// Raw returns text that is the same in every language, such as a grid or a link.
func Raw(text string) Text { return Text{func(Language) string { return text }} }

// Join puts a separator between those of the texts that are not empty.
func Join(separator string, texts ...Text) Text {
	if !slices.ContainsFunc(texts, func(t Text) bool { return !t.IsZero() }) {
		return Text{}
	}
	return Text{func(lang Language) string {
		var parts []string
		for _, text := range texts {
			if part := text.In(lang); part != "" {
				parts = append(parts, part)
			}
		}
		return strings.Join(parts, separator)
	}}
}

// Lines gives each of the texts that is not empty a line.
func Lines(texts ...Text) Text { return Join("\n", texts...) }

// Map returns the text passed through change, such as an escape, once it is in a language.
func (t Text) Map(change func(string) string) Text {
	return Text{func(lang Language) string { return change(t.In(lang)) }}
}

// IsZero reports whether t is the zero Text.
func (t Text) IsZero() bool { return t.render == nil }

// In returns the text in a language.
func (t Text) In(lang Language) string {
	if t.IsZero() {
		return ""
	}
	return t.render(lang)
}

// Error returns the text in English.
func (t Text) Error() string { return t.In(English) }

// Placeholders returns the names in a format's braces, in the order in which they first appear.
func Placeholders(format string) []string {
	var names []string
	for _, name, rest := cutPlaceholder(format); name != ""; _, name, rest = cutPlaceholder(rest) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func fill(format string, values map[string]string) string {
	var text strings.Builder
	for format != "" {
		before, name, rest := cutPlaceholder(format)
		text.WriteString(before)
		text.WriteString(values[name])
		format = rest
	}
	return text.String()
}

func cutPlaceholder(format string) (before, name, rest string) {
	before, rest, _ = strings.Cut(format, "{")
	name, rest, _ = strings.Cut(rest, "}")
	return before, name, rest
}
