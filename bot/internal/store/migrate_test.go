package store

import "testing"

func TestAFailedMigrationChangesNothing(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	announce(t, s, "north", "week 1")
	good := append(migrations(), `CREATE TABLE later (id TEXT)`)
	for _, bad := range []string{`NOT SQL`, `DELETE FROM servers`} { // the second leaves a contest without its server
		if err := migrate(ctx, s.writer, append(good, bad)); err == nil {
			t.Fatalf("%s passed", bad)
		}
	}
	check(t, migrate(ctx, s.writer, good)) // it would fail had the table been left behind
	format, _, err := first[int](ctx, s.reader(), `PRAGMA user_version`)
	check(t, err)
	equal(t, "format", format, len(good))
}

func TestRebuildingATableKeepsTheRowsThatReferToIt(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	solve(t, s, announce(t, s, "north", "week 1"), "ann", "bob")
	entrants := func() int {
		n, _, err := first[int](ctx, s.reader(), `SELECT count(*) FROM entrants`)
		check(t, err)
		return n
	}
	check(t, migrate(ctx, s.writer, append(migrations(), `
		CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, title TEXT);
		INSERT INTO rebuilt SELECT id, title FROM contests;
		DROP TABLE contests;
		ALTER TABLE rebuilt RENAME TO contests`)))
	equal(t, "entrants after the rebuild", entrants(), 2)

	check(t, s.exec(ctx, `DELETE FROM contests`))
	equal(t, "entrants once foreign keys are on again", entrants(), 0)
}
