package club

import (
	"sync"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/standings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Commands returns the definitions of /sudoku-club and /sudoku-mod.
func Commands() []discord.Command {
	return []discord.Command{
		// It is in DMs too, so that being forgotten needs no channel.
		{Name: "sudoku-club", Help: msg.Hint("Take part in the puzzle club"), InDMs: true, Options: memberSubcommands()},
		{Name: "sudoku-mod", Help: msg.Hint("Run the puzzle club"), Needs: discord.ManageMessages, Options: moderatorSubcommands()},
	}
}

// declaredOptions returns each subcommand's options, by its route.
var declaredOptions = sync.OnceValue(func() map[string][]discord.Option {
	options := map[string][]discord.Option{}
	for _, command := range Commands() {
		for _, sub := range command.Options {
			options[command.Name+" "+sub.Name] = sub.Options
		}
	}
	return options
})

func memberSubcommands() []discord.Option {
	return []discord.Option{
		subcommand("submit", msg.Hint("Check a puzzle, then post it or send it to the moderators"),
			option(discord.TextOption, "grid", msg.Hint("The puzzle, as text or a link; leave it out to get a form")),
			option(discord.FileOption, "file", msg.Hint("The puzzle, as a file or a picture")),
			title(msg.Hint("The puzzle's title"))),
		subcommand("submissions", msg.Hint("See what became of the puzzles that you sent to the moderators")),
		subcommand("answer", msg.Hint("Answer this channel's contest, with text or a picture"),
			option(discord.TextOption, "grid", msg.Hint("Your solution, as text; leave it out to get a form")),
			option(discord.FileOption, "file", msg.Hint("A screenshot or a photo of your solution"))),
		subcommand("standings", msg.Hint("See how members rank across this server's contests"),
			option(discord.TextOption, "season", msg.Hint("An earlier season's name or number, or \"all\"")),
			discord.Option{Type: discord.ChannelOption, Name: "channel", Help: msg.Hint("Count only this channel's contests"), Kinds: discord.AnyChannel()},
			option(discord.FlagOption, "share", msg.Hint("Show it to the whole channel"))),
		subcommand("archive", msg.Hint("List past puzzles, or get one to solve"),
			number("number", msg.Hint("The puzzle's number"), 0)),
		subcommand("forget-me", msg.Hint("Erase what I have stored about you")),
	}
}

func moderatorSubcommands() []discord.Option {
	var (
		puzzleText = option(discord.TextOption, "puzzle", msg.Hint("The puzzle: text, a link, or an archive number such as #41"))
		solution   = option(discord.TextOption, "solution", msg.Hint("The solved grid, for a puzzle that I can't check"))
		picture    = option(discord.FileOption, "picture", msg.Hint("The setter's own picture of the puzzle"))
		note       = discord.Option{Type: discord.TextOption, Name: "note", Help: msg.Hint("A credit, or a word of introduction"), Max: puzzle.MaxNote}
		targets    = option(discord.TextOption, "targets", msg.Hint("For a timed contest: up to three times to beat, such as 7:00, 13:00"))
		kind       = oneOf("kind", msg.Hint("How solvers are ranked; race unless you say"),
			choice(store.Race, msg.Hint("race: the first right answer wins")),
			choice(store.Timed, msg.Hint("timed: each member starts their own clock")),
			choice(store.Casual, msg.Hint("casual: no places, no limit on tries, and help stays on")))
		thread = option(discord.FlagOption, "thread", msg.Hint("Add each solver to a private thread"))
		rows   = option(discord.TextOption, "rows", msg.Hint("Ask only for these rows, such as 1, 9"))
		tries  = number("tries", msg.Hint("Tries for each member; 3 unless you say"), maxTries)
		policy = oneOf("guard", msg.Hint("What I do about leaks; report unless you say"),
			choice(guard.Report, msg.Hint("report: tell the log channel")),
			choice(guard.Remove, msg.Hint("remove: copy a leak to the log channel, and delete it")),
			choice(guard.Off, msg.Hint("off: do nothing")))
		ping = option(discord.RoleOption, "ping", msg.Hint("A role to ping when a contest opens"))
	)
	return []discord.Option{
		subcommand("channel", msg.Hint("Choose what I answer in a channel, or in the whole server"),
			required(oneOf("mode", msg.Hint("What I answer"),
				choice(settings.CodeBlocks, msg.Hint("code-blocks: boards in code blocks, and mentions")),
				choice(settings.Everything, msg.Hint("everything: boards in text, links, files and screenshots")),
				choice(settings.Problems, msg.Hint("problems: read all boards, and speak only about mistakes")),
				choice(settings.Off, msg.Hint("off: no public replies")))),
			discord.Option{Type: discord.ChannelOption, Name: "channel", Help: msg.Hint("Another channel or a forum; this one unless you say"), Kinds: discord.AnyChannel()},
			option(discord.FlagOption, "everywhere", msg.Hint("Set every channel that has no mode of its own"))),
		subcommand("log", msg.Hint("Set or clear the moderators' log channel"),
			option(discord.ChannelOption, "channel", msg.Hint("Where the log goes; leave it out to clear"))),
		subcommand("language", msg.Hint("Choose the language of my public posts"),
			required(oneOf("language", msg.Hint("Private answers are always in each member's own language"), languageChoices()...))),
		subcommand("status", msg.Hint("See the settings, contests, schedules and what is missing")),
		subcommand("open", msg.Hint("Open a contest in this channel"),
			required(title(msg.Hint("The contest's title"))), puzzleText,
			number("hours", msg.Hint("How many hours it runs; a week unless you say"), maxHours),
			tries, policy, solution, rows, ping, kind, thread, targets, picture, note),
		subcommand("queue", msg.Hint("Add puzzles to this channel's queue, or see the queue"),
			puzzleText, title(msg.Hint("The contest's title")), solution, rows, targets, picture, note,
			option(discord.FileOption, "file", msg.Hint("A file with many puzzles"))),
		subcommand("schedule", msg.Hint("Open the puzzles of this channel's queue on a schedule"),
			required(option(discord.TextOption, "days", msg.Hint("\"daily\", \"weekdays\", \"mon, thu\", or \"off\" to stop"))),
			option(discord.TextOption, "time", msg.Hint("The local time, such as 18:30")),
			option(discord.TextOption, "zone", msg.Hint("The time zone, such as Europe/Berlin; UTC unless you say")),
			number("hours", msg.Hint("How many hours each runs; until the next opens unless you say"), maxHours),
			tries, policy, ping, kind, thread),
		subcommand("edit", msg.Hint("Change this channel's contest, or bring back its announcement"),
			title(msg.Hint("The new title")), number("hours", msg.Hint("How many hours it runs from now"), maxHours), solution, note),
		subcommand("close", msg.Hint("Close this channel's contest and post its results")),
		subcommand("cancel", msg.Hint("End this channel's contest with no results and no solution")),
		subcommand("disqualify", msg.Hint("Take away a member's place in a contest"),
			required(option(discord.UserOption, "member", msg.Hint("Who loses their place"))),
			number("contest", msg.Hint("The contest's number; their latest in this channel unless you say"), 0),
			option(discord.FlagOption, "undo", msg.Hint("Give the place back"))),
		subcommand("season", msg.Hint("End the season, announce its winners and start a new one"),
			discord.Option{Type: discord.TextOption, Name: "name", Help: msg.Hint("The new season's name"), Required: true, Max: standings.MaxSeasonName},
			option(discord.FlagOption, "rename", msg.Hint("Rename this season, and do not start another"))),
		subcommand("remove", msg.Hint("Take a puzzle out of the archive"), required(number("number", msg.Hint("The puzzle's number"), 0))),
		subcommand("export", msg.Hint("Get the contests' results as a CSV file")),
	}
}

const autoLanguage = "auto"

func languageChoices() []discord.Choice {
	choices := []discord.Choice{choice(autoLanguage, msg.Hint("auto: follow this server's language in Discord"))}
	for _, lang := range append([]msg.Language{msg.English}, msg.Languages()...) {
		choices = append(choices, choice(lang.Locales()[0], msg.Raw(lang.Name())))
	}
	return choices
}

func choice[Value ~string](value Value, label msg.Text) discord.Choice {
	return discord.Choice{Value: string(value), Label: label}
}

func subcommand(name string, help msg.Text, options ...discord.Option) discord.Option {
	return discord.Option{Type: discord.SubcommandOption, Name: name, Help: help, Options: options}
}

func option(kind discord.OptionType, name string, help msg.Text) discord.Option {
	return discord.Option{Type: kind, Name: name, Help: help}
}

func number(name string, help msg.Text, limit int) discord.Option {
	return discord.Option{Type: discord.NumberOption, Name: name, Help: help, Min: 1, Max: limit}
}

func oneOf(name string, help msg.Text, choices ...discord.Choice) discord.Option {
	return discord.Option{Type: discord.TextOption, Name: name, Help: help, OneOf: choices}
}

func title(help msg.Text) discord.Option {
	return discord.Option{Type: discord.TextOption, Name: "title", Help: help, Max: puzzle.MaxTitle}
}

func required(o discord.Option) discord.Option {
	o.Required = true
	return o
}
