package archive

import (
	"path/filepath"
	"testing"
	"time"

	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/store"
)

// These formats are in old messages and databases, so they must always read the same.
func TestPackedSubmissionsAreFrozen(t *testing.T) {
	ctx := t.Context()
	db, err := store.Open(ctx, filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	a := New(shared.Services{Store: db, Now: time.Now}, nil)
	const cells, jigsaw = "1...............", "1...............;rising-diagonal,anti-king;aaaabbbbccccdddd"
	for key, text := range map[string]string{"club-bare": jigsaw, "club-titled": `{"board":"` + jigsaw + `","solution":"","title":"Mine","setter":""}`} {
		if err := db.SaveBoard(ctx, key, text, time.Now()); err != nil {
			t.Fatal(err)
		}
	}
	for packed, title := range map[string]string{"a4ayc_80:" + jigsaw: "", "a4ayc_80:club-bare": "", "a4ayc_80:club-titled": "Mine"} {
		s, err := a.Unpack(ctx, packed, "ann")
		if rules := s.Board.Rules(); err != nil || s.ID != "a4ayc_80" || s.Title != title || s.Board.String() != cells || !rules.Jigsaw() || len(rules.Extras().Names()) != 2 {
			t.Errorf("%s: got %+v, %v", packed, s, err)
		}
	}
	for _, damaged := range []string{"", "a:", "a:club-expired", "a:" + cells[1:], "a:" + cells + ";killer"} {
		if _, err := a.Unpack(ctx, damaged, "ann"); err == nil {
			t.Errorf("%q was read", damaged)
		}
	}
}
