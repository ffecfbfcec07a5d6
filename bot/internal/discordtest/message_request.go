package discordtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxFileBytes    = 20 << 20 // for each file
	maxRequestBytes = 25 << 20
)

var (
	errEmptyMessage = errors.New("the message is empty")
	errTooLarge     = errors.New("the request or one of its files is too large")
)

// A messageRequest is the bot's request to write a message. In an edit, a field that is
// absent leaves the old value, and one that is null clears it.
type messageRequest struct {
	Content         json.RawMessage  `json:"content"`
	Embeds          json.RawMessage  `json:"embeds"`
	Components      json.RawMessage  `json:"components"`
	Attachments     *[]listedFile    `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           *int             `json:"flags"`
	Nonce           json.RawMessage  `json:"nonce"`
	EnforceNonce    bool             `json:"enforce_nonce"`
	Reference       *struct {
		Message   string `json:"message_id"`
		MustExist *bool  `json:"fail_if_not_exists"`
	} `json:"message_reference"`
}

// A listedFile names an old attachment to keep, or describes the upload files[ID].
type listedFile struct {
	ID      json.Number `json:"id"`
	Name    string      `json:"filename"`
	AltText string      `json:"description"`
	Spoiler bool        `json:"is_spoiler"`
}

type upload struct {
	File
	index string // the n of files[n]
}

func (mr *messageRequest) hasNonce() bool { return mr.Nonce != nil && string(mr.Nonce) != "null" }

func (mr *messageRequest) ephemeral() bool { return mr.Flags != nil && *mr.Flags&flagEphemeral != 0 }

// readBody splits a request's body into its JSON and its files.
func (c *call) readBody(body []byte) error {
	kind, params, _ := mime.ParseMediaType(c.Header.Get("Content-Type"))
	switch {
	case len(body) == 0:
		return nil
	case len(body) > maxRequestBytes:
		return errTooLarge
	case kind == "application/json":
		c.JSON = string(body)
		return nil
	case kind == "multipart/form-data":
		c.JSON = "{}"
		return c.readParts(multipart.NewReader(bytes.NewReader(body), params["boundary"]))
	}
	return fmt.Errorf("a body of type %q", kind)
}

func (c *call) readParts(parts *multipart.Reader) error {
	for {
		part, err := parts.NextPart()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(part)
		switch {
		case err != nil:
			return err
		case part.FormName() == "payload_json":
			c.JSON = string(data)
		case part.FileName() == "":
			return fmt.Errorf("the part %q has no filename", part.FormName())
		case len(data) > maxFileBytes:
			return errTooLarge
		case len(data) == 0:
			return fmt.Errorf("the file %q is empty", part.FileName())
		default:
			file := File{Name: part.FileName(), ContentType: part.Header.Get("Content-Type"), Data: data}
			c.uploads = append(c.uploads, upload{file, strings.Trim(part.FormName(), "files[]")})
		}
	}
}

// write applies a request to m, or leaves m as it was and says what is wrong.
func (m *Message) write(mr *messageRequest, c *call) (err error) {
	next := *m
	if mr.Content != nil {
		next.Content = ""
		if err := json.Unmarshal(mr.Content, &next.Content); err != nil {
			return err
		}
	}
	if mr.Embeds != nil {
		next.embeds = mr.Embeds
	}
	if mr.Components != nil {
		next.components = mr.Components
		if next.Buttons, err = readButtons(mr.Components); err != nil {
			return err
		}
	}
	if mr.Flags != nil {
		const fixed = flagEphemeral | flagPublished | flagFailedToMention
		next.Flags = *mr.Flags&^fixed | m.Flags&fixed
	}
	next.Flags &^= flagLoading
	if next.Files, err = m.nextFiles(mr, c); err != nil {
		return err
	}
	if err := cmp.Or(next.checkLimits(), checkLength("nonce", strings.Trim(string(mr.Nonce), `"`), 0, 25)); err != nil {
		return err
	}
	next.Content = strings.TrimSpace(next.Content)
	if err := next.showEmbed(); err != nil {
		return err
	}
	*m = next
	m.recordPings(mr.AllowedMentions)
	return nil
}

// rewrite is write for a message that is already out. Filling in a deferred
// answer does not count as an edit.
func (m *Message) rewrite(mr *messageRequest, c *call) error {
	deferred := m.Flags&flagLoading != 0
	if err := m.write(mr, c); err != nil {
		return err
	}
	if !deferred {
		m.markEdited()
	}
	m.announce("MESSAGE_UPDATE")
	return nil
}

// nextFiles returns m's files after a request. With no list of attachments,
// uploads are appended. With one, only the old files on it are kept, and from
// v10 on only the uploads on it are taken.
func (m *Message) nextFiles(mr *messageRequest, c *call) ([]File, error) {
	d := m.Channel.d
	var files []File
	unlisted := slices.Clone(c.uploads)
	if mr.Attachments == nil {
		files = slices.Clone(m.Files)
	} else {
		for _, listed := range *mr.Attachments {
			id := listed.ID.String()
			if i := slices.IndexFunc(m.Files, func(f File) bool { return f.id == id }); i >= 0 {
				files = append(files, m.Files[i])
				continue
			}
			i := slices.IndexFunc(unlisted, func(u upload) bool { return u.index == id })
			if i < 0 {
				return nil, fmt.Errorf("attachment %q is neither an upload nor on the message", id)
			}
			f := unlisted[i].File
			f.Name, f.AltText, f.Spoiler = cmp.Or(listed.Name, f.Name), listed.AltText, listed.Spoiler
			files, unlisted = append(files, d.upload(f)), slices.Delete(unlisted, i, i+1)
		}
		if c.version >= 10 {
			return files, nil
		}
	}
	for _, u := range unlisted {
		files = append(files, d.upload(u.File))
	}
	return files, nil
}

// showEmbed sets m.Embed. An interaction's answer needs no permission for it.
func (m *Message) showEmbed() error {
	var embeds []struct{ Description string }
	if err := json.Unmarshal(listOrEmpty(m.embeds), &embeds); err != nil {
		return err
	}
	if m.Embed = ""; len(embeds) == 0 {
		return nil
	}
	if m.interaction == nil && !m.Channel.botMay(EmbedLinks) {
		m.embeds = nil
	} else if m.Flags&flagSuppressEmbeds == 0 {
		m.Embed = embeds[0].Description
	}
	return checkLength("an embed's description", embeds[0].Description, 0, 4096)
}

func (m *Message) checkLimits() error {
	var embeds []json.RawMessage
	if err := json.Unmarshal(listOrEmpty(m.embeds), &embeds); err != nil {
		return err
	}
	if strings.TrimSpace(m.Content) == "" && len(m.Files)+len(m.Buttons)+len(embeds) == 0 {
		return errEmptyMessage
	}
	problems := mapSlice(m.Files, func(f File) error { return checkLength("alt text", f.AltText, 0, 1024) })
	return errors.Join(append(problems,
		checkLength("content", m.Content, 0, 2000), checkCount("files", len(m.Files), 0, 10), checkCount("embeds", len(embeds), 0, 10))...)
}

// checkLength checks the length of a text in characters.
func checkLength(what, text string, minimum, maximum int) error {
	return checkCount("characters of "+what, utf8.RuneCountInString(text), minimum, maximum)
}

func checkCount(what string, n, minimum, maximum int) error {
	if n < minimum || n > maximum {
		return fmt.Errorf("%d %s; there must be %d to %d", n, what, minimum, maximum)
	}
	return nil
}
