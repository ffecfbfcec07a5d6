package discord

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
)

// discordgo v0.28.1 cannot decode a message or a form with a newer component, and
// leaves out some fields. These types are its own without their UnmarshalJSON,
// and with those fields added or replaced.
type (
	libraryMessage     discordgo.Message
	libraryInteraction discordgo.Interaction
)

type messageData struct {
	libraryMessage
	Attachments []attachmentData `json:"attachments"`
	Components  []componentData  `json:"components"`
	Referenced  json.RawMessage  `json:"referenced_message"` // seldom needed
	Forwards    []struct {
		Message messageData `json:"message"`
	} `json:"message_snapshots"`
	Answers struct {
		ID ID `json:"id"`
	} `json:"interaction_metadata"`
}

type attachmentData struct {
	discordgo.MessageAttachment
	Flags int `json:"flags"`
}

// A componentData is a button, a form's field, a piece of layout, or a container of those.
type componentData struct {
	CustomID string                      `json:"custom_id"`
	Value    string                      `json:"value"`
	Files    []string                    `json:"values"` // of an upload field
	Content  string                      `json:"content"`
	Spoiler  bool                        `json:"spoiler"`
	Media    discordgo.MessageEmbedImage `json:"media"`
	Items    []componentData             `json:"items"`      // of a gallery
	Children []componentData             `json:"components"` // of a row or a container
	Child    *componentData              `json:"component"`  // of a label
}

type interactionData struct {
	libraryInteraction
	Channel     discordgo.Channel `json:"channel"`
	Message     *messageData      `json:"message"`
	Permissions *Permissions      `json:"app_permissions,string"`
	Installers  map[int]ID        `json:"authorizing_integration_owners"`
	Data        struct {
		componentData                                                      // the button, or the form
		Name          string                                               `json:"name"`
		TargetID      string                                               `json:"target_id"`
		Options       []*discordgo.ApplicationCommandInteractionDataOption `json:"options"`
		Resolved      resolvedData                                         `json:"resolved"`
	} `json:"data"`
}

// resolvedData describes what an interaction refers to by id.
type resolvedData struct {
	Messages    map[string]*messageData      `json:"messages"`
	Attachments map[string]attachmentData    `json:"attachments"`
	Channels    map[string]discordgo.Channel `json:"channels"`
}

// decode returns an event's data, or as much of it as has the right types. Its
// errors never quote the event, as those of package json may.
func decode[T any](e *discordgo.Event) (data T, err error) {
	err = json.Unmarshal(e.RawData, &data)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("field %q has the wrong type", mistyped.Field)
	} else if err != nil {
		err = errors.New("it is malformed")
	}
	return data, err
}
