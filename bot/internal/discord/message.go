package discord

import (
	"cmp"
	"hash/maphash"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// isByPerson is false for a message from a bot, a webhook or Discord itself.
func (w *messageData) isByPerson() bool {
	byBot := w.WebhookID != "" || w.Author != nil && (w.Author.Bot || w.Author.System)
	return !byBot && (w.Type == discordgo.MessageTypeDefault || w.Type == discordgo.MessageTypeReply)
}

// toMessage returns what a member wrote, linked to and forwarded.
func toMessage(w *messageData) Message {
	m := Message{Place: Place{Guild: ID(w.GuildID), Channel: ID(w.ChannelID)}, ID: ID(w.ID), Author: idOf(w.Author)}
	m.addBody(w)
	for _, forward := range w.Forwards {
		m.addBody(&forward.Message)
	}
	if w.Type == discordgo.MessageTypeReply && w.MessageReference != nil {
		m.ReplyTo, m.referenced = ID(w.MessageReference.MessageID), w.Referenced
	}
	m.digest = digest(&m)
	return m
}

func idOf(u *discordgo.User) ID {
	if u == nil {
		return ""
	}
	return ID(u.ID)
}

// toTarget returns a message that a member has pointed the bot to. That may be
// another bot's, which keeps its text and pictures in embeds or layout components.
func (c *Client) toTarget(w *messageData, at Place) Message {
	m := toMessage(w)
	m.Place, m.Own = at, m.Author != "" && m.Author == ID(c.state.Self())
	for _, embed := range w.Embeds {
		if embed.Type != "" && embed.Type != discordgo.EmbedTypeRich {
			continue // a link's preview is not what the author wrote
		}
		m.addText(embed.Description, false)
		for _, field := range embed.Fields {
			m.addText(field.Value, false)
		}
		m.addPicture(embed.Image, false)
	}
	m.addLayout(w.Components, false)
	return m
}

func (m *Message) addBody(w *messageData) {
	m.addText(w.Content, false)
	for _, file := range w.Attachments {
		m.Attachments = append(m.Attachments, toAttachment(file))
	}
	for _, embed := range w.Embeds {
		if embed.Type == discordgo.EmbedTypeImage { // a link to a picture, and not a page with a thumbnail
			m.addPicture(cmp.Or((*discordgo.MessageEmbedImage)(embed.Thumbnail), embed.Image), isSpoilerLink(w.Content, embed.URL))
		}
	}
}

// isSpoilerLink reports whether a link is behind a spoiler. Unless the text has
// it exactly once, as Discord spells it, any spoiler counts.
func isSpoilerLink(text, link string) bool {
	markup := ReadMarkup(text)
	if link == "" || strings.Count(text, link) != 1 {
		return markup.InSpoiler(0, len(text))
	}
	start := strings.Index(text, link)
	return markup.InSpoiler(start, start+len(link))
}

func (m *Message) addLayout(components []componentData, inSpoiler bool) {
	for _, c := range components {
		spoiler := inSpoiler || c.Spoiler
		m.addText(c.Content, spoiler)
		m.addPicture(&c.Media, spoiler)
		m.addLayout(c.Items, spoiler)
		m.addLayout(c.Children, spoiler)
	}
}

func (m *Message) addText(text string, spoiler bool) {
	if text == "" {
		return
	}
	if spoiler {
		text = SpoilerBars + strings.ReplaceAll(text, SpoilerBars, "") + SpoilerBars
	}
	if m.Content != "" {
		m.Content += "\n"
	}
	m.Content += text
}

// addPicture adds Discord's copy of a picture, if there is one.
func (m *Message) addPicture(media *discordgo.MessageEmbedImage, spoiler bool) {
	if media == nil || media.ProxyURL == "" {
		return
	}
	unsigned, _, _ := strings.Cut(media.ProxyURL, "?")
	name, _ := url.PathUnescape(path.Base(unsigned)) // a picture can do without a name
	m.Attachments = append(m.Attachments, Attachment{
		ID: ID(strconv.FormatUint(maphash.String(hashSeed, unsigned), 10)), Name: name, ContentType: "image/*", URL: media.ProxyURL,
		Spoiler: spoiler || strings.HasPrefix(name, spoilerPrefix),
	})
}

func toAttachment(w attachmentData) Attachment {
	const flagSpoiler = 1 << 3
	spoiler := w.Flags&flagSpoiler != 0 || strings.HasPrefix(w.Filename, spoilerPrefix)
	return Attachment{ID: ID(w.ID), Name: w.Filename, ContentType: w.ContentType, URL: w.URL, Size: int64(w.Size), Spoiler: spoiler}
}
