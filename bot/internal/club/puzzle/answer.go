package puzzle

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/verdict"
	"sudokubot/validator"
)

// AnswerTemplate returns the text that a member fills in to answer.
func (p Puzzle) AnswerTemplate(rows Rows) string {
	if rows == 0 {
		// The lines under the grid say nothing that an answer needs.
		return strings.Join(strings.Split(render.Plain(render.Grid{Board: p.Board}), "\n")[:p.Board.Size()], "\n")
	}
	var lines []string
	for _, row := range rows.list(p.Board.Size()) {
		lines = append(lines, fmt.Sprintf("r%d: %s", row+1, Rows(1<<row).cells(p.Board)))
	}
	return strings.Join(lines, "\n")
}

// Judge compares an answer with the solution, in the rows that are asked for.
// If the text is no finished answer, flaw says why.
func (p Puzzle) Judge(text string, rows Rows) (correct bool, flaw msg.Text) {
	cells, flaw := p.ReadAnswer(text, rows)
	return flaw.IsZero() && cells == p.Answer(rows), flaw
}

// Answer returns the solution's cells in the rows that are asked for.
func (p Puzzle) Answer(rows Rows) string { return rows.cells(p.Solution) }

// ReadAnswer returns a member's text in the form of [Puzzle.Answer], or says why it is
// no finished answer. It takes a whole board in any format, or just the rows.
func (p Puzzle) ReadAnswer(text string, rows Rows) (cells string, flaw msg.Text) {
	size := p.Board.Size()
	switch cells, flaw = readBoard(text, size); {
	case flaw.IsZero():
		cells = rows.cut(cells, size)
	case rows == 0:
		return "", flaw
	default:
		var found bool
		if cells, found = readRows(text, size, rows.list(size)); !found {
			return "", msg.Plural("I need these rows: {rows}. Put each on its own line, with {count} digit.",
				"I need these rows: {rows}. Put each on its own line, with {count} digits.", rows, size)
		}
	}
	if empty := strings.Count(cells, "."); empty > 0 {
		return "", msg.Plural("That grid is unfinished: {count} cell is still empty.", "That grid is unfinished: {count} cells are still empty.", empty)
	}
	return cells, msg.Text{}
}

func readBoard(text string, size int) (cells string, flaw msg.Text) {
	item, err := read.OneInText(text)
	if err == nil && item.Board.Size() == size {
		return item.Board.String(), msg.Text{}
	}
	// The parser takes a size such as 7 only with its regions, which an answer need not repeat.
	if cells, found := readRows(text, size, Rows(0).list(size)); found {
		return cells, msg.Text{}
	}
	if err != nil {
		return "", verdict.DescribeError(err).Map(discord.Escape)
	}
	return "", msg.New("That board is {size}x{size}, and this puzzle is {wanted}x{wanted}.", item.Board.Size(), size)
}

var rowLabel = regexp.MustCompile(`(?i)\b(?:r|row ?)(\d{1,2}) ?[:=]`)

// readRows reads text that holds the cells of exactly these rows. Rows with labels may come in any order.
func readRows(text string, size int, wanted []int) (cells string, found bool) {
	text = width.Fold.String(text)
	labels, parts := rowLabel.FindAllStringSubmatch(text, -1), rowLabel.Split(text, -1)
	if len(labels) == 0 {
		return readSymbols(text, size, size*len(wanted))
	}
	if len(labels) != len(wanted) || strings.TrimSpace(parts[0]) != "" {
		return "", false
	}
	for _, row := range wanted {
		i := slices.IndexFunc(labels, func(label []string) bool { return label[1] == strconv.Itoa(row+1) })
		symbols, ok := readSymbols(parts[i+1], size, size) // for a missing label, that is the empty first part
		if !ok {
			return "", false
		}
		cells += symbols
	}
	return cells, true
}

// readSymbols reads count cells, written as numbers with separators or as one character each.
func readSymbols(text string, size, count int) (cells string, found bool) {
	tokens := strings.FieldsFunc(strings.ToUpper(text), func(r rune) bool { return strings.ContainsRune(" \t\r\n,;|/-", r) })
	if len(tokens) != count {
		tokens = strings.Split(strings.Join(tokens, ""), "")
	}
	if len(tokens) != count {
		return "", false
	}
	symbols := map[string]string{".": ".", "0": ".", "?": ".", "_": "."}
	for digit := 1; digit <= size; digit++ {
		symbol := string(validator.Symbol(digit))
		symbols[symbol], symbols[strconv.Itoa(digit)] = symbol, symbol
	}
	for _, token := range tokens {
		if symbols[token] == "" {
			return "", false
		}
		cells += symbols[token]
	}
	return cells, true
}
