package wire

import "encoding/json"

// The types of message that a person writes.
const (
	PlainMessage = 0
	ReplyMessage = 19
)

// A Message is a whole message, or in an update perhaps only part of one.
type Message struct {
	Body
	ID        ID     `json:"id"`
	Channel   ID     `json:"channel_id"`
	Guild     ID     `json:"guild_id"`
	Type      int    `json:"type"`
	Author    User   `json:"author"`
	Webhook   ID     `json:"webhook_id"`
	Edited    string `json:"edited_timestamp"`
	Reference struct {
		Message ID `json:"message_id"`
	} `json:"message_reference"`
	Referenced json.RawMessage `json:"referenced_message"` // a [FullMessage], which is seldom needed
	Forwards   []struct {
		Body Body `json:"message"`
	} `json:"message_snapshots"`
}

// IsByPerson is false for a message from a bot, a webhook or Discord itself.
func (m *Message) IsByPerson() bool {
	return !m.Author.Bot && !m.Author.System && m.Webhook == "" && (m.Type == PlainMessage || m.Type == ReplyMessage)
}

// A Body is the part of a message that a forward copies.
type Body struct {
	Content     *string      `json:"content"` // nil in a partial update
	Attachments []Attachment `json:"attachments"`
	Embeds      []Embed      `json:"embeds"`
}

// Text returns the content, or "" if there is none.
func (b Body) Text() string {
	if b.Content == nil {
		return ""
	}
	return *b.Content
}

// A FullMessage also has the parts that only a bot's message can have.
type FullMessage struct {
	Message
	Flags       int         `json:"flags"`
	Components  []Component `json:"components"`
	Interaction struct {
		ID ID `json:"id"`
	} `json:"interaction_metadata"`
}

// An Attachment is an uploaded file.
type Attachment struct {
	ID          ID     `json:"id"`
	Name        string `json:"filename"`
	ContentType string `json:"content_type"`
	URL         string `json:"url"`
	Size        int64  `json:"size"`
	Flags       int    `json:"flags"`
}

// An Embed is a link's preview, or a card that a bot made.
type Embed struct {
	Type        string `json:"type"`
	URL         string `json:"url"`
	Description string `json:"description"`
	Fields      []struct {
		Value string `json:"value"`
	} `json:"fields"`
	Image     Media `json:"image"`
	Thumbnail Media `json:"thumbnail"`
}

// Media is a picture in an embed or a component.
type Media struct {
	Proxy string `json:"proxy_url"` // Discord's copy; the original may be anywhere
}

// A Component is a button, a form's text box, a piece of layout, or a container of those.
type Component struct {
	CustomID string          `json:"custom_id"`
	Value    json.RawMessage `json:"value"`
	Files    []ID            `json:"values"` // of an upload field
	Content  string          `json:"content"`
	Spoiler  bool            `json:"spoiler"`
	Media    Media           `json:"media"`
	Items    []Component     `json:"items"`      // of a gallery
	Children []Component     `json:"components"` // of a row or a container
	Child    *Component      `json:"component"`  // of a label
}

// A Deletion has one id, or those of a purge.
type Deletion struct {
	ID      ID   `json:"id"`
	IDs     []ID `json:"ids"`
	Channel ID   `json:"channel_id"`
	Guild   ID   `json:"guild_id"`
}
