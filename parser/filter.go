package parser

import (
	"strings"

	"sudokubot/parser/internal/layout"
)

// maxHeld bounds the finds that wait for a reason to be reported.
const maxHeld = 1000

// A filter decides which finds are reported. One in doubt is held back, since a
// board or the word "sudoku" further on may yet confirm it.
type filter struct {
	yield   func(*Match) bool
	stopped bool // by yield, or by a limit

	asked    bool
	named    bool // the text says "sudoku"
	reported bool // something was
	sawBoard bool
	held     []find
}

func (f *filter) lookForName(text string) {
	const name = "sudoku"
	for i := 0; !f.named && !f.asked && i+len(name) <= len(text); i++ {
		f.named = text[i]|0x20 == name[0] && strings.EqualFold(text[i:i+len(name)], name)
	}
}

func (f *filter) consider(found *find) {
	if !f.accepts(found) {
		// A limit that does not stop the reading now must not stop it later.
		if len(f.held) < maxHeld && !found.isLimit() {
			f.held = append(f.held, *found)
		}
		return
	}
	f.sawBoard = f.sawBoard || found.Err == nil
	f.releaseHeld()
	f.report(found)
}

func (f *filter) accepts(found *find) bool {
	switch found.evidence {
	case layout.Sure:
		return true
	case layout.Likely:
		return f.asked || f.named || f.sawBoard
	case layout.Plausible:
		return f.asked || f.sawBoard
	}
	return false
}

func (found *find) isLimit() bool { return found.Err != nil && found.Err.Code == TooLarge }

// releaseHeld reports the held finds that are now accepted, and drops the rest.
func (f *filter) releaseHeld() {
	for i := range f.held {
		if f.accepts(&f.held[i]) {
			f.report(&f.held[i])
		}
	}
	f.held = f.held[:0]
}

func (f *filter) report(found *find) {
	if !f.stopped {
		f.reported = true
		f.stopped = !f.yield(&found.Match) || found.isLimit()
	}
}

// finish ends the input. Somebody who asked, and would get nothing, gets the first
// faint find.
func (f *filter) finish() {
	if f.asked && !f.reported && len(f.held) > 0 {
		f.report(&f.held[0])
		return
	}
	f.releaseHeld()
}
