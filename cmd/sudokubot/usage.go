package main

import (
	"flag"
	"fmt"
	"io"
)

const usage = `sudokubot checks sudoku boards, in Discord and here.

Usage:
  sudokubot                    run the bot
  sudokubot check [FILE...]    check the boards in files, or in standard input
  sudokubot doctor             check the bot's set-up, and say how to fix it
  sudokubot doctor --health    ask the running bot whether it is connected
  sudokubot backup FILE        copy the database, even while the bot runs
  sudokubot version
  sudokubot help

Flags of check:
  --json           print one line of JSON for each board
  --png FILE       draw the first board, with its marks
  --solve          say whether there is no solution, one or several
  --puzzle BOARD   mark the entries that differ from this puzzle's solution
  --rules LIST     extra rules: diagonal, anti-knight, anti-king
  --clues          list each clue that was read from a variant's link

  check needs no token. It exits with 0 if all boards are valid, 1 if some break
  a rule, and 2 if something could not be read or checked, or for a wrong call.

Settings, from the environment or from .env in the working folder:
  DISCORD_TOKEN      the bot's token; the only one required
  DISCORD_GUILD_ID   register the commands in this one server
  DISCORD_API_URL    an origin to use instead of https://discord.com
  SUDOKU_DB          the SQLite file (default sudokubot.db)
  SUDOKU_BACKUP_DIR  make a backup there each day, and keep the last seven
  SUDOKUPAD_URL      look short SudokuPad links up at this origin
  HEALTH_ADDR        serve /healthz here, such as 127.0.0.1:8080
  LOG_LEVEL          debug, info (default), warn or error
  LOG_FORMAT         text (default) or json
`

func noTokenError() error {
	return fmt.Errorf(`DISCORD_TOKEN is not set, in the environment or in %s.
If the bot is already set up, run this in its working folder.

To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, turn on Message Content Intent, then choose Reset Token.
  3. Put the line DISCORD_TOKEN=your-token in a file named .env in this folder.
  4. Run sudokubot again. It logs the link that invites it to your server.

To try it without a token:
  echo 83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79 | sudokubot check`, absolute(".env"))
}

// A usageError is a wrong call or a wrong setting.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func newFlagSet(verb string) *flag.FlagSet {
	flags := flag.NewFlagSet(verb, flag.ContinueOnError)
	flags.SetOutput(io.Discard) // usage, above, describes every flag
	return flags
}

// parseFlags returns the arguments that are not flags. Flags may follow them.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var plain []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, usageError{fmt.Errorf("%w; see \"sudokubot help\"", err)}
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(plain, rest...), nil
		}
		plain, args = append(plain, rest[0]), rest[1:]
	}
	return plain, nil
}
