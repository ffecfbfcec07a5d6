package rest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// The failures that a caller can act on, for [errors.Is].
var (
	ErrBadToken  = errors.New("the bot token is wrong or has been reset: get a new one on the Bot page of https://discord.com/developers/applications")
	ErrForbidden = errors.New("the bot may not do that there")
	ErrGone      = errors.New("the channel or message no longer exists")
	ErrTooLarge  = errors.New("the file is too large")
	ErrBusy      = errors.New("the bot is too busy to send this within its rate limits")
	// ErrAnswerLost accompanies a refusal that came after a try whose answer was lost.
	ErrAnswerLost = errors.New("an earlier try may have gone through")
	// ErrDoNotRepeat accompanies the failure of a request with [Request.Arrived] that may have arrived.
	ErrDoNotRepeat = errors.New("it may have been posted")
)

// The JSON error codes that discordgo has no name for.
const (
	TagRequired      = 40067
	BlockedByAutoMod = 200000
	UploadsLimited   = 400001
)

const maxFieldErrors = 8

// An apiError is an answer other than success. It prints nothing of the
// request, which may hold a token or a member's words.
type apiError struct {
	status     int
	Code       int                        `json:"code"`
	Message    string                     `json:"message"`
	RetryAfter float64                    `json:"retry_after"`
	Global     bool                       `json:"global"`
	Fields     map[string]json.RawMessage `json:"errors"`
}

func (e *apiError) Error() string {
	if e.Code == 0 {
		return fmt.Sprintf("Discord answered %d %s", e.status, http.StatusText(e.status))
	}
	text := fmt.Sprintf("Discord answered %d: %.100s (code %d)", e.status, e.Message, e.Code)
	if faults := fieldErrors("", e.Fields); len(faults) > 0 {
		text += ": " + strings.Join(faults[:min(len(faults), maxFieldErrors)], ", ")
	}
	return text
}

// fieldErrors flattens a tree of errors into entries such as "content
// BASE_TYPE_MAX_LENGTH". It leaves out their messages, which may quote a value.
func fieldErrors(path string, fields map[string]json.RawMessage) (faults []string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var inner map[string]json.RawMessage
		var leaves []struct{ Code string }
		if json.Unmarshal(fields[name], &inner) == nil {
			faults = append(faults, fieldErrors(path+"."+name, inner)...)
		} else if json.Unmarshal(fields[name], &leaves) == nil {
			for _, leaf := range leaves {
				faults = append(faults, strings.TrimLeft(path+" "+leaf.Code, ". "))
			}
		}
	}
	return faults
}

func (e *apiError) Is(target error) bool {
	switch target {
	case ErrForbidden:
		return e.status == http.StatusForbidden || HasCode(e, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions,
			discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeCannotReplyWithoutPermissionToReadMessageHistory, discordgo.ErrCodeThreadIsLocked, BlockedByAutoMod)
	case ErrGone:
		// A reply to a deleted message is refused as a bad field.
		return HasCode(e, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownMessage) || e.Fields["message_reference"] != nil
	case ErrTooLarge:
		return e.status == http.StatusRequestEntityTooLarge || e.Code == discordgo.ErrCodeRequestEntityTooLarge
	}
	return false
}

// isBan reports whether Discord's proxy has blocked the bot's IP address. It
// says so with a page of HTML, or with JSON that has no code to go by.
func (e *apiError) isBan() bool {
	notJSON := e.Message == "" && e.RetryAfter == 0
	return e.status == http.StatusTooManyRequests && (notJSON || strings.Contains(strings.ToLower(e.Message), "blocked"))
}

// HasCode reports whether Discord answered with one of the codes.
func HasCode(err error, codes ...int) bool {
	e, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(codes, e.Code)
}

// Refused reports whether Discord said no, so that asking again is no use.
func Refused(err error) bool {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.status < 500 && e.status != http.StatusTooManyRequests && e.status != http.StatusRequestTimeout
	}
	return errors.Is(err, ErrBadToken)
}

// NotServed reports whether a route was refused to a good token, as a proxy in
// front of Discord may do.
func NotServed(err error) bool { return Refused(err) && !errors.Is(err, ErrBadToken) }

// withoutURL strips a transport error of its URL, which may hold a secret.
func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}
