package puzzle

import (
	"cmp"
	"context"
	"slices"
	"time"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// solveTimeout is longer than a member's check gets: a puzzle is checked once, and played by many.
const solveTimeout = 10 * time.Second

// Input is what a member sent: a file if there is one, or else text.
type Input struct {
	Purpose read.Purpose
	Member  discord.ID
	Place   discord.Place
	Text    string
	File    discord.Attachment

	// Only a moderator gives these. With a Solution, the puzzle need not be one that the bot can read.
	Solution string
	Picture  discord.Attachment // to be shown, and not read
}

// HasFile reports whether the input is a file.
func (in Input) HasFile() bool { return in.File.URL != "" }

// Request returns what there is to read.
func (in Input) Request() read.Request {
	if in.HasFile() {
		return read.Request{Purpose: in.Purpose, Member: in.Member, Files: []discord.Attachment{in.File}}
	}
	return read.Request{Purpose: in.Purpose, Member: in.Member, Text: in.Text}
}

// A Checker decides whether a puzzle is fit for the club.
type Checker struct {
	reader  *read.Reader
	solver  *verdict.Solver
	guard   *guard.Guard
	discord *discord.Client
}

// NewChecker returns a Checker that is safe for concurrent use.
func NewChecker(reader *read.Reader, solver *verdict.Solver, guard *guard.Guard, discord *discord.Client) *Checker {
	return &Checker{reader, solver.WithTimeout(solveTimeout), guard, discord}
}

// Invalid is the error for a puzzle whose givens break its rules.
type Invalid struct{ verdict.Result }

func (Invalid) Error() string { return "the puzzle breaks its own rules" }

var (
	errBreaksRules = msg.New("A puzzle can't break its own rules. Fix it, and send it again.")
	warnBrokenClue = words.Warning(msg.New("That solution breaks a clue, if the clue has its usual meaning. Please make sure that it is right."))
)

// ErrInContest is the error for a puzzle that a live contest keeps secret.
var ErrInContest = msg.New("That puzzle is in a contest, so I can't check or post it until the contest closes.")

// Checked is a puzzle that passed, with what its sender should know.
type Checked struct {
	Puzzle
	Notes msg.Text
}

// Check reads a puzzle and makes sure of its solution. An error is a [msg.Text] or [Invalid].
func (c *Checker) Check(ctx context.Context, in Input) (checked Checked, err error) {
	item, err := c.reader.Read(in.Request()).One(ctx)
	switch isOnlyPicture := in.Text == "" && !in.HasFile() && in.Picture.URL != ""; {
	case err == nil:
		checked, err = c.checkRead(ctx, in, verdict.Of(item))
	case isOnlyPicture:
		checked, err = takeUnread(in, msg.Text{})
	case isWebLink(in.Text):
		checked, err = takeUnread(in, verdict.DescribeError(err))
	}
	if err == nil {
		err = c.addPicture(ctx, &checked.Puzzle, in.Picture)
	}
	return checked, err
}

func (c *Checker) checkRead(ctx context.Context, in Input, r verdict.Result) (Checked, error) {
	if !c.guard.MayCheck(ctx, in.Member, in.Place, r.Match) || in.Solution != "" && !c.guard.MayHelp(ctx, in.Member, in.Place, r.Match) {
		return Checked{}, ErrInContest
	}
	r = c.solver.CheckLink(ctx, r)
	checked := Checked{Puzzle: Puzzle{Board: r.Givens(), Unchecked: r.Unchecked}}
	if entries := checked.Board.Empty() - r.Board.Empty(); entries > 0 {
		checked.note(msg.Plural("I kept the givens, and left out {count} entry.", "I kept the givens, and left out {count} entries.", entries))
	}
	if err := cmp.Or(checkGivens(r), checked.takeLink(r)); err != nil {
		return Checked{}, err
	}
	if in.Solution == "" {
		checked.takeSettersSolution(r)
		checked.note(words.If(checked.Link.Trust == source.Contradicted, warnBrokenClue))
	} else if err := checked.takeTypedSolution(in.Solution); err != nil {
		return Checked{}, err
	}
	if len(r.Unchecked) > 0 {
		return checked, checked.needSolution()
	}
	outcome := c.solver.SolveGivens(ctx, r)
	if outcome.Count == verdict.Several && in.Picture.URL != "" && checked.IsSolved() {
		checked.Unchecked = []source.Rule{source.DrawnClues} // the picture has the rest of the rules
		return checked, nil
	}
	err := checked.compare(outcome)
	return checked, err
}

// Recheck is [Checker.Check] for a puzzle from the archive.
func (c *Checker) Recheck(ctx context.Context, in Input, p Puzzle) (checked Checked, err error) {
	if in.Solution != "" {
		return Checked{}, msg.New("A puzzle from the archive needs no `solution`. Leave it out.")
	}
	if !c.guard.MayCheck(ctx, in.Member, in.Place, p.Match()) {
		return Checked{}, ErrInContest
	}
	if checked.Puzzle, err = c.Solve(ctx, p); err == nil {
		err = c.addPicture(ctx, &checked.Puzzle, in.Picture)
	}
	return checked, err
}

// WithSolution returns a stored puzzle with a solution that a moderator has corrected.
func WithSolution(record store.Puzzle, typed string) (checked Checked, err error) {
	if checked.Puzzle, err = FromRecord(record); err != nil || len(checked.Unchecked) == 0 {
		return checked, cmp.Or[error](err, msg.New("I solved this puzzle myself, and it has only one solution, so there is nothing to correct."))
	}
	err = checked.takeTypedSolution(typed)
	return checked, err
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
		return msg.New("**Partly checked**: I could not check all of this puzzle's rules.")
	}
	return msg.New("✅ **Valid**: no duplicates, and exactly one solution.")
}

