package puzzle

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

// The limits of a list of puzzles. A queue holds no more.
const (
	maxListed    = 366
	maxListBytes = 2 << 20
)

// CheckAll is [Checker.Check] for text or a file with any number of puzzles, each
// perhaps followed by its solution. An error says which puzzle is at fault.
func (c *Checker) CheckAll(ctx context.Context, in Input) ([]Checked, error) {
	if in.HasFile() && in.Text != "" {
		return nil, msg.New("Send the puzzles as text or as a file, but not both.")
	} else if in.File.Size > maxListBytes && !strings.HasPrefix(in.File.ContentType, "image/") {
		return nil, msg.New("A list of puzzles may have up to {limit} MB.", maxListBytes>>20)
	}
	text, err := c.reader.List(ctx, in.Request())
	list := splitList(text)
	switch {
	case err != nil:
		return nil, err
	case len(list) == 0 || len(list) == 1 && list[0].solution == "":
		checked, err := c.Check(ctx, in) // a picture, or one puzzle with words around it
		return []Checked{checked}, err
	case len(list) > maxListed:
		return nil, msg.New("I take up to {limit} puzzles at once.", maxListed)
	case in.Solution != "" || len(list) > 1 && in.Picture.URL != "":
		return nil, msg.New("`solution` and `picture` are for one puzzle. In a list, put each solution after its puzzle.")
	}
	var all []Checked
	for i, item := range list {
		checked, err := c.Check(ctx, Input{Purpose: in.Purpose, Member: in.Member, Place: in.Place, Text: item.text, Solution: item.solution, Picture: in.Picture})
		if err != nil {
			why := verdict.DescribeError(err)
			if errors.As(err, new(Invalid)) {
				why = errBreaksRules
			}
			return nil, msg.Lines(msg.New("Puzzle {number}, on line {line}, has a fault, so I took none of them.", i+1, 1+strings.Count(text[:item.start], "\n")), why)
		}
		all = append(all, checked)
	}
	return all, nil
}

// A listed puzzle is one of a list, as text.
type listed struct {
	start          int
	text, solution string
}

var (
	linkOrComment = regexp.MustCompile(`(?m)^#\s.*|https://[^\s<>]+`)
	onlyDigits    = regexp.MustCompile(`^[\s,;]*[1-9A-G]{16,}[\s,;]*$`)
)

// splitList finds the puzzles in a list. Every link is one, readable or not, so
// that none is passed over in silence; except in a comment.
func splitList(text string) (list []listed) {
	add := func(start, end int, isFull bool) {
		if last := len(list) - 1; isFull && last >= 0 && list[last].solution == "" {
			list[last].solution = text[start:end]
		} else {
			list = append(list, listed{start: start, text: text[start:end]})
		}
	}
	from := 0
	for _, span := range slices.Concat(linkOrComment.FindAllStringIndex(text, -1), [][]int{{len(text), len(text)}}) {
		if between := text[from:span[0]]; onlyDigits.MatchString(between) {
			add(from, span[0], true) // of any size, even one that the parser knows only with its regions
		} else {
			for _, m := range parser.Find(between) {
				_, hasGivens := m.Board.Puzzle()
				add(from+m.Start, from+m.End, m.Board.Empty() == 0 && !hasGivens && m.Link == nil)
			}
		}
		if from = span[1]; strings.HasPrefix(text[span[0]:], "https://") {
			add(span[0], span[1], false)
		}
	}
	return list
}
