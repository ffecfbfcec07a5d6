package discord

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

const (
	flagSuppressEmbeds = 1 << 2
	flagEphemeral      = 1 << 6
	flagSilent         = 1 << 12
	maxNames           = 100
	buttonsPerRow      = 5
	spoilerPrefix      = "SPOILER_"
)

func (p Post) uploads() []rest.File {
	files := make([]rest.File, len(p.Files))
	for i, f := range p.Files {
		files[i] = rest.File{Name: f.uploadName(), ContentType: f.ContentType, Data: f.Data}
	}
	return files
}

func (f File) uploadName() string {
	if f.Spoiler && !strings.HasPrefix(f.Name, spoilerPrefix) {
		return spoilerPrefix + f.Name
	}
	return f.Name
}

// A messagePayload creates or edits a message. Its lists are sent even when
// empty, because an edit keeps whatever it does not mention.
type messagePayload struct {
	Content         string                   `json:"content"`
	Flags           int                      `json:"flags"`
	AllowedMentions mentionsPayload          `json:"allowed_mentions"`
	Attachments     []attachmentPayload      `json:"attachments"`
	Components      []componentPayload       `json:"components"`
	Embeds          []discordgo.MessageEmbed `json:"embeds"`
	Reference       *referencePayload        `json:"message_reference,omitempty"`
	Nonce           string                   `json:"nonce,omitempty"`
	EnforceNonce    bool                     `json:"enforce_nonce,omitempty"`
}

type mentionsPayload struct {
	Parse       [0]string `json:"parse"`
	Users       []ID      `json:"users,omitempty"`
	Roles       []ID      `json:"roles,omitempty"`
	RepliedUser bool      `json:"replied_user"`
}

type attachmentPayload struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type referencePayload struct {
	Message  ID   `json:"message_id"`
	Channel  ID   `json:"channel_id"`
	Required bool `json:"fail_if_not_exists"`
}

// A componentPayload is a row, a button, or a form's label or field.
type componentPayload struct {
	Type        discordgo.ComponentType `json:"type"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Style       int                     `json:"style,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Value       string                  `json:"value,omitempty"`
	URL         string                  `json:"url,omitempty"`
	Description string                  `json:"description,omitempty"`
	Required    *bool                   `json:"required,omitempty"`
	Component   *componentPayload       `json:"component,omitempty"`
	Components  []componentPayload      `json:"components,omitempty"`
}

type formPayload struct {
	CustomID   string             `json:"custom_id"`
	Title      string             `json:"title"`
	Components []componentPayload `json:"components"`
}

var buttonStyles = map[ButtonStyle]discordgo.ButtonStyle{
	Plain:   discordgo.SecondaryButton,
	Primary: discordgo.PrimaryButton,
	Danger:  discordgo.DangerButton,
}

func (p Post) payload() messagePayload {
	m := messagePayload{
		Content:     p.Content,
		Flags:       flagSuppressEmbeds,
		Attachments: make([]attachmentPayload, len(p.Files)),
		Components:  []componentPayload{},
		Embeds:      []discordgo.MessageEmbed{},
	}
	if p.Embed != "" {
		m.Flags, m.Embeds = 0, []discordgo.MessageEmbed{{Description: p.Embed}}
	}
	switch {
	case p.Ping != "":
		m.AllowedMentions.Roles = []ID{p.Ping}
	case len(p.Names) > 0:
		// Discord sends a member's name along only with a mention that is allowed.
		names := slices.Compact(slices.Sorted(slices.Values(p.Names)))
		m.AllowedMentions.Users = names[:min(len(names), maxNames)]
		m.Flags |= flagSilent
	}
	for i, f := range p.Files {
		m.Attachments[i] = attachmentPayload{strconv.Itoa(i), f.uploadName(), clip(f.AltText, MaxAltText)}
	}
	for buttons := range slices.Chunk(p.Buttons, buttonsPerRow) {
		row := componentPayload{Type: discordgo.ActionsRowComponent}
		for _, b := range buttons {
			row.Components = append(row.Components, b.payload())
		}
		m.Components = append(m.Components, row)
	}
	return m
}

// editPayload is the payload of a post that replaces another.
func (p Post) editPayload() messagePayload {
	p.Ping = ""
	return p.payload()
}

func (r Response) payload() messagePayload {
	m := r.Post.payload()
	if !r.Public {
		m.Flags |= flagEphemeral
	}
	return m
}

func (b Button) payload() componentPayload {
	if b.URL != "" {
		return componentPayload{Type: discordgo.ButtonComponent, Label: b.Label, Style: int(discordgo.LinkButton), URL: b.URL}
	}
	return componentPayload{Type: discordgo.ButtonComponent, Label: b.Label, Style: int(buttonStyles[b.Style]), CustomID: b.ID}
}

// A phone may show what it first saw in a form with the same id, so each form's
// id gets this mark and as many random characters as there is room for.
const (
	formSuffixMark = "~"
	maxFormSuffix  = 8
)

func uniqueFormID(id string) string {
	return clip(id+formSuffixMark+rand.Text()[:maxFormSuffix], MaxCustomID)
}

func (f Form) payload() formPayload {
	form := formPayload{CustomID: uniqueFormID(f.ID), Title: f.Title}
	for _, field := range f.Fields {
		form.Components = append(form.Components, field.payload())
	}
	return form
}

func (f Field) payload() componentPayload {
	const labelComponent, fileUploadComponent = 18, 19
	input := &componentPayload{CustomID: f.Name, Required: new(!f.Optional)}
	label := componentPayload{Type: labelComponent, Label: f.Label, Component: input}
	if f.File {
		input.Type, label.Description = fileUploadComponent, f.Placeholder
		return label
	}
	input.Type, input.Style = discordgo.TextInputComponent, int(discordgo.TextInputParagraph)
	input.Placeholder, input.Value = f.Placeholder, f.Value
	if f.Short {
		input.Style = int(discordgo.TextInputShort)
	}
	return label
}
