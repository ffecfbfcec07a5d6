package builder

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sudokubot/validator"
)

// maxPlainText is far more than it takes to state the rules that are recognised.
const maxPlainText = 600

// sudokuWords can state the rules of plain sudoku, and hardly any other.
var sudokuWords = strings.Fields(`
	normal standard classic regular usual default sudoku rule rules apply applies
	fill place put enter contain contains appear appears must so such that s it is to from through
	the a an and or in into with within of all each every once exactly
	digit digits number numbers grid cell cells empty row rows column columns box boxes region regions`)

// A topic holds the further words that a sentence may use if it is about a rule
// that the board has.
type topic struct {
	applies  func(validator.Rules) bool
	subjects []string // the sentence has one of these
	words    []string
}

const chessWords = "anti move moves apart away separated by chess single constraint same identical equal different differ not cannot can may t be are have hold"

var topics = []topic{
	{hasExtras(validator.AntiKnight), strings.Fields("knight knights antiknight"), strings.Fields(chessWords)},
	{hasExtras(validator.AntiKing), strings.Fields("king kings antiking"), strings.Fields(chessWords)},
	{hasExtras(validator.Diagonals), strings.Fields("diagonal diagonals"), strings.Fields("both two main marked on along also")},
	{hasExtras(validator.RisingDiagonal), strings.Fields("marked"), strings.Fields("diagonal on along also")},
	{hasExtras(validator.FallingDiagonal), strings.Fields("marked"), strings.Fields("diagonal on along also")},
	{validator.Rules.Jigsaw, strings.Fields("irregular jigsaw outlined"), strings.Fields("are")},
}

func hasExtras(extras validator.Extras) func(validator.Rules) bool {
	return func(rules validator.Rules) bool { return rules.Extras().Has(extras) }
}

// noRepeats rewrites the ways to forbid a repeat, so that "repeat" and "not" need
// not be plain words.
var noRepeats = strings.NewReplacer("do not repeat", "once", "may not repeat", "once", "must not repeat", "once",
	"cannot repeat", "once", "no digit repeats", "once", "without repeats", "once")

// isPlain reports whether a rules text surely states nothing beyond some rules
// that have no clues. Any word that it does not know may belong to another rule.
func isPlain(text string, rules validator.Rules) bool {
	if len(text) > maxPlainText {
		return false
	}
	text = noRepeats.Replace(strings.ToLower(text))
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '\n' }) {
		words := slices.DeleteFunc(strings.FieldsFunc(sentence, isWordBreak), func(word string) bool {
			return slices.Contains(sudokuWords, word) || isSizeWord(word, rules.Size())
		})
		if len(words) > 0 && !slices.ContainsFunc(topics, func(t topic) bool { return t.applies(rules) && t.covers(words) }) {
			return false
		}
	}
	return true
}

// isWordBreak leaves symbols such as < and = in the words, as they can state a rule.
func isWordBreak(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }

// isSizeWord accepts the least and the greatest digit, and a shape such as 3x3.
func isSizeWord(word string, size int) bool {
	if rows, columns, isShape := strings.Cut(word, "x"); isShape {
		height, _ := strconv.Atoi(rows)
		width, _ := strconv.Atoi(columns)
		return height*width == size || height == size && width == size
	}
	return word == "1" || word == strconv.Itoa(size)
}

func (t topic) covers(words []string) bool {
	isSubject := func(word string) bool { return slices.Contains(t.subjects, word) }
	isUnknown := func(word string) bool { return !isSubject(word) && !slices.Contains(t.words, word) }
	return slices.ContainsFunc(words, isSubject) && !slices.ContainsFunc(words, isUnknown)
}
