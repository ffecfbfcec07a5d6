package reply

import (
	"slices"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
)

// A section is one board's part of a reply.
type section struct {
	Entry
	lang      msg.Language
	words     verdict.Words
	firstLine string
	body      string
}

func newSection(lang msg.Language, entry Entry, tally verdict.Tally) *section {
	total := tally.Total()
	s := &section{Entry: entry, lang: lang, words: entry.Words()}
	if entry.Review != nil {
		s.words.Notes = slices.Insert(s.words.Notes, 0, entry.SolverWords())
	}
	summary := s.words.Summary
	if entry.Err != nil {
		summary = summary.Map(discord.Escape) // it may quote a little of the paste
	}
	line := msg.New("**{verdict}**: {summary}", s.words.Verdict, summary)
	if total > 1 {
		line = msg.New("**{verdict}** (board {number} of {total}): {summary}", s.words.Verdict, entry.Number, total, summary)
	}
	icon := icons[entry.Status()]
	mismatch := entry.Review != nil && entry.Review.Mismatch != nil
	if entry.Status().Passed() && (!tally.AllChecked() || mismatch) {
		icon = "▫️" // a tick means that everything that was sent was checked
	}
	s.firstLine = icon + " " + line.In(lang)
	return s
}

var icons = map[verdict.Status]string{
	verdict.Invalid:       "❌",
	verdict.Solved:        "✅",
	verdict.Valid:         "✅",
	verdict.PartlyChecked: "🔶",
	verdict.Unsure:        "❓",
	verdict.Unreadable:    "⚠️",
}

// fitBody returns the problems, notes and grid in at most free characters,
// listing fewer problems if it must. It returns "" if even the grid does not fit.
func (s *section) fitBody(free int) string {
	var tail string
	for _, note := range s.words.Notes {
		tail += "\n" + note.In(s.lang)
	}
	tail += codeBlock(s.Grid(false))
	for listed := min(len(s.words.Problems), maxProblems); listed >= 0; listed-- {
		if body := s.problemList(listed) + tail; length(body) <= free {
			return body
		}
	}
	return ""
}

func (s *section) problemList(listed int) string {
	var list strings.Builder
	for _, problem := range s.words.Problems[:listed] {
		list.WriteString("\n- " + problem.In(s.lang))
	}
	if more := len(s.words.Problems) - listed; more > 0 {
		list.WriteString("\n- " + msg.Plural("{count} more is marked in the grid", "{count} more are marked in the grid", more).In(s.lang))
	}
	return list.String()
}

// wantsPicture reports whether a picture would tell more than the text.
func (s *section) wantsPicture() bool {
	rules := s.Board.Rules()
	hasMarks := len(s.words.Problems) > 0 || len(s.Unsure) > 0
	textFallsShort := rules.Size() > 9 || rules.Jigsaw() || s.HasClues() || s.Link != nil && s.Link.Drawing != nil
	return hasMarks || textFallsShort || s.Picture // the member compares it with their own
}

func (s *section) description() []msg.Text {
	return append([]msg.Text{msg.Join(": ", s.words.Verdict, s.words.Summary)}, s.words.Problems...)
}
