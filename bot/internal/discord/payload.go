package discord

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

const (
	maxNames      = 100
	buttonsPerRow = 5
	spoilerPrefix = "SPOILER_"
)

func (p Post) uploads() []*discordgo.File {
	files := make([]*discordgo.File, len(p.Files))
	for i, f := range p.Files {
		files[i] = &discordgo.File{Name: f.uploadName(), ContentType: f.ContentType, Reader: bytes.NewReader(f.Data)}
	}
	return files
}

func (f File) uploadName() string {
	if f.Spoiler && !strings.HasPrefix(f.Name, spoilerPrefix) {
		return spoilerPrefix + f.Name
	}
	return f.Name
}

// A messagePayload creates or edits a message. Unlike discordgo's, it has a nonce
// and alt texts, and sends empty fields, because an edit keeps whatever it does not mention.
type messagePayload struct {
	Content         string                           `json:"content"`
	Flags           discordgo.MessageFlags           `json:"flags"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Attachments     []attachmentPayload              `json:"attachments"`
	Components      []discordgo.ActionsRow           `json:"components"`
	Embeds          []discordgo.MessageEmbed         `json:"embeds"`
	Reference       *discordgo.MessageReference      `json:"message_reference,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
}

type attachmentPayload struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

func (p Post) payload() messagePayload {
	m := messagePayload{
		Content:         p.Content,
		Flags:           discordgo.MessageFlagsSuppressEmbeds,
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
		Attachments:     make([]attachmentPayload, len(p.Files)),
		Components:      []discordgo.ActionsRow{},
		Embeds:          []discordgo.MessageEmbed{},
	}
	if p.Embed != "" {
		m.Flags, m.Embeds = 0, []discordgo.MessageEmbed{{Description: p.Embed}}
	}
	switch {
	case p.Ping != "":
		m.AllowedMentions.Roles = []string{string(p.Ping)}
	case len(p.Names) > 0:
		// Discord sends a member's name along only with a mention that is allowed.
		names := slices.Compact(slices.Sorted(slices.Values(p.Names)))
		m.AllowedMentions.Users = convertIDs[string](names[:min(len(names), maxNames)])
		m.Flags |= discordgo.MessageFlagsSuppressNotifications
	}
	for i, f := range p.Files {
		m.Attachments[i] = attachmentPayload{strconv.Itoa(i), f.uploadName(), clip(f.AltText, MaxAltText)}
	}
	for buttons := range slices.Chunk(p.Buttons, buttonsPerRow) {
		var row discordgo.ActionsRow
		for _, b := range buttons {
			row.Components = append(row.Components, discordgo.Button{Label: b.Label, Style: cmp.Or(b.Style, Plain), CustomID: b.ID})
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
		m.Flags |= discordgo.MessageFlagsEphemeral
	}
	return m
}

// A phone may show what it first saw in a form with the same id, so each form's
// id gets this mark and as many random characters as there is room for.
const (
	formSuffixMark = "~"
	maxFormSuffix  = 8
)

// discordgo has no types for a form whose fields are in labels.
const labelComponent, fileUploadComponent discordgo.ComponentType = 18, 19

type formPayload struct {
	CustomID string         `json:"custom_id"`
	Title    string         `json:"title"`
	Labels   []labelPayload `json:"components"`
}

type labelPayload struct {
	Type        discordgo.ComponentType `json:"type"`
	Label       string                  `json:"label"`
	Description string                  `json:"description,omitempty"`
	Field       struct {
		Type        discordgo.ComponentType  `json:"type"`
		CustomID    string                   `json:"custom_id"`
		Required    bool                     `json:"required"`
		Style       discordgo.TextInputStyle `json:"style,omitempty"`
		Placeholder string                   `json:"placeholder,omitempty"`
		Value       string                   `json:"value,omitempty"`
	} `json:"component"`
}

func (f Form) payload() formPayload {
	form := formPayload{CustomID: clip(f.ID+formSuffixMark+rand.Text()[:maxFormSuffix], MaxCustomID), Title: f.Title}
	for _, field := range f.Fields {
		form.Labels = append(form.Labels, field.payload())
	}
	return form
}

func (f Field) payload() labelPayload {
	p := labelPayload{Type: labelComponent, Label: f.Label}
	p.Field.CustomID, p.Field.Required = f.Name, !f.Optional
	if f.File {
		p.Field.Type, p.Description = fileUploadComponent, f.Placeholder
		return p
	}
	p.Field.Type, p.Field.Style = discordgo.TextInputComponent, discordgo.TextInputParagraph
	p.Field.Placeholder, p.Field.Value = f.Placeholder, f.Value
	if f.Short {
		p.Field.Style = discordgo.TextInputShort
	}
	return p
}
