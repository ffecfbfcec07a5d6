package parser_test

import (
	"net/url"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/parser/lzstring"
)

// dataAtSite unpacks a link as its site does. Both take the data from the query
// as a browser's URLSearchParams would; SudokuMaker's has lz-string's URI alphabet.
func dataAtSite(t *testing.T, link string) string {
	t.Helper()
	u, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	packed, foreign := strings.TrimPrefix(strings.TrimPrefix(u.Query().Get("puzzleid"), "fpuzzles"), "scl"), " -"
	if u.Host == "sudokumaker.app" {
		packed, foreign = u.Query().Get("puzzle"), "/"
	}
	data, err := lzstring.Decompress(packed, 1<<20)
	if err != nil || strings.ContainsAny(packed, foreign) {
		t.Fatalf("%s cannot open %s: %v", u.Host, link, err)
	}
	return data
}

func TestAPlayedLinkHoldsOnlyWhatAPlayerNeeds(t *testing.T) {
	const (
		fpuzzles, scl, maker = "https://f-puzzles.com/?load=", "https://sudokupad.app/scl", "https://sudokumaker.app/?puzzle="

		solved     = "1234341221434321"
		rows       = `,[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]`
		given      = `{"size":4,"grid":[[{"value":1,"given":true},`
		makerStart = `{"formatVersion":"1.5.0","puzzle":{"size":4,"cells":[{"value":1,"given":true},`
		makerRest  = `,{},{},{},{},{},{},{},{},{},{},{},{},{},{}],"constraints":[{"type":0}`
	)
	for name, c := range map[string]struct{ site, sent, want string }{
		"f-puzzles": {fpuzzles,
			given + `{"value":2},{"centerPencilMarks":[3]},{"cornerPencilMarks":[4],"c":"#F00"}]` + rows +
				`,"antiking":true,"solution":[1,2],"answer":"` + solved + `","newrule":[{"cells":["R1C1"]}],"successMessage":"r1 is 1234"` +
				`,"cage":[{"cells":["R1C1"],"value":"solutio: ` + solved + `"},{"value":"` + solved + `"},{"cells":["R1C1"],"value":"1:2"}]}`,
			given + `{},{},{"c":"#F00"}]` + rows + `,"antiking":true,"newrule":[{"cells":["R1C1"]}],"cage":[{"cells":["R1C1"],"value":"1:2"}]}`},
		"marks that the rules speak of": {fpuzzles,
			given + `{},{"centerPencilMarks":[2,3]},{}]` + rows + `,"ruleset":"Pencil marks list the options."}`,
			given + `{},{"centerPencilMarks":[2,3]},{}]` + rows + `,"ruleset":"Pencil marks list the options."}`},
		"fog": {fpuzzles,
			given + `{},{"centerPencilMarks":[3]},{}]` + rows + `,"foglight":["R1C1"],"solution":"` + solved + `"}`,
			given + `{},{},{}]` + rows + `,"foglight":["R1C1"],"solution":"` + solved + `"}`},
		"SudokuPad": {scl,
			`{ce:[[{v:1},{v:2,given:f},{centremarks:[3]},{pencilMarks:['A']}],[,,,],[,,,],[,,,]],vd:[{id:'video'}],` +
				`metadata:{t:'Mine',antiking:t,solution:'` + solved + `',msgcorrect:'1234'},ca:[{v:'rules: None'},{v:'Solution: ` + solved + `'}]}`,
			`{ce:[[{v:1},{},{},{pencilMarks:['A']}],[,,,],[,,,],[,,,]],metadata:{t:'Mine',antiking:t},ca:[{v:'rules: None'}]}`},
		"SudokuMaker": {maker,
			makerStart + `{"value":2,"candidates":4}` + makerRest + `,{"type":1000,"disabled":true}],"export":{"sudokuPad":{"solution":"` + solved + `"}}},` +
				`"export":{"sudokuPad":{"solution":"` + solved + `"}}}`,
			makerStart + `{}` + makerRest + `]}}`},
	} {
		link, ok := parser.PlayURL(c.site + lzstring.Compress(c.sent))
		if !ok {
			t.Errorf("%s has no link", name)
		} else if got := dataAtSite(t, link); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}
