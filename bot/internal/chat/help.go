package chat

import (
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
)

func (x *interactions) help(in discord.Interaction) discord.Response {
	response := discord.Private(x.helpText().In(in.Language))
	addNotes(&response.Post, in.Language, x.missingBotNote(in))
	return response
}

func (s *services) helpText() msg.Text {
	command := s.Discord.CommandMention
	var codeBlock msg.Text
	if s.Discord.ReadsMessages() {
		codeBlock = msg.New("Post it in a code block.")
	}
	return msg.Lines(
		msg.New("I check sudoku boards and show where the mistakes are. I never tell you a right digit."),
		heading(msg.New("To check a board")),
		msg.New("I read text, puzzle links, files, screenshots and photos."),
		bullets(
			msg.New("Use {command}. Only you see the answer.", command(checkCommand)),
			msg.New("Mention me beside it or in a reply to it, or send it to me in a DM."),
			codeBlock,
			msg.New("On any message, choose Apps > {command}.", checkMessageLabel),
		),
		msg.New("Send the original puzzle too, and I can find every wrong entry."),
		heading(msg.New("In a server's club")),
		bullets(
			msg.New("{command} shares a puzzle.", command("sudoku-club submit")),
			msg.New("{command} sends your answer to a contest.", command("sudoku-club answer")),
			msg.New("{command} shows who is ahead.", command("sudoku-club standings")),
			msg.New("{command} lists past puzzles.", command("sudoku-club archive")),
		),
		heading(msg.New("For moderators")),
		bullets(
			msg.New("{command} sets what I answer in a channel.", command("sudoku-mod channel")),
			msg.New("{command} starts a contest.", command("sudoku-mod open")),
		),
	)
}

func heading(text msg.Text) msg.Text {
	return text.Map(func(words string) string { return "\n**" + words + "**" })
}

func bullets(items ...msg.Text) (list msg.Text) {
	for _, item := range items {
		if !item.IsZero() {
			list = msg.Lines(list, item.Map(func(words string) string { return "- " + words }))
		}
	}
	return list
}

// nothingFound is the answer to somebody who asked and brought no board.
func (s *services) nothingFound() msg.Text {
	return msg.Lines(read.ErrNothingFound, msg.New("For more help, use {command}.", s.Discord.CommandMention(helpCommand)))
}

// missingBotNote explains the silence in a server where Add App has installed
// only the commands. Elsewhere it is the zero Text.
func (s *services) missingBotNote(in discord.Interaction) msg.Text {
	if !in.CommandsOnly {
		return msg.Text{}
	}
	return msg.New("This server added my commands but not me, so I can't see its messages. An admin can add me here: {link}", "<"+s.Discord.InviteLink()+">")
}
