package club

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
	"sudokubot/validator"
)

// An attempt is what a member last typed as an answer. It is kept in memory
// only, so that one slip does not cost them 81 cells of typing.
type attempt struct {
	contest int64
	text    string
}

const mostAttempts = 256

// answerForm answers the Answer button.
func (c *Club) answerForm(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	contest, err := c.contestOf(ctx, in)
	if err != nil {
		return discord.Response{}, err
	}
	progress, err := c.admit(ctx, contest, in.User)
	if err != nil {
		return discord.Response{}, err
	}
	puzzle, err := decodeBoard(contest.Board)
	if err != nil {
		return discord.Response{}, err
	}
	text := render.Plain(render.Grid{Board: puzzle})
	// The announcement's button starts afresh; the one under a result goes on.
	if last, ok := c.attempts.Get(in.User); ok && last.contest == contest.ID && string(in.Message.ID) != contest.Message {
		text = last.text
	}
	return discord.Response{Form: &discord.Form{
		ID:     in.Name,
		Title:  "Your answer (" + triesLeft(contest, progress) + ")",
		Fields: []discord.Field{{Name: gridField, Label: "Fill in every dot, or paste your solution", Value: text}},
	}}, nil
}

// answer answers the Answer form.
func (c *Club) answer(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	arrived := c.now()
	contest, err := c.contestOf(ctx, in)
	if err != nil {
		return discord.Response{}, err
	}
	solution, err := decodeBoard(contest.Solution)
	if err != nil {
		return discord.Response{}, err
	}
	text := in.Values[gridField].Text
	c.attempts.Add(in.User, attempt{contest.ID, text})
	board, flaw := readAnswer(text, solution.Size())
	if flaw != "" {
		progress, err := c.admit(ctx, contest, in.User)
		return tryAgain(contest, "⚠️ "+flaw, "That cost no try: you have "+triesLeft(contest, progress)+"."), err
	}
	progress, err := c.store.RecordAnswer(ctx, store.Answer{
		Guild: contest.Guild, Contest: contest.ID, Member: string(in.User), Request: string(in.ID),
		Correct: board.String() == solution.String(), At: arrived,
	})
	switch {
	case err != nil:
		return discord.Response{}, explain(err, contest, progress)
	case progress.Place > 0:
		c.attempts.Remove(in.User)
		return say(fmt.Sprintf("✅ **Correct**: you are in %s place in %s.", ordinal(progress.Place), title(contest)),
			"Please keep the solution to yourself until the contest closes."), nil
	case progress.Tries < contest.Tries:
		return tryAgain(contest, "❌ **Not correct**: you have "+triesLeft(contest, progress)+"."), nil
	}
	return say("❌ **Not correct**: you have no tries left.", solutionComes(contest)), nil
}

// readAnswer returns a full board of the right size, or a sentence on why the text is none.
func readAnswer(text string, size int) (board validator.Board, flaw string) {
	result, err := reply.ReadOne(text)
	switch board = result.Board; {
	case err != nil:
		flaw = discord.Escape(err.Error())
	case board.Size() != size:
		flaw = fmt.Sprintf("That board is %dx%[1]d, and this puzzle is %dx%[2]d.", board.Size(), size)
	case board.Empty() > 0:
		flaw = "That is unfinished: " + verdict.Counted(board.Empty(), "cell is", "cells are") + " still empty."
	}
	return board, flaw
}

// contestOf returns the contest that an Answer button or form belongs to.
func (c *Club) contestOf(ctx context.Context, in discord.Interaction) (store.Contest, error) {
	id, _ := strconv.ParseInt(strings.TrimPrefix(in.Name, answerID), 10, 64) // 0 is no contest's
	contest, found, err := c.store.Contest(ctx, string(in.Guild), id)
	if found && contest.Stage == store.Announcing {
		// The member was quicker than the bot's record of the announcement.
		if err := c.catchUp(ctx, contest); err != nil {
			return contest, err
		}
		contest, found, err = c.store.Contest(ctx, string(in.Guild), id)
	}
	if err == nil && !found {
		err = refusal("I have no record of that contest. Ask a moderator to open it again.")
	}
	return contest, err
}

// admit returns a member's progress, and a refusal unless they may answer now.
func (c *Club) admit(ctx context.Context, contest store.Contest, member discord.ID) (store.Progress, error) {
	progress, err := c.store.Progress(ctx, contest.ID, string(member))
	if err != nil {
		return progress, err
	}
	return progress, explain(contest.Admits(progress, c.now()), contest, progress)
}

// explain turns the store's reasons for not counting an answer into refusals.
func explain(err error, contest store.Contest, progress store.Progress) error {
	switch {
	case errors.Is(err, store.ErrNotLive):
		return refuse("%s is closed, so I take no more answers. `/sudoku-club standings` shows how everybody ranks.", title(contest))
	case errors.Is(err, store.ErrSolved):
		return refuse("You have already solved %s, in %s place.", title(contest), ordinal(progress.Place))
	case errors.Is(err, store.ErrNoTries):
		return refuse("You have no tries left in %s. %s", title(contest), solutionComes(contest))
	}
	return err
}

func tryAgain(contest store.Contest, lines ...string) discord.Response {
	response := say(lines...)
	response.Buttons = answerButton(contest)
	return response
}

func triesLeft(contest store.Contest, progress store.Progress) string {
	return verdict.Counted(contest.Tries-progress.Tries, "try", "tries") + " left"
}

func solutionComes(contest store.Contest) string {
	return fmt.Sprintf("I post the solution when the contest closes, <t:%d:R>.", contest.Deadline.Unix())
}
