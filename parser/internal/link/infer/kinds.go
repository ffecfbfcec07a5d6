package infer

import (
	"slices"
	"strings"

	"sudokubot/validator"
)

// A kindEntry says how one kind of rule is written and drawn. Patterns are matched
// against a sentence's terms, so "cannot contain the same digit" is "different".
type kindEntry struct {
	clue   validator.ClueKind
	extras validator.Extras

	name    string // a pattern for the rule's name
	says    string // a pattern for its explanation
	words   string // the other terms that these may have
	subject string // a pattern for what is drawn, if another rule could be about that too

	colour string                   // of its lines, unless the text says
	find   func(*scene, *statement) // adds what the drawing has of it; nil for a remark, which adds no rule
}

// kindTable is in the order in which rules claim what is drawn: a grey circle is
// a bulb or the end of a line before it is an odd cell.
var kindTable = []kindEntry{
	{name: "sudoku|irregular", says: "alldigit|different|once & row|column|box|region", words: "same"},
	{says: "alldigit & !cage|line|diagonal|shaded"},
	{says: "decoration", words: "shaded grey blue red green circle square dot cage arrow only not"},
	{says: "repeat & !not", words: "arrow diagonal circle sum"},
	{says: "notall", words: "dot kropki x v xv circle square white black odd even quadruple cage sum inequality sign"},
	{says: "differentsum|different line & line & !cage|adjacent|same", words: "region blue segment same"},

	{extras: validator.AntiKnight, says: "knight & !sum|consecutive|atleast", words: "anti different differ same not repeat see", find: extra},
	{extras: validator.AntiKing, says: "king|touch diagonal|diagonal touch|diagonal adjacent & !sum|consecutive|atleast", words: "anti different differ same not repeat orthogonal", find: extra},
	{extras: validator.Diagonals, says: "diagonal & different|alldigit & !sum|king|touch|adjacent", words: "both main once positive negative", find: diagonals},
	{clue: validator.Disjoint, name: "disjoint", says: "position & box|region & different|not", words: "same relative repeat", find: disjointGroups},

	{clue: validator.Killer, name: "killer", says: "cage & sum|different|alldigit", words: "repeat once region window windoku", subject: "cage", find: cages},
	{clue: validator.Sum, says: "cage & sum|repeat", find: cages},
	{clue: validator.EqualSums, name: "magic square", says: "magic square & sum", words: "row column diagonal main same box centre 1 2 3 4 5 6 7 8 9 cage", find: magicSquares},
	{clue: validator.LittleKiller, name: "littlekiller", says: "diagonal & sum & !magic", words: "outside arrow repeat path cage", find: littleKillers},
	{clue: validator.Sandwich, name: "sandwich", says: "between & 1 & sum", words: "outside row column", find: outside},
	{clue: validator.XSum, name: "xsum", says: "first x|first n|x first & sum", words: "outside row column x n first seen see adjacent closest nearest", find: outside},
	{clue: validator.Skyscraper, name: "skyscraper", says: "skyscraper & seen|see|visible", words: "outside row column height greater less hide count", find: outside},
	{clue: validator.NumberedRoom, name: "room", says: "nth & first & outside", words: "n row column position", find: outside},

	{clue: validator.Arrow, name: "arrow & !diagonal|outside|less|greater", says: "arrow & sum & !diagonal", words: "circle bulb pill equal repeat", subject: "arrow", find: arrows},
	{clue: validator.SlowThermo, name: "slow thermo", says: "increase & staysame|repeat|same", words: "thermo bulb line slow", subject: "thermo", find: thermometers},
	{clue: validator.Thermo, name: "thermo & !slow", says: "increase & thermo|bulb & !staysame|repeat|same|slow", words: "line circle less", subject: "thermo|bulb", find: thermometers},
	{clue: validator.Lockout, name: "lockout", says: "diamond & not between|outside|differ", words: "line between same not atleast", find: betweenEnds},
	{clue: validator.DoubleArrow, name: "doublearrow", says: "line & sum & circle & !arrow|box|centre", words: "same", find: betweenEnds},
	{clue: validator.Between, name: "between line", says: "line & between|greater circle less & circle|bulb & !sum", find: betweenEnds},

	{clue: validator.Whisper, name: "whisper", says: "differ|apart & atleast & !diamond|cage", words: "adjacent german dutch", colour: "green", find: whispers},
	{clue: validator.Renban, name: "renban", says: "line & consecutive & !not|differ|adjacent|dot|modular|entropic|3", words: "different", colour: "purple", find: renbans},
	{clue: validator.Nabner, name: "nabner", says: "line & not & consecutive & !sum|differ", words: "different same position", colour: "yellow", find: plainLines},
	{clue: validator.RegionSum, name: "region sum|same sum line|box border", says: "line|segment & sum & box|region|segment & same|divide|equals",
		words: "border n split cut visit time exit different differentsum", colour: "blue", find: regionSums},
	{clue: validator.Palindrome, name: "palindrome", says: "line & same & !sum|differ|box|parity|zipper|consecutive", words: "forward backward", colour: "grey", find: plainLines},
	{clue: validator.Zipper, name: "zipper", says: "sum & centre & distance|equidistant|far", words: "line same circle odd length", colour: "lavender", find: plainLines},
	{clue: validator.Entropic, name: "entropic", says: "low|123|1 2 3 & high|789|7 8 9 & line", words: "row centre adjacent consecutive 1 2 3 4 5 6 7 8 9 123 456 789 medium", colour: "peach", find: plainLines},
	{clue: validator.Modular, name: "modular", says: "line & remainder|147|1 4 7",
		words: "row adjacent consecutive different divide residue segment 1 2 3 4 5 6 7 8 9 258 369", colour: "teal", find: plainLines},
	{clue: validator.Parity, name: "parity line", says: "line & alternate|odd even|even odd & !zipper|circle|square", words: "adjacent between parity odd even", colour: "red", find: plainLines},
	{clue: validator.Odd, says: "line odd|odd line & !even|sum|length", words: "only", colour: "shaded", find: cellsOfLines},
	{clue: validator.Even, says: "line even|even line & !odd|sum|length", words: "only", colour: "shaded", find: cellsOfLines},
	{clue: validator.Sum, says: "line sum & !same|circle|segment|box|region|centre|cage|multiple|diagonal|adjacent", colour: "shaded", find: lineTotals},

	{clue: validator.Quadruple, name: "quadruple", says: "circle & surrounding|around|atleast|once|touch & !differ|count", words: "4", find: quadruples},
	{clue: validator.KropkiWhite, name: "kropki", says: "white|dot & consecutive|differ & !not|line", words: "dot circle adjacent 1 less", subject: "dot", find: dots},
	{clue: validator.KropkiBlack, name: "kropki", says: "black|dot & ratio|double & !not", words: "dot circle adjacent 1 2 less", subject: "dot", find: dots},
	{clue: validator.X, name: "xv", says: "x & 10", words: "sum between adjacent", find: letters},
	{clue: validator.V, name: "xv", says: "v & 5", words: "sum between adjacent", find: letters},
	{clue: validator.GreaterThan, name: "inequality", says: "inequality|sign|symbol|less & less|greater & !orthogonal|thermo|fortress|line", words: "adjacent arrow between", find: inequalities},
	{clue: validator.Nonconsecutive, name: "nonconsecutive|not consecutive & !line|dot", says: "adjacent|orthogonal & not & consecutive & !line|cage", words: "dot between", find: negativeDots},
	{clue: validator.Nonconsecutive, says: "allgiven & dot|kropki & !black", words: "white", find: negativeDots},
	{clue: validator.NegativeRatio, says: "allgiven & dot|kropki & !white", words: "black", find: negativeDots},
	{clue: validator.NegativeRatio, says: "adjacent|orthogonal & not & ratio", words: "dot between 1 2", find: negativeDots},
	{clue: validator.NegativeXV, says: "allgiven & x|v|xv", find: negativeSums},
	{clue: validator.NegativeXV, says: "adjacent|orthogonal & not & sum & !line|cage", find: negativeSums},

	{clue: validator.Odd, name: "odd even|even odd & !line", says: "odd & circle|grey|shaded", find: parityCells},
	{clue: validator.Even, name: "odd even|even odd & !line", says: "even & square|grey|shaded", find: parityCells},
	{clue: validator.Maximum, name: "fortress|maximum", says: "greater & adjacent|orthogonal|border", words: "unshaded not arrow square 4 around", find: shadedCells},
	{clue: validator.Minimum, name: "minimum", says: "less & adjacent|orthogonal", words: "arrow square around", find: onlyAsData},
	{clue: validator.ExtraRegion, name: "extra region|windoku", says: "shaded|grey|extra & alldigit|different & !line|diagonal|cage|consecutive", words: "region once box square", find: extraRegions},
	{clue: validator.Renban, says: "shaded region & consecutive & !adjacent|not", words: "different", find: extraRegions},
	{clue: validator.Clone, name: "clone", says: "clone & same", words: "position relative region shape copy cage", find: clones},
	{clue: validator.ColumnIndexer, name: "159|1 5 9|index", says: "column & row & 1 5 9|index|position column|shaded|red", words: "position square", find: shadedCells},
	{clue: validator.RowIndexer, name: "row index", says: "row & column & green|index", words: "position", find: onlyAsData},
}

// terms lists all the words of the entry.
func (e kindEntry) terms() string {
	var words []string
	for part := range strings.SplitSeq(e.name+" & "+e.says, " & ") {
		if !strings.HasPrefix(part, "!") {
			words = append(words, strings.ReplaceAll(part, "|", " "))
		}
	}
	return strings.Join(words, " ") + " " + e.words
}

// A kind is a kindEntry that is ready to use.
type kind struct {
	*kindEntry
	name, says, subject pattern
	terms               map[string]bool
}

var kinds []*kind

func init() {
	for _, e := range kindTable {
		kinds = append(kinds, &kind{&e, patternOf(e.name), patternOf(e.says), patternOf(e.subject), setOf(e.terms())})
	}
}

func (k *kind) isIn(rules validator.Rules) bool {
	return rules.Extras()&k.extras != 0 || slices.Contains(rules.ClueKinds(), k.clue)
}
