package parser_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// anySize holds styles that suit every size of board.
var anySize = map[string]style{
	"packed":             packed,
	"spaced":             spaced,
	"zeros":              {blank: "0", cell: " "},
	"underscores":        {blank: "_", cell: " "},
	"dashes":             {blank: "-", cell: " "},
	"packed dashes":      {blank: "-"},
	"stars":              {blank: "*", cell: " "},
	"crosses":            {blank: "X", cell: " "},
	"question marks":     {blank: "?", cell: " "},
	"middle dots":        {blank: "·", cell: " "},
	"bars":               {cell: " ", box: " | ", band: "\n------+-------+------\n"},
	"packed bars":        {box: "|", band: "\n---+---+---\n"},
	"band gaps":          {cell: " ", box: "   ", band: "\n\n"},
	"double-spaced":      {cell: " ", row: "\n\n"},
	"CR line ends":       {cell: " ", row: "\r"},
	"one line":           {row: "\u200b"},
	"rows between /":     {row: "/"},
	"rows between ;":     {cell: " ", row: "; "},
	"row numbers":        {cell: " ", open: "# "},
	"row numbers, colon": {cell: " ", open: "#: "},
	"Row 1:":             {cell: " ", open: "Row #: "},
	"r1":                 {cell: " ", open: "r# "},
	"letters":            {cell: " ", open: "@ | "},
	"both sides":         {cell: " ", open: "# | ", close: " | #"},
	"right side":         {cell: " ", close: "   #"},
	"numbered list":      {cell: " ", open: "#. "},
	"numbered list, )":   {open: "#) "},
	"bullets":            {cell: " ", open: "- "},
	"star bullets":       {open: "* "},
	"round bullets":      {cell: " ", open: "• "},
	"quoted":             {cell: " ", open: "> "},
	"quoted block":       {cell: " ", before: ">>> "},
	"bold rows":          {cell: " ", open: "**", close: "**"},
	"bold digits":        {cell: " ", digit: "**#**"},
	"spoilered rows":     {cell: " ", open: "||", close: "||"},
	"spoilered digits":   {cell: " ", digit: "||#||"},
	"spoilered cells":    {blank: "||.||", digit: "||#||"},
	"inline code rows":   {cell: " ", open: "`", close: "`"},
	"escaped blanks":     {blank: `\_`, cell: " "},
	"bracketed cells":    {blank: "[ ]", digit: "[#]"},
	"commented":          {cell: " ", close: "  // row #"},
	"CSV":                {blank: "none", cell: ","},
	"CSV, quoted":        {blank: `""`, digit: `"#"`, cell: ","},
	"CSV, semicolons":    {blank: "none", cell: ";", before: "Monday's sudoku;;;\n"},
	"CSV, row names":     {blank: "none", cell: ",", open: "r#,"},
	"TSV":                {blank: "none", cell: "\t"},
	"TSV, numbers":       {blank: "none", cell: "\t", numbers: true},
	"Markdown":           {blank: " ", cell: " | ", open: "| ", close: " |"},
	"Markdown, tight":    {blank: "none", cell: "|", open: "|", close: "|"},
	"JSON":               nested,
	"JSON, numbers":      {blank: "0", numbers: true, cell: ", ", open: "[", close: "]", row: ",\n", before: "[", last: "]"},
	"JSON, null":         {blank: "null", numbers: true, cell: ", ", open: "[", close: "]", row: ", ", before: `{"id": 17, "grid": [`, last: `], "level": 3}`},
	"JSON, indented":     {blank: "0", numbers: true, cell: ",\n      ", open: "    [\n      ", close: "\n    ]", row: ",\n", before: "{\n  \"board\": [\n", last: "\n  ]\n}"},
	"JSON, row strings":  {open: `  "`, close: `"`, row: ",\n", before: "[\n", last: "\n]"},
	"JSON, named rows":   {open: `"row#": "`, close: `"`, row: ", ", before: "{", last: "}"},
	"HTML":               {blank: "<td></td>", digit: "<td>#</td>", open: "<tr>", close: "</tr>", before: "<table>\n", last: "\n</table>"},
	"LaTeX":              {blank: " ", cell: " & ", close: ` \\ \hline`, before: "\\begin{tabular}{|c|c|c|}\n\\hline\n", last: "\n\\end{tabular}"},
	"colours in a log":   {digit: `\u001b[0;32m#\u001b[0m`, cell: " "},
	"cat -e":             {cell: " ", close: "$"},
	"cat -e, Windows":    {close: "^M$"},
	"# comment":          {cell: " ", open: "＃ "},
	"## comment":         {cell: " ", open: "＃＃ "},
	"exponents":          {blank: "0E+00", digit: "#E+00", numbers: true, cell: ","},
	"// comment":         {cell: " ", open: "// "},
	"-- comment":         {cell: " ", open: "-- "},
	"block comment":      {cell: " ", open: " * ", before: "/**\n", last: "\n */"},
	"minus one":          {blank: "-1", numbers: true, cell: ", ", open: "[", close: "]", row: ",\n", before: "[", last: "]"},
	"minus one, spaced":  {blank: "-1", numbers: true, cell: " "},
	"floats":             {blank: "0.", digit: "#.", numbers: true, cell: " ", open: " [", close: "]", before: "[", last: "]"},
	"comments in cells":  {blank: "null /* 4 */", numbers: true, cell: ", ", open: "{ ", close: " },"},
	"tight comments":     {blank: "0/*4*/", numbers: true, cell: ",", open: "{", close: ",},"},
	"quoted CSV rows":    {blank: "none", cell: ",", open: `  "`, close: `",`, before: "rows = [\n", last: "\n]"},
	"marked digits":      {digit: "#!", cell: "|"},
	"marked, one line":   {digit: "#!", cell: ",", row: ";"},
	"side panel":         {cell: " ", open: "│ ", close: " │    u - undo"},
	"objects":            {blank: `{"val":null}`, digit: `{"val":#}`, numbers: true, cell: ",", row: ",", before: "[", last: "]"},
	"objects in rows":    {blank: `{ value: 0, notes: [1, 2, 3, 4] }`, digit: `{ value: #, notes: [] }`, numbers: true, cell: ", ", open: "  [", close: "],", before: "[\n", last: "\n]"},
	"objects, indented":  {blank: "{\n  \"value\": \"\",\n  \"notes\": [1, 2, 3, 4]\n}", digit: "{\n  \"value\": \"#\",\n  \"notes\": []\n}", numbers: true, cell: ",\n", open: "[\n", close: "\n]", row: ",\n", before: "{\"id\": 7, \"cells\": [", last: "]}"},
	"colours, cat -v":    {digit: "^[[1m#^[[0m", cell: " "},
	"colours, copied":    {digit: "[1;32m#[0m", cell: " "},
	"colours, tput":      {digit: "␛[31m#\x1b(B\x1b[m", cell: " "},
	"MATLAB, continued":  {blank: "0", cell: " ", row: "; ...\n", before: "A = [", last: "];"},
	"Haskell's Maybe":    {blank: "Nothing", digit: "Just #", numbers: true, cell: ", ", open: ", [ ", close: " ]"},
	"terminal colours":   {digit: "\x1b[1;31m#\x1b[0m", cell: " "},
}

