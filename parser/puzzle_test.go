package parser_test

import (
	"fmt"

	"sudokubot/parser"
	"sudokubot/parser/lzstring"
	"sudokubot/validator"
)

// killerLink is a 4x4 puzzle with one cage, a given in r1c1 and an entry in r1c2.
const killerLink = "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCALhNAbO8QBUIA7ATxFQHMAnCAEwQG0HQA3AQywFdcBGSiFjCII0VbgF9krDtwQAmScEXiAusmbKpytRq16lOpfu1qQAawhYcVAMZsKuZiBswrYRiABKPAMI9yXr5yIKbsXLggAKwgquJAA"

func ExampleFind_clues() {
	m := parser.Find(killerLink)[0]
	for _, v := range validator.Check(m.Board).Violations() {
		fmt.Println("broken:", v.Clue.Kind, v.Cells)
	}
	// Output:
	// broken: killer [r1c1 r1c2]
}

func ExamplePlayURL() {
	pasted := parser.Find(killerLink)[0]
	if url, ok := parser.PlayURL(pasted.Link.URL); ok {
		fmt.Println(pasted.Link.Title, "was", pasted.Board, "and opens as", parser.Find(url)[0].Board)
	}
	// Output: Tiny was 12.............. and opens as 1...............
}

func ExampleParse_uncheckedRules() {
	data := `{"size":4,"grid":[[{"value":1},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"ruleset":"No two even digits touch."}`
	board, err := parser.Parse("https://f-puzzles.com/?load=" + lzstring.Compress(data))
	fmt.Println(board, err)
	// Output: 1............... That puzzle has rules that its board does not hold: written rules.
}
