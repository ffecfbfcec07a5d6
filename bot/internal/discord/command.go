package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/msg"
)

// A Command is a slash command or an entry of a message's Apps menu.
type Command struct {
	Name      string
	Label     msg.Text    // the translations of a message command's Name, at most 32 characters
	Help      msg.Text    // its description in the picker, at most 100 characters
	OnMessage bool        // an entry of the Apps menu, which has no description or options
	Anywhere  bool        // also in DMs, and as a user's own app; otherwise in servers only
	InDMs     bool        // also in the bot's own DMs
	Needs     Permissions // who sees it by default; a server's admins can override this
	Options   []Option
}

// An OptionType is Discord's number for the type of an option.
type OptionType = discordgo.ApplicationCommandOptionType

const (
	SubcommandOption = discordgo.ApplicationCommandOptionSubCommand
	TextOption       = discordgo.ApplicationCommandOptionString
	NumberOption     = discordgo.ApplicationCommandOptionInteger
	FlagOption       = discordgo.ApplicationCommandOptionBoolean
	UserOption       = discordgo.ApplicationCommandOptionUser
	ChannelOption    = discordgo.ApplicationCommandOptionChannel
	RoleOption       = discordgo.ApplicationCommandOptionRole
	FileOption       = discordgo.ApplicationCommandOptionAttachment
)

// An Option is a command's parameter, or a subcommand with options of its own.
type Option struct {
	Type     OptionType
	Name     string
	Help     msg.Text // its description in the picker, at most 100 characters
	Required bool
	OneOf    []Choice
	Min, Max int                     // a number's range or a text's length; 0 sets no bound
	Kinds    []discordgo.ChannelType // the channels to offer; by default text and announcement channels
	Options  []Option

	// Suggest, if set, completes a text option while it is being typed. The
	// member may still send any text. The other options so far are in in.Values.
	Suggest func(ctx context.Context, in Interaction, typed string) []Choice
}

// A Choice is a value that a text option offers.
type Choice struct {
	Value string
	Label msg.Text // what the picker shows, at most 100 characters; by default the value
}

// AnyChannel returns the kinds of a server's channel that hold messages or posts.
// It leaves out media channels, which Discord's API description does not let an option offer.
func AnyChannel() []discordgo.ChannelType {
	return []discordgo.ChannelType{
		discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildNewsThread,
		discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildStageVoice, discordgo.ChannelTypeGuildForum,
	}
}
