package club

import (
	"context"
	"errors"
	"strings"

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
	confirmID = "club:confirm" // the contest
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
type handler func(ctx context.Context, r request) (discord.Response, error)

// routes returns the handlers by command and subcommand, or by id.
func routes(s *services) map[string]handler {
	var (
		settings  = settingsHandlers{s}
		puzzles   = archiveHandlers{s}
		contests  = contestHandlers{s}
		answers   = newAnswerHandlers(s)
		queues    = queueHandlers{s}
		standings = standingsHandlers{s}
		privacy   = privacyHandlers{s, answers}
	)
	all := map[string]handler{
		"sudoku-club forget-me": privacy.ask,
		forgetID:                privacy.forget,
		keepID:                  privacy.keep,
	}
	for name, handle := range map[string]handler{
		"sudoku-club submit":      echoOnError(puzzles.submit),
		submitID:                  echoOnError(puzzles.submit),
		postID:                    puzzles.post,
		sendID:                    queues.sendToModerators,
		"sudoku-club archive":     puzzles.browse,
		archiveID:                 puzzles.browse,
		archive.AnswerID:          answers.late,
		"sudoku-club answer":      answers.command,
		contest.AnswerID:          answers.buttonOrForm,
		contest.StartID:           answers.start,
		contest.SolversID:         contests.moreSolvers,
		"sudoku-club submissions": queues.submissions,
		confirmID:                 answers.confirm,
		"sudoku-club standings":   standings.show,
		contest.StandingsID:       standings.show,
	} {
		all[name] = inServer(handle)
	}
	for name, handle := range map[string]handler{
		"sudoku-mod channel":    settings.setMode,
		EverywhereButton:        settings.answerEverywhere,
		"sudoku-mod log":        settings.setLog,
		"sudoku-mod language":   settings.setLanguage,
		"sudoku-mod status":     statusHandler{s}.show,
		"sudoku-mod open":       echoOnError(contests.open),
		"sudoku-mod edit":       echoOnError(contests.edit),
		"sudoku-mod close":      contests.close,
		"sudoku-mod cancel":     contests.askToCancel,
		cancelID:                contests.cancel,
		"sudoku-mod disqualify": contests.disqualify,
		"sudoku-mod queue":      echoOnError(queues.command),
		queueID:                 queues.button,
		queue.AcceptID:          queues.accept,
		queue.DeclineID:         queues.decline,
		"sudoku-mod schedule":   echoOnError(queues.schedule),
		"sudoku-mod season":     standings.startSeason,
		"sudoku-mod export":     standings.export,
		"sudoku-mod remove":     puzzles.remove,
	} {
		all[name] = inServer(forModerators(handle))
	}
	return all
}

// Interaction answers both [Commands], and every button or form whose id starts
// with "club:". It tells the member of any failure itself, so the error is always nil.
func (c *Club) Interaction(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	name, r := parseRequest(in)
	handle, known := c.routes[name]
	if !known {
		return r.say(msg.New("I don't know that command or button. Type `/sudoku-club` to see what I can do.")), nil
	}
	response, err := handle(ctx, r)
	if err == nil {
		return response, nil
	}
	if invalid, ok := errors.AsType[puzzle.Invalid](err); ok {
		response = discord.Response{Post: invalid.Post(in.Language)}
	} else {
		response = r.say(c.explain(r, err))
	}
	if echo, ok := errors.AsType[echoedError](err); ok {
		echo.addTo(&response.Post, in.Language)
	}
	return response, nil
}

// explain words an error for the member, and logs one that is not theirs to put right.
func (s *services) explain(r request, err error) msg.Text {
	why, ok := errors.AsType[msg.Text](err)
	switch {
	case errors.Is(err, store.ErrMemberQuota):
		why = msg.New("You have added many puzzles this week, so I can't keep another yet. Try again in a few days.")
	case errors.Is(err, store.ErrServerQuota):
		why = msg.New("This server's queues and pictures may take up to {limit} MB. Remove a puzzle, or wait until one has run.", store.ServerQuota>>20)
	case !ok:
		s.log.Error("club: an interaction failed", "guild", r.Guild, "interaction", r.ID, "error", err)
		why = msg.New("Something went wrong on my side, so nothing was recorded. Try again in a moment.")
	}
	return words.Warning(why)
}

func parseRequest(in discord.Interaction) (name string, r request) {
	if in.Kind == discord.SlashCommand {
		return in.Name + " " + in.Subcommand, request{Interaction: in}
	}
	kind, argument, _ := strings.Cut(strings.TrimPrefix(in.Name, "club:"), ":")
	return "club:" + kind, request{in, argument}
}

func inServer(handle handler) handler {
	return func(ctx context.Context, r request) (discord.Response, error) {
		if r.Guild == "" {
			return discord.Response{}, msg.New("That works only in a server. Use it in one of the server's channels.")
		}
		return handle(ctx, r)
	}
}

// forModerators checks the permission on each use, because a server's admins
// can show a command to anybody.
func forModerators(handle handler) handler {
	return func(ctx context.Context, r request) (discord.Response, error) {
		if !r.Member.Has(discord.ManageMessages) {
			return discord.Response{}, msg.New("Only members with Manage Messages can do that. Ask a moderator.")
		}
		return handle(ctx, r)
	}
}
