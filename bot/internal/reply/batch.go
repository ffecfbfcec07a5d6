// Package reply lays verdicts out as Discord posts that fit Discord's limits.
package reply

import (
	"cmp"
	"slices"

	"sudokubot/bot/internal/verdict"
)

// maxBoards is how many results one reply lists. The rest are only counted.
const maxBoards = 10

// An Entry is a result with its place among those of one paste, from 1.
type Entry struct {
	verdict.Result
	Number int
}

// A Batch gathers any number of results in bounded memory: it counts them all,
// and keeps those that a reply has room for. The zero value is empty.
type Batch struct {
	Tally                     verdict.Tally
	unreadable, invalid, rest []Entry
	spoiler                   bool
	problemsOnly              bool
}

// BatchOf returns the batch of one result.
func BatchOf(r verdict.Result) (b Batch) {
	b.Add(r)
	return b
}

// Add takes the next result in reading order.
func (b *Batch) Add(r verdict.Result) {
	status := r.Status()
	b.Tally[status]++
	b.spoiler = b.spoiler || r.Spoiler
	kept := &b.rest
	if status == verdict.Unreadable {
		kept = &b.unreadable
	} else if status == verdict.Invalid {
		kept = &b.invalid
	}
	if len(*kept) < maxBoards {
		*kept = append(*kept, Entry{r, b.Tally.Total()})
	}
}

// KeepProblems drops everything but invalid boards and near misses from the reply.
func (b *Batch) KeepProblems() { b.rest, b.problemsOnly = nil, true }

// Entries returns the results that the reply lists: what could not be read, and then
// the others in reading order. When there are too many, only the problems are listed.
func (b *Batch) Entries() []Entry {
	problems, boards := len(b.unreadable)+len(b.invalid), b.invalid
	if problems == 0 || problems+len(b.rest) <= maxBoards {
		boards = slices.Concat(b.invalid, b.rest)
		slices.SortFunc(boards, func(a, b Entry) int { return cmp.Compare(a.Number, b.Number) })
	}
	entries := slices.Concat(b.unreadable, boards)
	return entries[:min(len(entries), maxBoards)]
}
