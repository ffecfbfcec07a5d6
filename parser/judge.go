package parser

import (
	"strings"

	"sudokubot/parser/internal/layout"
)

// maxHeld bounds the finds that wait for a reason to be reported.
const maxHeld = 1000

// A judge decides which finds are reported. One in doubt is held back, since a
// board or the word "sudoku" further on may yet vouch for it.
type judge struct {
	yield   func(*Match) bool
	stopped bool // by yield, or by a limit

	asked    bool
	named    bool // the text says "sudoku"
	reported bool // something was
	sawBoard bool
	held     []find
}

func (j *judge) lookForName(text string) {
	const name = "sudoku"
	for i := 0; !j.named && i+len(name) <= len(text); i++ {
		j.named = text[i]|0x20 == name[0] && strings.EqualFold(text[i:i+len(name)], name)
	}
}

func (j *judge) consider(found *find) {
	if !j.accepts(found) {
		if len(j.held) < maxHeld {
			j.held = append(j.held, *found)
		}
		return
	}
	j.sawBoard = j.sawBoard || found.Err == nil
	j.releaseHeld()
	j.report(found)
}

func (j *judge) accepts(found *find) bool {
	switch found.evidence {
	case layout.Sure:
		return true
	case layout.Small:
		return j.asked || j.named || j.sawBoard
	case layout.Plausible:
		return j.asked || j.sawBoard
	}
	return false
}

func (found *find) isLimit() bool { return found.Err != nil && found.Err.Code == TooLarge }

// releaseHeld reports the held finds that are now accepted, and drops the rest.
func (j *judge) releaseHeld() {
	for i := range j.held {
		if j.accepts(&j.held[i]) {
			j.report(&j.held[i])
		}
	}
	j.held = j.held[:0]
}

func (j *judge) report(found *find) {
	if !j.stopped {
		j.reported = true
		j.stopped = !j.yield(&found.Match) || found.isLimit()
	}
}

// finish ends the input. Somebody who asked, and would get nothing, gets the first
// faint find.
func (j *judge) finish() {
	if j.asked && !j.reported && len(j.held) > 0 {
		j.report(&j.held[0])
		return
	}
	j.releaseHeld()
}
