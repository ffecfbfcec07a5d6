package chat

import (
	"context"
	"errors"
	"math"
	"strings"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
)

// interactions answers commands, buttons and forms. A method returns a
// [msg.Text] as its error to give the member just those words, in private.
type interactions struct {
	*services
	members *limiter
}

// Interaction answers a command, a button or a form, or has the club answer it.
func (x *interactions) Interaction(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	x.learnLanguage(in)
	response, err := x.route(ctx, in)
	if words, ok := errors.AsType[msg.Text](err); ok {
		return discord.Private(words.In(in.Language)), nil
	}
	return response, err
}

// route goes by a command's name, or by the part of an id before the first colon.
func (x *interactions) route(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	// To refuse a form would lose what was typed, and opening it took a turn.
	if in.Kind != discord.FormSubmit {
		if wait := x.members.take(in.User, 1); wait > 0 {
			return discord.Response{}, msg.Plural("That's a lot at once. Please try again in {count} second.",
				"That's a lot at once. Please try again in {count} seconds.", int(math.Ceil(wait.Seconds())))
		}
	}
	name, state, _ := strings.Cut(in.Name, ":")
	switch name {
	case checkCommand:
		return x.runCheckCommand(ctx, in)
	case checkMessageCommand:
		return x.answerCheck(ctx, in, request{Message: in.Message})
	case checkForm:
		return x.answerCheck(ctx, in, requestOf(in, boardcodec.DecodeExtras(state), strings.Contains(state, shareFlag)))
	case helpCommand:
		return x.help(in), nil
	case sampleButton:
		return x.answerCheck(ctx, in, request{Message: discord.Message{Content: sampleBoard}})
	case "club", "sudoku-club", "sudoku-mod":
		return x.Club.Interaction(ctx, in)
	}
	handle, known := boardHandlers[action(name)]
	if !known {
		return discord.Response{}, msg.New("I don't know that command or button. Try {command}.", x.Discord.CommandMention(helpCommand))
	}
	board, err := x.buttons.load(ctx, state)
	if err != nil {
		return discord.Response{}, err
	}
	if !x.mayHelp(ctx, in, board) {
		if pressed := action(name); pressed != fixAction && pressed != unsureAction {
			return discord.Response{}, errInContest // a link to play would help too: the site has a solver
		}
		board = board.WithoutSolution() // the contest may have opened since it was saved
	}
	return handle(x, ctx, in, board)
}

// boardHandlers answer the buttons that carry a board, and their forms. Always in private.
var boardHandlers = map[action]func(*interactions, context.Context, discord.Interaction, verdict.Result) (discord.Response, error){
	solveAction:  (*interactions).countSolutions,
	cellsAction:  (*interactions).showMistakes,
	puzzleAction: (*interactions).askForPuzzle,
	fixAction:    (*interactions).fixBoard,
	unsureAction: (*interactions).fixUnsure,
	playAction:   (*interactions).givePlayLink,
}
