package attachment

import (
	"path"
	"slices"
	"strings"

	"sudokubot/bot/internal/discord"
)

// A Kind is what a file seems to be.
type Kind int

const (
	Other Kind = iota // not worth fetching unless somebody asks
	Media             // a GIF, a video or a sound, which members add to a message for fun
	Text
	Picture
)

var (
	textExtensions    = []string{".txt", ".text", ".md", ".sdk", ".ss", ".sdm", ".sdx", ".sud", ".opensudoku", ".xml", ".csv", ".tsv", ".json"}
	pictureExtensions = []string{".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".webp"}
	pictureTypes      = []string{"image/png", "image/jpeg", "image/webp", "image/*"} // the last is a linked picture's
)

// KindOf guesses a file's kind from its name and type. What it really holds is
// for the parser to say.
func KindOf(file discord.Attachment) Kind {
	extension := strings.ToLower(path.Ext(file.Name))
	switch {
	case slices.Contains(pictureExtensions, extension), slices.Contains(pictureTypes, file.ContentType) && extension != ".gif":
		return Picture
	case extension == ".gif", strings.HasPrefix(file.ContentType, "video/"), strings.HasPrefix(file.ContentType, "audio/"):
		return Media
	case slices.Contains(textExtensions, extension), strings.HasPrefix(file.ContentType, "text/"):
		return Text
	}
	return Other
}

// IsReadable reports whether a file seems to be text or a picture.
func IsReadable(file discord.Attachment) bool { return KindOf(file) == Text || KindOf(file) == Picture }

// IsLongPaste reports whether Discord made the file from a paste that was too
// long for a message.
func IsLongPaste(file discord.Attachment) bool { return file.BareName() == "message.txt" }
