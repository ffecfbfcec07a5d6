package chat

import (
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const maxKnownLanguages = 4096

func (s *services) learnLanguage(in discord.Interaction) {
	if in.Language == msg.English {
		s.languages.Remove(in.User) // the default needs no memory
	} else {
		s.languages.Add(in.User, in.Language)
	}
}

// replyLanguage returns the language of a reply to a message.
func (s *services) replyLanguage(to discord.Message) msg.Language {
	if to.Guild != "" {
		return s.settings.Language(to.Guild)
	}
	if lang, known := s.languages.Get(to.Author); known {
		return lang
	}
	return msg.ForLocale(readSmallTalk(to.Content).locale)
}

// sharedLanguage returns the language of an answer that everybody can see.
func (s *services) sharedLanguage(in discord.Interaction) msg.Language {
	if in.Installed {
		return s.settings.Language(in.Guild)
	}
	return in.GuildLanguage
}
