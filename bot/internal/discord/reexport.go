package discord

import (
	"time"

	"sudokubot/bot/internal/discord/pace"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/wire"
)

// Callers get what they need of the packages below from here.
type (
	ID          = wire.ID
	Permissions = wire.Permissions
	ChannelKind = wire.ChannelKind
	Pace        = pace.Pace
)

// IDAt returns the first ID of a millisecond.
func IDAt(t time.Time) ID { return wire.IDAt(t) }

// The failures that a caller can act on, for [errors.Is].
var (
	ErrBadToken  = rest.ErrBadToken
	ErrForbidden = rest.ErrForbidden
	ErrGone      = rest.ErrGone
	ErrTooLarge  = rest.ErrTooLarge
	ErrBusy      = rest.ErrBusy
)

// Permission bits.
const (
	ViewChannel     = wire.ViewChannel
	SendMessages    = wire.SendMessages
	ManageMessages  = wire.ManageMessages
	AttachFiles     = wire.AttachFiles
	ReadHistory     = wire.ReadHistory
	EmbedLinks      = wire.EmbedLinks
	MentionEveryone = wire.MentionEveryone

	// Usual is what the bot needs in order to answer in full.
	Usual = ViewChannel | SendMessages | wire.SendInThreads | ReadHistory | AttachFiles
	// PrivateThreads is what it needs in a channel to start a private thread and add members.
	PrivateThreads = wire.CreatePrivateThreads | wire.SendInThreads
)

// AnnouncementChannel is the kind of channel whose messages can be published.
const AnnouncementChannel = wire.AnnouncementChannel