func TestEverySize(t *testing.T) {
	for name, s := range anySize {
		for _, board := range []string{classic, solved, repeated, gappy, four, six, ten, twelve, large} {
			t.Run(fmt.Sprintf("%s/%.6s", name, board), func(t *testing.T) { wantBoards(t, s.write(board), board) })
		}
		// With bare numbers for labels, an 8x8 board is a 9x9 one that lacks a row.
		if !strings.HasSuffix(s.open+s.close, "#") && s.open != "# " || name == "commented" {
			t.Run(name+"/8x8", func(t *testing.T) { wantBoards(t, s.write(eight), eight) })
		}
	}
}

var nineByNine = map[string]style{
	"OCaml's option":          {blank: "None", digit: "Some #", cell: "; ", open: "[", close: "];"},
	"new objects":             {blank: "new Cell(0)", digit: "new Cell(#)", cell: ", ", open: "{", close: "},"},
	"enums":                   {blank: "Cell::Empty", digit: "Cell::Filled(#)", cell: ", ", open: "[", close: "],"},
	"Rust's debug output":     {blank: "Cell { value: None, possible: [1, 2, 3, 4, 5] }", digit: "Cell { value: Some(#), possible: [] }", cell: ", ", open: "[", close: "],"},
	"Markdown, bold givens":   {blank: "&nbsp;", digit: "**#**", cell: " | ", open: "| ", close: " |"},
	"Lisp comment":            {blank: " ", cell: " | ", open: ";| ", close: " |", row: "\n;+---+---+---+\n"},
	"underscores on top":      {blank: "_", cell: "|", open: "|", close: "|", before: " _ _ _ _ _ _ _ _ _\n"},
	"overline below":          {blank: " ", cell: " ", box: " | ", open: "| ", close: " |", band: "\n|_______|_______|_______|\n", last: "\n‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾"},
	"art in a comment":        {blank: " ", cell: " ", box: " | ", open: "// | ", close: " |", band: "\n// +-------+-------+-------+\n"},
	"double dashes":           {blank: "--", digit: " #", cell: " "},
	"double dots":             {blank: "..", digit: " #", cell: " "},
	"candidates, packed":      {blank: "{159}"},
	"cat -e, framed":          {blank: " ", cell: " ", box: " | ", open: "| ", close: " |$", band: "\n+-------+-------+-------+$\n"},
	"panel with digits":       {blank: " ", cell: " │ ", open: "│ ", close: " │     1-9 - enter", row: "\n├───┼───┤     0 - clear\n"},
	"structs":                 {blank: "Cell{Value: 0}", digit: "Cell{Value: #}", cell: ", ", row: ",\n", before: "[]Cell{\n", last: "\n}"},
	"Ruby hashes":             {blank: "{:digit=>nil}", digit: "{:digit=>#}", cell: ", ", row: ", ", before: "[", last: "]"},
	"objects in wrappers":     {blank: `{"value":null}`, digit: `{"at":{"box":1},"value":#}`, cell: ",", open: `{"cols":[`, close: `],"index":%}`, row: ",", before: `{"rows":[`, last: "]}"},
	"log with milliseconds":   {cell: " ", open: "[12:00:0%.123] INFO main: "},
	"numbers in comments":     {blank: "0", cell: ", ", open: "{", close: "}, // in row %: 1 2 3 missing"},
	"numbered borders":        {cell: " ", box: " | ", band: "\n---4---+---5---+---6---\n"},
	"italic digits":           {cell: " ", digit: "*#*"},
	"letters for bars":        {cell: " ", box: " I "},
	"squares for bars":        {blank: "⬜", digit: "#\ufe0f\u20e3", box: "⬛", band: "\n⬛⬛⬛⬛⬛⬛⬛⬛⬛⬛⬛\n"},
	"hashes for bars":         {cell: " ", box: " # ", open: "# ", close: " |", band: "\n#########################\n"},
	"cells as inline code":    {cell: " ", digit: "`#`", blank: "` `"},
	"space blanks, colons":    {blank: " ", cell: " : ", box: " | ", open: "| ", close: " |", band: "\n+---+---+---+\n"},
	"space blanks, one edge":  {blank: " ", cell: " ", box: " | ", open: "@ | ", band: "\n--+-------+-------+------\n"},
	"Go log":                  {blank: "0", cell: " ", open: "2024/03/17 12:00:01 [", close: "]"},
	"Go syntax":               {blank: "0x2e", digit: "0x3#", cell: ", ", open: "[]uint8{", close: "}", row: ", ", before: "[][]uint8{", last: "}"},
	"three rows between bars": {row: "|", band: "\n"},
	"Cyrillic crosses":        {blank: "х", cell: " "},
	"self-closed cells":       {blank: "<td/>", digit: "<td>#</td>", open: "<tr>", close: "</tr>"},
	"letter o":                {blank: "o", cell: " "},
	"packed letter o":         {blank: "O"},
	"hashes":                  {blank: "#", cell: " "},
	"any emoji":               {blank: "🟦", digit: "#\ufe0f\u20e3"},
	"custom emoji":            {blank: "<:blank:112233445566778899>", digit: "#\u20e3"},
	"dashes between":          {blank: "0", cell: "-"},
	"dots between":            {blank: "0", cell: "."},
	"dash bullets, blanks":    {blank: "-", cell: " ", open: "- "},
	"dash rules":              {band: "\n---------\n"},
	"spaced rules":            {blank: "0", cell: " ", box: "  | ", band: "\n- - - - - - - - - - - - -\n"},
	"colons between boxes":    {cell: " ", box: " : ", band: "\n.....................\n"},
	"slashes between boxes":   {box: " / "},
	"bangs between boxes":     {box: "!", band: "\n---!---!---\n"},
	"pluses between boxes":    {box: "+"},
	"bracketed boxes":         {cell: " ", box: "] [", open: "[", close: "]"},
	"thick bars":              {blank: " ", cell: " | ", box: " || ", open: "|| ", close: " ||", row: "\n++---+---++\n"},
	"space blanks":            {blank: " ", cell: " ", box: " | ", open: "| ", close: " |", band: "\n+-------+-------+-------+\n"},
	"space blanks, open":      {blank: " ", cell: " ", box: " | ", band: "\n------+-------+------\n"},
	"space blanks, packed":    {blank: " ", box: "|", band: "\n---+---+---\n"},
	"space blanks, wide":      {blank: " ", cell: "  ", box: " │ ", open: "│ ", close: " │", band: "\n├─────────┼─────────┼─────────┤\n"},
	"space blanks, labels":    {blank: " ", cell: " ", box: " | ", open: "@ | ", close: " |", band: "\n  +-------+-------+-------+\n", before: "    1 2 3   4 5 6   7 8 9\n"},
	"space blanks, strings":   {blank: " ", open: `"`, close: `",`, before: "rows = [\n", last: "\n]"},
	"remarks between bands":   {cell: " ", band: "\nnext three rows:\n"},
	"header, packed":          {before: "123456789\n"},
	"header and footer":       {cell: " ", before: "1 2 3 4 5 6 7 8 9\n", last: "\n1 2 3 4 5 6 7 8 9"},
	"letters on top":          {cell: " ", open: "# ", before: "  a b c d e f g h i\n"},
	"c1 on top":               {cell: "  ", open: "r#  ", before: "   c1 c2 c3 c4 c5 c6 c7 c8 c9\n"},
	"date above":              {before: "2024-03-17\n", last: "\n6.6/1.2/1.2"},
	"number in the title":     {blank: "0", before: "Puzzle 20240317\n", last: "\nsolved in 1234 ms"},
	"count above":             {blank: "0", cell: " ", before: "1\n9 9\n"},
	"chat on the first row":   {cell: " ", before: "is this ok? ", last: " thanks!"},
	"arrows":                  {cell: " ", close: " <- 1 wrong?"},
	"Python comments":         {blank: "0", cell: ", ", open: "    [", close: "],  # row #", before: "grid = [\n", last: "\n]"},
	"Python None":             {blank: "None", cell: ", ", open: "[", close: "]", row: ", ", before: "[", last: "]"},
	"Python tuples":           {blank: "0", cell: ", ", open: "(", close: ")", row: ",\n ", before: "(", last: ")"},
	"Python minus one":        {blank: "-1", cell: ", ", open: "[", close: "]", row: ",\n", before: "[", last: "]"},
	"Python spaces":           {blank: "' '", digit: "'#'", cell: ", ", open: "[", close: "]"},
	"Python long string":      {before: `puzzle = """`, last: `"""`},
	"string with \\n":         {row: `\n`, before: `s = "`, last: `\n"`},
	"joined strings":          {open: `  "`, close: `" +`},
	"strings joined after":    {open: `  "`, close: `"`, row: " +\n", before: "String s =\n", last: ";"},
	"strings joined before":   {open: `"`, close: `"`, row: "\n  + ", before: "solve(", last: ");"},
	"padded numbers":          {blank: "00", digit: "0#", cell: " "},
	"NumPy floats":            {blank: "0.", digit: "#.", cell: " ", open: " [", close: "]", before: "[", last: "]"},
	"NumPy repr":              {blank: "0", cell: ", ", open: "[", close: "]", row: ",\n       ", before: "array([", last: "], dtype=int32)"},
	"NumPy scalars":           {blank: "np.int64(0)", digit: "np.int64(#)", cell: ", ", open: "[", close: "]", row: ", ", before: "[", last: "]"},
	"NumPy savetxt":           {blank: "0.000000000000000000e+00", digit: "#.000000000000000000e+00", cell: " "},
	"NumPy strings":           {blank: "'.'", digit: "'#'", cell: " ", open: " [", close: "]", before: "[", last: "]"},
	"pandas":                  {blank: "0", cell: "  ", open: "%  ", before: "   0  1  2  3  4  5  6  7  8\n", last: "\n\n[9 rows x 9 columns]"},
	"pandas NaN":              {blank: "NaN", digit: "#.0", cell: "  ", open: "%  ", before: "     0    1    2    3    4    5    6    7    8\n"},
	"pandas CSV":              {blank: "none", digit: "#.0", cell: ",", open: "%,", before: ",0,1,2,3,4,5,6,7,8\n"},
	"R matrix":                {blank: "NA", cell: "    ", open: " [#,]    ", before: "      [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n"},
	"R vector":                {blank: "0", cell: ",", row: ",\n  ", before: "m <- matrix(c(", last: "), nrow = 9, byrow = TRUE)"},
	"Julia":                   {blank: "0", cell: "  ", open: " ", before: "9×9 Matrix{Int64}:\n"},
	"Julia literal":           {blank: "0", cell: " ", row: "\n     ", before: "A = [", last: "]"},
	"Rust vec":                {blank: "'.'", digit: "'#'", cell: ",", open: "vec![", close: "]", row: ",", before: "let b: Vec<Vec<char>> = vec![", last: "];"},
	"Rust options":            {blank: "None", digit: "Some(#)", cell: ", ", open: "[", close: "],", before: "let b: [[Option<u8>; 9]; 9] = [\n", last: "\n];"},
	"Haskell":                 {blank: "Nothing", digit: "Just #", cell: ",", open: "[", close: "]", row: ",", before: "[", last: "]"},
	"Kotlin":                  {blank: "0", cell: ", ", open: "  intArrayOf(", close: "),", before: "val b = arrayOf(\n", last: "\n)"},
	"C#":                      {blank: "0", cell: ", ", open: "new int[] { ", close: " }", row: ",\n", before: "var b = new int[9][] {\n", last: "\n};"},
	"Go":                      {blank: "0", cell: ", ", open: "\t{", close: "},", before: "b := [9][9]int{\n", last: "\n}"},
	"Go strings":              {open: "\t[]byte(\"", close: `"),`},
	"Lisp":                    {blank: "_", cell: " ", open: "(", close: ")", row: "\n  ", before: "(defvar b '(", last: "))"},
	"Ruby":                    {blank: "nil", cell: ", ", open: "[", close: "]", row: ", ", before: "=> [", last: "]"},
	"MiniZinc":                {blank: "_", cell: ", ", row: " |\n", before: "start = [|\n", last: " |];"},
	"SQL":                     {blank: "NULL", cell: ", ", open: "(", close: ")", row: ",\n", before: "INSERT INTO grid VALUES\n", last: ";"},
	"YAML":                    {blank: "0", cell: ", ", open: "  - [", close: "]", before: "board:\n"},
	"bare LeetCode":           {cell: ",", open: "[", close: "]", row: ",", before: "Input ：board = [", last: "]"},
	"escaped JSON":            {blank: `\".\"`, digit: `\"#\"`, cell: ",", open: "[", close: "]", row: ",", before: `"[`, last: `]"`},
	"trailing commas":         {blank: "0", cell: ", ", close: ","},
	"flat list":               {blank: "0", cell: ", ", row: ", ", before: "[", last: "]"},
	"flat list, indented":     {blank: "0", cell: ",\n  ", row: ",\n  ", before: "[\n  ", last: "\n]"},
	"flat CSV":                {blank: "none", cell: ",", row: ","},
	"flat and spaced":         {cell: " ", row: " "},
	"cell to a line":          {blank: "0", cell: "\n"},
	"band to a line":          {row: "\u200b", band: "\n"},
	"three rows to a line":    {blank: "0", cell: ",", open: "{", close: "}", row: ", ", band: ",\n", before: "{", last: "}"},
	"HTML, indented":          {blank: `  <td class="empty">&nbsp;</td>`, digit: `  <td class="given"><b>#</b></td>`, cell: "\n", open: "<tr>\n", close: "\n</tr>"},
	"HTML form":               {blank: `<TD><input type="text"></TD>`, digit: `<TD><input value="#"></TD>`, open: "<TR>", close: "</TR>", row: " "},
	"HTML line breaks":        {cell: " ", row: "<br>"},
	"XML rows":                {blank: "0", open: "<row>", close: "</row>"},
	"LaTeX matrix":            {blank: `\cdot`, cell: " & ", row: ` \\ `, before: `\begin{bmatrix}`, last: `\end{bmatrix}`},
	"LaTeX sudoku":            {blank: " ", cell: "|", open: "|", close: "|.", before: "\\begin{sudoku}\n", last: "\n\\end{sudoku}"},
	"Markdown, no header":     {blank: " ", cell: " | ", open: "| ", close: " |", before: "| | | | | | | | | |\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|\n"},
	"Markdown, labels":        {blank: " ", cell: " | ", open: "| **@** | ", close: " |", before: "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |\n"},
	"sheet with its labels":   {blank: "none", cell: "\t", open: "#\t", before: "\tA\tB\tC\tD\tE\tF\tG\tH\tI\n"},
}

