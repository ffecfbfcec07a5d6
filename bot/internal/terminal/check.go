// Package terminal holds what the program does outside Discord: check and doctor.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/validator"
)

// CheckOptions say what [Check] reads and how it answers.
type CheckOptions struct {
	Files  []string // none, or "-", means Stdin
	JSON   bool
	PNG    string // draw the first board into this file
	Solve  bool
	Puzzle string // the original puzzle, or the name of a file that holds it
	Rules  string // extra rules, separated by commas
	Clues  bool   // list each clue that was read

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Color          bool // Stdout may be coloured
	Progress       bool // Stderr is a terminal that can show a running count
}

// A checker is one run of Check.
type checker struct {
	CheckOptions
	extras validator.Extras
	puzzle *verdict.Result
	solver *verdict.Solver
	out    *printer

	exit  int
	first *verdict.Result // the first board, for the picture
	link  *verdict.Result // the latest in this file
}

// Check reads boards from files and prints the verdicts that Discord would get,
// as it goes. It returns the exit status. An error means a wrong option, or that it could not write.
func Check(ctx context.Context, opts CheckOptions) (exit int, err error) {
	c := &checker{CheckOptions: opts, solver: verdict.NewSolver(), out: newPrinter(opts)}
	if err := c.readOptions(ctx); err != nil {
		return verdict.ExitUncertain, err
	}
	for _, name := range c.Files {
		if err := c.checkFile(ctx, name); err != nil {
			return verdict.ExitUncertain, errors.Join(err, c.out.flush())
		}
	}
	if err := c.out.finish(); err != nil {
		return verdict.ExitUncertain, err
	}
	if err := c.drawPicture(); err != nil {
		return verdict.ExitUncertain, err
	}
	return c.exit, nil
}

func (c *checker) readOptions(ctx context.Context) (err error) {
	if len(c.Files) == 0 {
		c.Files = []string{"-"}
	}
	if c.extras, err = validator.ParseExtras(c.Rules); err != nil {
		return fmt.Errorf("--rules: %w", err)
	}
	if c.Puzzle != "" {
		puzzle, err := readPuzzle(ctx, c.Puzzle)
		if err != nil {
			return fmt.Errorf("--puzzle: %w", err)
		}
		c.puzzle = new(c.solver.CheckLink(ctx, verdict.Of(puzzle)))
	}
	if target, err := os.Stat(c.PNG); err == nil {
		for _, name := range append([]string{c.Puzzle}, c.Files...) {
			if input, err := os.Stat(name); err == nil && os.SameFile(input, target) {
				return fmt.Errorf("--png would overwrite the input %s; choose another name", name)
			}
		}
	}
	return nil
}

// readPuzzle takes the board itself, or else the one board of a file.
func readPuzzle(ctx context.Context, arg string) (read.Item, error) {
	if _, err := os.Stat(arg); err != nil && len(read.Text(arg)) > 0 {
		return read.OneInText(arg)
	}
	file, err := open(arg)
	if err != nil {
		return read.Item{}, fmt.Errorf("that is no board, and I could not open it as a file: %w", withoutPath(err))
	}
	defer file.Close()
	puzzle, err := read.Only(read.Scan(ctx, file))
	if len(puzzle.Unsure) > 0 {
		err = fmt.Errorf("some cells of %s cannot be read for sure; give the puzzle as text", arg)
	}
	return puzzle, err
}

func (c *checker) checkFile(ctx context.Context, name string) error {
	source, input := "stdin", c.Stdin
	c.link = nil
	if name != "-" {
		file, err := open(name)
		if err != nil {
			return c.report(ctx, name, openFailure(name, err))
		}
		defer file.Close()
		source, input = name, file
	}
	var opts []parser.Option
	if c.puzzle != nil {
		opts = append(opts, parser.WithPuzzle(c.puzzle.Match))
	}
	for item := range read.Scan(ctx, flushingReader{input, c.out}, opts...) {
		if err := c.report(ctx, source, item); err != nil {
			return err
		}
	}
	return nil
}

func open(name string) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	return os.Open(name)
}

func openFailure(name string, err error) read.Item {
	if _, parseErr := parser.Parse(name); parseErr == nil {
		return read.Failure(read.CannotOpen, msg.Raw("That is a board, not the name of a file. Send it to standard input: echo 'BOARD' | sudokubot check"))
	}
	return read.Failure(read.CannotOpen, msg.Raw("I could not open that file: "+withoutPath(err).Error()+"."))
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (c *checker) report(ctx context.Context, source string, item read.Item) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := c.solver.CheckLink(ctx, verdict.Of(item))
	switch {
	case c.puzzle != nil:
		r = r.WithPuzzle(*c.puzzle)
	case r.Link != nil:
		c.link = new(r)
	case c.link != nil:
		r = r.After(*c.link)
	}
	r = r.WithExtras(c.extras)
	if c.Solve {
		r = c.solver.Diagnose(ctx, r)
	}
	c.exit = max(c.exit, r.Status().ExitStatus())
	if c.puzzle != nil {
		if r = c.solver.Review(ctx, r); r.PuzzleError() != nil {
			c.exit = verdict.ExitUncertain
		}
	}
	if c.first == nil && r.Err == nil {
		c.first = new(r)
	}
	return c.out.print(source, r)
}

func (c *checker) drawPicture() error {
	if c.PNG == "" || c.first == nil {
		return nil
	}
	if err := os.WriteFile(c.PNG, render.PNG(c.first.Grid(c.puzzle != nil)), 0o666); err != nil {
		return fmt.Errorf("--png: %w", err)
	}
	if c.out.tally.Total() > 1 {
		fmt.Fprintf(c.Stderr, "%s shows the first board only.\n", c.PNG)
	}
	return nil
}
