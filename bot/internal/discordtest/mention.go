package discordtest

import (
	"regexp"
	"slices"
	"strings"
)

var (
	userMention = regexp.MustCompile(`<@!?(\d+)>`)
	roleMention = regexp.MustCompile(`<@&(\d+)>`)
	massMention = regexp.MustCompile(`@(everyone|here)`)
)

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

func mentionedUsers(content string) []string { return mentioned(userMention, content) }

func mentioned(kind *regexp.Regexp, content string) []string {
	if !strings.Contains(content, "@") {
		return nil
	}
	return mapSlice(kind.FindAllStringSubmatch(content, -1), func(match []string) string { return match[1] })
}

// recordPings adds those whom this version of the bot's message pings. With no
// rules given everything pings, or in an interaction's answer every user.
func (m *Message) recordPings(allowed *allowedMentions) {
	switch {
	case allowed != nil:
	case m.interaction != nil:
		allowed = &allowedMentions{Parse: []string{"users"}}
	default:
		allowed = &allowedMentions{Parse: []string{"users", "roles", "everyone"}, RepliedUser: true}
	}
	pinged := slices.Clone(m.Pinged)
	m.Named = nil
	for name, kind := range map[string]*regexp.Regexp{"users": userMention, "roles": roleMention, "everyone": massMention} {
		for _, id := range mentioned(kind, m.Content) {
			switch {
			case !slices.Contains(allowed.Parse, name) && !slices.Contains(allowed.Users, id) && !slices.Contains(allowed.Roles, id):
			case kind == roleMention && !m.Channel.botMayPing(id):
			case kind == roleMention && m.Channel.Parent != nil && slices.ContainsFunc(m.Channel.Guild.roles, func(r *Role) bool { return r.ID == id && r.large }):
				m.Flags |= flagFailedToMention
			case kind == userMention && m.Flags&flagSilent != 0:
				m.Named = append(m.Named, id)
			default:
				pinged = append(pinged, id)
			}
		}
	}
	m.pingsReplied = allowed.RepliedUser
	if replied := m.Channel.d.messages[m.ReplyTo]; replied != nil && m.pingsReplied {
		pinged = append(pinged, replied.Author.ID)
	}
	slices.Sort(pinged)
	m.Pinged = slices.Compact(pinged)
	m.Channel.d.pinged = append(m.Channel.d.pinged, m.Pinged...)
}

// botMayPing is false for a role of c's guild that is protected from mentions.
func (c *Channel) botMayPing(role string) bool {
	protected := func(r *Role) bool { return r.ID == role && !r.mentionable }
	return c.Guild == nil || c.botMay(MentionEveryone) || !slices.ContainsFunc(c.Guild.roles, protected)
}

// Pinged returns everybody whom the bot has pinged so far, in messages since
// deleted too: user and role ids, "everyone" and "here".
func (d *Discord) Pinged() []string {
	defer d.lock()()
	return slices.Compact(slices.Sorted(slices.Values(d.pinged)))
}
