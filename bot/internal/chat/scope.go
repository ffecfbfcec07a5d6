package chat

import (
	"slices"
	"strings"

	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/read/attachment"
	"sudokubot/parser"
)

// A scope is how much of a message the listener may reply about.
type scope int

const (
	nothing    scope = iota
	codeBlocks       // and a long paste, which Discord shows as one
	problems         // read as everything, but reply only about broken rules and near misses
	everything
	addressed // a DM or a mention: everything, and an answer even if there is no board
)

func scopeOf(m discord.Message, mode settings.Mode) scope {
	switch {
	case m.Guild == "":
		return addressed
	case mode == settings.Off:
		return nothing
	case m.MentionsBot:
		return addressed
	case mode == settings.Everything:
		return everything
	case mode == settings.Problems:
		return problems
	}
	return codeBlocks
}

// includes reports whether a file is in scope.
func (s scope) includes(file discord.Attachment) bool {
	return s == addressed || s > codeBlocks && attachment.IsReadable(file) || s == codeBlocks && attachment.IsLongPaste(file)
}

// mayHoldBoard is a quick look at whether a message could get a reply. It parses
// nothing and does not allocate.
func (s scope) mayHoldBoard(m discord.Message) bool {
	readsText := s > codeBlocks || s == codeBlocks && strings.Contains(m.Content, discord.Fence)
	return s == addressed || slices.ContainsFunc(m.Attachments, s.includes) || readsText && parser.MayHoldBoard(m.Content)
}

var purposes = [...]read.Purpose{
	nothing: read.Guarding, codeBlocks: read.CodeBlocks, problems: read.Unasked, everything: read.Unasked, addressed: read.Asked,
}

// request returns what to read of a message.
func (s scope) request(m discord.Message) read.Request {
	req := read.Request{Purpose: purposes[s], Member: m.Author, Message: m.ID, Text: m.Content}
	for _, file := range m.Attachments {
		if s.includes(file) {
			req.Files = append(req.Files, file)
		}
	}
	return req
}
