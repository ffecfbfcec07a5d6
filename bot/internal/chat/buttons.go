package chat

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser/source"
)

// An action is what a button does. The button's id is the action, a colon and a
// board, so that it works for anybody, at any time. A form that a button opens
// has the button's id. Old messages keep their buttons, so these are fixed.
type action string

const (
	solveAction  action = "solve"  // count the solutions
	cellsAction  action = "cells"  // show the wrong entries
	puzzleAction action = "puzzle" // ask for the original puzzle, and then show them
	fixAction    action = "fix"    // edit the whole board
	unsureAction action = "unsure" // fill in the unsure cells
	playAction   action = "play"   // give a link to play online
)

const (
	maxButtons   = 25
	maxBoardInID = discord.MaxCustomID - len(puzzleAction+":")
	// storedMark starts the key of a board that is in the store, not in the id.
	storedMark = "#"
	// storeTimeout keeps a database that has just been locked from holding up a verdict for long.
	storeTimeout     = 3 * time.Second
	maxUnsavedBoards = 128
	// What one member can have stored: so much at once, and then so much more each day.
	quotaBytes, quotaBytesPerDay = 2 << 20, 128 << 10
)

// An offer is a button that has no board yet.
type offer struct {
	action action
	label  msg.Text
}

var (
	whereWrong = msg.Label("Where did I go wrong?")

	offerSolve  = offer{solveAction, msg.Label("Can it be solved?")}
	offerWrong  = offer{cellsAction, whereWrong}
	offerCells  = offer{cellsAction, msg.Label("Show cells")}
	offerPuzzle = offer{puzzleAction, whereWrong}
	offerFix    = offer{fixAction, msg.Label("Fix a digit")}
	offerUnsure = offer{unsureAction, msg.Label("Fix unsure cells")}
	offerPlay   = offer{playAction, msg.Label("Play online")}
)

// offersFor returns the buttons of a verdict.
func offersFor(r verdict.Result, alone bool) (offers []offer) {
	if r.Err != nil {
		return nil
	}
	status := r.Status()
	unfinished := status != verdict.Solved
	if status != verdict.Invalid && r.Board.Empty() > 0 && len(r.Unsure) == 0 {
		offers = append(offers, offerSolve)
	}
	switch saidNothingIsWrong := r.Reviewed() && !r.FoundMistake(); {
	case !unfinished || saidNothingIsWrong:
	case r.KnowsGivens() && r.PuzzleError() == nil && (r.Link != nil || len(r.Unchecked) == 0 || r.HasClues()):
		offers = append(offers, offerWrong)
	default:
		offers = append(offers, offerPuzzle)
	}
	if r.Picture && len(r.Unsure) > 0 {
		offers = append(offers, offerUnsure)
	}
	if r.Picture || len(r.Unsure) > 0 {
		offers = append(offers, offerFix)
	}
	// A link to play would have to leave out clues, unchecked rules and unsure cells.
	if alone && unfinished && !r.HasClues() && len(r.Unchecked)+len(r.Unsure) == 0 {
		offers = append(offers, offerPlay)
	}
	return offers
}

// buttons puts boards into buttons, and gets them back.
type buttons struct {
	Config
	quota *limiter // in bytes
	// unsaved has the boards that were not stored, so that their buttons work until a restart.
	unsaved *lru.Cache[string, string]
}

func newButtons(cfg Config) *buttons {
	unsaved, _ := lru.New[string, string](maxUnsavedBoards) // it fails only for a size below 1
	return &buttons{cfg, newLimiter(cfg, "member", quotaBytes, 24*time.Hour/quotaBytesPerDay), unsaved}
}

// verdictPost returns the reply to a batch, with its buttons.
func (b *buttons) verdictPost(ctx context.Context, member discord.ID, lang msg.Language, batch *reply.Batch) discord.Post {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout) // for all the boards together
	defer cancel()
	post, alone := batch.Post(lang), batch.Tally.Total() == 1
	for _, entry := range batch.Entries() {
		offers := offersFor(entry.Result, alone)
		for i := range offers {
			if !alone {
				offers[i].label = msg.New("{button} (board {number})", offers[i].label, entry.Number)
			}
		}
		b.add(ctx, &post, member, lang, entry.Result, offers...)
	}
	return post
}

// add gives a post buttons for a board. It leaves out those that do not fit or
// are there already.
func (b *buttons) add(ctx context.Context, post *discord.Post, member discord.ID, lang msg.Language, r verdict.Result, offers ...offer) {
	if len(offers) == 0 {
		return
	}
	board := b.save(ctx, member, r)
	for _, o := range offers {
		id := string(o.action) + ":" + board
		if len(post.Buttons) < maxButtons && !slices.ContainsFunc(post.Buttons, func(b discord.Button) bool { return b.ID == id }) {
			post.Buttons = append(post.Buttons, discord.Button{ID: id, Label: o.label.In(lang)})
		}
	}
}

// save returns the text that stands for a board in an id. If the board must be
// stored, that counts towards the member's quota.
func (b *buttons) save(ctx context.Context, member discord.ID, r verdict.Result) string {
	record := boardcodec.Record{Match: r.Match, Spoiler: r.Spoiler}
	record.Link = nil
	if link := r.Link; link != nil && (link.Solution != nil || link.Drawing != nil || len(r.Unchecked) > 0) {
		record.Link = &source.Link{Solution: link.Solution, Drawing: link.Drawing, Trust: link.Trust} // no button needs its text
	}
	text := boardcodec.Encode(record)
	if boardcodec.FitsID(text, maxBoardInID) {
		return text
	}
	hash := sha256.Sum256([]byte(text))
	key := hex.EncodeToString(hash[:16])
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if b.Store.State() == store.Locked || b.quota.take(member, len(text)) > 0 {
		b.unsaved.Add(key, text)
	} else if err := b.Store.SaveBoard(ctx, key, text, b.Now()); err != nil {
		b.Log.Error("could not store a board for its buttons", "error", err)
		b.unsaved.Add(key, text)
	}
	return storedMark + key
}

var errExpired = msg.New("I no longer have that board: I keep one for a year after it was last used. Please send it again.")

// load is the reverse of save.
func (b *buttons) load(ctx context.Context, text string) (verdict.Result, error) {
	if key, stored := strings.CutPrefix(text, storedMark); stored {
		var err error
		if unsaved, ok := b.unsaved.Get(key); ok {
			text = unsaved
		} else if text, _, err = b.Store.UseBoard(ctx, key, b.Now()); err != nil {
			return verdict.Result{}, err
		}
	}
	record, err := boardcodec.Decode(text)
	if err != nil {
		return verdict.Result{}, errExpired
	}
	return verdict.Of(read.Item{Match: record.Match, Spoiler: record.Spoiler}), nil
}

// addNotes puts lines below a post, as far as there is room.
func addNotes(post *discord.Post, lang msg.Language, notes ...msg.Text) {
	for _, note := range notes {
		line := note.In(lang)
		if longer := post.Content + "\n" + line; line != "" && utf8.RuneCountInString(longer) <= discord.MaxContent {
			post.Content = longer
		}
	}
}