func (c *Checked) note(note msg.Text) { c.Notes = msg.Lines(c.Notes, note) }

func checkGivens(r verdict.Result) error {
	givens := verdict.Of(read.Item{Match: parser.Match{Board: r.Givens(), Unsure: r.Unsure, Unchecked: r.Unchecked, Picture: r.Picture}})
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

// takeSettersSolution takes the one that a link stores. Where the bot cannot solve
// the puzzle, it also takes a full grid, since setters leave their solution in as entries.
func (c *Checked) takeSettersSolution(r verdict.Result) {
	solution, found := r.SettersSolution()
	if !found && r.Link != nil && len(r.Unchecked) > 0 {
		solution, found = r.Board, validator.Check(r.Board).Status() == validator.Solved
	}
	if found {
		c.Solution, _ = validator.NewBoard(c.Board.Rules(), solution.String()) // the size is the same
	}
}

func (c *Checked) takeTypedSolution(typed string) error {
	cells, flaw := c.ReadAnswer(typed, 0)
	if !flaw.IsZero() {
		return msg.Lines(msg.New("`solution` must be the whole solved grid, row by row."), flaw)
	}
	c.Solution, _ = validator.NewBoard(c.Board.Rules(), cells) // they were read for this size
	agrees := func(cell validator.Cell) bool {
		return c.Board.Digit(cell) == 0 || c.Board.Digit(cell) == c.Solution.Digit(cell)
	}
	if cells := slices.DeleteFunc(slices.Collect(c.Board.Rules().Cells()), agrees); len(cells) > 0 {
		return msg.New("That solution differs from the puzzle's givens at {cells}.", verdict.CellList(cells, 6))
	}
	report := validator.Check(c.Solution)
	if conflicts := report.Conflicts(); len(conflicts) > 0 {
		return msg.New("That solution has a duplicate at {cells}.", verdict.CellList(conflicts[0].Cells, 6))
	}
	c.note(words.If(!report.Valid(), warnBrokenClue))
	return nil
}

func (c *Checked) needSolution() error {
	if c.IsSolved() {
		return nil
	}
	why := msg.New("I can't check these rules of the puzzle: {rules}.", ruleList(c.Unchecked))
	if c.Link.Trust == source.Unsolvable {
		why = msg.New("Under the usual rules, this puzzle has **no solution**.")
	}
	return msg.Lines(why,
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

// Post returns the verdict on the puzzle's givens.
func (e Invalid) Post(lang msg.Language) discord.Post {
	post := reply.To(lang, e.Result)
	if advice := errBreaksRules.In(lang); words.Length(advice) <= words.Room(post.Content) {
		post.Content = words.Lines(post.Content, advice)
	}
	return post
}
