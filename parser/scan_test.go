package parser_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"sudokubot/parser"
	"sudokubot/parser/source"
)

func TestEncodings(t *testing.T) {
	art := style{blank: " ", cell: " ", box: " │ ", open: "║ ", close: " ║", band: "\n╟───────┼───────┼───────╢\n",
		before: "╔═══════╤═══════╤═══════╗\n", last: "\n╚═══════╧═══════╧═══════╝\n"}
	texts := []string{
		classic, classic + "\nrules: anti-king", strings.ReplaceAll(classic, "...", "…"), "Sudoku für Ärzte… número 3\n" + spaced.write(classic),
		art.write(classic), art.write(large), style{blank: "·"}.write(classic), style{blank: "·", cell: "\u00a0", box: " ¦ "}.write(classic),
		solved + "\n" + style{blank: "·", cell: " "}.write(classic),
	}
	for name, test := range map[string]struct {
		encoding encoding.Encoding
		isRead   bool
	}{
		"UTF-8 with a mark":  {unicode.UTF8BOM, true},
		"UTF-16LE":           {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), true},
		"UTF-16BE":           {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), true},
		"UTF-16LE, unmarked": {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), false},
		"UTF-16BE, unmarked": {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), false},
		"UTF-32":             {utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), false},
		"Windows-1252":       {charmap.Windows1252, false},
		"DOS":                {charmap.CodePage437, false},
	} {
		for _, text := range texts {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				data, err := test.encoding.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", lineEnd)))
				if err != nil {
					continue // the encoding lacks a character
				}
				got, want := scanAll(t, data), parser.Find(text)
				if test.isRead && (parser.Decode(data) != text || !reflect.DeepEqual(got, want)) {
					t.Errorf("%s, %q: got %q for\n%s", name, lineEnd, summary(got), text)
				}
				// The boards that come before the error must be right too.
				if n := len(got) - 1; n >= 0 && got[n].Err != nil && got[n].Err.Code == parser.BadEncoding {
					got, want = got[:n], want[:min(n, len(want))]
				}
				if !slices.EqualFunc(got, want, func(a, b parser.Match) bool { return a.Err == nil && reflect.DeepEqual(a.Board, b.Board) }) {
					t.Errorf("%s, %q: got %q for\n%s", name, lineEnd, summary(got), text)
				}
			}
		}
	}
}

func TestTitleInAnotherEncodingDoesNoHarm(t *testing.T) {
	wantBoards(t, "Sudoku f\xfcr \xc4rzte 3;;;\n"+anySize["CSV, semicolons"].write(classic), classic)
}

func TestFooterAtAnyPlaceInALongFile(t *testing.T) {
	const boards = 2000
	matches := scanAll(t, []byte(strings.Repeat(classic+"\nrules: anti-king\n", boards)))
	if len(matches) != boards || slices.ContainsFunc(matches, func(m parser.Match) bool { return m.Board.Rules().Extras() == 0 }) {
		t.Errorf("got %d matches, or one without its rule", len(matches))
	}
}

// collect returns what Scan yields, and fails if anything follows an error.
func collect(t testing.TB, r io.Reader, opts ...parser.Option) (matches []parser.Match, err error) {
	t.Helper()
	for m, e := range parser.Scan(t.Context(), r, opts...) {
		if err != nil {
			t.Fatalf("Scan went on after %v", err)
		}
		if err = e; e == nil {
			matches = append(matches, m)
		}
	}
	return matches, err
}

func codeOf(err error) parser.Code {
	if e, ok := errors.AsType[*parser.Error](err); ok {
		return e.Code
	}
	return ""
}

func TestScanAgreesWithFindByteByByte(t *testing.T) {
	for _, p := range loadPastes(t) {
		got, err := collect(t, iotest.OneByteReader(bytes.NewReader(p.data)))
		if want := parser.Find(parser.Decode(p.data)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v, want %+v", p.File, got, err, want)
		}
	}
}

func TestScanAnswersBeforeThePipeCloses(t *testing.T) {
	r, w := io.Pipe()
	answered := make(chan struct{})
	texts := []string{classic + "\n", solved + "\r\n", nested.write(classic) + "\n", spaced.write(repeated) + "\n\n", boxed.write(classic) + "\n\n"}
	go func() {
		for _, text := range texts {
			w.Write([]byte(text))
			<-answered
		}
		w.Close()
	}()
	boards := 0
	for m, err := range parser.Scan(t.Context(), r) {
		if err != nil || m.Err != nil {
			t.Fatal(err, m.Err)
		}
		boards++
		answered <- struct{}{}
	}
	if boards != len(texts) {
		t.Errorf("got %d boards", boards)
	}
}

