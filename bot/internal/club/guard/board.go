package guard

import (
	"fmt"
	"slices"
	"sync"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A board is one that is compared with many puzzles. What is costly to know
// about it is worked out once, and only if a puzzle calls for it.
type board struct {
	rules   validator.Rules
	cells   string
	filled  int
	link    func() string
	form    func() string
	pattern func() canonical.Pattern
	target  func() *canonical.Target
	turns   func() []turnedBoard
}

func newBoard(b validator.Board, link *source.Link) *board {
	return &board{
		rules: b.Rules(), cells: b.String(), filled: b.Size()*b.Size() - b.Empty(),
		link:    sync.OnceValue(func() string { return linkKey(link) }),
		form:    sync.OnceValue(func() string { return canonical.Form(b) }),
		pattern: sync.OnceValue(func() canonical.Pattern { return canonical.NewPattern(b) }),
		target:  sync.OnceValue(func() *canonical.Target { return canonical.NewTarget(b) }),
		turns:   sync.OnceValue(func() []turnedBoard { return turnsOf(b) }),
	}
}

// linkKey is what a player sees of a link beside its digits.
func linkKey(link *source.Link) string {
	switch {
	case link == nil:
		return ""
	case link.Rules == "" && link.Drawing == nil:
		return link.URL
	}
	return fmt.Sprint(link.Title, link.Rules, link.Drawing)
}

type turnedBoard struct {
	cells string
	clues map[string]bool // by [canonical.ClueKey]
}

func turnsOf(b validator.Board) (turns []turnedBoard) {
	if len(b.Rules().ClueKinds()) == 0 {
		return nil
	}
	for _, turned := range canonical.Turns(b) {
		clues := map[string]bool{}
		for _, clue := range turned.Rules().Clues() {
			clues[canonical.ClueKey(clue)] = true
		}
		turns = append(turns, turnedBoard{turned.String(), clues})
	}
	return turns
}

func (t turnedBoard) hasMost(clues []string) bool {
	missing := slices.DeleteFunc(slices.Clone(clues), func(clue string) bool { return t.clues[clue] })
	return len(missing) <= len(clues)/4
}
