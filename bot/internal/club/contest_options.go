package club

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/msg"
)

const (
	defaultHours = 7 * 24
	maxHours     = 366 * 24
	defaultTries = 3
	maxTries     = 100
)

// terms reads the options tries, guard and ping. What is left out stays as in earlier, or gets its default.
func (s *services) terms(r request, earlier contest.Terms) (contest.Terms, error) {
	tries, triesErr := r.count("tries", maxTries)
	policy, policyErr := r.choice("guard", policyChoices())
	terms := contest.Terms{
		Tries: cmp.Or(tries, earlier.Tries, defaultTries),
		Guard: cmp.Or(guard.Policy(policy), earlier.Guard, guard.Report),
		Ping:  cmp.Or(r.Values["ping"].Role, earlier.Ping),
	}
	switch {
	case terms.Ping == r.Guild: // the id of @everyone
		return terms, msg.New("I never ping everybody. Choose a role that members can take if they want to hear about new puzzles.")
	case terms.Guard == guard.Remove && s.settings.LogChannel(r.Guild) == "":
		return terms, msg.New("`guard: remove` needs a log channel, where I keep a copy of what I remove. Set one with `/sudoku-mod log`, then try again.")
	}
	return terms, cmp.Or(triesErr, policyErr)
}

// contestPuzzle reads the options puzzle, title, solution and rows. The notes are for the moderator.
func (s *services) contestPuzzle(ctx context.Context, r request) (checked puzzle.Checked, rows puzzle.Rows, err error) {
	title, err := r.title()
	if err != nil {
		return checked, 0, err
	}
	if checked, err = s.findOrCheck(ctx, r); err != nil {
		return checked, 0, err
	}
	checked.Title = cmp.Or(title, checked.Title)
	if rows, err = checked.ParseRows(r.text("rows")); err != nil {
		return checked, 0, err
	}
	earlier, err := s.archive.Earlier(ctx, r.Guild, checked.Puzzle)
	checked.Notes = slices.Concat([]msg.Text{checked.Verdict(), checked.Describe(), checked.NotChecked()}, checked.Notes, []msg.Text{earlier})
	return checked, rows, err
}

// maxArchiveDigits tells an archive number from a grid, which has at least 16.
const maxArchiveDigits = 9

func (s *services) findOrCheck(ctx context.Context, r request) (puzzle.Checked, error) {
	digits := strings.TrimPrefix(r.text("puzzle"), "#")
	number, err := strconv.Atoi(digits)
	if err != nil || len(digits) > maxArchiveDigits {
		return s.checker.Check(ctx, r.input("puzzle"))
	}
	entry, err := s.archive.Get(ctx, r.Guild, number)
	if err != nil {
		return puzzle.Checked{}, err
	}
	return s.checker.Recheck(ctx, r.input("puzzle"), entry.Puzzle)
}
