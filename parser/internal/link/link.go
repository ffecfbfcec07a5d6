package link

import (
	"errors"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/infer"
	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/lzstring"
)

// ErrNotPuzzle means that the text is no sudoku link at all.
var ErrNotPuzzle = errors.New("not a sudoku link")

// A Decoder reads the links of one input. It keeps the work for all of them in
// proportion to their size, however well they are compressed.
type Decoder struct {
	earned, spent int             // work
	onlyLooks     bool            // it unpacks nothing
	unpacked      loosejson.Value // the data of the latest link whose format is JSON
}

// Decode reads one URL, with or without its scheme, or one bare state string
// such as "SCv7_32_...". Punctuation after it is forgiven.
//
// It returns [ErrNotPuzzle], without allocating, for an ordinary link or word.
// Any other error is a [reason.Sentence], and comes with the URL and ShortID.
func (dec *Decoder) Decode(text string) (builder.Puzzle, error) {
	text = trimPunctuation(text)
	dec.earn(text)
	b, err := dec.read(text)
	if err == ErrNotPuzzle {
		return builder.Puzzle{}, err
	}
	return dec.finish(strings.Clone(text), b, err)
}

func (dec *Decoder) finish(url string, b *builder.Builder, err error) (builder.Puzzle, error) {
	var p builder.Puzzle
	if id, ok := errors.AsType[shortID](err); ok {
		p.ShortID, err = strings.Clone(string(id)), reason.LinkOnlyID
	}
	if err == nil {
		clues, cells := b.ClueCount()
		err = dec.spend(clues*workPerClue + cells*workPerClueCell + workToInfer(b))
	}
	if err == nil {
		p, err = infer.Finish(b)
	}
	p.URL = url
	return p, err
}

// IsPuzzle reports whether [Decoder.Decode] would take a text for a puzzle link,
// readable or not. It unpacks nothing, and does not allocate for an ordinary link.
func IsPuzzle(text string) bool {
	dec := Decoder{onlyLooks: true}
	_, err := dec.read(trimPunctuation(text))
	return err != ErrNotPuzzle
}

// trimPunctuation drops what a sentence put after the link. Final dots are
// blanks, unless the cells before them have another blank or are complete.
func trimPunctuation(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), `,;:!)]'"`)
	stem := strings.TrimRight(text, ".?")
	if stem == text {
		return text
	}
	last := stem[strings.LastIndexAny(stem, "/=#")+1:]
	if strings.ContainsAny(last, ".?") || len(last) != classicCells && consistsOf(last, "123456789") {
		return text
	}
	return stem
}

// read finds a link's format and reads it.
func (dec *Decoder) read(text string) (*builder.Builder, error) {
	if b, err := readBareSoloID(text); err != ErrNotPuzzle {
		return b, err
	}
	if b, err := dec.readState(text); err != ErrNotPuzzle {
		return b, err
	}
	a, ok := parseAddress(text)
	if !ok {
		return nil, ErrNotPuzzle
	}
	if b, err := dec.readSite(a); err != ErrNotPuzzle {
		return b, err
	}
	return dec.readAnySite(a)
}

// minStateLength keeps words and short codes from passing as cut-off states.
const minStateLength = 17

// How each format starts in lz-string.
const (
	objectStart      = "N4"           // {
	fpuzzlesStart    = "N4IgzglgXgpi" // {"size"
	sudokuMakerStart = "N4IgZg9gTgtg" // {"format
)

// readState reads the formats that announce themselves, and so need no site.
func (dec *Decoder) readState(text string) (*builder.Builder, error) {
	switch {
	case len(text) < minStateLength:
		return nil, ErrNotPuzzle
	case isCoachState(text):
		return dec.readCoachState(text)
	case isBareWikiPacked(text):
		return readWikiPacked(text)
	case strings.HasPrefix(text, fpuzzlesStart):
		return dec.readLZ(text, jsonformat.FPuzzles)
	case strings.HasPrefix(text, sudokuMakerStart):
		return dec.readLZ(text, jsonformat.SudokuMaker)
	}
	return dec.readBarePadID(text)
}

// readSite reads a link from the place where a known site keeps its puzzle.
func (dec *Decoder) readSite(a address) (*builder.Builder, error) {
	switch {
	case a.on(wikiDomain):
		return readWikiLink(a)
	case a.on("sudokuexchange.com"):
		return readExchangeLink(a)
	case a.on("sudoku.coach"):
		return dec.readCoachLink(a)
	case a.on("f-puzzles.com") && a.has("load"):
		return dec.readLZ(a.param("load"), jsonformat.FPuzzles)
	case a.on("f-puzzles.com") && a.has("id"):
		return nil, reason.LinkOnlyID
	case a.on("sudokumaker.app") && a.has("puzzle"):
		return dec.readLZ(a.param("puzzle"), jsonformat.SudokuMaker)
	case isPadSite(a):
		return dec.readPadLink(a)

	// Copies of these apps are served from many hosts.
	case mentions(a.path, "penpa") && a.has("p"):
		return nil, reason.LinkPenpa
	case strings.HasPrefix(a.query, pzprGame):
		return readPzprLink(a)
	}
	return readSoloLink(a)
}

// A jsonReader reads one of the formats that are JSON.
type jsonReader func(loosejson.Value) (*builder.Builder, error)

// readLZ reads JSON that was packed by lz-string, and perhaps percent-encoded.
func (dec *Decoder) readLZ(packed string, read jsonReader) (*builder.Builder, error) {
	return dec.readJSON(unescape(packed), lzstring.Decompress, read)
}
