package archive

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// ErrChannelOff is the error for a post in a channel whose mode is off.
var ErrChannelOff = msg.New("A moderator has turned my posts off in this channel. To post the puzzle, submit it in another.")

// Post publishes a submission under its server's next number. For one that is already
// posted, it returns the same entry again. request is older than the post, and used for no other.
func (a *Archive) Post(ctx context.Context, s Submission, at discord.Place, request discord.ID) (Entry, error) {
	record := store.ArchiveEntry{Puzzle: s.Record(), Guild: at.Guild, Channel: at.Channel, Submission: s.ID, Request: request}
	err := a.locks.Do(ctx, at.Guild, func() error {
		if earlier, posted, err := a.postedBefore(ctx, at.Guild, s.ID); posted || err != nil {
			record = earlier
			return err
		}
		return a.postNew(ctx, &record, s.Puzzle, at)
	})
	return Entry{Puzzle: s.Puzzle, Number: record.Number, URL: linkTo(record)}, err
}

func (a *Archive) postedBefore(ctx context.Context, guild discord.ID, submission string) (store.ArchiveEntry, bool, error) {
	record, found, err := a.Store.ArchivedFrom(ctx, guild, submission)
	if found && record.Message == "" {
		found, err = a.Publisher.Resolve(ctx, a.draft(&record, discord.Place{Guild: guild, Channel: record.Channel}))
	}
	return record, found, err
}

func (a *Archive) postNew(ctx context.Context, record *store.ArchiveEntry, p puzzle.Puzzle, at discord.Place) error {
	// Either refusal may have come about since the puzzle was checked.
	earlier, err := a.Admit(ctx, at, p)
	if err != nil || a.Settings.Mode(at) == settings.Off {
		return cmp.Or[error](err, ErrChannelOff)
	}
	if err := a.Store.ReserveInArchive(ctx, record); err != nil {
		return err
	}
	err = a.Publisher.SendOrExplain(ctx, a.draft(record, at), Entry{Puzzle: p, Number: record.Number}.Post(a.Settings.Language(at.Guild)))
	if err == nil && !earlier.IsZero() {
		repost := msg.New("🔁 Puzzle #{number} from {member} is a repost: {link}", record.Number, words.Member(p.Author), linkTo(*record))
		a.Publisher.Log(ctx, at.Guild, string(record.Request), msg.Lines(repost, earlier), p.Author)
	}
	return err
}

// Admit is [Archive.Earlier] for a member's puzzle. It fails if a live contest keeps them from posting that in a place.
func (a *Archive) Admit(ctx context.Context, at discord.Place, p puzzle.Puzzle) (earlier msg.Text, err error) {
	if contest, running := a.guard.RunningIn(at.Guild, p.Match()); running && !contest.Casual || !a.guard.MayCheck(ctx, p.Author, at, p.Match()) {
		return earlier, puzzle.ErrInContest
	}
	return a.Earlier(ctx, at.Guild, p)
}

// draft returns the draft of a pending entry. Confirming it fills in e's message.
func (a *Archive) draft(e *store.ArchiveEntry, at discord.Place) publish.Draft {
	return publish.Draft{
		Place: at, Key: "publish:" + string(e.Request), After: e.Request,
		Matches: func(post discord.Message) bool { return slices.Contains(post.Buttons, answerID(e.Number)) },
		Confirm: func(ctx context.Context, _, message discord.ID) error {
			e.Message = message
			a.Log.Info("club: puzzle posted", "guild", e.Guild, "number", e.Number, "message", message)
			return a.Store.ConfirmInArchive(ctx, e.Guild, e.Number, e.Message)
		},
		Discard: func(ctx context.Context) error { return a.Store.DiscardFromArchive(ctx, e.Guild, e.Number) },
	}
}

// Due lists a task for each post that a crash or an outage left unresolved.
func (a *Archive) Due(ctx context.Context) ([]scheduler.Task, error) {
	pending, err := a.Store.PendingInArchive(ctx)
	var tasks []scheduler.Task
	for _, e := range pending {
		tasks = append(tasks, scheduler.Task{
			Name: fmt.Sprintf("resolve puzzle %d of server %s", e.Number, e.Guild),
			Do: func(ctx context.Context) error {
				return a.locks.Do(ctx, e.Guild, func() error {
					_, _, err := a.postedBefore(ctx, e.Guild, e.Submission)
					return err
				})
			},
		})
	}
	return tasks, err
}