func TestNineByNine(t *testing.T) {
	for name, s := range nineByNine {
		for _, board := range []string{classic, solved, repeated, gappy} {
			t.Run(fmt.Sprintf("%s/%.6s", name, board), func(t *testing.T) { wantBoards(t, s.write(board), board) })
		}
	}
}

func TestFlattened(t *testing.T) {
	for _, name := range []string{
		"packed", "spaced", "zeros", "dashes", "bars", "packed bars", "band gaps", "row numbers", "Row 1:", "r1", "letters",
		"numbered list", "spoilered rows", "inline code rows", "CSV", "Markdown", "JSON, indented", "HTML", "LaTeX",
		"spaced rules", "space blanks", "header, packed", "pandas", "NumPy floats", "R matrix", "Julia", "Go", "quoted",
	} {
		s, ok := anySize[name]
		if !ok {
			s = nineByNine[name]
		}
		for _, board := range []string{classic, solved, repeated} {
			t.Run(fmt.Sprintf("%s/%.6s", name, board), func(t *testing.T) { wantBoards(t, flatten(s.write(board)), board) })
		}
	}
}

func TestOddLayouts(t *testing.T) {
	cells := strings.Split(zeros(classic), "")
	sheet := style{blank: "none", cell: ";", open: ";", close: ";;", before: "Sudoku 12;;;;;;;;;;;\r\n;;;;;;;;;;;\r\n", row: "\r\n", last: "\r\n;;;;;;;;;;;\r\n"}
	for name, text := range map[string]string{
		"full stop after zeros":   "try " + zeros(classic) + ".",
		"question after a line":   "is this right " + classic + "?",
		"bold line":               "**" + classic + "**",
		"italic line":             "_" + classic + "_",
		"line after a number":     "Day 3: #12 " + classic + " 4.5",
		"line with a comment":     classic + "#easy 12",
		"line as a key":           "puzzle=" + classic + "&level=2",
		"line in JSON":            `{"id":123456789,"puzzle":"` + classic + `","clues":30}`,
		"line of spaces":          `"` + strings.ReplaceAll(classic, ".", " ") + `"`,
		"line wrapped":            classic[:50] + "\n" + classic[50:],
		"line before a link":      classic + " from https://example.com/daily/20240317123456789",
		"plus before a string":    `["` + classic[:60] + "\"\n + \"" + classic[60:] + `"]`,
		"uneven lines":            classic[:30] + "\n" + classic[30:60] + "\n" + classic[60:],
		"header on a sheet":       style{blank: "none", cell: ",", before: ",,,,,,,,\n1,2,3,4,5,6,7,8,9\n", last: "\n,,,,,,,,"}.write(classic),
		"header between bands":    style{cell: " ", box: " | ", band: "\n1 2 3   4 5 6   7 8 9\n"}.write(classic),
		"an id in the title":      "Puzzle 918273645\n" + packed.write(classic),
		"NumPy vector":            "[" + wrap(cells, 37, " ", "\n ") + "]",
		"Node vector":             "[\n  " + wrap(cells, 12, ", ", ",\n  ") + "\n]",
		"Node rows":               strings.ReplaceAll(style{blank: "0", cell: ", ", box: ",~", open: "  [\n    ", close: "\n  ]", row: ",\n", before: "[\n", last: "\n]"}.write(classic), "~", "\n    "),
		"tall cells":              style{blank: " ", cell: " | ", open: "| ", close: " |", row: "\n|   |   |   |   |   |   |   |   |   |\n+---+---+---+\n"}.write(classic),
		"dash rules, blanks":      style{blank: "-", band: "\n---------\n"}.write(classic),
		"any letter as the blank": style{blank: "n", cell: " "}.write(classic),
		"sheet with margins":      sheet.write(classic),
		"sheet with spacers":      style{blank: "none", cell: ",", box: ",,", band: "\n,,,,,,,,,,\n"}.write(classic),
		"sheet with notes":        editLine(style{blank: "none", cell: ",", close: ","}.write(classic), 2, func(s string) string { return s + "check this" }),
		"Markdown header as row":  editLine(anySize["Markdown"].write(classic), 1, func(s string) string { return s + "\n|---|---|---|---|---|---|---|---|---|" }),
		"plus without spaces":     `"` + classic[:30] + "\"+\n\"" + classic[30:60] + "\"\n+\"" + classic[60:] + `"`,
		"Markdown, right-aligned": editLine(anySize["Markdown"].write(classic), 1, func(s string) string { return s + "\n" + strings.Repeat("|--:", 9) + "|" }),
		"quoted fields":           style{blank: " ", cell: "|", open: `  "`, close: `",`}.write(classic),
		"bare spaces":             style{blank: " "}.write(classic),
		"trimmed spaces":          regexp.MustCompile(`(?m) +$`).ReplaceAllString(nineByNine["space blanks, open"].write(classic), ""),
		"a dot among zeros":       editLine(anySize["zeros"].write(classic), 3, func(s string) string { return "." + s[1:] }),
		"a zero among dots":       strings.Replace(spaced.write(classic), ".", "0", 1),
		"mixed spacing":           editLine(spaced.write(classic), 5, func(s string) string { return strings.ReplaceAll(s, " ", "") }),
		"pointer under a row":     editLine(spaced.write(classic), 4, func(s string) string { return s + "\n        ^ this one" }),
		"remark with a dash":      editLine(spaced.write(classic), 4, func(s string) string { return s + " - 3 is a guess" }),
		"labels counting down":    "9 53..7....\n8 6..195...\n7 .98....6.\n6 8...6...3\n5 4..8.3..1\n4 7...2...6\n3 .6....28.\n2 ...419..5\n1 ....8..79",
		"circled digits":          strings.NewReplacer("1", "①", "2", "❷", "3", "③", "5", "𝟓", "9", "٩", ".", "□").Replace(packed.write(classic)),
		"candidates in braces":    strings.Replace(spaced.write(classic), ".", "{124}", 2),
	} {
		t.Run(name, func(t *testing.T) { wantBoards(t, text, classic) })
	}
	t.Run("full stop after a solution", func(t *testing.T) { wantBoards(t, "I got "+solved+".", solved) })
	t.Run("solution as a float", func(t *testing.T) { wantBoards(t, solved+".0", solved) })
	t.Run("bold solution", func(t *testing.T) { wantBoards(t, "**"+solved+"**", solved) })
}

