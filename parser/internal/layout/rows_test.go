package layout

import (
	"strings"
	"testing"
)

func TestGrids(t *testing.T) {
	const header = "123456789\n"
	all := cellsOf(nine)
	for name, test := range map[string]struct{ text, want string }{
		"a header":             {header + nine, all},
		"headers on both ends": {header + nine + "\n" + header[:9], all},
		"a first row":          {header + nine[10:], header[:9] + all[9:]},
		"a rating":             {nine + "\n6.6/1.2/1.2", all},
		"a stack":              {nine + "\n" + nine, all + "¦" + all},
		"a row too few":        {nine[10:], rowCountFault(8, 9).Why.Error()},
		"a row too many":       {nine + "\n" + nine[:9], rowCountFault(10, 9).Why.Error()},
		"a short row":          {nine[:10] + nine[11:], rowLengthFault(2, 8, 9).Why.Error()},
		"a bad cell":           {strings.Replace(nine, "98", "9k", 1), badCellFault(3, 3, "k", 9).Why.Error()},
		"a border in a box":    {nine[:20] + "---\n" + nine[20:], bandFault(2).Why.Error()},
		"a bar in a box":       {nine[:2] + "|" + nine[2:], misalignedFault(1).Why.Error()},
		"a header, no frame":   {header + eachLine(nine[10:], "|@|"), rowCountFault(8, 9).Why.Error()},
	} {
		grids := bestTable(fragmentsOf(test.text)).grids()
		account(grids)
		if got := describe(grids); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestBadCellIsQuotedOnlyIfSafe(t *testing.T) {
	for text, want := range map[string]bool{"10": true, "&": true, "@everyone": false, "12345678": false, "<@1>": false} {
		if got := badCellFault(3, 5, text, 9).Why.Error(); strings.Contains(got, text) != want {
			t.Errorf("for %q it says %q", text, got)
		}
	}
}
