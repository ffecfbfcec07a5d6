package store

import (
	"context"
	"database/sql"

	"sudokubot/bot/internal/discord"
)

// A Puzzle is what the archive, the queues and contests all keep about one.
type Puzzle struct {
	Board     string
	Solution  string // may be empty in the archive
	Canonical Canonical
	Title     string
	Setter    string     // the name that its link gives
	Author    discord.ID // the member who sent it in; empty once they are forgotten
	Note      string     // a moderator's credit or introduction
	Picture   Picture
}

// A Canonical form is what all disguises of one puzzle have in common. Forms
// compare only within one version of the function that makes them.
type Canonical struct {
	Text    string
	Version int
}

const (
	puzzleNames = `board, solution, form, form_version, title, setter, author, note, picture`
	whereForm   = `WHERE form_version = ? AND guild = ? AND form = ? `
)

// columns returns the fields of puzzleNames followed by others, to scan into or to insert.
func (p *Puzzle) columns(others ...any) []any {
	return append([]any{&p.Board, &p.Solution, &p.Canonical.Text, &p.Canonical.Version, &p.Title, &p.Setter, &p.Author, &p.Note, &p.Picture.Key}, others...)
}

// formBatch is how many forms one transaction renews, so that other writes get their turn.
const formBatch = 200

// RefreshCanonicalForms renews every form of a version before this one, so that old
// puzzles are still recognised after the function has changed.
func (s *Store) RefreshCanonicalForms(ctx context.Context, version int, form func(Puzzle) string) error {
	for _, table := range []string{"contests", "queue", "puzzles"} {
		for more := true; more; {
			var err error
			if more, err = s.refreshBatch(ctx, table, version, form); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) refreshBatch(ctx context.Context, table string, version int, form func(Puzzle) string) (more bool, err error) {
	type row struct {
		Puzzle
		id int64
	}
	into := func(r *row) []any { return r.columns(&r.id) }
	stale, err := all(ctx, s.reader(), into, `SELECT `+puzzleNames+`, rowid FROM `+table+` WHERE form_version < ? LIMIT ?`, version, formBatch)
	if len(stale) == 0 {
		return false, err
	}
	for i := range stale {
		stale[i].Canonical.Text = form(stale[i].Puzzle)
	}
	return true, s.write(ctx, func(tx *sql.Tx) error {
		for _, r := range stale {
			err := exec(ctx, tx, `UPDATE `+table+` SET form = ?, form_version = ? WHERE rowid = ? AND board = ?`, r.Canonical.Text, version, r.id, r.Board)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
