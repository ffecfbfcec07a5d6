package parser_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"sudokubot/parser"
)

func ExampleParse() {
	board, err := parser.Parse(`
		5 3 . | . 7 . | . . .
		6 . . | 1 9 5 | . . .
		. 9 8 | . . . | . 6 .
		------+-------+------
		8 . . | . 6 . | . . 3
		4 . . | 8 . 3 | . . 1
		7 . . | . 2 . | . . 6
		------+-------+------
		. 6 . | . . . | 2 8 .
		. . . | 4 1 9 | . . 5
		. . . | . 8 . | . 7 9`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board)
	// Output: 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
}

func ExampleError() {
	_, err := parser.Parse("53..7.... 6..195... .98....6. 8...6..3 4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79")
	if miss, ok := errors.AsType[*parser.Error](err); ok {
		fmt.Println(miss.Code, miss.Row)
		fmt.Println(miss.Message)
	}
	// Output:
	// row-length 4
	// Row 4 has 8 cells; I need 9. Use . for a blank.
}

func ExampleFind() {
	text := "day 3, is r2c2 wrong? [[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,3,0,1]] thanks!"
	for _, m := range parser.Find(text) {
		fmt.Println(m.Board, "from byte", m.Start)
	}
	// Output: 1..4.4..2..3.3.1 from byte 24
}

func ExampleUnasked() {
	identity := "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]"
	fmt.Println(len(parser.Find(identity)), len(parser.Find(identity, parser.Unasked())))
	// Output: 1 0
}

func ExampleScan() {
	file := strings.NewReader(`# two puzzles
..1...38....9.3..7.8...6.4....26.....19...7..64.......7.649.8.....3..4.2........7
.6....32....4..5....798.6..4.37.5..2...26...4..9.............9.9...4..7...2...4.
`)
	for m, err := range parser.Scan(context.Background(), file) {
		switch {
		case err != nil:
			log.Fatal(err)
		case m.Err != nil:
			fmt.Printf("line %d: %v\n", m.Line, m.Err)
		default:
			fmt.Printf("line %d: %d empty cells\n", m.Line, m.Board.Empty())
		}
	}
	// Output:
	// line 2: 56 empty cells
	// line 3: I count 80 cells; I need 81. Use . for a blank.
}

func ExampleDecode() {
	fmt.Printf("%q\n", parser.Decode([]byte("\xff\xfeA\x00=\x001\x00\r\x00\n\x00")))
	// Output: "A=1\n"
}
