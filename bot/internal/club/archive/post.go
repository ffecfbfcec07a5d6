package archive

import (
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

// A Spec says what to post.
type Spec struct {
	Submission
	Place   discord.Place
	Request discord.ID // older than the post, and used for no other
}

// ChannelOff is the error for a post in a channel whose mode is off.
func ChannelOff() msg.Text {
	return msg.New("A moderator has turned my posts off in this channel. To post the puzzle, submit it in another.")
}

// Post publishes a submission under its server's next number. For one that is
// already posted, it returns the same entry again.
func (a *Archive) Post(ctx context.Context, spec Spec) (Entry, error) {
	var record store.ArchiveEntry
	err := a.locks.Do(ctx, spec.Place.Guild, func() (err error) {
		var posted bool
		if record, posted, err = a.postedBefore(ctx, spec.Place.Guild, spec.ID); posted || err != nil {
			return err
		}
		record, err = a.postNew(ctx, spec)
		return err
	})
	return Entry{Puzzle: spec.Puzzle, Number: record.Number, URL: linkTo(record)}, err
}

func (a *Archive) postedBefore(ctx context.Context, guild discord.ID, submission string) (store.ArchiveEntry, bool, error) {
	record, found, err := a.config.Store.ArchivedFrom(ctx, guild, submission)
	if found && record.Message == "" {
		found, err = a.config.Publisher.Resolve(ctx, a.draft(&record, placeOf(record)))
	}
	return record, found, err
}

func (a *Archive) postNew(ctx context.Context, spec Spec) (store.ArchiveEntry, error) {
	guild := spec.Place.Guild
	record := store.ArchiveEntry{
		Puzzle: spec.Record(), Guild: guild, Channel: spec.Place.Channel, Submission: spec.ID, Request: spec.Request}
	// Either may have come about since the puzzle was checked.
	if a.IsSecret(ctx, spec.Place, spec.Author, spec.Puzzle) {
		return record, puzzle.InContest()
	}
	if a.config.Settings.Mode(spec.Place) == settings.Off {
		return record, ChannelOff()
	}
	earlier, err := a.Earlier(ctx, guild, spec.Puzzle)
	if err != nil {
		return record, err
	}
	if record.Number, err = a.config.Store.ReserveInArchive(ctx, record); err != nil {
		return record, err
	}
	post := Entry{Puzzle: spec.Puzzle, Number: record.Number}.Post(a.config.Settings.Language(guild))
	if err := a.config.Publisher.SendOrExplain(ctx, a.draft(&record, spec.Place), post); err != nil {
		return record, err
	}
	if !earlier.IsZero() {
		repost := msg.New("🔁 Puzzle #{number} from {member} is a repost: {link}", record.Number, words.Member(spec.Author), linkTo(record))
		a.config.Publisher.Log(ctx, guild, string(record.Request), msg.Lines(repost, earlier), spec.Author)
	}
	return record, nil
}

// IsSecret reports whether a live contest keeps a member from posting a puzzle in a place.
func (a *Archive) IsSecret(ctx context.Context, at discord.Place, member discord.ID, p puzzle.Puzzle) bool {
	contest, running := a.config.Guard.RunningIn(at.Guild, p.Match())
	return running && !contest.Casual || !a.config.Guard.MayCheck(ctx, member, at, p.Match())
}

func placeOf(e store.ArchiveEntry) discord.Place {
	return discord.Place{Guild: e.Guild, Channel: e.Channel}
}

// draft returns the draft of a pending entry. Confirming it fills in e's message.
func (a *Archive) draft(e *store.ArchiveEntry, at discord.Place) publish.Draft {
	return publish.Draft{
		Place: at, Key: "publish:" + string(e.Request), After: e.Request,
		Matches: func(post discord.OwnPost) bool {
			return slices.Contains(post.Buttons, answerID(e.Number))
		},
		Confirm: func(ctx context.Context, _, message discord.ID) error {
			e.Message = message
			a.config.Log.Info("club: puzzle posted", "guild", e.Guild, "number", e.Number, "message", message)
			return a.config.Store.ConfirmInArchive(ctx, e.Guild, e.Number, e.Message)
		},
		Discard: func(ctx context.Context) error { return a.config.Store.DiscardFromArchive(ctx, e.Guild, e.Number) },
	}
}

// Due lists a task for each post that a crash or an outage left unresolved.
func (a *Archive) Due(ctx context.Context) ([]scheduler.Task, error) {
	pending, err := a.config.Store.PendingInArchive(ctx)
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
