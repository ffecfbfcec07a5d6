package store

import (
	"context"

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
	Text    string `db:"form"`
	Version int    `db:"form_version"`
}

// formBatch is how many forms one transaction renews, so that other writes get their turn.
const formBatch = 200

// RefreshCanonicalForms renews every form of a version before this one, so that old
// puzzles are still recognised after the function has changed.
func (s *Store) RefreshCanonicalForms(ctx context.Context, version int, form func(Puzzle) string) error {
	type row struct {
		Puzzle
		Row int64
	}
	for tables := []string{"contests", "queue", "puzzles"}; len(tables) > 0; {
		stale, err := all[row](ctx, s.reader(), `SELECT *, rowid AS row FROM `+tables[0]+` WHERE form_version < ? LIMIT ?`, version, formBatch)
		for i := range stale {
			stale[i].Canonical = Canonical{form(stale[i].Puzzle), version}
		}
		if len(stale) == 0 {
			tables = tables[1:]
		} else if err == nil {
			err = s.write(ctx, func(t *tx) {
				for _, r := range stale {
					t.exec(`UPDATE `+tables[0]+` SET form = :form, form_version = :form_version WHERE rowid = :row AND board = :board`, fields(&r))
				}
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
