package store

import (
	"context"
	"crypto/sha256"
	"fmt"

	"sudokubot/bot/internal/discord"
)

// A Picture is a setter's own picture of a puzzle. The zero value is none.
type Picture struct {
	Key  string `db:"picture"`
	Data []byte `db:"-"` // a query leaves it out: see [Store.LoadPicture]
}

// NewPicture returns the picture with these bytes.
func NewPicture(data []byte) Picture { return Picture{fmt.Sprintf("%x", sha256.Sum256(data)), data} }

// LoadPicture fills in the data of a puzzle's picture. That stays empty if an
// archived puzzle's picture has had to make room for newer ones.
func (s *Store) LoadPicture(ctx context.Context, guild discord.ID, p *Puzzle) (err error) {
	if p.Picture.Key != "" {
		p.Picture.Data, _, err = first[[]byte](ctx, s.reader(), `SELECT data FROM pictures WHERE guild = ? AND key = ?`, guild, p.Picture.Key)
	}
	return err
}

// pictureIsNeeded is true for a row of pictures that a queue or a contest has still to show.
const pictureIsNeeded = `(
	EXISTS (SELECT 1 FROM queue WHERE guild = pictures.guild AND picture = key AND picture != '')
	OR EXISTS (SELECT 1 FROM contests WHERE guild = pictures.guild AND picture = key AND picture != '' AND (stage != 'done' OR needs_edit)))`

const deleteUnusedPictures = `
	DELETE FROM pictures WHERE NOT ` + pictureIsNeeded + `
	AND NOT EXISTS (SELECT 1 FROM puzzles WHERE guild = pictures.guild AND picture = key AND picture != '')`

// savePicture keeps the picture of a row that has just been added. To stay
// within [ServerQuota], it drops the oldest pictures that only the archive has.
func savePicture(t *tx, guild discord.ID, p Picture) {
	if len(p.Data) > 0 {
		t.exec(`
			INSERT OR REPLACE INTO pictures (guild, key, data) VALUES (:guild, :key, :data);
			DELETE FROM pictures WHERE rowid IN (SELECT id FROM (
				SELECT id, needed, sum(size) OVER (ORDER BY needed DESC, id DESC) AS total
				FROM (SELECT rowid AS id, length(data) AS size, `+pictureIsNeeded+` AS needed FROM pictures WHERE guild = :guild)
			) WHERE total > :quota AND NOT needed)`, named{"guild": guild, "key": p.Key, "data": p.Data, "quota": ServerQuota})
	}
}
