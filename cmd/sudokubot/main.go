// Sudokubot checks sudoku boards, in Discord and in a terminal.
// Run "sudokubot help" for its verbs, flags and settings.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"sudokubot/bot"
)

// Exit statuses. Those of check come from its verdicts.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// memoryLimit makes the collector work harder before a burst of photos
// can take the process past 250 MB. GOMEMLIMIT overrides it.
const memoryLimit = 150 << 20

// gcPercent trades a little CPU for a smaller bot, whose live heap is a few
// megabytes. GOGC overrides it.
const gcPercent = 70

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	status, err := dispatch(args)
	switch _, wrongCall := errors.AsType[usageError](err); {
	case err == nil:
		return status
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return exitOK
	case wrongCall:
		status = exitUsage
	}
	fmt.Fprintln(os.Stderr, "sudokubot:", err)
	return max(status, exitFailed)
}

func dispatch(args []string) (status int, err error) {
	if len(args) == 0 {
		return exitOK, serve()
	}
	switch verb, args := args[0], args[1:]; verb {
	case "check":
		return check(args)
	case "doctor":
		return exitOK, doctor(args)
	case "backup":
		return exitOK, backup(args)
	case "version", "--version", "-version":
		fmt.Println("sudokubot", version())
		return exitOK, nil
	case "help", "--help", "-help", "-h":
		return exitOK, flag.ErrHelp
	default:
		return exitUsage, fmt.Errorf("there is no verb %q; see \"sudokubot help\"", verb)
	}
}

func serve() error {
	cfg, err := loadSettings()
	if err != nil {
		return err
	}
	if cfg.Token == "" {
		return noTokenError()
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	cfg.Log.Info("starting", "version", version())
	return bot.Run(ctx, cfg)
}

func doctor(args []string) error {
	flags := newFlagSet("doctor")
	health := flags.Bool("health", false, "")
	if extra, err := parseFlags(flags, args); err != nil {
		return err
	} else if len(extra) > 0 {
		return usageError{fmt.Errorf("doctor takes no argument, and got %q", extra[0])}
	}
	cfg, err := loadSettings()
	switch {
	case err != nil:
		return err
	case *health:
		return bot.Health(context.Background(), cfg)
	case cfg.Token == "":
		return noTokenError()
	}
	return bot.Doctor(context.Background(), cfg, os.Stdout)
}

func backup(args []string) error {
	files, err := parseFlags(newFlagSet("backup"), args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return usageError{errors.New("backup takes the name of one new file: sudokubot backup FILE")}
	}
	cfg, err := loadSettings()
	if err != nil {
		return err
	}
	if err := bot.Backup(context.Background(), cfg, files[0]); err != nil {
		return err
	}
	fmt.Printf("Copied %s to %s.\n", absolute(cfg.Database), absolute(files[0]))
	return nil
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // it fails only without a working folder
	return cmp.Or(whole, path)
}
