package jsonformat

import (
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

type fpuzzlesClueReader func(r *fpuzzlesReader, clue value)

// fpuzzlesClues holds a reader for the items of each key.
var fpuzzlesClues = map[string]fpuzzlesClueReader{
	"killercage":      (*fpuzzlesReader).readCage,
	"extraregion":     fpuzzlesCells(validator.ExtraRegion),
	"difference":      fpuzzlesCells(validator.KropkiWhite),
	"ratio":           fpuzzlesCells(validator.KropkiBlack),
	"xv":              (*fpuzzlesReader).readXV,
	"odd":             fpuzzlesMark(validator.Odd),
	"even":            fpuzzlesMark(validator.Even),
	"quadruple":       (*fpuzzlesReader).readQuadruple,
	"clone":           (*fpuzzlesReader).readClone,
	"arrow":           (*fpuzzlesReader).readArrow,
	"thermometer":     fpuzzlesLines(validator.Thermo),
	"slowthermometer": fpuzzlesLines(validator.SlowThermo),
	"palindrome":      fpuzzlesLines(validator.Palindrome),
	"betweenline":     fpuzzlesLines(validator.Between),
	"renban":          fpuzzlesLines(validator.Renban),
	"whispers":        fpuzzlesLines(validator.Whisper),
	"regionsumline":   fpuzzlesLines(validator.RegionSum),
	"entropicline":    fpuzzlesLines(validator.Entropic),
	"modularline":     fpuzzlesLines(validator.Modular),
	"zipperline":      fpuzzlesLines(validator.Zipper),
	"nabner":          fpuzzlesLines(validator.Nabner),
	"doublearrow":     fpuzzlesLines(validator.DoubleArrow),
	"lockout":         fpuzzlesLines(validator.Lockout),
	"littlekillersum": (*fpuzzlesReader).readLittleKiller,
	"sandwichsum":     fpuzzlesOutside(validator.Sandwich),
	"xsum":            fpuzzlesOutside(validator.XSum),
	"skyscraper":      fpuzzlesOutside(validator.Skyscraper),
	"columnindexer":   fpuzzlesIndexers(validator.ColumnIndexer),
	"rowindexer":      fpuzzlesIndexers(validator.RowIndexer),
}

// fpuzzlesClueKeys are the keys that a clue may have. Any other could change its meaning.
var fpuzzlesClueKeys = []string{"cells", "cell", "lines", "value", "values", "direction", "cloneCells", "outlineC", "fontC"}

func fpuzzlesCells(kind validator.ClueKind) fpuzzlesClueReader {
	return func(r *fpuzzlesReader, clue value) {
		r.Add(kind, fpuzzlesCellList(clue.Get("cells")), optionalNumber(clue.Get("value")))
	}
}

func fpuzzlesMark(kind validator.ClueKind) fpuzzlesClueReader {
	return func(r *fpuzzlesReader, clue value) { r.Add(kind, []validator.Cell{fpuzzlesPlace(clue)}, 0) }
}

func fpuzzlesLines(kind validator.ClueKind) fpuzzlesClueReader {
	return func(r *fpuzzlesReader, clue value) {
		lines, gap := clue.Get("lines"), optionalNumber(clue.Get("value"))
		if !lines.IsList() {
			r.Add(kind, nil, gap)
		}
		for line := range lines.Items {
			r.Add(kind, fpuzzlesCellList(line), gap)
		}
	}
}

func fpuzzlesOutside(kind validator.ClueKind) fpuzzlesClueReader {
	return func(r *fpuzzlesReader, clue value) {
		r.AddOutside(kind, fpuzzlesPlace(clue), number(clue.Get("value")))
	}
}

func fpuzzlesIndexers(kind validator.ClueKind) fpuzzlesClueReader {
	return func(r *fpuzzlesReader, clue value) {
		for _, c := range fpuzzlesCellList(clue.Get("cells")) {
			r.AddIndexer(kind, c)
		}
	}
}

func (r *fpuzzlesReader) readCage(clue value) {
	if total := clue.Get("value"); !readCageLabel(r.Builder, total.Text()) {
		r.AddCage(fpuzzlesCellList(clue.Get("cells")), optionalNumber(total))
	}
}

func (r *fpuzzlesReader) readXV(clue value) {
	switch cells := fpuzzlesCellList(clue.Get("cells")); clue.Get("value").Text() {
	case "X", "x":
		r.Add(validator.X, cells, 0)
	case "V", "v":
		r.Add(validator.V, cells, 0)
	default:
		r.Unread(source.XVSums)
	}
}

func (r *fpuzzlesReader) readQuadruple(clue value) {
	r.AddQuadruple(fpuzzlesCellList(clue.Get("cells")), listOf(clue.Get("values"), digit))
}

func (r *fpuzzlesReader) readClone(clue value) {
	first, second := fpuzzlesCellList(clue.Get("cells")), fpuzzlesCellList(clue.Get("cloneCells"))
	if len(first) != len(second) {
		r.Unread(source.Clones)
		return
	}
	r.Add(validator.Clone, slices.Concat(first, second), 2)
}

func (r *fpuzzlesReader) readArrow(clue value) {
	r.AddArrow(fpuzzlesCellList(clue.Get("cells")), listOf(clue.Get("lines"), fpuzzlesCellList))
}

var fpuzzlesDirections = map[string]validator.Cell{
	"UL": {Row: -1, Col: -1}, "UR": {Row: -1, Col: 1}, "DL": {Row: 1, Col: -1}, "DR": {Row: 1, Col: 1},
}

func (r *fpuzzlesReader) readLittleKiller(clue value) {
	at, total := fpuzzlesPlace(clue), number(clue.Get("value"))
	if cells := clue.Get("cells"); cells.IsSet() {
		r.Add(validator.LittleKiller, fpuzzlesCellList(cells), total)
	} else {
		r.AddOutside(validator.LittleKiller, at, total, fpuzzlesDirections[clue.Get("direction").Text()])
	}
}

// readWholeGridRules reads the rules that depend on the regions, or on all the
// marks of a kind.
func (r *fpuzzlesReader) readWholeGridRules() {
	r.AddExtremes(validator.Minimum, listOf(r.puzzle.Get("minimum"), fpuzzlesPlace))
	r.AddExtremes(validator.Maximum, listOf(r.puzzle.Get("maximum"), fpuzzlesPlace))
	if r.puzzle.Get("disjointgroups").IsSet() {
		r.AddDisjointGroups()
	}
	dots := r.markedPairs("difference", "ratio")
	if r.puzzle.Get("nonconsecutive").IsSet() {
		r.Add(validator.Nonconsecutive, dots, 0)
	}
	for _, word := range distinct(listOf(r.puzzle.Get("negative"), value.Text)) {
		switch word {
		case "ratio":
			for _, ratio := range r.ratiosInUse() {
				r.Add(validator.NegativeRatio, dots, ratio)
			}
		case "xv":
			marks := r.markedPairs("xv")
			r.Add(validator.NegativeXV, marks, 5)
			r.Add(validator.NegativeXV, marks, 10)
		default:
			r.Unread(builder.NameOf(word))
		}
	}
}

// markedPairs lists, two by two, the cells beside the marks under some keys.
func (r *fpuzzlesReader) markedPairs(keys ...string) (pairs []validator.Cell) {
	for _, key := range keys {
		for mark := range r.puzzle.Get(key).Items {
			if cells := mark.Get("cells"); cells.Len() == 2 {
				pairs = append(pairs, listOf(cells, fpuzzlesCell)...)
			}
		}
	}
	return pairs
}

// ratiosInUse returns the numbers of the black dots, with 0 for the default.
func (r *fpuzzlesReader) ratiosInUse() []int {
	dots := r.puzzle.Get("ratio")
	if dots.Len() == 0 {
		return []int{0}
	}
	return distinct(listOf(dots, func(dot value) int { return optionalNumber(dot.Get("value")) }))
}
