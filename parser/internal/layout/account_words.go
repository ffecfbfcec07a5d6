package layout

import (
	"regexp"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

var (
	rowWords = strings.Fields("row rows line lines ln zeile reihe fila línea linea ligne rangée linha riga rij rad rivi wiersz satır baris строка ряд 行 行目 행")
	// unitWords name columns and boxes.
	unitWords = strings.Fields(`col cols column columns spalte columna colonne coluna colonna kolom столбец 列 列目 열
		box boxes block blocks square nonet subgrid kasten caja bloque bloc bloco blocco blok блок 宫`)
	// codeWords are those with which programs build a list.
	codeWords = strings.Fields("new int integer uint byte bytes char str string vec list array arrays mutable of as to np add append push back board grid sudoku puzzle")

	// A word ends before a capital, as in intArrayOf.
	wordPattern    = regexp.MustCompile(`第|\p{Lu}?\p{Ll}+|\pL+`)
	counterPattern = regexp.MustCompile(`^.*\pL[ _#.]*(\d+)\D*$`)
	// variablePattern matches r1 and a program's variables, which may count rows.
	variablePattern = regexp.MustCompile(`=|^\PL*[^\PLbcBC]\d`)
	commentPattern  = regexp.MustCompile(`(//|/\*|#|<-|←|--).*`)
	numberPattern   = regexp.MustCompile(`^\d+([.-]\d+)*\.?$`)
)

// A note is the words on a row's line, before its first cell and after its last.
type note struct {
	before, after string
}

// notesOf returns the note of each row, or nil if none has any words. What stands between
// two rows on a line belongs to the second.
func notesOf(rows []row) (notes []note) {
	for i, r := range rows {
		from, start := r.margin(left)
		end, to := r.margin(right)
		if to < len(r.line.text) && r.line.unclaimed[to] == claimed {
			to = end
		}
		if r.labelled && len(r.cells) > 0 {
			start = max(start, r.fragment.start+int(r.cells[0].start))
		}
		if !hasWord.occursIn(r.line.text[from:start]) && !hasWord.occursIn(r.line.text[end:to]) {
			continue
		}
		if notes == nil {
			notes = make([]note, len(rows))
		}
		notes[i] = note{r.line.written(from, start), commentPattern.ReplaceAllString(r.line.written(end, to), "")}
	}
	return notes
}

var hasWord = setOf(markup.Word + markup.Symbol + "bcBC") // b1 and c1 are labels too

// wordsIn returns the words of a text in lower case, but for single ASCII letters.
func wordsIn(text string) (found []string) {
	for _, w := range wordPattern.FindAllString(text, 2*maxSize) {
		if len(w) > 1 {
			found = append(found, strings.ToLower(w))
		}
	}
	return found
}

func hasAny(text string, known []string) bool {
	return slices.ContainsFunc(wordsIn(text), func(w string) bool { return slices.Contains(known, w) })
}

// hasOtherLabels reports whether lines are named or counted as something other than rows.
// Words that are the same on each line, as in a log, are no labels. The first line may
// follow any words.
func hasOtherLabels(notes []note) bool {
	if len(notes) < minSize {
		return false
	}
	names, isCounted := map[string]bool{}, true
	for i, n := range notes[1:] {
		names[strings.Join(wordsIn(n.before), " ")] = true
		count := smallNumber(counterPattern.ReplaceAllString(n.before, "$1"))
		isCounted = isCounted && (count == i+1 || count == i+2)
	}
	label := notes[len(notes)-1].before
	isUnit := hasAny(label, unitWords) && label != notes[1].before
	isNamed := 2*len(names) > len(notes) || isCounted && !variablePattern.MatchString(label)
	return isUnit || isNamed && !hasAny(label, rowWords)
}

// isOtherNumbers reports whether a grid is years, scores or the arguments of calls.
// Their words cannot be dropped as a board's remarks or labels can, unless its size
// and digits, or its boxes, leave no doubt that it is a sudoku.
func (g *Grid) isOtherNumbers(notes []note, isMislabelled bool) bool {
	isBoxed := !isMislabelled && g.table.showsBoxes(g.rows, g.Tall)
	namesUnits := len(notes) > 0 && hasAny(notes[len(notes)-1].before, unitWords)
	if isSure := g.Size >= 9 && g.Evidence == Sure; isSure || isMislabelled && namesUnits || isBoxed {
		return false
	}
	areNumbers, areRound, areOrdinary := true, len(g.rows) > 1 && g.rows[0].end != g.rows[1].start, g.table.method == byChar
	for _, r := range g.rows {
		for w := range words(r.text[r.start:r.end]) {
			areRound = areRound && strings.HasSuffix(w.text, "0")
			areNumbers = areNumbers && numberPattern.MatchString(w.text)
			areOrdinary = areOrdinary && areNumbers && !(w.text[0] == '0' && isNumber(w.text[1:min(2, len(w.text))]))
		}
	}
	remarks := g.countRemarks(notes)
	// Read as cells, the zeros and points of ordinary numbers would be invented blanks.
	c := countDigits(g.Cells)
	isSlight, isPuzzle := g.Size < 9 && g.Evidence < Likely, g.Evidence == Sure && !areNumbers
	isOdd := c.blanks() > 0 || c.commonest > 2*g.Size && remarks > 0
	switch {
	case isMislabelled, areOrdinary && areRound:
		return true
	case remarks > 0 && isSlight, remarks > 2 && !isPuzzle:
		return true
	case g.Size == minSize:
		return areOrdinary && isOdd && g.Evidence < Sure
	}
	return areOrdinary && (isSlight || g.Evidence < Likely && styleOf(g.rows[0]) == comma)
}

// countRemarks counts the places that have words of unknown meaning: the lines between
// the rows of a grid, and either side of each.
func (g *Grid) countRemarks(notes []note) int {
	isUnknown := func(w string) bool { return !slices.Contains(codeWords, w) && !slices.Contains(rowWords, w) }
	isRemark := func(text string) bool { return slices.ContainsFunc(wordsIn(text), isUnknown) }
	count := countFunc(g.rows[1:], func(r row) bool { return r.separator&proseLine != 0 })
	for _, n := range notes {
		count += countFunc([]string{n.before, n.after}, isRemark)
	}
	return count
}
