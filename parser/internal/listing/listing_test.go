package listing

import (
	"cmp"
	"testing"
)

func TestReadObject(t *testing.T) {
	for fields, want := range map[string]string{
		"val:5":                        "5",
		"Value:null":                   blank,
		":digit=>5,:is_given=>true":    "5!",
		"value:5,editable:false":       "5!",
		"value:0,given:true":           blank,
		"value:5,notes:[1,2,3,4],id:7": "5",
		"value:5.0":                    "5",
		"value:n/a":                    unreadable,
		"value:x":                      "x",
		"":                             "",
		"value:1280":                   "no cell",
		"name:width":                   "no cell",
		"number:1,puzzle:53..7....":    "no cell",
		"value:5,region:3":             "no cell",
	} {
		got, _, ok := readObject(fields)
		if !ok {
			got.text = "no cell"
		}
		if got.text != want {
			t.Errorf("{%s} is %q, want %q", fields, got.text, want)
		}
	}
}

func TestReadCoordinate(t *testing.T) {
	for text, want := range map[string]cell{
		"r1c2=5,":            {"5", 0, 1, 2},
		"R10C12 : 16":        {"16", 0, 10, 12},
		"r1c2 5":             {"5", 0, 1, 2},
		"r1c2=137":           {"137", 0, 1, 2},
		"r1c2=k":             {"k", 0, 1, 2},
		"r1c2=maybe":         {unreadable, 0, 1, 2},
		"B3=5":               {"5", 0, 2, 3},
		"B3 5":               {},
		`0,8": 5`:            {"5", 0, 0, 8},
		"(1, 2): 5":          {"5", 0, 1, 2},
		"[1][2] = '5';":      {"5", 0, 1, 2},
		"[1,2].value = None": {blank, 0, 1, 2},
		"[1][2].colour = 5":  {},
		"[1][2] == 5":        {},
		"r1c2<>5":            {},
		"r1c2, r1c3":         {},
		"row 1":              {},
	} {
		if got, _ := readCoordinate(text); got != want {
			t.Errorf("%q is %+v, want %+v", text, got, want)
		}
	}
}

func TestPlace(t *testing.T) {
	for name, test := range map[string]struct {
		cells   []cell
		fromOne bool
		rows    int
		first   string // the first cell, "-" for a blank, or "" for a fault
	}{
		"from 1":           {[]cell{{"5", 0, 1, 1}, {"3", 0, 2, 2}}, true, 9, "5"},
		"from 0":           {[]cell{{"5", 0, 0, 1}}, true, 9, "-"},
		"9 shows the base": {[]cell{{"5", 0, 1, 1}, {"3", 0, 9, 2}}, false, 9, "5"},
		"nothing shows it": {[]cell{{"5", 0, 1, 1}, {"3", 0, 8, 2}}, false, 9, ""},
		"12x12":            {[]cell{{"11", 0, 1, 1}, {"3", 0, 11, 2}}, true, 12, "11"},
		"16x16":            {[]cell{{"14", 0, 1, 1}, {"3", 0, 11, 2}}, true, 16, "14"},
		"the same twice":   {[]cell{{"5", 0, 1, 1}, {"5", 0, 1, 1}}, true, 9, "5"},
		"two digits":       {[]cell{{"5", 0, 1, 1}, {"6", 0, 1, 1}}, true, 9, ""},
	} {
		b, first := place(test.cells, test.fromOne), ""
		if b.fault == nil {
			first = cmp.Or(b.rows[0][0].text, "-")
		}
		if len(b.rows) != test.rows || first != test.first {
			t.Errorf("%s: got %+v", name, b)
		}
	}
}
