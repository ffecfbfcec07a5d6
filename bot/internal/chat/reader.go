package chat

import (
	"cmp"
	"context"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/attachment"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/shortlink"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

const maxCachedFiles = 256

// A purpose is why something is read.
type purpose int

const (
	unasked  purpose = iota // only what is surely a sudoku counts
	asked                   // anything like a board counts, and short links are looked up
	guarding                // anything like a board counts, and nothing is said
)

func (p purpose) options() []parser.Option {
	if p == unasked {
		return []parser.Option{parser.Unasked()}
	}
	return nil
}

// An input is text and files to read.
type input struct {
	purpose purpose
	guild   discord.ID
	member  discord.ID // who is charged for the time
	message discord.ID // if set, the files' findings are kept for the message's edits

	text           string
	codeBlocksOnly bool
	files          []discord.Attachment
	adjust         func(verdict.Result) verdict.Result // if set, applied to each result
	links          *linkBudget                         // nil for a budget of its own
}

// The reader turns an input into findings.
type reader struct {
	files      *attachment.Reader
	shortLinks *shortlink.Client
	solver     *verdict.Solver
	guard      *guard.Guard
	cache      *lru.Cache[fileKey, *findings]
}

type fileKey struct {
	message, file discord.ID
	purpose       purpose
	spoiler       bool
}

func newReader(cfg Config) *reader {
	cache, _ := lru.New[fileKey, *findings](maxCachedFiles) // it fails only for a size below 1
	return &reader{cfg.Files, cfg.ShortLinks, cfg.Solver, cfg.Club.LeakGuard(), cache}
}

func (r *reader) read(ctx context.Context, in input) *findings {
	found := new(findings)
	in.links = cmp.Or(in.links, new(linkBudget))
	for _, result := range findInText(in.text, in.codeBlocksOnly, in.purpose) {
		if isBoard(result) || in.purpose == asked || !found.isEmpty() {
			r.add(ctx, found, in, result)
		}
	}
	for _, file := range in.files {
		if reply.IsOwnPicture(file) && !found.isEmpty() {
			continue // the text beside it is the same board
		}
		inFile := r.readFileOnce(ctx, in, file)
		found.addFile(inFile)
		if inFile.leak.Found() {
			r.watch(found, in.guild, inFile.leaking)
		}
	}
	if one, ok := pair(&found.batch); ok {
		found.batch, found.paired = reply.BatchOf(one), true
	}
	// A pair is a new board, and a contest may have opened since a file was cached.
	for _, entry := range found.batch.Entries() {
		r.watch(found, in.guild, entry.Match)
	}
	return found
}

// readFileOnce returns findings that may be shared, and so must not be changed.
func (r *reader) readFileOnce(ctx context.Context, in input, file discord.Attachment) *findings {
	key := fileKey{in.message, file.ID, in.purpose, file.Spoiler}
	if found, ok := r.cache.Get(key); ok {
		return found
	}
	found := r.readFile(ctx, in, file)
	if in.message != "" && file.ID != "" && !found.worthRetrying {
		r.cache.Add(key, found)
	}
	return found
}

func (r *reader) readFile(ctx context.Context, in input, file discord.Attachment) *findings {
	found, kind := new(findings), attachment.KindOf(file)
	for result := range r.files.Read(ctx, in.member, file, in.purpose.options()...) {
		found.worthRetrying = found.worthRetrying || failedWith(result, verdict.CannotOpen)
		// A failure is listed if it cuts a list of boards short, or if the file was meant to be checked.
		meantToBeChecked := in.purpose == asked && kind != attachment.Other
		if isBoard(result) || !found.isEmpty() || meantToBeChecked && !failedWith(result, parser.NoBoard) {
			r.add(ctx, found, in, result)
			continue
		}
		if found.whyEmpty = result.Reason().Map(discord.Escape); kind == attachment.Picture {
			found.whyEmptyPicture = found.whyEmpty
		}
	}
	return found
}

func (r *reader) add(ctx context.Context, found *findings, in input, result verdict.Result) {
	if in.purpose != guarding {
		result = r.followLink(ctx, result, in.purpose, in.links)
	}
	found.worthRetrying = found.worthRetrying || failedWith(result, lookupFailed)
	if in.adjust != nil {
		result = in.adjust(result)
	}
	r.watch(found, in.guild, result.Match)
	found.batch.Add(result)
}

// watch keeps the worst leak.
func (r *reader) watch(found *findings, guild discord.ID, match parser.Match) {
	if worse := found.leak.Worse(r.guard.LeakIn(guild, match)); worse != found.leak {
		found.leak, found.leaking = worse, match
	}
}

// readPuzzle reads the text that a member gave as the original puzzle. The
// error is a [msg.Text].
func (r *reader) readPuzzle(ctx context.Context, text string) (verdict.Result, error) {
	results := findInText(text, false, asked)
	if len(results) == 1 {
		results[0] = r.followLink(ctx, results[0], asked, new(linkBudget))
	}
	puzzle, err := verdict.Only(results)
	if err != nil {
		return puzzle, msg.Join(" ", msg.New("I could not read the original puzzle."), verdict.DescribeError(err).Map(discord.Escape))
	}
	return puzzle, nil
}

// findInText returns the results in a message or an option, each knowing
// whether any of it was behind a spoiler.
func findInText(text string, codeBlocksOnly bool, p purpose) []verdict.Result {
	if codeBlocksOnly && !strings.Contains(text, discord.Fence) {
		return nil
	}
	matches := parser.Find(reply.WithoutPlayLink(text), p.options()...)
	if len(matches) == 0 {
		return nil
	}
	markup := discord.ReadMarkup(text)
	var results []verdict.Result
	for _, match := range matches {
		if !codeBlocksOnly || markup.InCodeBlock(match.Start, match.End) {
			results = append(results, verdict.Result{Match: match, Spoiler: markup.InSpoiler(match.Start, match.End)})
		}
	}
	return results
}
