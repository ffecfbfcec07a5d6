package layout

import (
	"slices"
	"strings"
	"testing"
)

func TestPartsOf(t *testing.T) {
	for text, want := range map[string][]int{
		"1234\n\n1234\n\n1234":             {1, 1, 1},
		"1234\n1234\n---\n1234":            {2, 1},
		"1234\n---\n1234\n\n1234\n\n1234":  {2, 1, 1},
		"1234\n1234\n\n1234\n---\n1234\n1": {2, 3},
	} {
		var got []int
		for _, p := range partsOf(fragmentsOf(text)) {
			got = append(got, len(p.fragments))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has parts of %v, want %v", text, got, want)
		}
	}
}

func TestReadBlock(t *testing.T) {
	all := cellsOf(nine)
	cellCounts := describe([]Grid{{Fault: CellCountFault(26, 9)}, {Fault: CellCountFault(28, 9)}, {Fault: CellCountFault(27, 9)}})
	for name, test := range map[string]struct{ text, want string }{
		"bands":             {nine[:30] + "\n" + nine[30:60] + "\n" + nine[60:], all},
		"two sizes":         {four + "\n\n" + six, cellsOf(four) + "¦" + cellsOf(six)},
		"two sizes, no gap": {four + "\n" + nine, cellsOf(four) + "¦" + all},
		"wrapped":           {all[:50] + "\n" + all[50:], all},
		"a cell to a line":  {spaced(all, "\n"), all},
		"4x4 on each line":  {strings.Repeat(cellsOf(four)+"\n", 2) + cellsOf(four), strings.Repeat(cellsOf(four)+"¦", 2) + cellsOf(four)},
		"indented":          {"    12341234\n    12341234", ""},
		"one 8x8":           {eachLine(four+"\n"+four, "@    @"), cellsOf(eachLine(four+"\n"+four, "@@"))},
		"uneven bands":      {all[:26] + "\n" + all[26:54] + "\n" + all[54:], cellCounts},
	} {
		if got := describe(readBlock(fragmentsOf(test.text))); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWrappedLists(t *testing.T) {
	for text, want := range map[string]bool{
		"5, 3, 0,\n0, 7, 0,\n0, 0, 0":   true,
		"5,\n3,\n0,\n0":                 true,
		spaced(nine, ", "):              false,
		spaced(four, ", "):              false,
		"1,,,4\n,4,,\n2,,,3\n,3,,1":     false,
		nine:                            false,
		"5, 3, 0,\n\n0, 7, 0,\n0, 0, 0": false,
		spaced(cellsOf(nine)[:37]+"\n"+cellsOf(nine)[37:74]+"\n"+cellsOf(nine)[74:], " "): true,
	} {
		if got := isWrappedList(fragmentsOf(text)); got != want {
			t.Errorf("got %v for\n%s", got, text)
		}
	}
}

func TestOneBoardIsReadAsSoonAsItEnds(t *testing.T) {
	for text, want := range map[string]string{
		nine:                          "",
		nine + "\n":                   cellsOf(nine),
		nine[:79] + "\n":              "",
		eachLine(nine, "@  @") + "\n": "",
	} {
		if got := describe(read(text).Take()); got != want {
			t.Errorf("got %q, want %q, for\n%s", got, want, text)
		}
	}
}

func TestOnlyAStackOfBoardsMakesALongBlock(t *testing.T) {
	for text, want := range map[string]bool{nine: true, "1234.4..2..3.3.1": true, "1 5*3.- 1\n2\n3": false, "12345": false} {
		if r := read(strings.Repeat(text+"\n", 3000/strings.Count(text+"\n", "\n"))); len(r.block) > 2000 != want {
			t.Errorf("the block has %d fragments, for many of\n%s", len(r.block), text)
		}
	}
}

func TestLongRunOfShortLinesIsSkipped(t *testing.T) {
	r := read(strings.Repeat("1\n", 900) + "[\n" + nine + "\n]")
	if len(r.block) > 600 {
		t.Errorf("the block has %d fragments", len(r.block))
	}
	if r.Flush(); describe(r.Take()) != cellsOf(nine) {
		t.Error("the board after the run was not read")
	}
}

func TestBlockIsBounded(t *testing.T) {
	for _, text := range []string{strings.Repeat(cellsOf(four)+"\n", maxBlockFragments+1), strings.Repeat("1234"+strings.Repeat(" ", 4<<10)+"\n", 600)} {
		if block := read(text).block; len(block) > 500 {
			t.Errorf("the block has %d fragments, for %.20q", len(block), text)
		}
	}
}

func TestBudget(t *testing.T) {
	const boards = 5000
	for text, want := range map[string]bool{nine: false, nine[1:]: true, nine + "\n\n" + nine[1:]: false} {
		if r := read(strings.Repeat(text+"\nand\nthen\n", boards)); r.stopped != want {
			t.Errorf("stopped is %v, with a waste of %d, for many of\n%s", r.stopped, r.budget.waste, text)
		}
	}
}
