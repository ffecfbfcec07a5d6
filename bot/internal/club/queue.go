package club

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// home returns the channel whose queue and schedule are meant here.
func (r request) home(ctx context.Context) (discord.Place, error) { return r.queues.Home(ctx, r.Place) }

// enqueue answers /sudoku-mod queue.
func (r request) enqueue(ctx context.Context, home discord.Place) (discord.Response, error) {
	if len(r.Values) == 0 {
		return r.showQueue(ctx, home, 0, msg.Text{})
	}
	entries, remarks, err := r.contestPuzzles(ctx)
	if err != nil {
		return discord.Response{}, err
	}
	position, err := r.queues.Add(ctx, home, r.ID, entries)
	if err != nil {
		return discord.Response{}, err
	}
	added, channel := queue.Title(entries[0].Title), words.Channel(home.Channel)
	outcome := msg.Lines(msg.New("✅ {title} is number {position} in the queue of {channel}.", added, position, channel), remarks[0])
	if len(entries) > 1 {
		var lines []msg.Text
		for i, remark := range remarks {
			if !remark.IsZero() {
				lines = append(lines, msg.Join(" ", msg.Raw(fmt.Sprintf("`%d`", position+i)), remark))
			}
		}
		added = msg.Plural("{count} puzzle", "{count} puzzles", len(entries))
		outcome = msg.Lines(msg.New("✅ Your puzzles are numbers {first} to {last} in the queue of {channel}.", position, position+len(entries)-1, channel),
			msg.Raw(words.Fit(r.Language, lines, len(lines), discord.MaxContent/2)))
	}
	return r.say(outcome, r.whatOpensNext(ctx, home),
		r.logAction(ctx, msg.New("📥 {member} added {title} to the queue of {channel}.", words.Member(r.User), added, channel))), nil
}

func strandedPuzzles(count int) msg.Text {
	return msg.Plural("{count} puzzle is in the queue of a deleted channel.", "{count} puzzles are in the queue of a deleted channel.", count)
}

// What a button under the queue does with its entry. Each then shows the queue again.
const (
	selectEntry  = "select"
	turnPage     = "page" // as selectEntry, but the ids in one message must differ
	moveFirst    = "first"
	moveUp       = "up"
	moveDown     = "down"
	removeEntry  = "remove"
	takeStranded = "take" // it has no entry
)

// queueButton answers the buttons under the queue.
func (r request) queueButton(ctx context.Context, home discord.Place) (discord.Response, error) {
	action, _, _ := strings.Cut(r.argument, ":")
	id, _ := strconv.ParseInt(r.detail(), 10, 64) // 0 is no entry's
	entry, _, err := r.Store.Queued(ctx, r.Guild, id)
	var note msg.Text
	switch places := map[string]int{moveFirst: math.MinInt32, moveUp: -1, moveDown: +1}[action]; {
	case action == takeStranded:
		err = r.queues.TakeStranded(ctx, home)
	case entry.Channel != home.Channel:
		note = words.Warning(msg.New("That puzzle is no longer in the queue."))
	case places != 0:
		err = r.Store.MoveInQueue(ctx, entry, places)
	case action == removeEntry:
		if err = r.Store.RemoveFromQueue(ctx, r.Guild, id); err == nil {
			title := queue.Title(entry.Title)
			note = msg.Lines(msg.New("I removed {title}.", title), r.logAction(ctx,
				msg.New("🗑️ {member} removed {title} from the queue of {channel}.", words.Member(r.User), title, words.Channel(home.Channel))))
		}
	}
	if err != nil {
		return discord.Response{}, err
	}
	response, err := r.showQueue(ctx, home, id, note)
	response.Replace = true
	return response, err
}

// showQueue lists the page of a queue that holds the selected entry, or else the
// first, and shows that entry. It offers to take the puzzles of deleted channels.
func (r request) showQueue(ctx context.Context, home discord.Place, selected int64, note msg.Text) (discord.Response, error) {
	var take []discord.Button
	if stranded, err := r.queues.Stranded(ctx, r.Guild); stranded > 0 && err == nil {
		note = msg.Lines(note, words.Warning(strandedPuzzles(stranded)))
		take = append(take, r.button(queueID+":"+takeStranded, msg.Label("Move them here"), discord.Primary))
	}
	items, err := r.Store.Queue(ctx, home)
	if len(items) == 0 {
		empty := msg.New("The queue of {channel} is empty. Add a puzzle with `/sudoku-mod queue puzzle:`.", words.Channel(home.Channel))
		return withButtons(r.say(note, empty), take...), err
	}
	at := max(0, slices.IndexFunc(items, func(item store.QueueItem) bool { return item.ID == selected }))
	entry, _, err := r.Store.Queued(ctx, r.Guild, items[at].ID)
	p, puzzleErr := puzzle.Load(ctx, r.Store, r.Guild, entry.Puzzle)
	if err := cmp.Or(err, puzzleErr); err != nil {
		return discord.Response{}, err
	}
	lines := []msg.Text{note, msg.Plural("**The queue of {channel}** has {count} puzzle.", "**The queue of {channel}** has {count} puzzles.",
		words.Channel(home.Channel), len(items)), r.whatOpensNext(ctx, home)}
	button := func(action string, i int, label msg.Text, style discord.ButtonStyle) discord.Button {
		return r.button(fmt.Sprintf("%s:%s:%d", queueID, action, items[i].ID), label, style)
	}
	buttons := []discord.Button{
		button(moveFirst, at, msg.Label("Move to top"), discord.Plain), button(moveUp, at, msg.Label("Move up"), discord.Plain),
		button(moveDown, at, msg.Label("Move down"), discord.Plain), button(removeEntry, at, msg.Label("Remove"), discord.Danger),
	}
	start := at - at%pageLength
	end := min(start+pageLength, len(items))
	if len(items) > pageLength {
		buttons = append(buttons, button(turnPage, end%len(items), msg.Label("Next page"), discord.Plain))
	}
	for i := start; i < end; i++ {
		number, mark, style := strconv.Itoa(i+1), msg.Text{}, discord.Plain
		if i == at {
			mark, style = msg.Raw("👈"), discord.Primary
		}
		lines = append(lines, msg.Join(" ", msg.Raw("`"+number+"`"), queue.Title(words.Shorten(items[i].Title, maxListedTitle)), mark))
		buttons = append(buttons, button(selectEntry, i, msg.Raw(number), style))
	}
	lines = append(lines, msg.New("The buttons move or remove number {number}, which is shown below. To choose another puzzle, press its number.", at+1), puzzle.Rows(entry.Rows).Ask())
	return withButtons(r.show(p, lines...), append(buttons, take...)...), nil
}
