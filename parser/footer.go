package parser

import (
	"cmp"
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The headings of the lines that the bot writes under a grid.
const (
	rulesHeading     = "rules:"
	cluesHeading     = "clues:"
	uncheckedHeading = "not checked:"
	unsureHeading    = "? = unsure"
	regionsHeading   = "regions:"
)

var headings = [...]string{rulesHeading, cluesHeading, uncheckedHeading, unsureHeading, regionsHeading}

// Bounds on the unchecked rules, which a reply repeats.
const maxUnchecked, maxUncheckedSize = 24, 32

// footerFiller may stand around a footer's lines: quote markers and spoiler bars.
const footerFiller = " \t\u00a0>|"

// A footer is what the lines under a grid say about its rules.
type footer struct {
	line       int
	start, end int

	extras    validator.Extras
	unchecked []source.Rule
	unsure    bool
	regions   []int // nil without the heading
	inRegions bool
	err       *reason.Sentence
}

// footerStart returns the index of the first heading in a text, or -1.
func footerStart(text string) int {
	if strings.IndexByte(text, ':') < 0 && strings.IndexByte(text, '=') < 0 {
		return -1
	}
	for i, c := range []byte(text) {
		mayStart := c == 'r' || c == 'c' || c == 'n' || c == '?'
		if mayStart && (i == 0 || !isLowerCase(text[i-1]|0x20)) && headingOf(text[i:]) != "" {
			return i
		}
	}
	return -1
}

// headingOf returns the heading that a text starts with, or "".
func headingOf(text string) string {
	for _, heading := range headings {
		rest, ok := strings.CutPrefix(text, heading)
		// "clues: 30" counts a puzzle's givens.
		if namesClue := len(rest) > 1 && rest[0] == ' ' && isLowerCase(rest[1]); ok && (heading != cluesHeading || namesClue) {
			return heading
		}
	}
	return ""
}

// startFooter is given a text that starts with a heading. If that belongs to the
// board before it, it opens the footer. Otherwise the heading is prose, and it
// returns its size.
func (f *finder) startFooter(text string, offset int) int {
	heading := headingOf(text)
	// A jigsaw must not pass for a classic board because a remark came between.
	alone := heading == regionsHeading && strings.Trim(text[len(heading):], footerFiller) == ""
	if alone || f.grids.Adjoins(offset) {
		f.flush()
		if f.last.End > 0 && (alone || f.grids.Adjoins(f.last.End)) {
			f.footer = &footer{line: f.line, start: offset, end: offset}
			return 0
		}
	}
	f.grids.Read(heading, f.line, offset)
	return len(heading)
}

// readFooter reads the next line or row of regions of the open footer, or closes
// it. It returns how much of the text it took.
func (f *finder) readFooter(text string, offset int) int {
	rest := strings.TrimLeft(text, footerFiller)
	if rest == "" {
		return len(text)
	}
	size := f.footer.read(rest, cmp.Or(f.last.size, f.last.Board.Size()))
	if size == 0 {
		f.endFooter()
		return 0
	}
	size += len(text) - len(rest)
	f.footer.end = offset + size
	return size
}

// endFooter applies the open footer, if there is one, to the board above it.
func (f *finder) endFooter() {
	foot := f.footer
	if f.footer = nil; foot == nil {
		return
	}
	if !f.hasLast {
		// The board is reported already, so all that is left is to warn.
		if hasRules := foot.extras != 0 || foot.regions != nil || foot.unchecked != nil || foot.err != nil; hasRules && f.filter.sawBoard {
			f.add(&find{evidence: layout.Sure, Match: Match{Line: foot.line, Start: foot.start, End: foot.end, Err: newError(BadRules, foot.line,
				reason.New("These rules came too late for the board above them. Put them straight under its last row."))}})
		}
		return
	}
	found := &f.last
	found.End = foot.end
	if found.evidence == layout.Likely || found.Err == nil && (found.evidence == layout.Faint || found.size < 9) {
		found.evidence = layout.Sure
	}
	if found.Err != nil {
		return
	}
	if foot.applyTo(found); foot.err != nil {
		found.Err = newError(BadRules, foot.line, *foot.err)
	}
}

// read takes the heading and list, or the row of regions, that starts the text.
// It returns their size, or 0 if the footer has ended.
func (foot *footer) read(text string, boardSize int) int {
	heading := headingOf(text)
	if heading == "" {
		return foot.readRegions(text, boardSize)
	}
	foot.inRegions = heading == regionsHeading
	switch heading {
	case unsureHeading:
		foot.unsure = true
		return len(heading)
	case regionsHeading:
		foot.regions = []int{}
		return len(heading)
	}
	list := listAt(text[len(heading):])
	if heading == rulesHeading {
		foot.readRules(list)
	} else {
		foot.readUnchecked(list)
	}
	return len(heading) + len(list)
}

// listAt returns the lower-case list that starts a text. When the reply is
// flattened to one line, the next heading or sentence ends it.
func listAt(text string) string {
	for i := range len(text) {
		isHyphen := text[i] == '-' && i > 0 && isLowerCase(text[i-1])
		if inList := isLowerCase(text[i]) || text[i] == ' ' || text[i] == ',' || isHyphen; !inList || headingOf(text[i:]) != "" {
			return text[:i]
		}
	}
	return text
}

func isLowerCase(c byte) bool { return 'a' <= c && c <= 'z' }

// fail keeps the first thing that is wrong with the footer.
func (foot *footer) fail(why reason.Sentence) { foot.err = cmp.Or(foot.err, &why) }

func (foot *footer) readRules(list string) {
	// Setters begin with "normal sudoku rules apply".
	extras, err := validator.ParseExtras(strings.ReplaceAll(list, " apply", ""))
	if err != nil || strings.TrimSpace(list) == "" {
		foot.fail(reason.New("I can't read the rules under the grid. Use diagonal, anti-knight or anti-king, or take that line out."))
	}
	foot.extras |= extras
}

// readUnchecked takes the names of rules that text cannot carry.
func (foot *footer) readUnchecked(list string) {
	for item := range strings.SplitSeq(list, ",") {
		name := strings.Join(strings.Fields(item), " ")
		if name == "" || len(name) > maxUncheckedSize || len(foot.unchecked) == maxUnchecked {
			foot.fail(reason.New("I can't read the list of rules that are not checked. Use a few lower-case words for each, or take that line out."))
			return
		}
		foot.unchecked = append(foot.unchecked, source.Rule(strings.Clone(name)))
	}
}

// readRegions takes a row of letters, while the regions lack any.
func (foot *footer) readRegions(text string, boardSize int) int {
	size := len(text) - len(strings.TrimLeft(text, "abcdefghijklmnop"))
	if !foot.inRegions || size == 0 || size < len(text) && isLowerCase(text[size]) {
		return 0
	}
	if len(foot.regions) >= boardSize*boardSize && size != boardSize || len(foot.regions) > 16*16 {
		return 0
	}
	if size != boardSize {
		foot.fail(reason.New("Row {row} of the regions needs {size} letters. Paste the whole grid with its regions again.", len(foot.regions)/boardSize+1, boardSize))
	}
	for _, letter := range []byte(text[:min(size, 16)]) {
		foot.regions = append(foot.regions, int(letter))
	}
	return size
}

// applyTo gives a board the footer's rules, unless the footer fails.
func (foot *footer) applyTo(found *find) {
	rules := found.Board.Rules()
	if foot.regions != nil {
		rules, found.needsRegions = foot.withRegions(rules), false
	}
	if foot.err != nil {
		return
	}
	// The rules have the board's size, so they fit.
	found.Board, _ = found.Board.WithRules(rules.With(foot.extras))
	found.Unchecked = append(found.Unchecked, foot.unchecked...)
	if foot.unsure {
		found.Unsure = found.queries
	}
}

// withRegions returns rules with the footer's regions. One letter for all cells stands
// for a board without boxes.
func (foot *footer) withRegions(rules validator.Rules) validator.Rules {
	size := rules.Size()
	if len(foot.regions) != size*size {
		foot.fail(reason.New("The regions need {size} rows of {size} letters. Paste the whole grid with its regions again.", size))
	}
	changed, err := validator.NewRules(size, foot.regions)
	if err == nil {
		changed, err = changed.With(rules.Extras()).WithClues(rules.Clues())
	}
	if err != nil {
		foot.fail(reason.New("Each region needs {size} cells. Paste the whole grid with its regions again.", size))
	}
	return changed
}
