package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"golang.org/x/term"

	"sudokubot/bot"
)

func check(args []string) (status int, err error) {
	opts := bot.CheckOptions{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Color:    takesANSI(os.Stdout) && os.Getenv("NO_COLOR") == "",
		Progress: takesANSI(os.Stderr),
	}
	if opts.Files, err = parseFlags(checkFlags(&opts), args); err != nil {
		return exitUsage, err
	}
	if len(opts.Files) == 0 && isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, "Paste a board, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).")
	}
	return bot.Check(context.Background(), opts)
}

func checkFlags(opts *bot.CheckOptions) *flag.FlagSet {
	flags := newFlagSet("check")
	flags.BoolVar(&opts.JSON, "json", false, "")
	flags.StringVar(&opts.PNG, "png", "", "")
	flags.BoolVar(&opts.Solve, "solve", false, "")
	flags.BoolVar(&opts.Clues, "clues", false, "")
	flags.StringVar(&opts.Puzzle, "puzzle", "", "")
	flags.Func("rules", "", func(list string) error {
		opts.Rules += list + "," // a second --rules adds to the first
		return nil
	})
	return flags
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func takesANSI(f *os.File) bool { return isTerminal(f) && os.Getenv("TERM") != "dumb" }
