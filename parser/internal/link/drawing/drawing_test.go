package drawing

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

func parse(t testing.TB, text string) value {
	t.Helper()
	v, _, err := loosejson.ParseObject(text, 1<<20)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func scl(v value) *source.Drawing         { return SCL(v, validator.Cell{}, 9) }
func sclInMargin(v value) *source.Drawing { return SCL(v, validator.Cell{Row: 1, Col: 1}, 4) }
func fpuzzles(v value) *source.Drawing    { return FPuzzles(v, 9) }
func maker(v value) *source.Drawing       { return SudokuMaker(v, 9) }

func TestReaders(t *testing.T) {
	line := func(points ...source.Point) []source.Point { return points }
	tests := []struct {
		name string
		read func(value) *source.Drawing
		data string
		want *source.Drawing
	}{
		{"nothing drawn", scl, `{ce:[[,]],l:[,],o:[,],ca:[,]}`, nil},
		{"metadata, hidden and invisible items", scl, `{ca:[{v:'solution: 1234'},{ce:[[0,0]],v:'Solution:1234'},{ce:[[0,0]],v:'foglight'},
			{ce:[[0,0]],v:5,hidden:t},{ce:[[0,0]],type:'rowcol'}],o:[{ct:[1,1],te:'1234',c:'#0000'}]}`, nil},
		{"arrows lie below lines", scl, `{l:[{wp:[[0.5,0.5],[0.5,2.5]],c:CFCFCF,th:16,target:'overlay'}],a:[{wp:[[0,0],[1,1]],c:#0,th:32,hl:0.3}]}`,
			&source.Drawing{ShowsAll: true, Lines: []source.Line{
				{Points: line(source.Point{}, source.Point{Row: 1, Col: 1}), Layer: source.Middle, Colour: black, Width: 0.5, Head: 0.3},
				{Points: line(cellCentre(0, 0), cellCentre(0, 2)), Layer: source.Over, Colour: grey, Width: 0.25}}}},
		{"a margin is taken off", sclInMargin, `{"cells":[[{},{"value":12}],[{},{"value":3}]],"cages":[{"cells":[[2,1],[1,1]],"value":0}],
			"underlays":[{"center":[1.5,2.5],"width":1,"height":1,"backgroundColor":"#A3E048","borderColor":"#A3E048"}]}`,
			&source.Drawing{ShowsAll: true,
				Cages: []source.Cage{{Cells: []validator.Cell{{}, {Row: 1}}, Label: "0", Colour: black, LabelColour: black}},
				Shapes: []source.Shape{
					{Centre: cellCentre(0, 1), Width: 1, Height: 1, Fill: 0xa3e04880},
					{Centre: cellCentre(-1, 0), Layer: source.Over, Text: "12", TextColour: black, FontSize: padDigitSize}}}},
		{"a curve", scl, `{l:[{d2:'M0 0Q1 1 2 0',c:#0}]}`, &source.Drawing{ShowsAll: true, Partial: true}},
		{"far away, or no place at all", scl, `{o:[{ct:[0,18],te:1},{ct:[NaN,1],te:1},{te:1}]}`, &source.Drawing{ShowsAll: true, Partial: true}},
		{"too many items", scl, `{o:[` + strings.Repeat(`{ct:[1,1],w:1,h:1,c2:#0},`, source.MaxDrawnItems+1) + `]}`, &source.Drawing{Partial: true}},
		{"too much text", scl, `{o:[{ct:[1,1],te:'` + strings.Repeat("a", source.MaxDrawnPoints) + `'}]}`, &source.Drawing{Partial: true}},
		{"f-puzzles", fpuzzles, `{"grid":[[{},{"c":"#A8A8A8"}]],"renban":[{"lines":[["R1C1","R2C1"]]}],"whispers":[{"lines":[["R5C1","R6C1"]]}],
			"line":[{"lines":[["R1C1","R2C1"]],"outlineC":"#F067F0","width":0.4}],"text":[{"cells":["R0C1","R0C2"],"value":"<","size":0.5}],
			"cage":[{"cells":["R1C1"],"value":"solution: 123"}]}`,
			&source.Drawing{Shows: []validator.ClueKind{validator.Renban},
				Lines: []source.Line{{Points: line(cellCentre(0, 0), cellCentre(1, 0)), Layer: source.Middle, Colour: 0xf067f0ff, Width: 0.2}},
				Shapes: []source.Shape{
					{Centre: cellCentre(0, 1), Width: 1, Height: 1, Fill: 0xa8a8a880},
					{Centre: source.Point{Row: -0.5, Col: 1}, Layer: source.Over, Text: "<", TextColour: black, FontSize: 0.313}}}},
		{"SudokuMaker", maker, `{"constraints":[{"type":2000,"disabled":true,"lines":[[{"x":1,"y":1},{"x":2,"y":2}]]},
			{"type":2000,"style":{"color":"#ff000080","thickness":0.2},"lines":[[{"x":1.5,"y":0.5},{"x":2.5,"y":0.5}]]},
			{"type":2001,"cages":[{"cells":[10],"value":">10"}]},
			{"type":2002,"params":[{"type":"text"},{"type":"ellipse","rx":0.4,"ry":0.4,"fill":"#fff"}],"symbols":[[3.5,0.5,1]]}]}`,
			&source.Drawing{
				Lines:  []source.Line{{Points: line(cellCentre(0, 1), cellCentre(0, 2)), Layer: source.Middle, Colour: 0xff000080, Width: 0.2}},
				Cages:  []source.Cage{{Cells: []validator.Cell{{Row: 1, Col: 1}}, Label: ">10", Colour: black, LabelColour: black}},
				Shapes: []source.Shape{{Centre: cellCentre(0, 3), Layer: source.Over, Width: 0.8, Height: 0.8, Rounded: true, Fill: white}}}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := test.read(parse(t, test.data))
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
			checkSurvivesJSON(t, got)
		})
	}
}

func checkSurvivesJSON(t *testing.T, d *source.Drawing) {
	t.Helper()
	data, err := json.Marshal(d)
	var again *source.Drawing
	if err != nil || json.Unmarshal(data, &again) != nil || !reflect.DeepEqual(again, d) {
		t.Errorf("%+v came back as %+v from %s (%v)", d, again, data, err)
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]source.Colour{
		"#0": black, "#F": white, "'#abc'": 0xaabbccff, "#abc8": 0xaabbcc88, "34BBE6": 0x34bbe6ff, "'#67f06780'": 0x67f06780,
		"'Pink'": 0xffc0cbff, "'none'": 0, "'#fff0'": 0, "null": 1, "'oklch(88% 0.07 20)'": grey,
	} {
		if got := colour(parse(t, "{c:"+text+"}").Get("c"), 1); got != want {
			t.Errorf("%s is %08x, want %08x", text, got, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(`{l:[{wp:[[0,0],[1e308,Inf]],c:#0,th:-1}],o:[{ct:[1,1],w:1e8,h:NaN,te:1,angle:1e400}],"circle":[{"cells":[]}],"constraints":[{"type":2002,"symbols":[[1,1,-1]]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		v, _, err := loosejson.ParseObject(text, 1<<20)
		if err != nil {
			return
		}
		for _, read := range []func(value) *source.Drawing{scl, sclInMargin, fpuzzles, maker} {
			if _, err := json.Marshal(read(v)); err != nil {
				t.Error(err)
			}
		}
	})
}
