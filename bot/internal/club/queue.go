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
	switch {
	case err != nil:
		return discord.Response{}, err
	case len(r.Values) == 0:
		return h.show(ctx, r, home, 0, msg.Text{})
	case r.text("puzzle") == "":
		return discord.Response{}, msg.New("Give the `puzzle` too. To see the queue, leave every option out.")
	}
	checked, rows, err := h.contestPuzzle(ctx, r)
	if err != nil {
		return discord.Response{}, err
	}
	repeat, err := h.queues.Repeat(ctx, r.Guild, checked.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	position, err := h.queues.Add(ctx, queue.Spec{Place: home, Puzzle: checked.Puzzle, Rows: rows, Moderator: r.User, Request: r.ID})
	if err != nil {
		return discord.Response{}, err
	}
	title, channel := queue.Title(checked.Title), words.Channel(home.Channel)
	return r.say(
		msg.New("✅ {title} is number {position} in the queue of {channel}.", title, position, channel),
		msg.Lines(checked.Notes...),
		warnings(repeat),
		h.whatOpensNext(ctx, home),
		h.logAction(ctx, r, msg.New("📥 {member} added {title} to the queue of {channel}.", words.Member(r.User), title, channel)),
	), nil
}

// What a button under the queue does with its entry. Each then shows the queue again.
const (
	selectEntry = "select"
	turnPage    = "page" // as selectEntry, but the ids in one message must differ
	moveFirst   = "first"
	moveUp      = "up"
	moveDown    = "down"
	removeEntry = "remove"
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

// show lists the page of a queue that holds the selected entry, or else the first, and shows that entry.
func (h queueHandlers) show(ctx context.Context, r request, home discord.Place, selected int64, note msg.Text) (discord.Response, error) {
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

// sendToModerators answers the button of that name.
func (h queueHandlers) sendToModerators(ctx context.Context, r request) (discord.Response, error) {
	submission, err := h.archive.Unpack(ctx, r.argument, r.User)
	if err != nil {
		return discord.Response{}, err
	}
	if h.archive.IsSecret(ctx, r.Place, r.User, submission.Puzzle) {
		return discord.Response{}, puzzle.InContest()
	}
	s := queue.Submission{ID: submission.ID}
	if s.Puzzle, err = h.checker.Solve(ctx, submission.Puzzle); err != nil {
		return discord.Response{}, err
	}
	if s.Earlier, err = h.archive.Earlier(ctx, r.Guild, s.Puzzle); err != nil {
		return discord.Response{}, err
	}
	if s.Place, _, err = h.queues.Home(ctx, r.Place); err != nil {
		return discord.Response{}, err
	}
	return r.replace(msg.New("✅ I sent your puzzle to the moderators. If they use it in a contest, it will carry your name.")), h.queues.Submit(ctx, s)
}

// accept answers the Accept button in the log channel.
func (h queueHandlers) accept(ctx context.Context, r request) (discord.Response, error) {
	id, channel, _ := strings.Cut(r.argument, ":")
	entry, err := h.queues.Accept(ctx, discord.Place{Guild: r.Guild, Channel: discord.ID(channel)}, parseID(id), r.User)
	return h.decided(r, entry, msg.New("✅ {member} accepted {title} into the queue of {channel}.",
		words.Member(r.User), queue.Title(entry.Title), words.Channel(discord.ID(channel)))), err
}

// decline answers the Decline button in the log channel.
func (h queueHandlers) decline(ctx context.Context, r request) (discord.Response, error) {
	entry, err := h.queues.Decline(ctx, r.Guild, parseID(r.argument))
	return h.decided(r, entry, msg.New("🚫 {member} declined {title}.", words.Member(r.User), queue.Title(entry.Title))), err
}

// decided puts the decision in place of the buttons, where all moderators see it.
func (h queueHandlers) decided(r request, entry store.QueueEntry, decision msg.Text) discord.Response {
	p, err := puzzle.FromRecord(entry.Puzzle)
	if err != nil {
		return r.replace(decision)
	}
	post := p.Post(h.settings.Language(r.Guild), decision)
	post.Names = append(post.Names, r.User)
	return discord.Response{Post: post, Replace: true}
}
