package link

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// linkData is a link, and the JSON in it if there is any.
type linkData struct{ link, json string }

// fpData, sclData and makerData add to an empty 6x6 puzzle.
func fpData(more string) linkData {
	json := fpuzzlesJSON(puzzleOf(6, "", ""), ","+more)
	return linkData{fpuzzles + packLZ(json), json}
}

func sclData(more string) linkData {
	json := sclJSON(puzzleOf(6, "", ""), ","+more)
	return linkData{pad + "scl" + packLZ(json), json}
}

func makerData(more string) linkData {
	json := makerJSON(puzzleOf(6, "", ""), "", ","+more)
	return linkData{maker + packLZ(json), json}
}

// describeClues writes each clue as its kind, its cells as row and column from 1,
// and any value and digits.
func describeClues(rules validator.Rules) string {
	var clues []string
	for _, clue := range rules.Clues() {
		text := string(clue.Kind)
		for _, c := range clue.Cells {
			text += fmt.Sprint(" ", c.Row+1, "", c.Col+1)
		}
		if clue.Value != 0 {
			text += fmt.Sprint(" =", clue.Value)
		}
		if clue.Digits != nil {
			text += fmt.Sprint(" ", clue.Digits)
		}
		clues = append(clues, text)
	}
	return strings.Join(clues, "; ")
}

type clueCase struct {
	data             linkData
	clues, unchecked string
}

