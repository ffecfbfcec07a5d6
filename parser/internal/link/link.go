package link

import (
	"errors"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/infer"
	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
)

// ErrNotPuzzle means that the text is no sudoku link at all.
var ErrNotPuzzle = errors.New("not a sudoku link")

// A Decoder reads the links of one input, and bounds the work for all of them
// together.
type Decoder struct {
	budget budget
}

// Decode reads one URL, with or without its scheme, or one bare state string
// such as "SCv7_32_...". Punctuation after it is forgiven.
//
// It returns [ErrNotPuzzle], without allocating, for an ordinary link or word.
// Any other error is a [reason.Sentence], and comes with the URL and ShortID.
func (dec *Decoder) Decode(text string) (builder.Puzzle, error) {
	text = trimPunctuation(text)
	dec.budget.earn(text)
	r := reader{budget: &dec.budget}
	b, err := r.read(text)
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
		err = dec.budget.spend(clues*workPerClue + cells*workPerClueCell + workToInfer(b))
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
	r := reader{budget: nil}
	_, err := r.read(trimPunctuation(text))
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

// A reader finds a link's format and reads it.
type reader struct {
	budget   *budget
	unpacked loosejson.Value // the data of a format that is JSON, once it is read
}

func (r *reader) read(text string) (*builder.Builder, error) {
	if b, err := readBareSoloID(text); err != ErrNotPuzzle {
		return b, err
	}
	if b, err := r.readState(text); err != ErrNotPuzzle {
		return b, err
	}
	a, ok := parseAddress(text)
	if !ok {
		return nil, ErrNotPuzzle
	}
	if b, err := r.readSite(a); err != ErrNotPuzzle {
		return b, err
	}
	return r.readAnySite(a)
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
func (r *reader) readState(text string) (*builder.Builder, error) {
	switch {
	case len(text) < minStateLength:
		return nil, ErrNotPuzzle
	case isCoachState(text):
		return r.readCoachState(text)
	case isBareWikiPacked(text):
		return readWikiPacked(text)
	case strings.HasPrefix(text, fpuzzlesStart):
		return r.readLZ(text, jsonformat.FPuzzles)
	case strings.HasPrefix(text, sudokuMakerStart):
		return r.readLZ(text, jsonformat.SudokuMaker)
	}
	return r.readBarePadID(text)
}

// readSite reads a link from the place where a known site keeps its puzzle.
func (r *reader) readSite(a address) (*builder.Builder, error) {
	switch {
	case a.on(wikiDomain):
		return readWikiLink(a)
	case a.on("sudokuexchange.com"):
		return readExchangeLink(a)
	case a.on("sudoku.coach"):
		return r.readCoachLink(a)
	case a.on("f-puzzles.com") && a.has("load"):
		return r.readLZ(a.param("load"), jsonformat.FPuzzles)
	case a.on("f-puzzles.com") && a.has("id"):
		return nil, reason.LinkOnlyID
	case a.on("sudokumaker.app") && a.has("puzzle"):
		return r.readLZ(a.param("puzzle"), jsonformat.SudokuMaker)
	case isPadSite(a):
		return r.readPadLink(a)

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

func (r *reader) readJSON(packed string, unpack unpacker, read jsonReader) (b *builder.Builder, err error) {
	if r.unpacked, err = r.budget.unpackJSON(packed, unpack); err != nil {
		return nil, err
	}
	return read(r.unpacked)
}

// readLZ reads JSON that was packed by lz-string, and perhaps percent-encoded.
func (r *reader) readLZ(packed string, read jsonReader) (*builder.Builder, error) {
	return r.readJSON(unescape(packed), unpackLZ, read)
}
