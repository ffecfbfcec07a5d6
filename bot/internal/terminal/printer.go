package terminal

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/verdict"
)

const (
	// fullBoards is how many boards are printed whole. After those, a board
	// with nothing to mark gets one line.
	fullBoards = 10

	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

var ansiColors = [...]string{verdict.ExitValid: "32", verdict.ExitInvalid: "31", verdict.ExitUncertain: "33"}

// A printer writes results to a terminal, as words or as JSON.
type printer struct {
	opts  CheckOptions
	out   *bufio.Writer // remembers its first error, so only flushes are checked
	json  *json.Encoder
	tally verdict.Tally

	nextProgress  time.Time
	progressShown bool
}

func newPrinter(opts CheckOptions) *printer {
	p := &printer{opts: opts, out: bufio.NewWriterSize(opts.Stdout, 64<<10), nextProgress: time.Now().Add(progressDelay)}
	p.json = json.NewEncoder(p.out)
	p.json.SetEscapeHTML(false)
	return p
}

func (p *printer) print(source string, r verdict.Result) error {
	p.tally[r.Status()]++
	if p.opts.JSON {
		if err := r.WriteJSON(p.json, source, p.opts.Clues); err != nil {
			return err
		}
	} else {
		p.printWords(source, r)
	}
	if p.opts.Progress && time.Now().After(p.nextProgress) {
		p.showProgress()
	}
	if p.out.Available() < p.out.Size()/4 {
		return p.flush() // here, between results, so that no line is cut by the progress count
	}
	return nil
}

func (p *printer) printWords(source string, r verdict.Result) {
	words, grid := r.Words(), r.Grid(p.opts.Puzzle != "")
	first := words.Verdict.In(msg.English)
	if p.opts.Color {
		first = "\x1b[1;" + ansiColors[r.Status().ExitStatus()] + "m" + first + "\x1b[0m"
	}
	if r.Line > 0 && !r.Picture {
		source = fmt.Sprintf("%s, line %d", source, r.Line)
	}
	fmt.Fprintf(p.out, "%s (%s): %s\n", first, source, words.Summary.In(msg.English))

	marked := len(words.Problems)+len(grid.Wrong)+len(grid.Eliminated)+len(grid.Unsure) > 0
	whole := r.Err == nil && (marked || r.Picture || len(r.Unchecked) > 0 || p.tally.Total() <= fullBoards)
	if whole {
		p.printLines("- ", words.Problems...)
		p.printLines("", words.Notes...)
	}
	p.printLines("", r.SolverWords())
	if len(grid.Wrong)+len(grid.Eliminated) > 0 {
		p.printLines("", r.MistakeCells())
	}
	if p.opts.Clues && r.HasClues() {
		fmt.Fprintf(p.out, "Clues that I read:\n  %s\n", strings.Join(r.ClueLines(), "\n  "))
	}
	if whole && p.opts.Color {
		fmt.Fprintf(p.out, "%s\n\n", render.ColorText(grid))
	} else if whole {
		fmt.Fprintf(p.out, "%s\n\n", render.Text(grid))
	}
}

func (p *printer) printLines(prefix string, lines ...msg.Text) {
	for _, text := range lines {
		if line := text.In(msg.English); line != "" {
			fmt.Fprintln(p.out, prefix+line)
		}
	}
}

func (p *printer) showProgress() {
	fmt.Fprint(p.opts.Stderr, clearLine, p.tally.Words().In(msg.English))
	p.progressShown, p.nextProgress = true, time.Now().Add(progressInterval)
}

func (p *printer) flush() error {
	if !p.progressShown {
		return p.out.Flush()
	}
	// The count shares the screen with the output, and must stay below it.
	fmt.Fprint(p.opts.Stderr, clearLine)
	defer p.showProgress()
	return p.out.Flush()
}

// finish sums up a run of several boards. JSON output stays one line a board.
func (p *printer) finish() error {
	if p.progressShown {
		fmt.Fprint(p.opts.Stderr, clearLine)
		p.progressShown = false
	}
	if err := p.flush(); err != nil || p.tally.Total() < 2 {
		return err
	}
	summary := p.opts.Stdout
	if p.opts.JSON {
		summary = p.opts.Stderr
	}
	_, err := fmt.Fprintln(summary, p.tally.Words().In(msg.English))
	return err
}

// A flushingReader prints what is ready before it waits for more input.
type flushingReader struct {
	input io.Reader
	out   *printer
}

func (f flushingReader) Read(buf []byte) (int, error) {
	f.out.flush() // a failure shows again at the next flush
	return f.input.Read(buf)
}
