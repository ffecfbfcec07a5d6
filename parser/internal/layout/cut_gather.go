package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// These methods take what a line was cut into, and keep track of what stands between
// the fragments.

func (r *Reader) noteProse() {
	r.endJoining()
	r.seen.prose = true
	r.separator |= inlineProse
	r.closed, r.atGridEnd = false, false
}

func (r *Reader) noteBracket(c byte) {
	r.endJoining()
	r.seen.brackets = true
	if isOneOf(c, "[({") {
		r.listStart = len(r.block) + 1
		return
	}
	endsRows := r.closed
	if r.listStart > 0 {
		endsRows = r.endList()
	}
	if r.closed = true; endsRows {
		r.separator = r.separator.with(listEnd)
		r.flushIfOneBoard()
	}
}

// endList reports whether the innermost list holds a board's rows. If it is rather
// wrapped over several lines, as printers of JSON and arrays do, it becomes one fragment.
func (r *Reader) endList() (holdsRows bool) {
	start := r.listStart - 1
	r.listStart = 0
	list := r.block[min(start, len(r.block)):]
	if len(list) < 2 || !isWrappedList(list) {
		return hasBoxes(len(list)) && list[0].counts.is(len(list))
	}
	joined := join(list, " ")
	r.block, r.separator = r.block[:start], joined.separator
	r.add(joined)
	return false
}

// add takes the next fragment that a line was cut into.
func (r *Reader) add(f fragment) {
	if r.stopsAt(&f) {
		return
	}
	if f.counts.chars == 0 {
		r.addEmpty(f)
		return
	}
	f = withPlainNumbers(f)
	r.takeSeparator(&f)
	isLongString := f.counts.words == 1 && f.counts.chars > maxSize
	if continued := precedesPlus(&f); len(r.joining) == 0 && !(continued && isLongString) {
		r.unfold(f)
	} else if r.joining = append(r.joining, f); !continued || len(r.joining) == maxSize {
		r.endJoining()
	}
}

// addEmpty takes a fragment without cells.
func (r *Reader) addEmpty(f fragment) {
	switch betweenLists := r.closed && r.seen.fragments > 0; {
	case betweenLists && f.counts.fields < minSize && strings.ContainsAny(f.text, "|\t"):
		r.separator |= sideGap
	case f.isEmptyRow():
		r.takeSeparator(&f)
		r.unfold(f)
	case strings.Contains(f.text, markup.Border):
		r.seen.borders = true
	}
}

// takeSeparator gives a fragment all that came since the one before.
func (r *Reader) takeSeparator(f *fragment) {
	if f.separator = r.separator; strings.HasPrefix(strings.TrimLeft(f.text, " "), markup.Border) {
		f.separator = f.separator.with(borderLine)
	}
	r.separator, r.proseLines, r.closed = 0, 0, false
}

// precedesPlus looks for the = that a plus between strings is marked as.
func precedesPlus(f *fragment) bool {
	after, isQuoted := strings.CutPrefix(f.line.text[f.start+len(f.text):], `"`)
	return isQuoted && strings.HasPrefix(strings.TrimPrefix(after, " "), "=")
}

// endJoining reads the strings that were added together as one.
func (r *Reader) endJoining() {
	if len(r.joining) > 0 {
		joined := join(r.joining, "")
		r.joining = r.joining[:0]
		r.unfold(joined)
	}
}