// clueCases gives each rule in every format that has it, and then what must not
// be taken for one.
func clueCases() (cases []clueCase) {
	add := func(clues, unchecked string, links ...linkData) {
		for _, data := range links {
			cases = append(cases, clueCase{data, clues, unchecked})
		}
	}
	fpLine := func(key string) linkData { return fpData(`"` + key + `":[{"lines":[["R1C1","R1C2","R2C3"]]}]`) }
	makerLine := func(members string) linkData { return makerData(`{"type":` + members + `,"lines":[[0,1,8]]}`) }

	add("killer 11 12 =7", "", fpData(`"killercage":[{"cells":["R1C2","R1C1"],"value":"7"}]`),
		makerData(`{"type":301,"cages":[{"cells":[0,1],"value":7}]}`), sclData(`ca:[{unique:t,sum:7,v:7,ce:[[0,0],[0,1]]}]`),
		sclData(`cages:[{unique:true,value:"7",cells:[[0,0],[0,1]]}]`))
	add("killer 11 12", "", fpData(`"killercage":[{"cells":["R1C1","R1C2"]}]`),
		makerData(`{"type":301,"cages":[{"cells":[0,1],"value":0}]}`), sclData(`ca:[{unique:t,ce:[[0,0],[0,1]]}]`))
	add("extra-region 11 33", "", fpData(`"extraregion":[{"cells":["R1C1","R3C3"]}]`), makerData(`{"type":305,"cells":[0,14]}`),
		sclData(`ca:[{unique:t,style:'extraregion',ce:[[0,0],[2,2]]}]`))
	add("killer 11 12 =3; killer 13 14 =7; killer 21 22 =7; killer 23 24 =3; killer 31 32 =3; killer 33 34 =7; killer 41 42 =7; killer 43 44 =3", "",
		linkData{link: "2x2k:p,abbba____________,3a7a7a3a3a7a7a3a"})

	add("thermo 11 12 23", "", fpLine("thermometer"), makerData(`{"type":300,"slow":false,"thermometers":[[0,1,8]]}`))
	add("slow-thermo 11 12 23", "", fpLine("slowthermometer"), makerData(`{"type":300,"slow":true,"thermometers":[[0,1,8]]}`))
	add("renban 11 12 23", "", fpLine("renban"), makerLine("400"))
	add("whisper 11 12 23 =3", "", fpLine("whispers"), makerLine(`401,"minDifference":3`))
	add("whisper 11 12 =2", "", fpData(`"whispers":[{"lines":[["R1C1","R1C2"]],"value":"2"}]`))
	add("palindrome 11 12 23", "", fpLine("palindrome"), makerLine("402"))
	add("between 11 12 23", "", fpLine("betweenline"), makerLine("403"))
	add("region-sum 11 12 23", "", fpLine("regionsumline"), makerLine("404"))
	add("region-sum 11 12 23 =1", "", makerLine(`404,"singleRegionTotals":true`))
	add("entropic 11 12 23", "", fpLine("entropicline"), makerLine(`406,"groups":[6,24,96]`))
	add("modular 11 12 23", "", fpLine("modularline"), makerLine(`406,"groups":[146,292,584]`))
	add("parity 11 12 23", "", makerLine(`406,"groups":[682,340]`))
	add("lockout 11 12 23 =3", "", fpLine("lockout"), makerLine("407"))
	add("double-arrow 11 12 23", "", fpLine("doublearrow"), makerLine("409"))
	add("zipper 11 12 23", "", fpLine("zipperline"))
	add("nabner 11 12 23", "", fpLine("nabner"))
	add("arrow 11 12 13 14 =2; arrow 11 12 21 31 =2", "",
		fpData(`"arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C2","R1C3","R1C4"],["R1C1","R2C1","R3C1"]]}]`),
		makerData(`{"type":408,"bulbsWithArrows":[{"bulbCells":[1,0],"arrows":[[1,2,3],[0,6,12]]}]}`))

	add("even 12; odd 21", "", fpData(`"even":[{"cell":"R1C2"}],"odd":[{"cell":"R2C1"}]`), makerData(`{"type":100,"cells":[1]},{"type":101,"cells":[6]}`))
	add("maximum 11 21; maximum 12 13 22; minimum 66 56 65", "", fpData(`"maximum":[{"cell":"R1C1"},{"cell":"R1C2"}],"minimum":[{"cell":"R6C6"}]`),
		makerData(`{"type":102,"cells":[0]},{"type":102,"cells":[1]},{"type":103,"cells":[35]}`))
	add("quadruple 12 13 22 23 [2 2 5]", "", fpData(`"quadruple":[{"cells":["R1C2","R1C3","R2C2","R2C3"],"values":[2,5,2]}]`),
		makerData(`{"type":303,"clues":[{"corner":9,"digits":[2,5,2]}]}`))
	add("clone 11 12 44 45 =2", "", fpData(`"clone":[{"cells":["R1C1","R1C2"],"cloneCells":["R4C4","R4C5"]}]`))
	add("clone 11 34 56 =3", "", makerData(`{"type":302,"groups":[[0,15,29]]}`))

	const fpDots = `"difference":[{"cells":["R1C1","R1C2"]}],"ratio":[{"cells":["R1C3","R2C3"],"value":"3"}]`
	const dots = "kropki-black 13 23 =3; kropki-white 11 12 =1"
	makerDots := func(white, black string) linkData {
		return makerData(`{"type":200,"clues":[{"edge":1,"value":1}]` + white + `},{"type":201,"clues":[{"edge":8,"value":3}]` + black + `}`)
	}
	add(dots, "", fpData(fpDots), makerDots("", ""))
	add(dots+"; negative-ratio 11 12 13 23 =3; nonconsecutive 11 12 13 23 =1", "", fpData(fpDots+`,"nonconsecutive":true,"negative":["ratio"]`),
		makerDots(`,"negative":[1],"overrideNegativeRatios":true`, `,"negative":[3],"overrideNegativeDifferences":true`))
	add(dots+"; nonconsecutive 11 12 =1", "", makerDots(`,"negative":[1]`, ""))
	add("nonconsecutive =1", "", fpData(`"nonconsecutive":true`), makerData(`{"type":15}`), sclData(`global:['nonconsecutive']`))
	add("negative-ratio =2", "", fpData(`"negative":["ratio"]`), sclData(`global:['antiratio']`))
	add("negative-xv =5; negative-xv =10", "", sclData(`global:['antixv']`))
	add("negative-xv 11 12 13 23 =5; negative-xv 11 12 13 23 =10; v 13 23 =5; x 11 12 =10", "",
		fpData(`"xv":[{"cells":["R1C1","R1C2"],"value":"X"},{"cells":["R1C3","R2C3"],"value":"V"}],"negative":["xv"]`),
		makerData(`{"type":202,"clues":[{"edge":1,"value":10},{"edge":8,"value":5}],"negative":[5,10]}`))

	add("little-killer 12 21 =5", "", fpData(`"littlekillersum":[{"cell":"R0C3","direction":"DL","value":"5"}]`),
		fpData(`"littlekillersum":[{"cell":"R0C3","cells":["R1C2","R2C1"],"direction":"DL","value":"5"}]`),
		makerData(`{"type":500,"clues":[{"outerCell":3,"diagonal":1,"value":5}]}`))
	add("sandwich 12 22 32 42 52 62", "", fpData(`"sandwichsum":[{"cell":"R0C2","value":"0"}]`), makerData(`{"type":501,"clues":[{"outerCell":2,"value":0}]}`))
	add("x-sum 16 15 14 13 12 11 =9", "", fpData(`"xsum":[{"cell":"R1C7","value":"9"}]`), makerData(`{"type":502,"clues":[{"outerCell":15,"value":9}]}`))
	add("skyscraper 61 51 41 31 21 11 =2", "", fpData(`"skyscraper":[{"cell":"R7C1","value":2}]`), makerData(`{"type":503,"clues":[{"outerCell":57,"value":2}]}`))
	add("column-indexer 21 22 23 24 25 26 =3", "", fpData(`"columnindexer":[{"cells":["R2C3"]}]`), makerData(`{"type":601,"cells":[8]}`))
	add("row-indexer 13 23 33 43 53 63 =2", "", fpData(`"rowindexer":[{"cells":["R2C3"]}]`), makerData(`{"type":600,"cells":[8]}`))
	add("disjoint 11 14 31 34 51 54; disjoint 12 15 32 35 52 55; disjoint 13 16 33 36 53 56; "+
		"disjoint 21 24 41 44 61 64; disjoint 22 25 42 45 62 65; disjoint 23 26 43 46 63 66", "", fpData(`"disjointgroups":true`), makerData(`{"type":14}`))

	const renban = `"renban":[{"lines":[["R1C1","R1C2"]]}]`
	add("renban 11 12", "", fpData(renban+`,"line":[{"lines":[["R1C1","R1C2"]],"isNewConstraint":true}]`))
	add("renban 11 12", "lines", fpData(renban+`,"line":[{"lines":[["R1C1","R2C1"]],"isNewConstraint":true}]`))
	add("renban 11 12", "other rules", fpData(`"renban":[{"lines":[["R1C1","R1C2"]],"loop":true}]`), makerData(`{"type":400,"lines":[[0,1]],"loop":true}`))
	add("killer 11 12", "killer cages", fpData(`"killercage":[{"cells":["R1C1","R1C2"],"value":"<9"}]`), sclData(`ca:[{unique:t,sum:7,v:8,ce:[[0,0],[0,1]]}]`))
	add("odd 11", "odd and even cells", fpData(`"odd":[{"cell":"R1C1"},{"cell":"R7C1"}]`), makerData(`{"type":101,"cells":[0,36]}`))
	add("", "", makerData(`{"type":301,"disabled":true,"cages":[{"cells":[0,1],"value":7}]},{"type":4000,"disabled":true}`))
	add("", "killer cages", sclData(`ca:[{v:7,ce:[[0,0],[0,1]]}]`))
	add("", "lines", fpLine("line"), fpLine("wigglyline"), makerLine("405"), makerLine(`406,"groups":[14,112]`), makerLine(`401,"minDifference":0`))
	add("", "arrows", fpData(`"arrow":[{"cells":["R1C1"],"lines":[]}]`), fpData(`"arrow":[{"cells":["R1C1"],"lines":[["R3C3","R4C4"]]}]`),
		fpData(`"arrow":[{"cells":["R1C1","R2C2"],"lines":[["R2C2","R3C3"]]}]`))
	add("", "outside clues", fpData(`"sandwichsum":[{"cell":"R0C2"}]`), fpData(`"xsum":[{"cell":"R3C3","value":9}]`), makerData(`{"type":504}`))
	add("", "custom code", makerData(`{"type":1000,"definition":{"backend":{"code":"while (true);"}}}`))
	add("", "other rules", makerData(`{"type":16,"groups":[6,24,96]}`), makerLine(`400,"solverIgnored":true`), fpData(`"toroidal":true`), sclData(`toroidal:t`))
	add("", "non-consecutive, markings", sclData(`global:['nonconsecutive'],o:[{ct:[0.5,1],r:t,w:0.3,h:0.3,c2:#0}]`))
	return cases
}

