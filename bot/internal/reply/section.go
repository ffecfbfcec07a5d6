package reply

import (
	"fmt"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/verdict"
)

var icons = map[verdict.Status]string{
	verdict.Invalid:    "❌",
	verdict.Incomplete: "✅",
	verdict.Solved:     "✅",
	verdict.Uncertain:  "❓",
	verdict.Unreadable: "⚠️",
}

// A section is one board's part of a reply.
type section struct {
	Entry
	words     verdict.Words
	firstLine string
	body      string
}

func newSection(entry Entry, total int) *section {
	s := &section{Entry: entry, words: entry.Words()}
	which := ""
	if total > 1 {
		which = fmt.Sprintf(" (board %d of %d)", entry.Number, total)
	}
	summary := s.words.Summary
	if entry.Err != nil {
		summary = discord.Escape(summary) // it may quote a character of the paste
	} else if total > 1 && len(entry.Unchecked) > 0 {
		summary += "; extra rules not checked" // the notes may not fit
	}
	s.firstLine = fmt.Sprintf("%s **%s**%s: %s", icons[entry.Status()], s.words.Verdict, which, summary)
	return s
}

// fitBody returns the conflicts, notes and grid in at most free bytes, listing
// fewer conflicts if it must. It returns "" if even the grid does not fit.
func (s *section) fitBody(free int) string {
	var tail string
	for _, note := range s.words.Notes {
		tail += "\n" + note
	}
	tail += codeBlock(s.Grid(false))
	for listed := min(len(s.words.Conflicts), mostConflicts); listed >= 0; listed-- {
		if body := s.conflictList(listed) + tail; len(body) <= free {
			return body
		}
	}
	return ""
}

func (s *section) conflictList(listed int) string {
	var list strings.Builder
	for _, conflict := range s.words.Conflicts[:listed] {
		list.WriteString("\n- " + conflict)
	}
	if more := len(s.words.Conflicts) - listed; more > 0 {
		fmt.Fprintf(&list, "\n- %d more left out here, all marked in the grid", more)
	}
	return list.String()
}

// wantsPicture reports whether a cell is marked, or text cannot show the board
// well: it is too wide for a phone, or has regions of its own.
func (s *section) wantsPicture() bool {
	return len(s.words.Conflicts) > 0 || len(s.Unsure) > 0 || s.Board.Size() > 9 || s.Board.Rules().Jigsaw()
}

func (s *section) altText() string {
	sentences := append([]string{s.words.Verdict + ": " + s.words.Summary}, s.words.Conflicts...)
	return strings.Join(sentences, ". ") + "."
}
