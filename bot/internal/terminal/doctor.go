package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// fewIdentifies is so few of the day's 1,000 that something must be restarting.
const fewIdentifies = 100

// A checklist prints a line for each thing that it looks at.
type checklist struct {
	out      io.Writer
	problems int
}

func (c *checklist) ok(format string, args ...any) {
	fmt.Fprintf(c.out, "ok    "+format+"\n", args...)
}

func (c *checklist) problem(what, remedy string) {
	c.problems++
	fmt.Fprintf(c.out, "FIX   %s\n      %s\n", what, remedy)
}

// Doctor checks the token, the intent, the commands, the permissions in each
// server and the database, and says how to fix each. It changes nothing, and
// is safe beside a running bot. It returns an error if anything needs fixing.
func Doctor(ctx context.Context, client *discord.Client, database string, out io.Writer) error {
	c := &checklist{out: out}
	switch found, err := client.Inspect(ctx); {
	case errors.Is(err, discord.ErrBadToken):
		c.problem("Discord refuses the token.", "Choose Reset Token on the Bot page of the developer portal, and put the new one in DISCORD_TOKEN.")
	case err != nil:
		c.problem("Discord does not answer: "+err.Error(), "Check the network, and DISCORD_API_URL if it is set.")
	default:
		c.application(found)
		c.portal(found)
		c.servers(found)
	}
	c.database(ctx, database)
	if c.problems > 0 {
		return fmt.Errorf("%d to fix; see the lines marked FIX", c.problems)
	}
	return nil
}

func (c *checklist) application(found discord.Inspection) {
	c.ok("The token belongs to %q (application %s).", found.BotName, found.ID)
	for _, err := range found.Unchecked {
		c.problem("Could not check "+err.Error(), "Run this again in a minute. If it is about the commands, check DISCORD_GUILD_ID.")
	}
	if found.MayReadMessages() {
		c.ok("The Message Content intent is on.")
	} else {
		c.problem("The Message Content intent is off, so only commands, mentions and DMs get answers.",
			"Turn on Message Content Intent on the Bot page of the developer portal, then restart the bot.")
	}
	const register = "Start the bot with these settings: it registers its commands at every start."
	if len(found.Missing) > 0 {
		c.problem("These commands are not registered: "+strings.Join(found.Missing, ", ")+".", register)
	}
	if len(found.Outdated) > 0 {
		c.problem("These commands are out of date: "+strings.Join(found.Outdated, ", ")+".", register)
	}
	if len(found.Missing)+len(found.Outdated)+len(found.Unchecked) == 0 {
		c.ok("The commands are registered.")
	}
	if 0 <= found.IdentifiesLeft && found.IdentifiesLeft < fewIdentifies {
		c.problem(fmt.Sprintf("Only %d logins are left for the next %v.", found.IdentifiesLeft, found.IdentifiesBack.Round(time.Minute)),
			"Look for a restart loop, or another program with this token. Discord resets a token that runs out.")
	}
}

// portal looks at the settings that decide who can add the bot, and whether it then works.
func (c *checklist) portal(found discord.Inspection) {
	if found.InteractionsURL != "" {
		c.problem("An Interactions Endpoint URL is set, so no command or button reaches the bot.",
			"Clear it on the General Information page of the developer portal.")
	}
	if found.NeedsCodeGrant {
		c.problem("The bot requires a code grant, so its invite link does not work.",
			"Turn off Requires OAuth2 Code Grant on the Bot page of the developer portal.")
	}
	if found.InstallsWithoutBot() {
		c.problem("Add App installs the commands without the bot, which then sees no message.",
			"On the Installation page of the developer portal, add the bot scope under Guild Install.")
	}
	if found.Public {
		c.ok("Public Bot is on, so anybody may add the bot to a server. To stop that, turn it off on the Bot page.")
	} else {
		c.ok("Public Bot is off, so only you can add the bot to a server.")
	}
}

func (c *checklist) servers(found discord.Inspection) {
	if len(found.Servers)+len(found.Unchecked) == 0 {
		c.problem("The bot is in no server.", "Invite it: "+found.InviteLink())
	}
	for _, server := range found.Servers {
		name := fmt.Sprintf("%q (%s)", server.Name, server.ID)
		switch may := server.Permissions; {
		case may == nil:
			c.ok("The bot is in %s. Discord does not say what it may do there; /sudoku-mod status does.", name)
		case !may.Has(discord.Usual):
			c.problem("In "+name+" the bot lacks "+may.Missing(discord.Usual)+".",
				"Grant them to its role under Server Settings > Roles, or invite it again: "+found.InviteLink())
		case may.Has(discord.ManageMessages):
			c.ok("In %s the bot has every permission that it uses.", name)
		default:
			c.ok("In %s the bot can answer. Only a contest with guard:remove would also need Manage Messages.", name)
		}
	}
}

func (c *checklist) database(ctx context.Context, path string) {
	switch err := store.Inspect(ctx, path); {
	case errors.Is(err, fs.ErrNotExist): // no fault, since the bot makes the file and its folders
		c.ok("There is no database at %s; it will be made at the first start.", path)
		fmt.Fprintln(c.out, "      If the bot has run before, run doctor in the bot's working folder, with its settings.")
	case errors.Is(err, fs.ErrPermission), errors.Is(openForWriting(path), fs.ErrPermission):
		c.problem(fmt.Sprintf("This user (id %d) may not write the database %s.", os.Getuid(), path),
			"Run doctor as the bot's user. If this is that user, make it the owner of the file and its folder, with chown.")
	case err != nil:
		c.problem(err.Error(), "Restore a backup, or point SUDOKU_DB at another file.")
	default:
		c.ok("The database %s is whole.", path)
	}
}

// openForWriting writes nothing: it only finds out whether it may.
func openForWriting(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
