package read

import (
	"regexp"
	"strings"
	"sync"

	"sudokubot/parser/source"
)

// variantNames has what members call each variant, in the bot's languages. A
// name may also be an ordinary word; that costs a tick, and never a wrong verdict.
var variantNames = []struct {
	rule source.Rule
	name func() *regexp.Regexp
}{
	{"anti-knight", named(`anti.?(knight|springer|caballo|cavalier|cavalo)|knight'?s?.?(move|sudoku)|knights|анти.?кон|ход\S* кон|アンチナイト`)},
	{"anti-king", named(`anti.?(king|könig|rey|roi|rei)\b|king'?s?.?(move|sudoku)|анти.?корол|アンチキング`)},
	{"diagonal", named(`diagonal|sudoku.?x\b|x.?sudoku|диагонал|対角線`)},
	{"jigsaw", named(`jigsaw|irregular|squiggly|nonomino|chaos.?(sudoku|construction)|irréguli|фигурн|ジグソー`)},
	{source.KillerCages, named(`killer|cages?\b|asesino|киллер|убийц|キラー|サムナンプレ`)},
	{source.Thermometers, named(`th?erm[oóô](s\b|\b|m[eè]t|.?sudoku)|термо|サーモ|温度計`)},
	{source.Arrows, named(`arrows?\b|pfeil|flechas?\b|flèches?|стрелк|アロー`)},
	{source.KropkiDots, named(`kropki|кропки`)},
	{source.XVSums, named(`xv\b`)},
	{source.NonConsecutive, named(`non.?cons[eé]cuti|no consecutiv|não.?consecutiv`)},
	{source.Windoku, named(`windoku|hyper.?sudoku|виндоку`)},
	{source.DisjointGroups, named(`disjoint`)},
	{source.Inequalities, named(`greater.?than.?sudoku|inequalit|不等号`)},
	{source.OddEven, named(`(odd.?even|even.?odd)\b`)},
	{source.Quadruples, named(`quadruples?.?(sudoku|clues?)`)},
	{source.Fog, named(`fog\b`)},
	{"whisper", named(`whispers?\b`)},
	{"renban", named(`renban`)},
	{"palindrome", named(`palindrom`)},
	{"region-sum", named(`region.?sum`)},
	{"between", named(`between.?lines?\b`)},
	{"sandwich", named(`sandwich|сэндвич|サンドイッチ`)},
	{"x-sum", named(`x.?sums?\b`)},
	{"skyscraper", named(`skyscrapers?.?(sudoku|clues?)`)}, // alone, it is a way to solve a classic
}

// named matches a name at the start of a word. It is compiled when first needed.
func named(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^a-z])(` + pattern + `)`) })
}

var (
	address = regexp.MustCompile(`https?://\S+|<a?:\w+:\d+>`) // of a page or an emoji
	// hasWord spares the search in a bare grid.
	hasWord = regexp.MustCompile(`\pL\pL`)
)

// namedVariants returns the variants that a text names outside its items.
func namedVariants(text string, items []Item) (rules []source.Rule) {
	var words strings.Builder
	from := 0
	for _, item := range items {
		words.WriteString(text[from:max(from, min(item.Start, len(text)))] + " ")
		from = max(from, min(item.End, len(text)))
	}
	words.WriteString(text[from:])
	if !hasWord.MatchString(words.String()) {
		return nil
	}
	said := strings.ReplaceAll(strings.ToLower(address.ReplaceAllString(words.String(), " ")), "’", "'")
	for _, variant := range variantNames {
		if variant.name().MatchString(said) {
			rules = append(rules, variant.rule)
		}
	}
	return rules
}
