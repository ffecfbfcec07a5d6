package layout

import (
	"strings"
	"testing"
)

// Each test says which parts of its lines a reading took for rows, between « and ».
func TestAccount(t *testing.T) {
	rows := eachLine(four, "«@»")
	edit := func(old, new string) string { return strings.Replace(rows, old, new, 1) }
	flat := strings.ReplaceAll(rows, "\n", "   ")
	for name, test := range map[string]struct {
		text string
		want *Fault
	}{
		"nothing else":            {rows, nil},
		"a frame":                 {eachLine(four, "| «@» |"), nil},
		"labels that are set off": {eachLine(four, "#: «@»"), nil},
		"a remark":                {edit("3»", "3» 3 is a guess"), nil},
		"a comment":               {edit("3»", "3» # 3"), nil},
		"a title":                 {"Grid 01 " + flat, nil},
		"a header":                {"1 2 3 4 " + flat, nil},
		"prose between rows":      {edit("\n", "\nthe 2 is new\n"), nil},
		"a pointer between rows":  {edit("\n", "\n^ 2\n"), nil},
		"a header between rows":   {edit("\n", "\n1234\n"), nil},

		"the corner of a grid":  {eachLine(four, "«@»|.2."), leftoverFault(1)},
		"a cell before a row":   {edit("«2", "3 «2"), leftoverFault(3)},
		"blanks after a row":    {edit("3»", "3» . ."), leftoverFault(3)},
		"letters after a row":   {edit("3»", "3» H C"), leftoverFault(3)},
		"cells before a remark": {edit("3»", "3» 1 2 3 is new"), leftoverFault(3)},
		"half a row at the end": {flat + "   2.", leftoverFault(4)},
		"a line between rows":   {edit("\n", "\n2.\n"), extraLineFault(1, 2)},
	} {
		grids := []Grid{gridOfMarked(test.text)}
		account(grids)
		if got := grids[0].Fault; (got == nil) != (test.want == nil) || got != nil && got.Why != test.want.Why {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func gridOfMarked(text string) Grid {
	var rows []fragment
	var previous *line
	for i, source := range strings.Split(text, "\n") {
		whole := fragmentOf(strings.NewReplacer("«", "", "»", "").Replace(source))
		if whole.line.offset = 100 * i; previous != nil {
			previous.next = whole.line
		}
		previous = whole.line
		at := 0
		for k, part := range strings.Split(strings.ReplaceAll(source, "»", "«"), "«") {
			if k%2 == 1 {
				rows = append(rows, whole.slice(at, at+len(part)))
			}
			at += len(part)
		}
	}
	return bestTable(rows).grids()[0]
}
