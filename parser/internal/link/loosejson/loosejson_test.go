package loosejson

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sudokubot/parser/internal/reason"
)

func TestDialect(t *testing.T) {
	root, _, err := ParseObject(`{ a:[,,{v:3},], 'b c' : 'it\'s', "d\u002B":t, e:f, g:[ ], n:"-12" }`, 100)
	if err != nil {
		t.Fatal(err)
	}
	items := slices.Collect(root.Get("a").Items)
	if three, _ := items[2].Get("value", "v").Int(); len(items) != 4 || items[3].Exists() || three != 3 {
		t.Errorf("the list has %d items, and %d in the third", len(items), three)
	}
	if n, _ := root.Get("n").Int(); n != -12 || root.Get("b c").Text() != "it's" {
		t.Errorf("got %d and %q", n, root.Get("b c").Text())
	}
	for key, want := range map[string]bool{"a": true, "d+": true, "e": false, "g": false, "missing": false} {
		if root.Get(key).IsSet() != want {
			t.Errorf("%s is set: want %v", key, want)
		}
	}
	empty := Object(func(string, Value) Filter { return nil })
	got, _ := Object(func(key string, _ Value) Filter {
		return map[string]Filter{"a": List(empty), "d+": Whole, "e": Whole, "g": List(Whole), "n": List(Whole)}[key]
	})(root)
	if want := `{a:[,,{},],"d\u002B":t,e:f,g:[]}`; got != want {
		t.Errorf("the filter gives %s, want %s", got, want)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]error{
		``: reason.LinkDamaged, `[]`: reason.LinkDamaged, `{a}`: reason.LinkDamaged, `{a:[}`: reason.LinkDamaged,
		`{a:"\`: reason.LinkDamaged, `{[]:1}`: reason.LinkDamaged, `{}{}`: reason.LinkDamaged,
		`{a:` + strings.Repeat("[", maxDepth):    reason.LinkTooLarge,
		`{a:[` + strings.Repeat(",", 100) + `]}`: reason.LinkTooLarge,
	} {
		if _, _, err := ParseObject(text, 100); err != want {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}

func FuzzStringsMatchTheStandardLibrary(f *testing.F) {
	f.Add("a\"\\\n\t\b<\u2028🧩")
	f.Fuzz(func(t *testing.T, text string) {
		data, _ := json.Marshal(map[string]string{"k": text})
		root, _, err := ParseObject(string(data), 100)
		if got := root.Get("k").Text(); err != nil || utf8.ValidString(text) && got != text {
			t.Errorf("%s: got %q, %v", data, got, err)
		}
	})
}
