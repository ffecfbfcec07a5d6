package jsonformat

import (
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// maxRulesText is more than a builder keeps. It bounds the cost of joining many parts.
const maxRulesText = 16 << 10

// readMetadata reads the object in which SudokuPad keeps a title, rules and so on.
func readMetadata(b *builder.Builder, metadata value) {
	for key, v := range metadata.Members {
		if v.IsSet() && !readSetting(b, key, v) {
			b.MaybeRule(source.OtherRules)
		}
	}
}

// readSetting reads one member of the metadata, and reports whether it is known.
func readSetting(b *builder.Builder, key string, v value) bool {
	switch {
	case !v.IsList():
		return setMetadata(b, key, v.Text())
	case key == "solution":
		b.Solution = listOf(v, digit)
		return true
	}
	return setMetadata(b, key, strings.Join(listOf(v, value.Text), "\n"))
}

// readCageLabel reports whether a cage only carries metadata, and reads that.
func readCageLabel(b *builder.Builder, label string) bool {
	key, text := drawing.Metadata(label)
	if key == "" || setMetadata(b, key, text) {
		return key != ""
	}
	b.MaybeRule(source.OtherRules) // such as "max: 7", which no drawing shows
	return false
}

// setMetadata reports whether it knows the key.
func setMetadata(b *builder.Builder, key, text string) bool {
	switch key = strings.ToLower(key); {
	case key == "title" || key == "t":
		b.Title = text
	case key == "author":
		b.Setter = text
	case key == "rules" || key == "ruleset":
		if len(b.RulesText) < maxRulesText {
			b.RulesText = strings.TrimSpace(b.RulesText + "\n" + text)
		}
	case key == "solution":
		b.Solution = solutionDigits(text, len(b.Cells))
	case key == "source" || key == "customstyle" || strings.HasPrefix(key, "msg"):
	case extraWords[key] == 0 && builder.NameOf(key) == source.OtherRules && key != "norowcol":
		return false
	case text != "false":
		declare(b, key)
	}
	return true
}

// solutionDigits reads numbers between commas, two figures for each cell, or one
// character for each.
func solutionDigits(text string, cells int) []int {
	const maxLength = 4 * maxList
	if len(text) > maxLength {
		return nil
	}
	var digits []int
	switch {
	case strings.Contains(text, ","):
		for field := range strings.SplitSeq(text, ",") {
			n, _ := strconv.Atoi(strings.TrimSpace(field)) // 0 leaves the solution partial
			digits = append(digits, n)
		}
	case len(text) == 2*cells:
		for pair := range slices.Chunk([]byte(text), 2) {
			digits = append(digits, 10*builder.DigitOf(pair[0])+builder.DigitOf(pair[1]))
		}
	default:
		for _, symbol := range []byte(text) {
			digits = append(digits, builder.DigitOf(symbol))
		}
	}
	return digits
}

// extraWords holds the sites' words for extra rules, in lower case.
var extraWords = map[string]validator.Extras{
	"diagonal+": validator.RisingDiagonal, "diagonalpositive": validator.RisingDiagonal,
	"diagonal-": validator.FallingDiagonal, "diagonalnegative": validator.FallingDiagonal,
	"antiknight": validator.AntiKnight,
	"antiking":   validator.AntiKing,
}

// declare adds the extra rule that a word stands for, and names any other as
// unread. An unknown word is still a rule: to pass a variant off as classic would
// be worse than to be vague.
func declare(b *builder.Builder, word string) {
	if extras := extraWords[strings.ToLower(word)]; extras != 0 {
		b.Extras |= extras
	} else {
		b.Unread(builder.NameOf(word))
	}
}
