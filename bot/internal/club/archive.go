package club

import (
	"cmp"
	"context"
	"fmt"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const (
	pageLength     = 10 // of a list with buttons
	maxListedTitle = 40
)

// submit answers /sudoku-club submit and its form.
func (r request) submit(ctx context.Context) (discord.Response, error) {
	input := r.input(gridField)
	if r.Kind == discord.SlashCommand && input.Text == "" && !input.HasFile() {
		return r.submitForm(), nil
	}
	checked, err := r.checker.Check(ctx, input)
	if err != nil {
		return discord.Response{}, err
	}
	checked.Title = cmp.Or(r.line("title"), checked.Title)
	sent := checked.Puzzle
	sent.Author = r.User
	earlier, err := r.archive.Admit(ctx, r.Place, sent)
	if err != nil {
		return discord.Response{}, err
	}
	packed, err := r.archive.Pack(ctx, r.ID, sent, discord.MaxCustomID-len(postID+":"))

	next := msg.New("Press **Post** to show it here under your name, or **Send to moderators** to offer it for a contest.")
	buttons := []discord.Button{
		r.button(postID+":"+packed, msg.Label("Post"), discord.Primary),
		r.button(sendID+":"+packed, msg.Label("Send to moderators"), discord.Plain),
	}
	if r.Settings.Mode(r.Place) == settings.Off {
		next, buttons = archive.ErrChannelOff, buttons[1:]
	}
	return withButtons(r.show(checked.Puzzle,
		checked.Verdict(), checked.Notes,
		earlier, words.If(earlier.IsZero(), msg.New("This puzzle is new to this server.")),
		next, words.If(checked.Title != "", msg.Raw(words.Bold(checked.Title))),
	), buttons...), err
}

// submitForm has a field for the title only if one was given, since a field cannot be left empty.
func (r request) submitForm() discord.Response {
	form := discord.Form{ID: submitID, Title: msg.Label("Submit a puzzle").In(r.Language), Fields: []discord.Field{{
		Name: gridField, Label: msg.Label("Your puzzle").In(r.Language), Placeholder: msg.Hint("Rows with . for a blank, or a link").In(r.Language),
	}}}
	if title := r.line("title"); title != "" {
		form.Fields = append(form.Fields, discord.Field{Name: "title", Label: msg.Label("Title").In(r.Language), Value: title, Short: true})
	}
	return discord.Response{Form: &form}
}

// submission returns the puzzle behind a Post or Send to moderators button.
func (r request) submission(ctx context.Context) (archive.Submission, error) {
	return r.archive.Unpack(ctx, r.argument, r.User)
}

// post answers the Post button.
func (r request) post(ctx context.Context, s archive.Submission) (discord.Response, error) {
	entry, err := r.archive.Post(ctx, s, r.Place, r.ID)
	return r.replace(msg.New("✅ Posted as puzzle #{number}: {link}", entry.Number, entry.URL)), err
}

// archived returns the puzzle whose number is in an option or an id.
func (r request) archived(ctx context.Context) (archive.Entry, error) {
	return r.archive.Get(ctx, r.Guild, cmp.Or(r.Values["number"].Number, int(r.subject())))
}

// browse answers /sudoku-club archive, and the buttons that turn its pages.
func (r request) browse(ctx context.Context) (discord.Response, error) {
	if r.Values["number"].Number != 0 {
		entry, err := r.archived(ctx)
		return discord.Response{Post: entry.Post(r.Language, msg.New("First posted here: {link}", entry.URL))}, err
	}
	before := cmp.Or(int(r.subject()), archive.Newest)
	entries, err := r.archive.List(ctx, r.Guild, before, pageLength+1)
	if len(entries) == 0 || err != nil {
		return r.say(msg.New("The archive is empty. Posted puzzles and closed contests go in it.")), err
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
func (r request) remove(ctx context.Context, entry archive.Entry) (discord.Response, error) {
	if err := r.Store.RemoveFromArchive(ctx, r.Guild, entry.Number); err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.New("I removed puzzle #{number} from the archive. Its message stays, unless you delete it: {link}", entry.Number, entry.URL),
		r.logAction(ctx, msg.New("🗑️ {member} removed puzzle #{number} from the archive: {link}", words.Member(r.User), entry.Number, entry.URL)),
	), nil
}
