package chat

import (
	"context"
	"strings"
	"unicode/utf8"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/validator"
)

// The id of the form that /sudoku opens is checkForm, a colon, and a letter for
// each extra rule and flag.
const (
	checkForm = "check"
	shareFlag = "p"
)

// A request is what a member wants checked, however they asked.
type request struct {
	discord.Message // its text and files, which need not come from a real message
	puzzle          string
	extras          validator.Extras
	share           bool
	original        *verdict.Result // the board that this one corrects, if any
}

// requestOf takes the board and the puzzle from a command's options or a form's fields.
func requestOf(in discord.Interaction, extras validator.Extras, share bool) request {
	req := request{Message: discord.Message{Content: in.Values[gridOption].Text}, puzzle: in.Values[puzzleOption].Text, extras: extras, share: share}
	if file, ok := in.Values[fileOption]; ok {
		req.Attachments = []discord.Attachment{file.File}
	}
	return req
}

func (x *interactions) runCheckCommand(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	extras, err := validator.ParseExtras(in.Values[rulesOption].Text)
	if err != nil {
		return discord.Response{}, msg.Join(" ", msg.New("I checked nothing."), verdict.DescribeError(err).Map(discord.Escape),
			msg.New("For other rules, give the puzzle's link as `puzzle`."))
	}
	req := requestOf(in, extras, in.Values[shareOption].Flag)
	if strings.TrimSpace(req.Content) == "" && len(req.Attachments) == 0 {
		return req.form(in.Language)
	}
	return x.answerCheck(ctx, in, req)
}

// form asks for the board. The rest of the request comes back with it.
func (req request) form(lang msg.Language) (discord.Response, error) {
	id := checkForm + ":" + boardcodec.EncodeExtras(req.extras)
	if req.share {
		id += shareFlag
	}
	fields := []discord.Field{gridField(lang, "")}
	if utf8.RuneCountInString(req.puzzle) > discord.MaxFormText {
		return discord.Response{}, msg.New("That puzzle is too long for a form. Give your board in the same command, as `grid`.")
	} else if req.puzzle != "" {
		fields = append(fields, puzzleField(lang, req.puzzle))
	}
	return discord.Response{Form: &discord.Form{ID: id, Title: msg.Label("Check a sudoku").In(lang), Fields: fields}}, nil
}

const exampleRows = "53..7....\n6..195...\n.98....6.\n…"

func gridField(lang msg.Language, value string) discord.Field {
	return discord.Field{Name: gridOption, Label: msg.Label("Your board, with . for a blank").In(lang), Placeholder: exampleRows, Value: value}
}

func puzzleField(lang msg.Language, value string) discord.Field {
	return discord.Field{Name: puzzleOption, Label: msg.Label("The original puzzle, or its link").In(lang), Placeholder: exampleRows, Value: value}
}

// answerCheck answers a request, in private unless it is to be shared and may be.
func (x *interactions) answerCheck(ctx context.Context, in discord.Interaction, req request) (discord.Response, error) {
	reading := x.Reader.Read(read.Request{Member: in.User, Text: req.Content, Files: req.Attachments, Extras: req.extras})
	if req.puzzle != "" {
		puzzle, err := x.readPuzzle(ctx, in, req.puzzle)
		if err != nil {
			return discord.Response{}, err
		}
		reading.Puzzle = &puzzle
	}
	x.takePuzzle(ctx, reading, req.Message)
	found := x.check(ctx, reading, in.Place, req.original)
	if found.batch.Tally.Total() == 0 {
		return discord.Response{}, x.nothingFound()
	}
	public, whyPrivate := x.mayShare(in, req, found)
	lang, whyNoReview := in.Language, msg.Text{}
	if public {
		lang = x.sharedLanguage(in)
	}
	if req.puzzle != "" && !public { // in public, that is behind a button
		whyNoReview = x.reviewBatch(ctx, in, &found.batch)
	}
	post := x.buttons.verdictPost(ctx, in.User, lang, &found.batch)
	addNotes(&post, lang, whyPrivate, whyNoReview)
	if !public {
		addNotes(&post, lang, x.missingBotNote(in))
	}
	return discord.Response{Post: post, Public: public}, nil
}

// readPuzzle reads the text that a member gave as the original puzzle. The error is a [msg.Text].
func (x *interactions) readPuzzle(ctx context.Context, in discord.Interaction, text string) (read.Item, error) {
	puzzle, err := x.Reader.Read(read.Request{Member: in.User, Text: text}).One(ctx)
	if err != nil {
		return puzzle, msg.Join(" ", msg.New("I could not read the original puzzle."), verdict.DescribeError(err))
	}
	return puzzle, nil
}

func (x *interactions) mayShare(in discord.Interaction, req request, found *findings) (public bool, whyNot msg.Text) {
	switch tally := found.batch.Tally; {
	case !req.share || tally[verdict.Unreadable] == tally.Total():
		return false, msg.Text{}
	case found.leak.Found():
		return false, msg.New("Only you can see this: the board belongs to a live contest.")
	case x.settings.Mode(in.Place) == settings.Off:
		return false, msg.New("Only you can see this: public replies are off in this channel.")
	}
	return true, msg.Text{}
}

// reviewBatch gives a batch's one board its review, or says why it has none.
func (x *interactions) reviewBatch(ctx context.Context, in discord.Interaction, batch *reply.Batch) (whyNot msg.Text) {
	r := batch.Entries()[0].Result
	switch {
	case batch.Tally.Total() > 1:
		return msg.New("To compare a board with its puzzle, send that board alone.")
	case r.Err != nil, r.Review != nil: // the verdict says what is amiss
		return msg.Text{}
	case !x.mayHelp(ctx, in, r):
		return errInContest
	}
	*batch = reply.BatchOf(x.Solver.Review(ctx, r))
	return msg.Text{}
}
