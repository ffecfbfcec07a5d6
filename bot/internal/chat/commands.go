package chat

import (
	"context"
	"slices"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// These names are in Discord's menus and in forms that are open, so they are fixed.
const (
	checkCommand        = "sudoku"
	checkMessageCommand = "Check sudoku"
	helpCommand         = "sudoku-help"

	gridOption   = "grid"
	fileOption   = "file"
	puzzleOption = "puzzle"
	rulesOption  = "rules"
	shareOption  = "share"
)

var checkMessageLabel = msg.Label("Check sudoku")

// Commands returns the commands that a [Chat] answers.
func Commands() []discord.Command {
	return []discord.Command{
		{
			Name: checkCommand, Help: msg.Hint("Check a sudoku board"), Anywhere: true,
			Options: []discord.Option{
				{Type: discord.TextOption, Name: gridOption, Help: msg.Hint("The board, or a link to it. Leave it out to get a form.")},
				{Type: discord.FileOption, Name: fileOption, Help: msg.Hint("A screenshot, a photo or a puzzle file")},
				{Type: discord.TextOption, Name: puzzleOption, Help: msg.Hint("The original puzzle or its link, to find wrong entries")},
				{Type: discord.TextOption, Name: rulesOption, Help: msg.Hint("Extra rules, such as {examples}", "diagonal, anti-knight, anti-king"), Suggest: suggestRules},
				{Type: discord.FlagOption, Name: shareOption, Help: msg.Hint("Show the answer to everybody here")},
			},
		},
		{Name: checkMessageCommand, Label: checkMessageLabel, OnMessage: true, Anywhere: true},
		{Name: helpCommand, Help: msg.Hint("See what I can do"), Anywhere: true},
	}
}

var suggestedRules = []validator.Extras{
	validator.Diagonals, validator.AntiKnight, validator.AntiKing, validator.FallingDiagonal, validator.RisingDiagonal,
}

// suggestRules completes the last rule of a list, or adds one to a list that is complete.
func suggestRules(_ context.Context, _ discord.Interaction, typed string) (choices []discord.Choice) {
	suggest := func(rules validator.Extras) {
		value := strings.Join(rules.Names(), ", ")
		if value != "" && !slices.ContainsFunc(choices, func(c discord.Choice) bool { return c.Value == value }) {
			choices = append(choices, discord.Choice{Value: value})
		}
	}
	chosen, err := validator.ParseExtras(typed)
	begun := ""
	if err != nil {
		comma := strings.LastIndexByte(typed, ',') + 1
		if chosen, err = validator.ParseExtras(typed[:comma]); err != nil {
			return nil // a suggestion would drop a rule that the member meant
		}
		begun = strings.Join(strings.Fields(strings.ToLower(typed[comma:])), "-")
	} else {
		suggest(chosen)
	}
	for _, rule := range suggestedRules {
		if strings.Contains(rule.Names()[0], begun) && !chosen.Has(rule) {
			suggest(chosen | rule)
		}
	}
	return choices
}
