package chat

import (
	"context"
	"errors"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
)

var errInContest = msg.New("That puzzle is in a contest, so I can't help with it until the contest closes.")

func (x *interactions) mayHelp(ctx context.Context, in discord.Interaction, r verdict.Result) bool {
	return x.guard.MayHelp(ctx, in.User, in.Place, r.Match)
}

// answerWith returns private words about a board, with buttons for the next step.
func (x *interactions) answerWith(ctx context.Context, in discord.Interaction, r verdict.Result, words msg.Text, next ...offer) (discord.Response, error) {
	post := reply.Words(words.In(in.Language), r.Spoiler)
	x.buttons.add(ctx, &post, in.User, in.Language, r, next...)
	return discord.Response{Post: post}, nil
}

// countSolutions says whether a board can be solved, and offers the next step
// only if something may be wrong.
func (x *interactions) countSolutions(ctx context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	r = x.Solver.Diagnose(ctx, r)
	switch words := r.SolverWords(); {
	case r.FoundMistake():
		return x.answerWith(ctx, in, r, words, offerCells)
	case r.Outcome.Count == verdict.None && needsAnotherPuzzle(r):
		return x.answerWith(ctx, in, r, msg.Lines(words, msg.New("Give me the original puzzle, and I can show which entries are wrong.")), offerPuzzle)
	default:
		return x.answerWith(ctx, in, r, words)
	}
}

// showMistakes gives the count, the cells and the picture, but no right digit.
func (x *interactions) showMistakes(ctx context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	switch r = x.Solver.Review(ctx, r); {
	case len(r.Unsure) > 0 && r.PuzzleError() != nil && !givensAreFromLink(r):
		return x.answerWith(ctx, in, r, r.SolverWords(), offerUnsure, offerPuzzle)
	case needsAnotherPuzzle(r):
		return x.answerWith(ctx, in, r, msg.Lines(r.SolverWords(), tryAnotherPuzzle), offerPuzzle)
	case r.Reviewed() && r.Review.Entries+len(r.Marks.Candidates)+len(r.Unsure) == 0 && givensAreFromLink(r):
		return x.answerWith(ctx, in, r, msg.Lines(r.SolverWords(), verdict.SendWithLink()))
	}
	post := reply.Mistakes(in.Language, r)
	if len(r.Unsure) > 0 {
		x.buttons.add(ctx, &post, in.User, in.Language, r, offerUnsure)
	}
	return discord.Response{Post: post}, nil
}

// needsAnotherPuzzle reports whether a review failed on givens that may have been
// misread or mistyped. Sending the same link again would not help.
func needsAnotherPuzzle(r verdict.Result) bool {
	return !r.KnowsGivens() || r.PuzzleError() != nil && !givensAreFromLink(r)
}

var tryAnotherPuzzle = msg.New("Press the button, and paste the puzzle as it was before you started.")

// askForPuzzle opens a form for the original puzzle, and answers that form.
func (x *interactions) askForPuzzle(ctx context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	if lang := in.Language; in.Kind == discord.ButtonPress {
		return discord.Response{Form: &discord.Form{ID: in.Name, Title: whereWrong.In(lang), Fields: []discord.Field{puzzleField(lang, "")}}}, nil
	}
	puzzle, err := x.readPuzzle(ctx, in, in.Values[puzzleOption].Text)
	why, failed := errors.AsType[msg.Text](err)
	if !failed {
		reviewed := r.WithPuzzle(x.judgeFor(in.User, in.Place).Result(ctx, puzzle))
		if reviewed.PuzzleError() == nil && !x.mayHelp(ctx, in, reviewed) {
			return discord.Response{}, errInContest
		} else if reviewed.PuzzleError() == nil {
			return x.showMistakes(ctx, in, reviewed)
		}
		why = reviewed.SolverWords()
	}
	// The next try starts from the board as it was, without this puzzle's rules.
	return x.answerWith(ctx, in, r, msg.Lines(why, tryAnotherPuzzle), offerPuzzle)
}

// givensAreFromLink holds for a board from an old button too, which may have lost its Link.
func givensAreFromLink(r verdict.Result) bool { return r.Link != nil || r.HasClues() }
