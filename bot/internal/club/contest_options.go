package club

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
)

const (
	defaultHours = 7 * 24
	maxHours     = 366 * 24
	defaultTries = 3
	maxTries     = 100
)

// terms reads the options kind, tries, guard, ping and thread, for contests in a
// channel. What is left out stays as in earlier, or gets its default.
func (s *services) terms(ctx context.Context, r request, channel discord.ID, earlier store.Terms) (store.Terms, error) {
	kind, kindErr := r.choice("kind", kindChoices())
	tries, triesErr := r.count("tries", maxTries)
	policy, policyErr := r.choice("guard", policyChoices())
	thread, threadGiven := r.Values["thread"]
	terms := store.Terms{
		Kind:      cmp.Or(store.Kind(kind), earlier.Kind, store.Race),
		Tries:     cmp.Or(tries, earlier.Tries, defaultTries),
		Guard:     cmp.Or(policy, earlier.Guard, string(guard.Report)),
		Ping:      cmp.Or(r.Values["ping"].Role, earlier.Ping),
		HasThread: thread.Flag || !threadGiven && earlier.HasThread,
	}
	inForce := contest.InForce(terms)
	switch err := cmp.Or(kindErr, triesErr, policyErr); {
	case err != nil:
		return terms, err
	case tries > inForce.Tries || policy != "" && policy != inForce.Guard:
		return terms, msg.New("A casual contest has no `tries` and no `guard`. Leave them out.")
	case terms.Ping == r.Guild: // the id of @everyone
		return terms, msg.New("I never ping everybody. Choose a role that members can take if they want to hear about new puzzles.")
	case guard.Policy(inForce.Guard) == guard.Remove && s.settings.LogChannel(r.Guild) == "":
		return terms, msg.New("`guard: remove` needs a log channel, where I keep a copy of what I remove. Set one with `/sudoku-mod log`, then try again.")
	case !terms.HasThread:
		return terms, nil
	}
	allowed, err := s.discord.AllowsPrivateThreads(ctx, channel)
	if err == nil && !allowed {
		err = msg.New("Discord has private threads only in plain text channels. Use one of those, or leave `thread` out.")
	}
	return terms, err
}

// A contestPuzzle is a puzzle with what a moderator chose for it.
type contestPuzzle struct {
	queue.Spec
	findings msg.Text // what the check found
	repeats  msg.Text // where else the server has the puzzle
}

// contestPuzzles reads the options puzzle, file, picture, solution, title, note, rows and targets.
func (s *services) contestPuzzles(ctx context.Context, r request) (puzzles []contestPuzzle, err error) {
	title, titleErr := r.title()
	note, noteErr := r.note()
	targets, targetsErr := contest.ParseTargets(r.text("targets"))
	if err := cmp.Or(titleErr, noteErr, targetsErr); err != nil {
		return nil, err
	}
	list, err := s.findOrCheck(ctx, r)
	if err != nil {
		return nil, err
	}
	for i, checked := range list {
		checked.Title, checked.Note = cmp.Or(title, checked.Title), cmp.Or(note, checked.Note)
		if number := fmt.Sprint(" ", i+1); title != "" && len(list) > 1 {
			checked.Title = words.Shorten(title, puzzle.MaxTitle-len(number)) + number
		}
		rows, rowsErr := checked.ParseRows(r.text("rows"))
		earlier, earlierErr := s.archive.Earlier(ctx, r.Guild, checked.Puzzle)
		queued, queuedErr := s.queues.Repeat(ctx, r.Guild, checked.Puzzle)
		if err := cmp.Or(rowsErr, earlierErr, queuedErr); err != nil {
			return nil, err
		}
		puzzles = append(puzzles, contestPuzzle{
			Spec:     queue.Spec{Puzzle: checked.Puzzle, Rows: rows, Targets: targets.String()},
			findings: msg.Lines(checked.Verdict(), checked.Describe(), checked.NotChecked(), msg.Lines(checked.Notes...)),
			repeats:  msg.Lines(earlier, warnings(queued)),
		})
	}
	return puzzles, nil
}

// maxArchiveDigits tells an archive number from a grid, which has at least 16.
const maxArchiveDigits = 9

func (s *services) findOrCheck(ctx context.Context, r request) ([]puzzle.Checked, error) {
	input := r.input("puzzle")
	input.Purpose = read.Moderating
	if input.Text == "" && !input.HasFile() && input.Picture.URL == "" {
		return nil, msg.New("Give a `puzzle`, or a `picture` with its `solution`.")
	}
	digits := strings.TrimPrefix(input.Text, "#")
	number, err := strconv.Atoi(digits)
	if err != nil || len(digits) > maxArchiveDigits || input.HasFile() {
		return s.checker.CheckAll(ctx, input)
	}
	entry, err := s.archive.Get(ctx, r.Guild, number)
	if err != nil {
		return nil, err
	}
	checked, err := s.checker.Recheck(ctx, input, entry.Puzzle)
	return []puzzle.Checked{checked}, err
}
