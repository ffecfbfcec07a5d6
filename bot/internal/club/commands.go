package club

import "sudokubot/bot/internal/discord"

const (
	memberCommand    = "sudoku-club"
	moderatorCommand = "sudoku-mod"
)

// Commands returns the definitions of /sudoku-club and /sudoku-mod.
func Commands() []discord.Command {
	return []discord.Command{{
		Name:        memberCommand,
		Description: "Take part in the puzzle club",
		InDMs:       true, // so that being forgotten needs no channel
		Options: []discord.Option{
			subcommand("submit", "Have a puzzle vetted in private, then post it",
				discord.Option{Type: discord.TextOption, Name: "grid", Description: "The puzzle, as text or a link; leave it out to get a form"}),
			subcommand("standings", "See how members rank across this server's contests"),
			subcommand("forget-me", "Erase what I have stored about you"),
		},
	}, {
		Name:        moderatorCommand,
		Description: "Run the puzzle club",
		Needs:       discord.ManageMessages,
		Options: []discord.Option{
			subcommand("channel", "Choose what I answer in this channel",
				discord.Option{Type: discord.TextOption, Name: "mode", Description: "What I answer here", Required: true, Choices: names(modes)}),
			subcommand("log", "Set or clear the moderators' log channel",
				discord.Option{Type: discord.ChannelOption, Name: "channel", Description: "Where the log goes; leave it out to clear"}),
			subcommand("status", "See the settings, the live contests and what is missing"),
			subcommand("open", "Open a contest in this channel",
				discord.Option{Type: discord.TextOption, Name: "puzzle", Description: "The puzzle, as text or a link", Required: true},
				discord.Option{Type: discord.TextOption, Name: "title", Description: "The contest's name", Required: true, Max: longestTitle},
				discord.Option{Type: discord.NumberOption, Name: "hours", Description: "How long it runs; a week unless you say", Min: 1, Max: mostHours},
				discord.Option{Type: discord.NumberOption, Name: "tries", Description: "Tries for each member; 3 unless you say", Min: 1, Max: mostTries},
				discord.Option{Type: discord.TextOption, Name: "guard", Description: "What I do about leaks; report unless you say", Choices: names(policies)}),
			subcommand("close", "Close this channel's contest and post its results"),
			subcommand("remove", "Take a puzzle out of the archive",
				discord.Option{Type: discord.NumberOption, Name: "number", Description: "The puzzle's number", Required: true, Min: 1}),
			subcommand("export", "Get the contests' results as a CSV file"),
		},
	}}
}

func subcommand(name, description string, options ...discord.Option) discord.Option {
	return discord.Option{Type: discord.SubcommandOption, Name: name, Description: description, Options: options}
}

func names[Name ~string](values []Name) []string {
	list := make([]string, len(values))
	for i, value := range values {
		list[i] = string(value)
	}
	return list
}