// Digits that count up are cells unless there are too many rows or columns.
func TestCellsThatLookLikeLabels(t *testing.T) {
	const cyclic = "123456789234567891345678912456789123567891234678912345789123456891234567912345678"
	for _, board := range []string{cyclic, strings.Repeat("123456789", 9), "123456789" + strings.Repeat(".", 72)} {
		for _, s := range []style{packed, spaced, boxed, nested, anySize["row numbers"], anySize["CSV"], nineByNine["header and footer"]} {
			wantBoards(t, s.write(board), board)
			wantBoards(t, s.write(board)+"\n\n"+s.write(classic), board, classic)
		}
		wantBoards(t, flatten(packed.write(board)), board)
	}
}

func TestSeveralBoards(t *testing.T) {
	boards := []string{classic, solved, repeated}
	each := func(s style) (texts []string) {
		for _, board := range boards {
			texts = append(texts, s.write(board))
		}
		return texts
	}
	labelled := style{cell: " ", open: "# ", before: "  1 2 3 4 5 6 7 8 9\n"}
	for name, text := range map[string]string{
		"lines":                    strings.Join(boards, "\n"),
		"one line":                 strings.Join(boards, " "),
		"numbered lines":           "1. " + classic + "\n2. " + solved + "\n3. " + repeated,
		"JSON strings":             `["` + strings.Join(boards, `","`) + `"]`,
		"JSON arrays":              "[" + strings.Join(each(nested), ",") + "]",
		"JSON lines":               strings.Join(each(nested), "\n"),
		"JSON, indented":           strings.Join(each(anySize["JSON, indented"]), ",\n"),
		"stacked":                  strings.Join(each(spaced), "\n"),
		"stacked boxes":            strings.Join(each(boxed), "\n"),
		"stacked with labels":      strings.Join(each(labelled), "\n"),
		"stacked sheets":           strings.Join(each(anySize["CSV"]), "\n,,,,,,,,\n"),
		"empty lines":              strings.Join(each(packed), "\n\n"),
		"empty lines, also within": strings.Join(each(anySize["band gaps"]), "\n\n"),
		"rules between":            strings.Join(each(packed), "\n==========\n"),
		"titles":                   strings.Join(each(style{before: "Puzzle 2024-03-17\n"}), "\n"),
		"fences":                   strings.Join(each(style{cell: " ", before: "```\n", last: "\n```"}), ""),
		"flattened":                flatten(strings.Join(each(packed), "\n")),
		"flattened, a line each":   strings.Join(each(style{row: " "}), "\n"),
		"different styles":         boxed.write(classic) + "\n" + nested.write(solved) + "\n" + packed.write(repeated),
		"different rows, no gap":   anySize["CSV"].write(classic) + "\n" + packed.write(solved) + "\n" + packed.write(repeated),
		"different rows":           anySize["CSV"].write(classic) + "\n\n" + packed.write(solved) + "\nand\n" + anySize["dashes"].write(repeated),
		"side by side":             beside("    ", each(spaced)...),
		"side by side, packed":     beside("\t", each(packed)...),
		"side by side, boxed":      beside("   ", each(boxed)...),
		"side by side, bands":      beside("      ", each(anySize["band gaps"])...),
		"side by side, labels":     beside("    ", each(labelled)...),
		"two on a sheet":           beside(",,", each(anySize["CSV"])[:2]...) + "\n\n" + repeated,
		"two above one":            beside("  ->  ", each(spaced)[:2]...) + "\n\n" + spaced.write(repeated),
		"two, one space apart":     beside(" ", each(packed)[:2]...) + "\n" + repeated,
		"two, a bar apart":         "Puzzle | Solution\n" + beside(" | ", each(spaced)[:2]...) + "\n\n" + packed.write(repeated),
	} {
		t.Run(name, func(t *testing.T) { wantBoards(t, text, boards...) })
	}
	t.Run("different sizes", func(t *testing.T) {
		sizes := []string{four, classic, six, large, four}
		for _, s := range []style{packed, spaced, nested, anySize["one line"], anySize["bars"]} {
			var texts []string
			for _, board := range sizes {
				texts = append(texts, s.write(board))
			}
			wantBoards(t, strings.Join(texts, "\n\n"), sizes...)
			wantBoards(t, strings.Join(texts[:3], "\n"), sizes[:3]...)
		}
	})
	t.Run("small boards on lines", func(t *testing.T) {
		for _, board := range []string{four, six} {
			for _, n := range []int{2, 4, 9, 16, 40} {
				wantBoards(t, strings.Repeat(board+"\n", n), slices.Repeat([]string{board}, n)...)
			}
		}
	})
	t.Run("bands, then rows", func(t *testing.T) {
		wantBoards(t, classic[:27]+"\n"+classic[27:54]+"\n"+classic[54:]+"\n\n"+solved[:27]+"\n"+solved[27:54]+"\n"+solved[54:], classic, solved)
	})
	t.Run("four side by side", func(t *testing.T) {
		text := packed.write(classic)
		wantBoards(t, beside("  ", text, text, text, text), classic, classic, classic, classic)
		text = packed.write(gappy)
		wantBoards(t, beside("  ", text, text, text, text), gappy, gappy, gappy, gappy)
	})
	t.Run("small boards side by side", func(t *testing.T) {
		wantBoards(t, beside("     ", spaced.write(six), spaced.write(six)), six, six)
		wantBoards(t, beside("     ", spaced.write(four), spaced.write(four)), four, four)
	})
}
