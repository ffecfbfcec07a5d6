package puzzle

import (
	"context"
	"slices"
	"time"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// solveTimeout is longer than a member's check gets: a puzzle is checked once, and played by many.
const solveTimeout = 10 * time.Second

// A Checker decides whether a puzzle is fit for the club.
type Checker struct {
	reader Reader
	solver *verdict.Solver
	guard  *guard.Guard
}

// NewChecker returns a Checker that is safe for concurrent use.
func NewChecker(reader Reader, solver *verdict.Solver, guard *guard.Guard) *Checker {
	return &Checker{reader, solver.WithTimeout(solveTimeout), guard}
}

// Invalid is the error for a puzzle whose givens break its rules.
type Invalid struct{ verdict.Result }

func (Invalid) Error() string { return "the puzzle breaks its own rules" }

// InContest is the error for a puzzle that a live contest keeps secret.
func InContest() msg.Text {
	return msg.New("That puzzle is in a contest, so I can't check or post it until the contest closes.")
}

// Checked is a puzzle that passed, with what its sender should know.
type Checked struct {
	Puzzle
	Notes []msg.Text
}

// Check reads a puzzle and makes sure of its solution. A moderator's solution,
// if not empty, stands in for rules that the bot cannot check. An error is a
// [msg.Text] or [Invalid].
func (c *Checker) Check(ctx context.Context, in Input, solution string) (Checked, error) {
	r, err := c.reader.Read(ctx, in)
	if err != nil {
		return Checked{}, err
	}
	if c.guard.WouldHelp(r.Board) {
		return Checked{}, InContest()
	}
	r = c.solver.CheckLink(ctx, r)
	checked := Checked{Puzzle: Puzzle{Board: r.Givens(), Unchecked: r.Unchecked}}
	if err := checkGivens(r); err != nil {
		return Checked{}, err
	}
	if entries := filled(r.Board) - filled(checked.Board); entries > 0 {
		checked.note(msg.Plural("I kept the givens, and left out {count} entry.", "I kept the givens, and left out {count} entries.", entries))
	}
	if err := checked.takeSource(r); err != nil {
		return Checked{}, err
	}
	if solution == "" {
		checked.takeStoredSolution(r)
	} else if err := checked.takeTypedSolution(solution); err != nil {
		return Checked{}, err
	}
	if len(r.Unchecked) > 0 {
		return checked, checked.needSolution()
	}
	err = checked.compare(c.solver.SolveGivens(ctx, r))
	return checked, err
}

// Recheck is [Checker.Check] for a puzzle from the archive.
func (c *Checker) Recheck(ctx context.Context, p Puzzle, solution string) (Checked, error) {
	if c.guard.WouldHelp(p.Board) {
		return Checked{}, InContest()
	}
	if solution != "" {
		return Checked{}, msg.New("A puzzle from the archive needs no `solution`. Leave it out.")
	}
	p, err := c.Solve(ctx, p)
	return Checked{Puzzle: p}, err
}

// Solve returns a puzzle that has passed [Checker.Check] with its solution.
func (c *Checker) Solve(ctx context.Context, p Puzzle) (Puzzle, error) {
	if p.IsSolved() {
		return p, nil
	}
	checked := Checked{Puzzle: p}
	err := checked.compare(c.solver.Solve(ctx, p.Board))
	return checked.Puzzle, err
}

// Verdict says in one line what the check found.
func (c Checked) Verdict() msg.Text {
	if len(c.Unchecked) > 0 {
		return msg.New("✅ **Valid**, but I could not check all of this puzzle's rules.")
	}
	return msg.New("✅ **Valid**: no duplicates, and exactly one solution.")
}

func (c *Checked) note(note msg.Text) { c.Notes = append(c.Notes, note) }

func checkGivens(r verdict.Result) error {
	givens := verdict.Result{Match: parser.Match{Board: r.Givens(), Unsure: r.Unsure, Unchecked: r.Unchecked, Picture: r.Picture}}
	switch {
	case givens.Status() == verdict.Invalid:
		return Invalid{givens}
	case len(r.Unsure) > 0:
		return msg.Lines(
			msg.New("I can't check a puzzle with unsure cells. Put a digit or a dot in place of each ?, and send it again as text."),
			msg.Raw(CodeBlock(givens.Grid(false))))
	case givens.Board.Empty() == 0:
		return msg.New("That grid is full, so there is nothing to solve. Send the puzzle with only its givens.")
	}
	return nil
}

// takeSource keeps what a link says. A plain sudoku needs no link of its own, since the bot can write one.
func (c *Checked) takeSource(r verdict.Result) error {
	link := r.Link
	if link == nil {
		return nil
	}
	c.Source = Source{Title: link.Title, Setter: link.Setter, Rules: link.Rules, Fog: link.Fog}
	c.Title = words.Shorten(CleanTitle(link.Title), MaxTitle)
	needsLink := len(r.Unchecked) > 0 || r.HasClues()
	if !needsLink && c.Source == (Source{}) {
		return nil
	}
	address, safe := parser.PlayURL(link.URL)
	// A short link opens what the site has stored, so nothing can be taken out of it.
	short := isShortLink(address)
	if hasEntries := filled(r.Board) > filled(c.Board); short && hasEntries {
		address, safe = "", false
	}
	switch c.Source.URL = address; {
	case !safe && link.Fog:
		return msg.New("This puzzle has fog, so it can be played only from its link, and this link shows too much. Send a SudokuPad link with no entries.")
	case !safe && needsLink:
		c.note(words.Warning(msg.New("I will not post this link, because it may show too much. To have a link, send a SudokuPad one with no entries.")))
	case safe && link.Solution != nil && (short || link.Fog):
		c.note(msg.New("This link has the solution hidden in it, so the site can tell players whether they are right."))
	}
	return nil
}

func isShortLink(address string) bool {
	return slices.ContainsFunc(parser.Find(address), func(m parser.Match) bool { return m.Link != nil && m.Link.ShortID != "" })
}

func (c *Checked) takeStoredSolution(r verdict.Result) {
	if stored, ok := r.SettersSolution(); ok {
		c.Solution, _ = validator.NewBoard(c.Board.Rules(), stored.String()) // the size is the same
	}
}

func (c *Checked) takeTypedSolution(typed string) error {
	cells, flaw := readCells(typed, c.Board.Size(), 0)
	if !flaw.IsZero() {
		return msg.Lines(msg.New("`solution` must be the whole solved grid, row by row."), flaw)
	}
	c.Solution, _ = validator.NewBoard(c.Board.Rules(), cells) // they were read for this size
	if cells := disagreements(c.Board, c.Solution); len(cells) > 0 {
		return msg.New("That solution differs from the puzzle's givens at {cells}.", verdict.CellList(cells, 6))
	}
	report := validator.Check(c.Solution)
	if conflicts := report.Conflicts(); len(conflicts) > 0 {
		return msg.New("That solution has a duplicate at {cells}.", verdict.CellList(conflicts[0].Cells, 6))
	}
	if !report.Valid() {
		c.note(words.Warning(msg.New("That solution breaks a clue, if the clue has its usual meaning. Please make sure that it is right.")))
	}
	return nil
}

func (c *Checked) needSolution() error {
	if c.IsSolved() {
		return nil
	}
	return msg.Lines(
		msg.New("I can't check these rules of the puzzle: {rules}.", ruleList(c.Unchecked)),
		msg.New("Send a link that has the solution in it. A moderator can also use the `solution` option."))
}

// compare takes the solver's solution, which must agree with any that was given.
func (c *Checked) compare(outcome verdict.Outcome) error {
	switch outcome.Count {
	case verdict.Unique:
		if c.IsSolved() && c.Solution.String() != outcome.Solution.String() {
			return msg.New("This puzzle has one solution, and it is not the one that came with it. Check both, and send them again.")
		}
		c.Solution = outcome.Solution
		return nil
	case verdict.None:
		return msg.Lines(msg.New("This puzzle has **no solution**. Check the givens, and send it again."), c.Describe())
	case verdict.Several:
		return msg.Lines(
			msg.New("This puzzle has **several solutions**. Two of them differ at {cell}. Add a given there, and send it again.", outcome.Differ[0]),
			c.Describe())
	}
	if c.IsSolved() && validator.Check(c.Solution).Valid() {
		c.Unchecked = []source.Rule{source.OtherRules}
		c.note(msg.New("I couldn't decide in time whether this puzzle has just one solution, so I use the one that came with it."))
		return nil
	}
	return msg.New("I couldn't decide in time how many solutions this puzzle has. Try again in a moment.")
}

// disagreements lists the givens that a solution fills otherwise.
func disagreements(givens, solution validator.Board) []validator.Cell {
	return slices.DeleteFunc(slices.Collect(givens.Rules().Cells()), func(cell validator.Cell) bool {
		return givens.Digit(cell) == 0 || givens.Digit(cell) == solution.Digit(cell)
	})
}

// Post returns the verdict on the puzzle's givens.
func (e Invalid) Post(lang msg.Language) discord.Post {
	post := reply.To(lang, e.Result)
	if advice := msg.New("A puzzle can't break its own rules. Fix it, and send it again.").In(lang); words.Length(advice) <= words.Room(post.Content) {
		post.Content = words.Lines(post.Content, advice)
	}
	return post
}