func TestFooterInALaterRead(t *testing.T) {
	matches, err := collect(t, iotest.OneByteReader(strings.NewReader(replyGrid+replyFooter)))
	if err != nil || len(matches) != 1 || !matches[0].Board.Rules().Jigsaw() {
		t.Errorf("after a grid: got %q, %v", summary(matches), err)
	}
	matches, err = collect(t, strings.NewReader(classic+"\nclues: killer"))
	if err != nil || len(matches) != 1 || !slices.Equal(matches[0].Unchecked, []source.Rule{"killer"}) {
		t.Errorf("without a last line end: got %q, %v", summary(matches), err)
	}
	// A board on one line is not kept waiting, so its rules can only be refused.
	matches, err = collect(t, iotest.OneByteReader(strings.NewReader(classic+replyFooter)))
	if err != nil || len(matches) != 2 || matches[1].Err == nil || matches[1].Err.Code != parser.BadRules {
		t.Errorf("after a line: got %q, %v", summary(matches), err)
	}
}

func TestLongFiles(t *testing.T) {
	const boards = 3000
	for name, text := range map[string]string{
		"one line of strings":  `["` + strings.Repeat(classic+`","`, 5*boards-1) + classic + `"]`,
		"one line of arrays":   "[" + strings.Repeat(anySize["JSON, null"].write(classic)+",", boards-1) + nested.write(classic) + "]",
		"lists of row strings": "[" + strings.Repeat(style{open: `"`, close: `"`, row: ",", before: "[", last: "],"}.write(classic), boards) + "]",
		"indented row strings": "[\n" + strings.Repeat(anySize["JSON, row strings"].write(classic)+",\n", boards) + "]",
		"titled grids":         strings.Repeat("Grid 01\r\n"+packed.write(classic)+"\r\n", boards),
		"grids with bands":     strings.Repeat(anySize["band gaps"].write(classic)+"\n\n\n", boards),
	} {
		matches := scanAll(t, []byte(text))
		if len(matches)%boards != 0 || len(matches) == 0 {
			t.Errorf("%s: got %d matches", name, len(matches))
		}
		if i := slices.IndexFunc(summary(matches), func(s string) bool { return s != classic }); i >= 0 {
			t.Errorf("%s: match %d is %s", name, i, summary(matches)[i])
		}
	}
}

// endless gives a text again and again, and counts the bytes.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestLimitsStopAnEndlessFile(t *testing.T) {
	for _, text := range []string{"[", "1", ". ", "word ", classic, packed.write(classic) + "\n"} {
		file := &endless{text: text}
		if matches, err := collect(t, file); codeOf(err) != parser.TooLarge || matches != nil || file.read > 2<<20 {
			t.Errorf("%.20q: got %d matches and %v after %d bytes", text, len(matches), err, file.read)
		}
	}
}

func TestLimitsOfFind(t *testing.T) {
	const short = "https://sudokupad.app/q7x2m9kd4t "
	for name, text := range map[string]string{
		"size":        strings.Repeat("[", 5<<20),
		"stack":       strings.Repeat(packed.write(classic)+"\n", 1001),
		"near misses": strings.Repeat(packed.write(classic)[1:]+"\n\n", 5000),
		"links":       strings.Repeat(short, 201),
	} {
		matches := parser.Find(text)
		if n := len(matches); n == 0 || matches[n-1].Err == nil || matches[n-1].Err.Code != parser.TooLarge {
			t.Errorf("%s: got %.80q", name, summary(matches))
		}
	}
	if n := len(parser.Find(strings.Repeat(packed.write(classic)+"\n", 1000))); n != 1000 {
		t.Errorf("a stack at the limit gives %d boards", n)
	}
	if n := len(parser.Find(strings.Repeat("https://a.io/"+classic+"\n", 200))); n != 200 {
		t.Errorf("a list of links gives %d boards", n)
	}
}

func TestScanErrors(t *testing.T) {
	broken := errors.New("disk on fire")
	matches, err := collect(t, io.MultiReader(strings.NewReader(classic+"\n"+solved[:50]), iotest.ErrReader(broken)))
	if !errors.Is(err, broken) || !slices.Equal(summary(matches), []string{classic}) {
		t.Errorf("read error: got %q, %v", summary(matches), err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, err = range parser.Scan(ctx, &endless{text: classic + "\n"}) {
		cancel()
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}

	for range parser.Scan(t.Context(), &endless{text: classic + "\n"}) {
		break // Scan would panic if it yielded again
	}
}

func TestPicturesWithoutABoard(t *testing.T) {
	var blank bytes.Buffer
	if err := png.Encode(&blank, image.NewGray(image.Rect(0, 0, 400, 400))); err != nil {
		t.Fatal(err)
	}
	for want, data := range map[parser.Code][]byte{parser.NoBoard: blank.Bytes(), parser.BadPicture: blank.Bytes()[:60]} {
		if matches, err := collect(t, bytes.NewReader(data), parser.Unasked()); codeOf(err) != want || matches != nil {
			t.Errorf("got %q, %v, want %s", summary(matches), err, want)
		}
	}
}

func TestDeepBracketsHideNoBoard(t *testing.T) {
	for _, between := range []string{"", "\n"} {
		matches := parser.Find(strings.Repeat("[", 65)+between+solved, parser.Unasked())
		if len(matches) == 0 || matches[0].Board.String() != solved {
			t.Errorf("got %q", summary(matches))
		}
	}
}
