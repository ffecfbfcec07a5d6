package club

import (
	"context"
	"fmt"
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

type queueHandlers struct{ *services }

// command answers /sudoku-mod queue.
func (h queueHandlers) command(ctx context.Context, r request) (discord.Response, error) {
	home, _, err := h.queues.Home(ctx, r.Place)
	if err != nil {
		return discord.Response{}, err
	} else if len(r.Values) == 0 {
		return h.show(ctx, r, home, 0, msg.Text{})
	}
	puzzles, err := h.contestPuzzles(ctx, r)
	if err != nil {
		return discord.Response{}, err
	}
	var specs []queue.Spec
	for _, p := range puzzles {
		specs = append(specs, p.Spec)
	}
	position, err := h.queues.Add(ctx, home, r.User, r.ID, specs...)
	if err != nil {
		return discord.Response{}, err
	}
	added, channel := queue.Title(puzzles[0].Puzzle.Title), words.Channel(home.Channel)
	outcome := msg.Lines(msg.New("✅ {title} is number {position} in the queue of {channel}.", added, position, channel), puzzles[0].findings, puzzles[0].repeats)
	if len(puzzles) > 1 {
		added = msg.Plural("{count} puzzle", "{count} puzzles", len(puzzles))
		outcome = msg.Lines(msg.New("✅ Your puzzles are numbers {first} to {last} in the queue of {channel}.", position, position+len(puzzles)-1, channel),
			remarksOnMany(r.Language, puzzles, position))
	}
	return r.say(outcome, h.whatOpensNext(ctx, home),
		h.logAction(ctx, r, msg.New("📥 {member} added {title} to the queue of {channel}.", words.Member(r.User), added, channel))), nil
}

// remarksOnMany says which of many puzzles are repeats, or were only partly checked.
func remarksOnMany(lang msg.Language, puzzles []contestPuzzle, position int) msg.Text {
	var lines []msg.Text
	for i, p := range puzzles {
		if remark := msg.Join(" ", p.Puzzle.NotChecked(), p.repeats); !remark.IsZero() {
			lines = append(lines, msg.Join(" ", msg.Raw(fmt.Sprintf("`%d`", position+i)), remark))
		}
	}
	return msg.Raw(words.Fit(lang, lines, len(lines), discord.MaxContent/2))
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

// button answers the buttons under the queue.
func (h queueHandlers) button(ctx context.Context, r request) (discord.Response, error) {
	home, _, err := h.queues.Home(ctx, r.Place)
	if err != nil {
		return discord.Response{}, err
	}
	action, id, _ := strings.Cut(r.argument, ":")
	entry, found, err := h.queues.Get(ctx, home, parseID(id))
	var note msg.Text
	switch places := map[string]int{moveFirst: queue.ToFront, moveUp: -1, moveDown: +1}[action]; {
	case action == takeStranded:
		err = h.queues.TakeStranded(ctx, home)
	case !found:
		note = words.Warning(msg.New("That puzzle is no longer in the queue."))
	case places != 0:
		err = h.queues.Move(ctx, entry, places)
	case action == removeEntry:
		if err = h.queues.Remove(ctx, entry); err == nil {
			title := queue.Title(entry.Title)
			note = msg.Lines(msg.New("I removed {title}.", title), h.logAction(ctx, r,
				msg.New("🗑️ {member} removed {title} from the queue of {channel}.", words.Member(r.User), title, words.Channel(home.Channel))))
		}
	}
	if err != nil {
		return discord.Response{}, err
	}
	response, err := h.show(ctx, r, home, entry.ID, note)
	response.Replace = true
	return response, err
}

// show is showPage, with an offer to take the puzzles of deleted channels.
func (h queueHandlers) show(ctx context.Context, r request, home discord.Place, selected int64, note msg.Text) (discord.Response, error) {
	stranded, err := h.queues.Stranded(ctx, r.Guild)
	if stranded == 0 || err != nil {
		return h.showPage(ctx, r, home, selected, note)
	}
	response, err := h.showPage(ctx, r, home, selected, msg.Lines(note, words.Warning(strandedPuzzles(stranded))))
	response.Buttons = append(response.Buttons, r.button(queueID+":"+takeStranded, msg.Label("Move them here"), discord.Primary))
	return response, err
}

// showPage lists the page of a queue that holds the selected entry, or else the first, and shows that entry.
func (h queueHandlers) showPage(ctx context.Context, r request, home discord.Place, selected int64, note msg.Text) (discord.Response, error) {
	items, err := h.queues.List(ctx, home)
	if len(items) == 0 {
		return r.say(note, msg.New("The queue of {channel} is empty. Add a puzzle with `/sudoku-mod queue puzzle:`.", words.Channel(home.Channel))), err
	}
	at := max(0, slices.IndexFunc(items, func(item store.QueueItem) bool { return item.ID == selected }))
	entry, _, err := h.queues.Get(ctx, home, items[at].ID)
	if err != nil {
		return discord.Response{}, err
	}
	p, err := puzzle.FromRecord(entry.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	lines := []msg.Text{note, msg.Plural("**The queue of {channel}** has {count} puzzle.", "**The queue of {channel}** has {count} puzzles.",
		words.Channel(home.Channel), len(items)), h.whatOpensNext(ctx, home)}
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
	post := p.Post(r.Language, lines...)
	post.Buttons = buttons
	return discord.Response{Post: post}, nil
}
