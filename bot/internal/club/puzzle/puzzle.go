// Package puzzle is a puzzle as the club handles it: how one is read and
// checked, stored and shown, and how an answer is compared with it.
package puzzle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The lengths of the longest title and note, in characters.
const (
	MaxTitle = 100
	MaxNote  = 300
)

// A Puzzle has one solution: either the bot found it, or its rules are
// Unchecked and somebody gave the solution.
type Puzzle struct {
	Board     validator.Board // the givens
	Solution  validator.Board // empty until it is needed: see [Checker.Solve]
	Unchecked []source.Rule   // the rules that Board lacks
	Title     string
	Note      string        // a moderator's credit or introduction
	Author    discord.ID    // the member who sent it in, if one did
	Link      source.Link   // zero if the bot can write one that says as much
	Picture   store.Picture // a moderator's, shown in place of the bot's own
}

// unread is the one unchecked rule of a puzzle that the bot knows only by its
// solution. Its board is empty, and its link is posted as it is.
const unread source.Rule = "the setter's rules"

// IsUnread reports whether the bot knows only the puzzle's solution.
func (p Puzzle) IsUnread() bool { return slices.Contains(p.Unchecked, unread) }

// IsSolved reports whether the solution is known.
func (p Puzzle) IsSolved() bool { return p.Solution.Empty() == 0 }

// Match returns what every player can see of the puzzle.
func (p Puzzle) Match() parser.Match {
	m := parser.Match{Board: p.Board, Unchecked: p.Unchecked}
	if p.Link != (source.Link{}) {
		m.Link = &p.Link
	}
	return m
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
	record := store.Puzzle{Canonical: p.Canonical(), Title: p.Title, Setter: p.Link.Setter, Author: p.Author, Note: p.Note, Picture: p.Picture}
	if p.IsSolved() {
		record.Solution = p.Solution.String()
	}
	p.Link.Setter = "" // it has a column of its own, from which it can be erased
	record.Board = boardcodec.Encode(boardcodec.Record{Match: p.Match()})
	return record
}

// FromRecord undoes [Puzzle.Record].
func FromRecord(record store.Puzzle) (Puzzle, error) {
	decoded, err := boardcodec.Decode(record.Board)
	p := Puzzle{Board: decoded.Board, Unchecked: decoded.Unchecked, Title: record.Title, Note: record.Note, Author: record.Author, Picture: record.Picture}
	if decoded.Link != nil {
		p.Link = *decoded.Link
	}
	p.Link.Setter = record.Setter
	// In the first format, the rules follow the solution's cells.
	if cells, _, _ := strings.Cut(record.Solution, ";"); err == nil && cells != "" {
		p.Solution, err = validator.NewBoard(p.Board.Rules(), cells)
	}
	if err != nil {
		return Puzzle{}, fmt.Errorf("a stored puzzle is damaged: %w", err)
	}
	return p, nil
}

// Load is [FromRecord] for a puzzle that is to be shown, and so needs its picture.
func Load(ctx context.Context, s *store.Store, guild discord.ID, record store.Puzzle) (Puzzle, error) {
	if err := s.LoadPicture(ctx, guild, &record); err != nil {
		return Puzzle{}, err
	}
	return FromRecord(record)
}

// CleanTitle returns text as a title of one line, which may be empty or too long.
func CleanTitle(text string) string { return strings.Join(strings.Fields(text), " ") }
