package jsonformat

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// fpuzzlesKinds gives the kind of the clues under each key.
var fpuzzlesKinds = map[string]validator.ClueKind{
	"killercage":      validator.Killer,
	"extraregion":     validator.ExtraRegion,
	"difference":      validator.KropkiWhite,
	"ratio":           validator.KropkiBlack,
	"xv":              validator.X, // or V, by its value
	"odd":             validator.Odd,
	"even":            validator.Even,
	"quadruple":       validator.Quadruple,
	"clone":           validator.Clone,
	"arrow":           validator.Arrow,
	"thermometer":     validator.Thermo,
	"slowthermometer": validator.SlowThermo,
	"palindrome":      validator.Palindrome,
	"betweenline":     validator.Between,
	"renban":          validator.Renban,
	"whispers":        validator.Whisper,
	"regionsumline":   validator.RegionSum,
	"entropicline":    validator.Entropic,
	"modularline":     validator.Modular,
	"zipperline":      validator.Zipper,
	"nabner":          validator.Nabner,
	"doublearrow":     validator.DoubleArrow,
	"lockout":         validator.Lockout,
	"littlekillersum": validator.LittleKiller,
	"sandwichsum":     validator.Sandwich,
	"xsum":            validator.XSum,
	"skyscraper":      validator.Skyscraper,
	"columnindexer":   validator.ColumnIndexer,
	"rowindexer":      validator.RowIndexer,
}

// fpuzzlesClueKeys are the keys that a clue may have. Any other could change its meaning.
var fpuzzlesClueKeys = []string{"cells", "cell", "lines", "value", "values", "direction", "cloneCells", "outlineC", "fontC"}

var fpuzzlesDirections = map[string]validator.Cell{
	"UL": {Row: -1, Col: -1}, "UR": {Row: -1, Col: 1}, "DL": {Row: 1, Col: -1}, "DR": {Row: 1, Col: 1},
}

func fpuzzlesCells(list value) []validator.Cell { return listOf(list, drawing.FPuzzlesCell) }

func fpuzzlesPlace(clue value) validator.Cell { return drawing.FPuzzlesCell(clue.Get("cell")) }

func (r *fpuzzlesReader) readClue(kind validator.ClueKind, clue value) {
	cells, lines, label := fpuzzlesCells(clue.Get("cells")), clue.Get("lines"), clue.Get("value")
	switch kind {
	case validator.Killer:
		if !readCageLabel(r.Builder, label.Text()) {
			r.AddCage(cells, optionalNumber(label))
		}
	case validator.ExtraRegion, validator.KropkiWhite, validator.KropkiBlack:
		r.Add(kind, cells, optionalNumber(label))
	case validator.X:
		if letter := validator.ClueKind(strings.ToLower(label.Text())); letter == validator.X || letter == validator.V {
			r.Add(letter, cells, 0)
		} else {
			r.Add(kind, cells, builder.BadValue)
		}
	case validator.Odd, validator.Even:
		r.Add(kind, []validator.Cell{fpuzzlesPlace(clue)}, 0)
	case validator.ColumnIndexer, validator.RowIndexer:
		r.AddAtCells(kind, cells)
	case validator.Quadruple:
		r.AddQuadruple(cells, listOf(clue.Get("values"), digit))
	case validator.Clone:
		if copied := fpuzzlesCells(clue.Get("cloneCells")); len(copied) == len(cells) {
			r.Add(kind, slices.Concat(cells, copied), 2)
		} else {
			r.Unread(source.Clones)
		}
	case validator.Arrow:
		r.AddArrow(cells, listOf(lines, fpuzzlesCells))
	case validator.LittleKiller:
		if len(cells) > 0 {
			r.Add(kind, cells, number(label))
		} else {
			r.AddOutside(kind, fpuzzlesPlace(clue), number(label), fpuzzlesDirections[clue.Get("direction").Text()])
		}
	case validator.Sandwich, validator.XSum, validator.Skyscraper:
		r.AddOutside(kind, fpuzzlesPlace(clue), number(label))
	default: // a kind of line
		if !lines.IsList() {
			r.Unread(builder.NameOf(kind))
		}
		for line := range lines.Items {
			r.Add(kind, fpuzzlesCells(line), optionalNumber(label))
		}
	}
}

// readWholeGridRules reads the rules that depend on all the clues of a kind.
func (r *fpuzzlesReader) readWholeGridRules() {
	r.AddAtCells(validator.Minimum, listOf(r.puzzle.Get("minimum"), fpuzzlesPlace))
	r.AddAtCells(validator.Maximum, listOf(r.puzzle.Get("maximum"), fpuzzlesPlace))
	if r.puzzle.Get("disjointgroups").IsSet() {
		r.AddDisjointGroups()
	}
	dots, letters := r.PairsOf(validator.KropkiWhite, validator.KropkiBlack), r.PairsOf(validator.X, validator.V)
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
			r.Add(validator.NegativeXV, letters, 5)
			r.Add(validator.NegativeXV, letters, 10)
		default:
			r.Unread(builder.NameOf(word))
		}
	}
}

// ratiosInUse returns the numbers of the black dots, with 0 for the default.
func (r *fpuzzlesReader) ratiosInUse() []int {
	dots := r.puzzle.Get("ratio")
	if dots.Len() == 0 {
		return []int{0}
	}
	return distinct(listOf(dots, func(dot value) int { return optionalNumber(dot.Get("value")) }))
}
