package chat

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// fixBoard opens the whole board in a form, and checks what comes back.
func (x *interactions) fixBoard(ctx context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	if lang := in.Language; in.Kind == discord.ButtonPress {
		field := gridField(lang, render.Plain(r.Grid(false)))
		return discord.Response{Form: &discord.Form{ID: in.Name, Title: offerFix.label.In(lang), Fields: []discord.Field{field}}}, nil
	}
	req := requestOf(in, 0, false)
	req.original = &r
	return x.answerCheck(ctx, in, req)
}

// keepWhatTextLoses gives a fixed board the spoiler, marks, givens, clues and
// setter's solution of the original.
func keepWhatTextLoses(original, fixed verdict.Result) verdict.Result {
	fixed.Spoiler = fixed.Spoiler || original.Spoiler
	if fixed.Err != nil || fixed.Board.Size() != original.Board.Size() {
		return fixed
	}
	if fixed.Marks = original.Marks; !original.KnowsGivens() {
		return fixed
	}
	// The givens of a picture may have been misread, but not those of a link.
	if !givensAreFromLink(original) {
		original = original.WithGivensFrom(fixed.Board, original.Board.Given)
	}
	return fixed.WithPuzzle(original)
}

// maxFormFields is Discord's limit. Further unsure cells get a further form.
const maxFormFields = 5

// fixUnsure asks for just the cells of a picture that could not be read.
func (x *interactions) fixUnsure(ctx context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	lang, size := in.Language, r.Board.Size()
	first, last := string(r.Symbols.Of(1)), string(r.Symbols.Of(size))
	cells := r.Unsure[:min(len(r.Unsure), maxFormFields)]
	if in.Kind == discord.ButtonPress {
		form := &discord.Form{ID: in.Name, Title: offerUnsure.label.In(lang)}
		for _, cell := range cells {
			form.Fields = append(form.Fields, discord.Field{
				Name:        cell.String(),
				Label:       msg.Label("Row {row}, column {column} ({cell})", cell.Row+1, cell.Col+1, cell).In(lang),
				Placeholder: msg.Hint("{first} to {last}, or . for a blank", first, last).In(lang),
				Short:       true,
			})
		}
		return discord.Response{Form: form}, nil
	}

	var unread []validator.Cell
	for _, cell := range cells {
		if digit, ok := parseCell(in.Values[cell.String()].Text, size, r.Symbols); ok {
			r.Board = r.Board.WithDigit(cell, digit)
		} else {
			unread = append(unread, cell)
		}
	}
	r.Unsure, r.Picture = slices.Concat(unread, r.Unsure[len(cells):]), true
	batch := reply.BatchOf(r)
	post := x.buttons.verdictPost(ctx, in.User, lang, &batch)
	if len(unread) > 0 {
		addNotes(&post, lang, msg.New("I could not read what you typed for {cells}. Type {first} to {last}, or . for a blank.", verdict.CellList(unread, maxFormFields), first, last))
	}
	return discord.Response{Post: post}, nil
}

// parseCell reads what a member typed for one cell. A blank is 0.
func parseCell(text string, size int, symbols source.Symbols) (digit int, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(width.Fold.String(text))) // a Japanese keyboard types wide digits
	if slices.Contains([]string{".", "。", "-", "_"}, text) {
		return 0, true
	}
	for digit := 1; digit <= size; digit++ {
		if text == string(symbols.Of(digit)) {
			return digit, true
		}
	}
	digit, err := strconv.Atoi(text)
	return digit, symbols == "" && err == nil && 0 <= digit && digit <= size
}
