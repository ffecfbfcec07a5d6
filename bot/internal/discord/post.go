package discord

import "github.com/bwmarrin/discordgo"

// Discord's limits on what the bot sends, in characters or items.
const (
	MaxContent  = 2000
	MaxAltText  = 1024
	MaxCustomID = 100
	MaxFiles    = 10
	MaxFormText = 4000
	MaxEmbed    = 4096
)

// A Post is a message that the bot sends. It shows no link previews, and pings
// nobody but the role in Ping.
type Post struct {
	Content string
	Files   []File   // left out where Discord will not take them
	Buttons []Button // in rows of five
	// Embed is the text of a card under Content, which has room for a long link.
	// Discord drops it without [EmbedLinks]. With it, links in Content may get previews.
	Embed string

	// Names are the members whose mention in Content must show a name in
	// every client. They get no notification. With a Ping, Names is ignored.
	Names []ID
	// Ping is the role that its [RoleMention] in Content notifies. An edit never pings.
	Ping ID
}

// A File is attached to a [Post].
type File struct {
	Name        string
	ContentType string
	AltText     string
	Data        []byte
	Spoiler     bool
}

// A ButtonStyle is a button's colour.
type ButtonStyle = discordgo.ButtonStyle

const (
	Plain   = discordgo.SecondaryButton // the default
	Primary = discordgo.PrimaryButton
	Danger  = discordgo.DangerButton
)

// A Button comes back as an [Interaction] named by its ID.
type Button struct {
	ID    string
	Label string
	Style ButtonStyle
}

// A Form is a modal dialog. It comes back as an [Interaction] named by its ID,
// which must not contain "~".
type Form struct {
	ID     string
	Title  string
	Fields []Field
}

// A Field is a text box or a file upload in a [Form].
type Field struct {
	Name        string
	Label       string
	Placeholder string
	Value       string
	Short       bool // one line, instead of several
	Optional    bool
	File        bool // it takes one file, which arrives in [Value.File]; Placeholder is shown under the label
}

// A Response answers an [Interaction]. Unless it says otherwise, it is a new
// message that only the member sees.
type Response struct {
	Post
	Public  bool  // everybody in the channel sees it
	Replace bool  // it takes the place of the message that holds the button
	Form    *Form // open this instead; it cannot answer a form, and must come at once
}

// Private returns a response of words alone that only the member sees.
func Private(content string) Response {
	return Response{Post: Post{Content: content}}
}
