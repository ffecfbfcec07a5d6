package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// visible shows the marks of plain text as characters that a test can spell.
var visible = strings.NewReplacer(markup.Blank, "∅", markup.Border, "─", markup.Word, "w", markup.Letter, "é", markup.Symbol, "§")

// fragmentOf returns a line of input as one fragment.
func fragmentOf(text string) fragment {
	plain, offsets := markup.Strip(nil, text)
	l := &line{text: mark(plain, nil), number: 1, offsets: offsets}
	return fragment{text: l.text, line: l, counts: countCells(l.text), alone: true}
}

// fragmentsOf returns a fragment for each line. An empty line, or one of dashes, is the
// separator before the next.
func fragmentsOf(text string) (fragments []fragment) {
	var separator fragmentSeparator
	offset := 0
	for i, source := range strings.Split(text, "\n") {
		switch source {
		case "":
			separator |= emptyLine
		case "---":
			separator |= borderLine
		default:
			f := fragmentOf(source)
			f.separator, f.line.number, f.line.offset = separator, i+1, offset
			fragments, separator = append(fragments, f), lineEnd
		}
		offset += len(source) + 1
	}
	return fragments
}

// textsOf joins the texts of fragments with ¦, without the spaces around each.
func textsOf(fragments []fragment) string {
	var texts []string
	for _, f := range fragments {
		texts = append(texts, strings.TrimSpace(visible.Replace(f.text)))
	}
	return strings.Join(texts, "¦")
}

// read gives a text to a Reader, and leaves it unflushed.
func read(text string) *Reader {
	r, offset := &Reader{}, 0
	for i, source := range strings.Split(text, "\n") {
		r.Read(source, i+1, offset)
		r.EndLine()
		offset += len(source) + 1
	}
	return r
}

// describe returns the cells of each board, or the sentence of its fault.
func describe(grids []Grid) string {
	var all []string
	for _, g := range grids {
		if g.Fault != nil {
			all = append(all, g.Fault.Why.Error())
		} else {
			all = append(all, g.Cells)
		}
	}
	return strings.Join(all, "¦")
}

const (
	four = "1..4\n.4..\n2..3\n.3.1"
	six  = "1..4.6\n.5..2.\n2.1..4\n..4.3.\n3..6.2\n.4..1."
	nine = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79"
)

func cellsOf(rows string) string { return strings.ReplaceAll(rows, "\n", "") }

// eachLine writes a format for each line, in which @ is the line and # its number.
func eachLine(rows, format string) string {
	lines := strings.Split(rows, "\n")
	for i, text := range lines {
		lines[i] = strings.NewReplacer("@", text, "#", string(digitSymbols[i])).Replace(format)
	}
	return strings.Join(lines, "\n")
}

// spaced puts a separator between the cells of each line.
func spaced(rows, separator string) string {
	lines := strings.Split(rows, "\n")
	for i, text := range lines {
		lines[i] = strings.Join(strings.Split(text, ""), separator)
	}
	return strings.Join(lines, "\n")
}
