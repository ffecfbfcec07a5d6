package club

import (
	"cmp"
	"context"
	"fmt"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const (
	pageLength     = 10 // of a list with buttons
	maxListedTitle = 40
)

type archiveHandlers struct{ *services }

// submit answers /sudoku-club submit and its form.
func (h archiveHandlers) submit(ctx context.Context, r request) (discord.Response, error) {
	title, err := r.title()
	input := r.input(gridField)
	switch {
	case err != nil:
		return discord.Response{}, err
	case r.Kind == discord.SlashCommand && input.Text == "" && !input.HasFile():
		return submitForm(r, title), nil
	}
	checked, err := h.checker.Check(ctx, input)
	if err != nil {
		return discord.Response{}, err
	}
	if h.archive.IsSecret(ctx, r.Place, r.User, checked.Puzzle) {
		return discord.Response{}, puzzle.InContest()
	}
	checked.Title = cmp.Or(title, checked.Title)
	earlier, err := h.archive.Earlier(ctx, r.Guild, checked.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	if earlier.IsZero() {
		earlier = msg.New("This puzzle is new to this server.")
	}
	sent := checked.Puzzle
	sent.Author = r.User
	packed, err := h.archive.Pack(ctx, r.ID, sent, discord.MaxCustomID-len(postID+":"))
	if err != nil {
		return discord.Response{}, err
	}
	next := msg.New("Press **Post** to show it here under your name, or **Send to moderators** to offer it for a contest.")
	buttons := []discord.Button{
		r.button(postID+":"+packed, msg.Label("Post"), discord.Primary),
		r.button(sendID+":"+packed, msg.Label("Send to moderators"), discord.Plain),
	}
	if h.settings.Mode(r.Place) == settings.Off {
		next, buttons = archive.ChannelOff(), buttons[1:]
	}
	var titleLine msg.Text
	if checked.Title != "" {
		titleLine = msg.Raw(words.Bold(checked.Title))
	}
	post := checked.Post(r.Language, checked.Verdict(), msg.Lines(checked.Notes...), earlier, next, titleLine)
	post.Buttons = buttons
	return discord.Response{Post: post}, nil
}

// submitForm has a field for the title only if one was given, since a field cannot be left empty.
func submitForm(r request, title string) discord.Response {
	form := discord.Form{ID: submitID, Title: msg.Label("Submit a puzzle").In(r.Language), Fields: []discord.Field{{
		Name: gridField, Label: msg.Label("Your puzzle").In(r.Language), Placeholder: msg.Hint("Rows with . for a blank, or a link").In(r.Language),
	}}}
	if title != "" {
		form.Fields = append(form.Fields, discord.Field{Name: "title", Label: msg.Label("Title").In(r.Language), Value: title, Short: true})
	}
	return discord.Response{Form: &form}
}

// post answers the Post button.
func (h archiveHandlers) post(ctx context.Context, r request) (discord.Response, error) {
	submission, err := h.archive.Unpack(ctx, r.argument, r.User)
	if err != nil {
		return discord.Response{}, err
	}
	entry, err := h.archive.Post(ctx, archive.Spec{Submission: submission, Place: r.Place, Request: r.ID})
	return r.replace(msg.New("✅ Posted as puzzle #{number}: {link}", entry.Number, entry.URL)), err
}

// browse answers /sudoku-club archive, and the buttons that turn its pages.
func (h archiveHandlers) browse(ctx context.Context, r request) (discord.Response, error) {
	if number := r.Values["number"].Number; number != 0 {
		entry, err := h.archive.Get(ctx, r.Guild, number)
		if err != nil {
			return discord.Response{}, err
		}
		return discord.Response{Post: entry.Post(r.Language, msg.New("First posted here: {link}", entry.URL))}, nil
	}
	before := cmp.Or(int(parseID(r.argument)), archive.Newest)
	entries, err := h.archive.List(ctx, r.Guild, before, pageLength+1)
	if err != nil {
		return discord.Response{}, err
	}
	if len(entries) == 0 {
		return r.say(msg.New("The archive is empty. Posted puzzles and closed contests go in it.")), nil
	}
	page := entries[:min(len(entries), pageLength)]
	lines := []msg.Text{msg.New("📚 **The archive**, newest first. To solve one, use `/sudoku-club archive number:{number}`.", page[0].Number)}
	for _, entry := range page {
		lines = append(lines, archiveLine(entry))
	}
	response := r.say(lines...)
	response.Replace = r.Kind == discord.ButtonPress
	if before != archive.Newest {
		response.Buttons = append(response.Buttons, r.button(archiveID, msg.Label("Newest"), discord.Plain))
	}
	if len(entries) > pageLength {
		response.Buttons = append(response.Buttons, r.button(fmt.Sprintf("%s:%d", archiveID, page[pageLength-1].Number), msg.Label("Older"), discord.Plain))
	}
	return response, nil
}

func archiveLine(e archive.Entry) msg.Text {
	icon, name := "🧩", e.Describe().Map(func(text string) string { return words.Shorten(text, 2*maxListedTitle) })
	if e.WasContest {
		icon = "🏁"
	}
	if e.Title != "" {
		name = msg.Raw(words.Bold(words.Shorten(e.Title, maxListedTitle)))
	}
	return msg.Join(" ", msg.Raw(fmt.Sprintf("%s [#%d](<%s>)", icon, e.Number, e.URL)), name)
}

// remove answers /sudoku-mod remove.
func (h archiveHandlers) remove(ctx context.Context, r request) (discord.Response, error) {
	entry, err := h.archive.Remove(ctx, r.Guild, r.Values["number"].Number)
	if err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.New("I removed puzzle #{number} from the archive. Its message stays, unless you delete it: {link}", entry.Number, entry.URL),
		h.logAction(ctx, r, msg.New("🗑️ {member} removed puzzle #{number} from the archive: {link}", words.Member(r.User), entry.Number, entry.URL)),
	), nil
}
