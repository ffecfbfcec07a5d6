package archive

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Submission is a checked puzzle that waits for its member to press a button.
type Submission struct {
	puzzle.Puzzle
	ID string // the same for every press, so that the puzzle goes out once
}

// savedPrefix starts the key of a submission that waits in the store.
const savedPrefix = "club-"

// savedSubmission is the stored format of one that is more than a bare board.
type savedSubmission struct {
	Board    string `json:"board"`
	Solution string `json:"solution"`
	Title    string `json:"title"`
	Setter   string `json:"setter"`
}

// Pack returns a submission as text of at most room characters, for a button's
// id, so that the button works after a restart. Old messages hold this format:
//
//	ID:BOARD  or  ID:KEY
//
// A classic 9x9 board just fits. Anything longer is saved for its author, and goes by its key.
func (a *Archive) Pack(ctx context.Context, request discord.ID, p puzzle.Puzzle, room int) (string, error) {
	start, record := shortHash(string(request), 8)+":", p.Record()
	if record.Title == "" && record.Setter == "" && boardcodec.FitsID(record.Board, room-len(start)) {
		return start + record.Board, nil
	}
	text, _ := json.Marshal(savedSubmission{record.Board, record.Solution, record.Title, record.Setter}) // strings always marshal
	key := savedPrefix + shortHash(string(text), 32)
	return start + key, a.Store.SaveSubmission(ctx, p.Author, key, string(text), a.Now())
}

// Unpack undoes [Archive.Pack], for the member who pressed the button.
func (a *Archive) Unpack(ctx context.Context, packed string, author discord.ID) (Submission, error) {
	id, text, _ := strings.Cut(packed, ":")
	if strings.HasPrefix(text, savedPrefix) {
		var err error
		if text, err = a.Store.Submission(ctx, author, text); err != nil {
			return Submission{}, err
		}
	}
	var saved savedSubmission
	if json.Unmarshal([]byte(text), &saved) != nil {
		saved.Board = text
	}
	p, err := puzzle.FromRecord(store.Puzzle{Board: saved.Board, Solution: saved.Solution, Title: saved.Title, Setter: saved.Setter, Author: author})
	if err != nil {
		return Submission{}, msg.New("I no longer have that puzzle. Send it again with `/sudoku-club submit`.")
	}
	return Submission{p, id}, nil
}

func shortHash(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:length]
}