func TestClues(t *testing.T) {
	for _, c := range clueCases() {
		p, err := new(Decoder).Decode(c.data.link)
		name := c.data.json[max(0, len(c.data.json)-150):]
		if got := describeClues(p.Board.Rules()); err != nil || got != c.clues {
			t.Errorf("%s:\ngot  %s, %v\nwant %s", name, got, err, c.clues)
		}
		if got := source.Join(p.Unchecked); got != c.unchecked || mayBeComplete(p) {
			t.Errorf("%s: unchecked is %q, and may be no rule is %v; want %q", name, got, mayBeComplete(p), c.unchecked)
		}
	}
}

// A fuzzer seldom keeps JSON whole, so this swaps its numbers and strings for odd ones.
func TestOddValues(t *testing.T) {
	scalar := regexp.MustCompile(`-?\d+|"[^"]*"`)
	odd := strings.Fields(`0 -1 1 6 7 17 35 36 99 999999999 1.5 null true "" "R0C0" "R7C7" "R17C17" "R1C1" "X" [] [[]] {} [0,0] [{}]`)
	r := rand.New(rand.NewPCG(3, 4))
	for _, c := range clueCases() {
		// The rules are at the end, where most of the swaps go.
		places := scalar.FindAllStringIndex(c.data.json, -1)
		for range min(len(places), 10) {
			at := places[len(places)-1-r.IntN(1+r.IntN(min(len(places), 40)))]
			packed := packLZ(c.data.json[:at[0]] + odd[r.IntN(len(odd))] + c.data.json[at[1]:])
			site, _, _ := strings.Cut(c.data.link, objectStart)
			checkOutcome(t, site+packed)
		}
	}
}

