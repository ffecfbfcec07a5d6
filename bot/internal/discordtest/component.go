package discordtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Component types.
const (
	rowComponent    = 1
	buttonComponent = 2
	textComponent   = 4
	labelComponent  = 18
	fileComponent   = 19
)

// A Form is a modal dialog that the bot opened.
type Form struct {
	ID     string
	Title  string
	Fields []Field
}

// A Field is a text box or a file upload in a [Form].
type Field struct {
	ID          string
	Label       string
	Placeholder string
	Value       string // what it starts out holding
	Required    bool
	Multiline   bool
	File        bool // an upload, whose Placeholder is its label's description

	inRow                bool
	minLength, maxLength int
}

type component struct {
	Type        int         `json:"type"`
	ID          string      `json:"custom_id"`
	Label       string      `json:"label"`
	Style       int         `json:"style"`
	Placeholder string      `json:"placeholder"`
	Value       string      `json:"value"`
	Required    *bool       `json:"required"`
	MinLength   int         `json:"min_length"`
	MaxLength   *int        `json:"max_length"`
	URL         string      `json:"url"`
	Description string      `json:"description"`
	Child       *component  `json:"component"`
	Children    []component `json:"components"`
}

// readButtons reads a message's components, which the fake knows only as rows of buttons.
func readButtons(data json.RawMessage) ([]Button, error) {
	var rows []component
	if err := json.Unmarshal(data, &rows); err != nil {
		return nil, err
	}
	var buttons []Button
	var ids []string
	problems := []error{checkCount("rows", len(rows), 0, 5)}
	for _, row := range rows {
		problems = append(problems, row.is(rowComponent), checkCount("buttons in a row", len(row.Children), 1, 5))
		for _, b := range row.Children {
			problems = append(problems, b.checkButton())
			buttons = append(buttons, Button{ID: b.ID, URL: b.URL, Label: b.Label, Style: b.Style})
			if b.URL == "" {
				ids = append(ids, b.ID)
			}
		}
	}
	return buttons, errors.Join(append(problems, checkDistinct("custom_id", ids))...)
}

func (c component) checkButton() error {
	if c.URL != "" {
		return errors.Join(c.is(buttonComponent), checkCount("as a link button's style", c.Style, 5, 5),
			checkLength("label", c.Label, 1, 80), checkLength("a link button's custom_id", c.ID, 0, 0), checkLength("url", c.URL, 1, 512))
	}
	return errors.Join(c.is(buttonComponent), checkCount("as a button's style", c.Style, 1, 4),
		checkLength("label", c.Label, 1, 80), checkLength("custom_id", c.ID, 1, 100))
}

func readForm(data json.RawMessage) (*Form, error) {
	var modal struct {
		component
		Title string `json:"title"`
	}
	if err := json.Unmarshal(data, &modal); err != nil {
		return nil, err
	}
	form := &Form{ID: modal.ID, Title: modal.Title}
	problems := []error{checkLength("custom_id", form.ID, 1, 100), checkLength("title", form.Title, 1, 45), checkCount("fields", len(modal.Children), 1, 5)}
	for _, holder := range modal.Children {
		field, err := holder.readField()
		form.Fields, problems = append(form.Fields, field), append(problems, err)
	}
	return form, errors.Join(append(problems, checkDistinct("custom_id", mapSlice(form.Fields, func(f Field) string { return f.ID })))...)
}

// readField reads the text box or file upload in a label, or in the older style the text box in a row.
func (c component) readField() (Field, error) {
	var box component
	switch {
	case c.Type == labelComponent && c.Child != nil && c.Child.Label == "":
		box = *c.Child
	case c.Type == rowComponent && len(c.Children) == 1 && c.Children[0].Type == textComponent:
		box, c.Label = c.Children[0], c.Children[0].Label
	default:
		return Field{}, errors.New("each part of a form must be a label around a field, or a row with one text box")
	}
	f := Field{
		ID: box.ID, Label: c.Label, Placeholder: box.Placeholder, Value: box.Value,
		Required: box.Required == nil || *box.Required, Multiline: box.Style == 2, File: box.Type == fileComponent,
		inRow: c.Type == rowComponent, minLength: box.MinLength, maxLength: 4000,
	}
	err := errors.Join(checkLength("custom_id", f.ID, 1, 100), checkLength("label", f.Label, 1, 45), checkLength("description", c.Description, 0, 100))
	if f.File {
		f.Placeholder = c.Description
		return f, err
	}
	if box.MaxLength != nil {
		f.maxLength = *box.MaxLength
	}
	return f, errors.Join(err, box.is(textComponent), checkCount("as a text box's style", box.Style, 1, 2), checkLength("placeholder", f.Placeholder, 0, 100),
		checkCount("as max_length", f.maxLength, 1, 4000), checkLength("value", f.Value, 0, f.maxLength))
}

// wire is the field as it comes back, filled in with its Value or with files.
func (f Field) wire(files []File) object {
	box := object{"type": textComponent, "id": 2, "custom_id": f.ID, "value": f.Value}
	if f.File {
		box = object{"type": fileComponent, "id": 2, "custom_id": f.ID, "values": mapSlice(files, func(f File) string { return f.id })}
	}
	if f.inRow {
		return object{"type": rowComponent, "id": 1, "components": []object{box}}
	}
	return object{"type": labelComponent, "id": 1, "component": box}
}

func (c component) is(wanted int) error {
	if c.Type != wanted {
		return fmt.Errorf("a component of type %d where type %d belongs", c.Type, wanted)
	}
	return nil
}

func checkDistinct(what string, names []string) error {
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the %s %q is used twice", what, name)
		}
	}
	return nil
}
