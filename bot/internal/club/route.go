package club

import (
	"context"
	"errors"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// The ids of buttons and forms, beside those that other packages post. A colon
// and an argument may follow. They live on in old messages, so they never change.
const (
	submitID  = "club:submit"  // the form for a puzzle
	postID    = "club:post"    // a packed submission
	sendID    = "club:send"    // a packed submission
	cancelID  = "club:cancel"  // the contest
	archiveID = "club:archive" // the number before which to list
	queueID   = "club:queue"   // an action, a colon and the entry
	forgetID  = "club:forget"
	keepID    = "club:keep"

	// EverywhereButton lets a moderator set the server's default mode to everything.
	EverywhereButton = "club:everywhere"

	gridField = "grid" // of a form for a puzzle or an answer
)

// A handler answers one command, button or form. If it fails, it has recorded
// nothing that the member asked for. An error that is a [msg.Text] is shown to them.
type handler func(request, context.Context) (discord.Response, error)

// The handlers, by command and subcommand or by id.
var (
	anywhere = map[string]handler{
		"sudoku-club forget-me": request.askToForget,
		forgetID:                request.forget,
		keepID:                  request.keep,
	}
	inServers = map[string]handler{
		"sudoku-club submit":      request.submit,
		submitID:                  request.submit,
		postID:                    with(request.submission, request.post),
		sendID:                    with(request.submission, request.sendToModerators),
		"sudoku-club submissions": request.submissions,
		"sudoku-club archive":     request.browse,
		archiveID:                 request.browse,
		archive.AnswerID:          with(request.archived, request.answerLate),
		"sudoku-club answer":      with(request.contest, request.answer),
		contest.AnswerID:          with(request.contest, request.answer),
		contest.ConfirmID:         with(request.contest, request.confirm),
		contest.StartID:           with(request.contest, request.start),
		contest.SolversID:         with(request.contest, request.moreSolvers),
		"sudoku-club standings":   request.showStandings,
		contest.StandingsID:       request.showStandings,
	}
	forModerators = map[string]handler{
		"sudoku-mod channel":    request.setMode,
		EverywhereButton:        request.setDefaultMode,
		"sudoku-mod log":        request.setLog,
		"sudoku-mod language":   request.setLanguage,
		"sudoku-mod status":     request.status,
		"sudoku-mod open":       request.open,
		"sudoku-mod edit":       with(request.contestToCorrect, request.edit),
		"sudoku-mod close":      request.close,
		"sudoku-mod cancel":     with(request.contestToCorrect, request.askToCancel),
		cancelID:                with(request.contest, request.cancel),
		"sudoku-mod disqualify": request.disqualify,
		"sudoku-mod queue":      with(request.home, request.enqueue),
		queueID:                 with(request.home, request.queueButton),
		queue.AcceptID:          request.accept,
		queue.DeclineID:         request.decline,
		"sudoku-mod schedule":   with(request.home, request.schedule),
		"sudoku-mod season":     request.season,
		"sudoku-mod export":     request.export,
		"sudoku-mod remove":     with(request.archived, request.remove),
	}
)

// with returns a handler that first finds what the request is about.
func with[T any](find func(request, context.Context) (T, error), handle func(request, context.Context, T) (discord.Response, error)) handler {
	return func(r request, ctx context.Context) (discord.Response, error) {
		subject, err := find(r, ctx)
		if err != nil {
			return discord.Response{}, err
		}
		return handle(r, ctx, subject)
	}
}

// Interaction answers both [Commands], and every button or form whose id starts
// with "club:". It tells the member of any failure itself, so the error is always nil.
func (c *Club) Interaction(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	r := newRequest(c.services, in)
	handle, err := r.handler()
	if err != nil {
		return r.say(r.explain(err)), nil
	} else if handle == nil {
		return r.say(msg.New("I don't know that command or button. Type `/sudoku-club` to see what I can do.")), nil
	}
	var response discord.Response
	if err = r.checkOptions(); err == nil {
		response, err = handle(r, ctx)
	}
	if invalid, ok := errors.AsType[puzzle.Invalid](err); ok {
		return r.echo(invalid.Post(in.Language)), nil
	} else if err != nil {
		return r.echo(r.say(r.explain(err)).Post), nil
	}
	if forModerators[r.route] != nil {
		c.Log.Info("club: a moderator used "+r.route, "guild", r.Guild, "channel", r.Channel, "interaction", r.ID)
	}
	return response, nil
}

// handler returns nil for an unknown request. It checks a moderator's permission
// on each use, because a server's admins can show a command to anybody.
func (r request) handler() (handler, error) {
	switch handle := forModerators[r.route]; {
	case handle == nil && inServers[r.route] == nil:
		return anywhere[r.route], nil
	case r.Guild == "":
		return nil, msg.New("That works only in a server. Use it in one of the server's channels.")
	case handle == nil:
		return inServers[r.route], nil
	case !r.Member.Has(discord.ManageMessages):
		return nil, msg.New("Only members with Manage Messages can do that. Ask a moderator.")
	default:
		return handle, nil
	}
}

// explain words an error for the member, and logs one that is not theirs to put right.
func (r request) explain(err error) msg.Text {
	why, ok := errors.AsType[msg.Text](err)
	switch {
	case errors.Is(err, store.ErrMemberQuota):
		why = msg.New("You have added many puzzles this week, so I can't keep another yet. Try again in a few days.")
	case errors.Is(err, store.ErrServerQuota):
		why = msg.New("This server's queues and pictures may take up to {limit} MB. Remove a puzzle, or wait until one has run.", store.ServerQuota>>20)
	case !ok:
		r.Log.Error("club: an interaction failed", "guild", r.Guild, "interaction", r.ID, "error", err)
		why = msg.New("Something went wrong on my side, so nothing was recorded. Try again in a moment.")
	}
	return words.Warning(why)
}
