package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// A view is the text of some fragments, perhaps with separators written over their
// labels or decoration.
type view struct {
	texts    []string
	counts   []cellCounts
	alphabet *alphabet

	labelled    []bool // which texts had labels; nil if none had
	setOff      bool   // the labels on the left are written as no cells are
	cutLeft     bool   // something was taken off the starts of the texts
	cutRight    bool   // or off their ends
	undecorated bool   // symbols were taken out, which leaves gaps that are no cells
	bordered    bool   // borders stand between some of the rows
}

// viewsOf returns the fragments without what may be labels on either side or both, and as
// they stand, then all those without decoration.
func viewsOf(fragments []fragment) []view {
	plain := view{texts: make([]string, len(fragments)), counts: make([]cellCounts, len(fragments))}
	for i := range fragments {
		plain.texts[i], plain.counts[i] = fragments[i].text, fragments[i].counts
		plain.bordered = plain.bordered || i > 0 && fragments[i].separator&borderLine != 0
	}
	views := []view{plain}
	if v, ok := plain.withoutLabels(left); ok {
		// A column that counts up and is set off can be nothing but labels.
		unlabelled := countFunc(v.labelled, func(is bool) bool { return !is })
		v.setOff = unlabelled <= len(fragments)/5 && mostly(plain.texts, isSetOff) && !isBullet(wordAt(plain.texts[len(fragments)/2], 0).text)
		if views = []view{v, plain}; v.setOff {
			views = views[:1]
		}
	}
	for _, v := range views {
		if stripped, ok := v.withoutLabels(right); ok {
			views = append(views, stripped)
		}
	}
	for _, v := range views {
		if texts := withoutDecoration(v.texts); texts != nil {
			v = v.with(texts)
			v.undecorated = true
			views = append(views, v)
		}
	}
	for i := range views {
		views[i].alphabet = alphabetOf(views[i].texts)
	}
	return views
}

// with returns the view with other texts.
func (v view) with(texts []string) view {
	v.texts, v.counts = texts, make([]cellCounts, len(texts))
	for i, text := range texts {
		v.counts[i] = countCells(text)
	}
	return v
}

// withoutDecoration returns the texts with separators in place of the symbols that may
// only decorate them, or nil if there are none: stars in pairs for bold type, dots and
// dashes where the blank is 0, and whatever every row has just once or between all its
// cells or boxes.
func withoutDecoration(texts []string) (plain []string) {
	all := strings.Join(texts, "\n")
	hasZeros := strings.Count(all, "0")-strings.Count(all, "10") >= minSize
	for _, symbol := range [...]string{".", "-", "_", "*", "#", "I", "l", markup.Symbol} {
		n, separator := strings.Count(all, symbol), ":"
		if symbol == "*" && n == 2*strings.Count(all, "**") && n%4 == 0 {
			separator = `"`
		}
		isPunctuation := separator != ":" || hasZeros && isOneOf(symbol[0], ".-_")
		if n > 0 && (isPunctuation || isInEveryRow(texts, symbol)) {
			all = strings.ReplaceAll(all, symbol, separator)
			plain = strings.Split(all, "\n")
		}
	}
	return plain
}

// isInEveryRow reports whether nearly all of several rows have a symbol equally often,
// and as often as a separator or bullet would be there.
func isInEveryRow(texts []string, symbol string) bool {
	times, rows := commonest(texts, func(text string) int { return strings.Count(text, symbol) })
	partsBoxes := (times == 2 || times == 4) && symbol != "."
	isBlankRow := func(text string) bool { return times == 1 && !hasDigit(text) && strings.Count(text, symbol) > 1 }
	return rows >= max(minSize, len(texts)-2) && !slices.ContainsFunc(texts, isBlankRow) && (times == 1 || times == 8 || partsBoxes)
}
