package club

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
)

const (
	defaultLength = 7 * 24 * time.Hour
	maxHours      = 366 * 24
	defaultTries  = 3
	maxTries      = 100
)

// terms reads the options kind, tries, guard, ping and thread, for contests in a
// channel. What is left out stays as in earlier, or gets its default.
func (r request) terms(ctx context.Context, channel discord.ID, earlier store.Terms) (store.Terms, error) {
	tries, policy := r.Values["tries"].Number, r.text("guard")
	thread, threadGiven := r.Values["thread"]
	terms := store.Terms{
		Kind:      cmp.Or(store.Kind(r.text("kind")), earlier.Kind, store.Race),
		Tries:     cmp.Or(tries, earlier.Tries, defaultTries),
		Guard:     cmp.Or(policy, earlier.Guard, string(guard.Report)),
		Ping:      cmp.Or(r.Values["ping"].Role, earlier.Ping),
		HasThread: thread.Flag || !threadGiven && earlier.HasThread,
	}
	switch inForce := contest.InForce(terms); {
	case tries > inForce.Tries || policy != "" && policy != inForce.Guard:
		return terms, msg.New("A casual contest has no `tries` and no `guard`. Leave them out.")
	case terms.Ping == r.Guild: // the id of @everyone
		return terms, msg.New("I never ping everybody. Choose a role that members can take if they want to hear about new puzzles.")
	case guard.Policy(inForce.Guard) == guard.Remove && r.Settings.LogChannel(r.Guild) == "":
		return terms, msg.New("`guard: remove` needs a log channel, where I keep a copy of what I remove. Set one with `/sudoku-mod log`, then try again.")
	case !terms.HasThread:
		return terms, nil
	}
	allowed, err := r.Discord.AllowsPrivateThreads(ctx, channel)
	if err == nil && !allowed {
		err = msg.New("Discord has private threads only in plain text channels. Use one of those, or leave `thread` out.")
	}
	return terms, err
}

// contestPuzzles reads the options puzzle, file, picture, solution, title, note, rows and targets. A
// puzzle's remark says what its check found, or for one of many only what is unchecked, and where else the server has it.
func (r request) contestPuzzles(ctx context.Context) (entries []store.QueueEntry, remarks []msg.Text, err error) {
	targets, err := contest.ParseTargets(r.text("targets"))
	if err != nil {
		return nil, nil, err
	}
	list, err := r.findOrCheck(ctx)
	if err != nil {
		return nil, nil, err
	}
	for i, checked := range list {
		title := r.line("title")
		if number := fmt.Sprint(" ", i+1); title != "" && len(list) > 1 {
			title = words.Shorten(title, puzzle.MaxTitle-len(number)) + number
		}
		checked.Title, checked.Note = cmp.Or(title, checked.Title), cmp.Or(r.line("note"), checked.Note)
		rows, rowsErr := checked.ParseRows(r.text("rows"))
		earlier, earlierErr := r.archive.Earlier(ctx, r.Guild, checked.Puzzle)
		queued, isQueued, queuedErr := r.Store.QueuedLike(ctx, r.Guild, checked.Canonical())
		if err := cmp.Or(rowsErr, earlierErr, queuedErr); err != nil {
			return nil, nil, err
		}
		repeats := msg.Lines(earlier, words.If(isQueued, words.Warning(msg.New("The same puzzle is already in the queue of {channel}.", words.Channel(queued.Channel)))))
		remark := msg.Lines(checked.Verdict(), checked.Describe(), checked.NotChecked(), checked.Notes, repeats)
		if len(list) > 1 {
			remark = msg.Join(" ", checked.NotChecked(), repeats)
		}
		entries = append(entries, store.QueueEntry{Puzzle: checked.Record(), Rows: uint16(rows), Targets: targets.String(), QueuedBy: r.User})
		remarks = append(remarks, remark)
	}
	return entries, remarks, nil
}

// maxArchiveDigits tells an archive number from a grid, which has at least 16.
const maxArchiveDigits = 9

func (r request) findOrCheck(ctx context.Context) ([]puzzle.Checked, error) {
	input := r.input("puzzle")
	input.Purpose = read.Moderating
	if input.Text == "" && !input.HasFile() && input.Picture.URL == "" {
		return nil, msg.New("Give a `puzzle`, or a `picture` with its `solution`.")
	}
	digits := strings.TrimPrefix(input.Text, "#")
	number, err := strconv.Atoi(digits)
	if err != nil || len(digits) > maxArchiveDigits || input.HasFile() {
		return r.checker.CheckAll(ctx, input)
	}
	entry, err := r.archive.Get(ctx, r.Guild, number)
	if err != nil {
		return nil, err
	}
	checked, err := r.checker.Recheck(ctx, input, entry.Puzzle)
	return []puzzle.Checked{checked}, err
}
