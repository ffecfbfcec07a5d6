// Package puzzle is a puzzle as the club handles it: how one is read and
// checked, stored and shown, and how an answer is compared with it.
package puzzle

import (
	"fmt"
	"strings"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// MaxTitle is the length of the longest title, in characters.
const MaxTitle = 100

// A Puzzle has one solution: either the bot found it, or its rules are
// Unchecked and somebody gave the solution.
type Puzzle struct {
	Board     validator.Board // the givens
	Solution  validator.Board // empty until it is needed: see [Checker.Solve]
	Unchecked []source.Rule   // the rules that Board lacks
	Title     string
	Author    discord.ID // the member who sent it in, if one did
	Source    Source
}

// Source is what the setter's link says. Its text is a user's.
type Source struct {
	URL    string // empty unless it is safe to post
	Title  string
	Setter string
	Rules  string
	Fog    bool // the puzzle starts hidden, so it can be played only from URL
}

// IsSolved reports whether the solution is known.
func (p Puzzle) IsSolved() bool { return p.Solution.Empty() == 0 }

// IsLive reports whether the puzzle, or a disguise of it, is in a contest in any server.
func (p Puzzle) IsLive(g *guard.Guard) bool {
	return g.Spoils(parser.Match{Board: p.Board}) || p.IsSolved() && g.Spoils(parser.Match{Board: p.Solution})
}

// Canonical returns what the puzzle has in common with its disguises.
func (p Puzzle) Canonical() store.Canonical {
	board := p.Board
	if len(p.Unchecked) > 0 {
		// Many such puzzles look alike to the bot, with no givens at all.
		board = p.Solution
	}
	return store.Canonical{Text: canonical.Form(board), Version: canonical.Version}
}

// Record returns the puzzle as the store keeps it.
func (p Puzzle) Record() store.Puzzle {
	record := store.Puzzle{Canonical: p.Canonical(), Title: p.Title, Setter: p.Source.Setter, Author: p.Author}
	if p.IsSolved() {
		record.Solution = p.Solution.String()
	}
	p.Source.Setter = "" // it has a column of its own, from which it can be erased
	record.Board = p.encodeBoard()
	return record
}

func (p Puzzle) encodeBoard() string {
	if p.Source == (Source{}) && len(p.Unchecked) == 0 {
		return boardcodec.EncodeBoard(p.Board)
	}
	link := source.Link{URL: p.Source.URL, Title: p.Source.Title, Setter: p.Source.Setter, Rules: p.Source.Rules, Fog: p.Source.Fog}
	return boardcodec.Encode(boardcodec.Record{Board: p.Board, Unchecked: p.Unchecked, Link: &link})
}

// FromRecord undoes [Puzzle.Record].
func FromRecord(record store.Puzzle) (Puzzle, error) {
	decoded, err := boardcodec.Decode(record.Board)
	p := Puzzle{Board: decoded.Board, Unchecked: decoded.Unchecked, Title: record.Title, Author: record.Author}
	if link := decoded.Link; link != nil {
		p.Source = Source{URL: link.URL, Title: link.Title, Rules: link.Rules, Fog: link.Fog}
	}
	p.Source.Setter = record.Setter
	// In the first format, the rules follow the solution's cells.
	if cells, _, _ := strings.Cut(record.Solution, ";"); err == nil && cells != "" {
		p.Solution, err = validator.NewBoard(p.Board.Rules(), cells)
	}
	if err != nil {
		return Puzzle{}, fmt.Errorf("a stored puzzle is damaged: %w", err)
	}
	return p, nil
}

// CleanTitle returns text as a title of one line, which may be empty or too long.
func CleanTitle(text string) string { return strings.Join(strings.Fields(text), " ") }

func filled(b validator.Board) int { return b.Size()*b.Size() - b.Empty() }