func TestCluesPastTheLimitAreNamed(t *testing.T) {
	data := fpData(`"odd":[` + strings.Repeat(`{"cell":"R1C1"},`, validator.MaxClues) + `{"cell":"R1C2"}]`)
	p, err := new(Decoder).Decode(data.link)
	if err != nil || !slices.Equal(p.Unchecked, []source.Rule{"odd and even cells"}) {
		t.Errorf("got %q, %v", p.Unchecked, err)
	}
}

// A negative rule counts for the whole board, so a few dozen of them reach the limit.
func TestNegativeRulesPastTheLimitAreNamed(t *testing.T) {
	const upTo16 = `"negative":[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]`
	negatives := `,{"type":200,` + upTo16 + `},{"type":201,` + upTo16 + `},{"type":202,` + upTo16 + `}`
	p := decodeWithClues(t, maker+packLZ(makerJSON(puzzleOf(16, "", "1"), "", negatives)))
	if p.Board.Size() != 16 || len(p.Board.Rules().Clues()) != validator.MaxClueCells/(16*16) || !slices.Equal(p.Unchecked, []source.Rule{source.XVSums}) {
		t.Errorf("got size %d and %d clues, with %q unchecked", p.Board.Size(), len(p.Board.Rules().Clues()), p.Unchecked)
	}
}

func TestACageThatOnlyLooksLikeMetadataIsNamed(t *testing.T) {
	for _, data := range []linkData{fpData(`"cage":[{"cells":["R1C1","R1C2"],"value":"max: 7"}]`), sclData(`ca:[{v:'max: 7',ce:[[0,0],[0,1]]}]`)} {
		if p := decodeWithClues(t, data.link); p.Unchecked == nil {
			t.Errorf("%s: nothing is unchecked", data.json)
		}
	}
}

func TestMarginIsCropped(t *testing.T) {
	const regions = `[[[1,1],[1,2],[2,1],[2,2]],[[1,3],[1,4],[2,3],[2,4]],[[3,1],[3,2],[4,1],[4,2]],[[3,3],[3,4],[4,3],[4,4]]]`
	p := decodeWithClues(t, pad+"scl"+packLZ(`{ce:[[,{v:7},,,],[,{v:1},,,],[,,,,],[,,,,],[,,,,]],re:`+regions+
		`,ca:[{unique:t,v:3,ce:[[1,1],[1,2]]}],metadata:{solution:'......1234.3412.2143.4321'}}`))
	got := fmt.Sprint(p.Board, " ", describeClues(p.Board.Rules()), " ", p.Unchecked, " ", p.Solution)
	if want := "1............... killer 11 12 =3 [outside clues] " + smallSolution; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPuzzlesWithoutRegions(t *testing.T) {
	for _, link := range []string{
		fpuzzles + packLZ(`{"grid":[`+strings.Repeat(`[{"region":null},{"region":null},{"region":null},{"region":null}],`, 4)[:4*66-1]+`]}`),
		maker + packLZ(strings.Replace(makerJSON(small, "", ""), `"type":1,`, `"type":1,"disabled":true,`, 1)),
	} {
		if p := decodeWithClues(t, link); !p.Board.Rules().Boxless() {
			t.Errorf("%s has regions", link)
		}
	}
}
