// Package archive numbers and posts members' puzzles, finds repeats, and
// fetches past puzzles. Closed contests join it too.
package archive

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// An Archive serves every server.
type Archive struct {
	shared.Services
	guard *guard.Guard
	locks keylock.Locks // by server, so that its numbers are posted in order
}

// New returns an Archive.
func New(s shared.Services, leaks *guard.Guard) *Archive { return &Archive{Services: s, guard: leaks} }

// An Entry is a puzzle in the archive.
type Entry struct {
	puzzle.Puzzle
	Number     int
	URL        string // to its post, or to its contest's announcement
	WasContest bool
}

func entryOf(record store.ArchiveEntry) (Entry, error) {
	p, err := puzzle.FromRecord(record.Puzzle)
	return Entry{p, record.Number, linkTo(record), record.Contest != 0}, err
}

func linkTo(e store.ArchiveEntry) string { return words.Link(e.Guild, e.Channel, e.Message) }

// Get returns a server's puzzle by its number.
func (a *Archive) Get(ctx context.Context, guild discord.ID, number int) (Entry, error) {
	record, found, err := a.Store.Archived(ctx, guild, number)
	if !found {
		return Entry{}, cmp.Or[error](err, msg.New("There is no puzzle #{number} in this server's archive. `/sudoku-club archive` lists them.", number))
	}
	pictureErr := a.Store.LoadPicture(ctx, guild, &record.Puzzle)
	entry, err := entryOf(record)
	return entry, cmp.Or(pictureErr, err)
}

// Newest is higher than any puzzle's number.
const Newest = math.MaxInt32

// List returns up to limit of a server's puzzles with numbers lower than before, newest first.
func (a *Archive) List(ctx context.Context, guild discord.ID, before, limit int) ([]Entry, error) {
	records, err := a.Store.ArchivedBefore(ctx, guild, before, limit)
	entries := make([]Entry, len(records))
	for i := 0; i < len(records) && err == nil; i++ {
		entries[i], err = entryOf(records[i])
	}
	return entries, err
}

// Earlier points to a puzzle's first appearance in a server. It is zero for a
// puzzle that is new there. It says nothing of who posted either.
func (a *Archive) Earlier(ctx context.Context, guild discord.ID, p puzzle.Puzzle) (msg.Text, error) {
	if contest, running := a.guard.RunningIn(guild, p.Match()); running {
		return sameAsContest(contest.Title, words.Link(guild, contest.Channel, contest.Message)), nil
	}
	record, found, err := a.Store.ArchivedLike(ctx, guild, p.Canonical())
	if !found {
		return msg.Text{}, err
	}
	entry, err := entryOf(record)
	switch _, running := a.guard.RunningIn(guild, entry.Match()); {
	case running || err != nil: // it was found by its solution, and saying so would confirm a guess
		return msg.Text{}, err
	case entry.WasContest:
		return sameAsContest(entry.Title, entry.URL), nil
	}
	return msg.New("Same puzzle as #{number}: {link}", entry.Number, entry.URL), nil
}

func sameAsContest(title, link string) msg.Text {
	return msg.New("Same puzzle as the contest {title}: {link}", words.Bold(title), link)
}

// AnswerID, a colon and a puzzle's number make the id of its Answer button and
// form. It lives on in old messages, so it never changes.
const AnswerID = "club:late"

func answerID(number int) string { return fmt.Sprintf("%s:%d", AnswerID, number) }

// Post shows an entry under its number and any further lines, with a button to answer it.
func (e Entry) Post(lang msg.Language, lines ...msg.Text) discord.Post {
	heading := msg.New("🧩 **Puzzle #{number}**", e.Number)
	if e.Title != "" {
		heading = msg.Join(": ", heading, msg.Raw(words.Bold(e.Title)))
	}
	post := e.Puzzle.Post(lang, heading, msg.Lines(lines...))
	post.Buttons = []discord.Button{{ID: answerID(e.Number), Label: msg.Label("Answer").In(lang)}}
	return post
}
