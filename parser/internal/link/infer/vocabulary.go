package infer

import (
	"maps"
	"strings"
)

// A word of a rules text is dropped, filler, a term or unknown. Only terms and
// numbers can state a rule. Each list stands for all the forms of its words.

// synonyms maps words to the term that the patterns use. Those under "" are dropped.
var synonyms = byStem(map[string]string{
	"":           "a an the is are be must may can ca could would do does will should shall always also any have has contain include hold need",
	"not":        "cannot no non never without nor neither",
	"sum":        "summing summed add total totalling",
	"same":       "identical equal constant",
	"different":  "distinct unique nonrepeating vary",
	"repeat":     "repetition duplicate",
	"decoration": "decorative cosmetic aesthetic",
	"dot":        "bubble",
	"differ":     "difference",
	"adjacent":   "neighbour neighbor successive sequential adjoining",
	"thermo":     "thermometer",
	"increase":   "ascend rise grow",
	"greater":    "higher larger bigger taller greatest largest",
	"less":       "lower smaller shorter lesser lowest smallest",
	"double":     "twice half",
	"centre":     "center central middle",
	"grey":       "gray silver",
	"shaded":     "colour color highlighted",
	"palindrome": "palindromic",
	"quadruple":  "quad",
	"entropic":   "entropy",
	"modular":    "modulo mod",
	"knight":     "antiknight",
	"king":       "antiking",
	"region":     "area",
	"segment":    "section",
	"line":       "stripe shaft",
	"irregular":  "jigsaw",
	"index":      "indexer",
	"skyscraper": "building",
	"x":          "xs",
	"v":          "vs",
	"3":          "three",
	"4":          "four",
	"5":          "five",
	"6":          "six",
	"7":          "seven",
	"10":         "ten",
})

// phrases are joined into one word, in this order, before filler is dropped.
var phrases = phrasesOf(`
	not repeat > different; not same > different; same digit not > different; different sum > differentsum; sum different > differentsum;
	not all > notall; not allgiven > notall; not digit repeat > different; not digit appear double > different; negative constraint not > notall;
	lie between > between; lie strictly > strictly; lie on > on; lie outside > outside; sharing edge > adjacent; touch at corner > touch diagonal; get greater > increase; opposite parity > alternate; surrounding 2x2 region > surrounding; not every > notall; not negative > notall; not necessarily > notall; not particular > any; at least > atleast;
	or more > atleast; or greater > atleast; atleast two > atleast 2; next to one another > adjacent; minimum differ > differ atleast; little killer > littlekiller; x sum clue > xsum; x sum rule > xsum; double arrow > doublearrow;
	next to each other > adjacent; same to > is; sum same > sum equals; same sum of > equals sum of; even if > if; even though > if;
	top left > corner; upper left > corner; left to right > reading; 4 cell > cell; 4 surrounding > surrounding; surrounding 4 > surrounding;
	9 cell > cell; 2 digit > digit; 2 cell > cell; stay same > staysame; square root > root; consecutive digit along > adjacent digit along`)

// filler can state no rule without a term.
var filler = setOf(`, and or of to in into on at by for from with within inside along across as if when where which that this these those such so it its
	they them their there each every one two either some other another than then but while however
	digit number value cell grid puzzle clue rule constraint type apply normal standard classic regular usual default ordinary
	place put enter fill appear occur use form make show shown give given indicate mark marked denote represent mean provide write written tell
	connect join separate attach link touch corresponding respective respectively associated located sit
	small little large big thin thick light dark solid opaque dashed dotted bold outlined empty single individual
	exactly strictly necessarily possible possibly allow allowed permit permitted long provided up down out
	start end tip toward towards away move go run pass through read reading corner pair set group sequence series string order
	direction way left right top bottom downwards side point chess apart any equals is just additionally addition note follow following
	themselves itself you your here all absolute numerically
	b c d r round flat regardless anywhere re enter next darker lighter complete begin straight terminate combination separately together exact own particular relevant sudokupad
	look starting beginning ending upper direct immediate lead go travel cross extend contained encircle print display clarify clarity`)

// vagueTerms change nothing in a sentence that states a rule that is checked.
var vagueTerms = setOf("apart touch line shape between equal both")

// weakTerms seldom do.
var weakTerms = setOf("not only more centre dot path position segment")

// topics are the filler that shows a sentence to be about the puzzle.
var topics = setOf("digit number value cell grid rule constraint clue anti")

// otherTerms belong to no kind that is read. A sentence with one states another rule.
var otherTerms = setOf(`product multiply multiple divisible prime cube perfect say factor average minus subtract plus count counting length
	except exception exempt unless only instead otherwise wrong false lie liar lying incorrect mistake doubler negator modifier cipher letter
	hidden invisible deduce determine construct draw path loop snake unshaded rotate reflect mirror shift queen bishop rook toroidal wrap
	minimum maximum most more fewer differentsum not negative fog odd even 0 first last`)

// terms holds every word that the table of kinds knows, and otherTerms.
var terms = func() map[string]bool {
	all := maps.Clone(otherTerms)
	for word := range hues {
		all[word] = true
	}
	for _, entry := range kindTable {
		maps.Copy(all, setOf(entry.terms()))
	}
	return all
}()

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range stems(words) {
		set[word] = true
	}
	return set
}

func byStem(wordsByTerm map[string]string) map[string]string {
	standard := map[string]string{}
	for term, words := range wordsByTerm {
		for _, word := range stems(words) {
			standard[word] = stem(term)
		}
	}
	return standard
}

type phrase struct{ from, to string }

func phrasesOf(list string) (all []phrase) {
	for entry := range strings.SplitSeq(list, ";") {
		from, to, _ := strings.Cut(entry, ">")
		all = append(all, phrase{spaced(from), spaced(to)})
	}
	return all
}
