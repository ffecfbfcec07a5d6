package read

import (
	"context"
	"iter"
	"log/slog"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read/attachment"
	"sudokubot/bot/internal/read/shortlink"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A Purpose is why something is read.
type Purpose int

const (
	// Asked takes anything like a board, and looks short links up.
	Asked Purpose = iota
	// Moderating is Asked for a puzzle that the club will run, so short links are looked up afresh.
	Moderating
	// Unasked takes only what is surely a sudoku.
	Unasked
	// CodeBlocks is Unasked, and passes over the text outside code blocks.
	CodeBlocks
	// Guarding takes anything like a board, after everybody who waits for an answer.
	Guarding
)

func (p Purpose) isAsked() bool   { return p == Asked || p == Moderating }
func (p Purpose) isUnasked() bool { return p == Unasked || p == CodeBlocks }

// A Request is what a member sent.
type Request struct {
	Purpose Purpose
	Member  discord.ID // who is charged for the work
	Message discord.ID // if set, what its files hold is kept for its edits
	Text    string
	Files   []discord.Attachment
	Puzzle  *Item            // the original puzzle, if that was given apart from the board
	Extras  validator.Extras // rules that the member gave for every board
}

// A Reader serves the whole process. It is safe for concurrent use.
type Reader struct {
	files      *attachment.Reader
	shortLinks *shortlink.Client
	cache      *lru.Cache[fileKey, []Item]
}

// NewReader returns a Reader. With nil for shortLinks, it looks none up.
func NewReader(d attachment.Downloader, shortLinks *shortlink.Client, log *slog.Logger) *Reader {
	cache, _ := lru.New[fileKey, []Item](maxCachedFiles) // it fails only for a size below 1
	return &Reader{attachment.NewReader(d, log), shortLinks, cache}
}

// A Reading is one request as it is read. Its text is read at once. Its links and
// files wait for [Reading.Items], since a file may hold any number of boards.
type Reading struct {
	Request
	InText     []Item // what is to be checked, with no link looked up
	PassedOver []Item // what is in the text too, but was not sent to be checked
	// Nearby are puzzles that the boards may belong to: the links that were passed over,
	// or the puzzles of the message that this one answers. They may have an Err.
	Nearby []Item

	reader  *Reader
	named   []source.Rule // beside Nearby
	lookups int

	// What Items has yielded so far decides how a file is taken.
	hasBoard bool  // or a near miss
	lastLink *Item // that could be read
}

// Read reads a request's text, and waits for nothing.
func (r *Reader) Read(req Request) *Reading {
	reading := &Reading{Request: req, reader: r, InText: Text(req.Text, req.Purpose.options()...)}
	if req.Purpose.isUnasked() && len(reading.InText) == 0 {
		reading.PassedOver = Text(req.Text) // such as a link with no givens
	} else if req.Purpose == CodeBlocks {
		reading.InText, reading.PassedOver = splitByCodeBlock(req.Text, reading.InText)
	}
	reading.Nearby = onlyLinks(reading.PassedOver)
	return reading
}

func (p Purpose) options() []parser.Option {
	if p.isUnasked() {
		return []parser.Option{parser.Unasked()}
	}
	return nil
}

func onlyLinks(items []Item) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(i Item) bool { return i.Link == nil })
}

// IsEmpty reports whether there is nothing to check: no file, and no board in the text.
func (r *Reading) IsEmpty() bool { return len(r.InText)+len(r.Files) == 0 }

// NeedsPuzzle reports whether a puzzle from another message could be of use.
func (r *Reading) NeedsPuzzle() bool {
	return !r.IsEmpty() && r.Puzzle == nil && len(r.Nearby)+len(onlyLinks(r.InText)) == 0
}

// TakePuzzleFrom sets Nearby from the message that this one answers: to the links
// in its text, or else to its one board and what its files start with.
func (r *Reading) TakePuzzleFrom(ctx context.Context, m discord.Message) {
	items := itemsOf(m.Content, parser.Find(m.Content)) // with the link under a puzzle's post
	r.named = namedVariants(m.Content, items)
	if len(items) != 1 || items[0].Err != nil {
		items = onlyLinks(items)
	}
	if len(onlyLinks(items)) == 0 {
		items = append(items, r.firstOfEach(ctx, m.Attachments)...)
	}
	for _, item := range items {
		r.Nearby = append(r.Nearby, r.lookUp(ctx, item))
	}
}

// NamedVariants returns the variants that the member's words name, and those that
// the words around Nearby name.
func (r *Reading) NamedVariants() (own, nearby []source.Rule) {
	items := slices.SortedFunc(slices.Values(slices.Concat(r.InText, r.PassedOver)), func(a, b Item) int { return a.Start - b.Start })
	return namedVariants(r.Text, items), r.named
}

// Items yields all that was sent to be checked, in order: what the text holds,
// then each file. Whatever could not be read is an item too. Range over it once.
//
// The loop's body may hold a processor that other members' files wait for, so it
// must wait for nothing, except over an item that has a Link.
func (r *Reading) Items(ctx context.Context) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		var doubtful []Item // failures that may still turn out to be worth a word
		offer := func(item Item) bool {
			if item = r.lookUp(ctx, item); !r.wasMeantToBeChecked(item) {
				doubtful = append(doubtful, item)
				return true
			}
			if r.hasBoard = r.hasBoard || item.IsBoardLike(); item.Link != nil && item.Err == nil {
				r.lastLink = new(item)
			}
			return yield(item)
		}
		for _, item := range r.InText {
			if !offer(item) {
				return
			}
		}
		for _, file := range r.Files {
			if !r.isNeedless(file) && !r.scanOnce(ctx, file, r.puzzleInPictures(), offer) {
				return
			}
		}
		for _, item := range doubtful {
			if r.wasMeantToBeChecked(item) && !yield(item) {
				return
			}
		}
	}
}

// One returns the board if there is exactly one. The error is a [msg.Text] that is safe to post.
func (r *Reading) One(ctx context.Context) (Item, error) {
	item, err := Only(r.Items(ctx))
	if why, failed := err.(msg.Text); failed {
		return Item{}, why.Map(discord.Escape)
	}
	return item, nil
}

// maxLookups bounds the short links of one request, unless a moderator sends them.
const maxLookups = 3

// lookUp returns the puzzle that a short link stands for, and any other item as it is.
func (r *Reading) lookUp(ctx context.Context, short Item) Item {
	if short.Link == nil || short.Link.ShortID == "" {
		return short
	}
	var answer string
	var err error
	r.lookups++
	switch client := r.reader.shortLinks; {
	case client != nil && !r.Purpose.isAsked():
		err = msg.New("That is a short SudokuPad link. Mention me beside it, and I will look it up.")
	case client != nil && r.Purpose == Asked && r.lookups > maxLookups:
		err = msg.New("That is more short links than I look up at once. Send this one again by itself.")
	default:
		answer, err = client.Get(ctx, r.Member, short.Link.ShortID, r.Purpose == Moderating)
	}
	if why, failed := err.(msg.Text); failed {
		short.Err, short.Why = Failure(LookupFailed, why).Err, why
		return short
	}
	short.Match = parser.ReadLookup(short.Match, answer)
	return short
}
