package msg

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A use is a place in the source where a sentence is made.
type use struct {
	place      string
	one, other string
	plural     bool
	args       int
	limit      int // in characters
}

// makers are the functions that make a sentence, here and in the parser's package reason.
var makers = map[string]struct{ formats, limit int }{
	"msg.New": {1, 2000}, "msg.Plural": {2, 2000}, "msg.Label": {1, 45}, "msg.Hint": {1, 100},
	"reason.New": {1, 2000}, "reason.Plural": {2, 2000},
}

// findUses returns every call of one of the makers.
func findUses(t *testing.T) []use {
	var uses []use
	fset := token.NewFileSet()
	err := filepath.WalkDir(filepath.Join("..", "..", ".."), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				name := types.ExprString(call.Fun)
				if file.Name.Name == "reason" && filepath.Base(path) != "reason.go" {
					name = "reason." + name // sentences that several packages share
				}
				if u, ok := useOf(t, name, call, fset.Position(call.Pos()).String()); ok {
					uses = append(uses, u)
				}
			}
			return true
		})
		return nil
	})
	if err != nil || len(uses) == 0 {
		t.Fatalf("found %d sentences: %v", len(uses), err)
	}
	return uses
}

func useOf(t *testing.T, name string, call *ast.CallExpr, place string) (use, bool) {
	maker, ok := makers[name]
	formats := maker.formats
	if !ok {
		return use{}, false
	}
	one, oneOK := literal(call.Args[0])
	other, otherOK := literal(call.Args[formats-1])
	if !oneOK || !otherOK {
		t.Errorf("%s: write the format in the call, so that it can be found for translation", place)
		return use{}, false
	}
	return use{place: place, one: one, other: other, plural: formats == 2, args: len(call.Args) - formats, limit: maker.limit}, true
}

// literal returns the value of string literals joined by +.
func literal(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(expr.X)
		right, rightOK := literal(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

func TestArgumentsMatchPlaceholders(t *testing.T) {
	for _, u := range findUses(t) {
		names := Placeholders(u.other)
		if len(names) != u.args {
			t.Errorf("%s: %d arguments for the placeholders %q", u.place, u.args, names)
		}
		if u.plural && !slices.Contains(names, "count") {
			t.Errorf("%s: a plural needs {count}", u.place)
		}
		for _, name := range Placeholders(u.one) {
			if !slices.Contains(names, name) {
				t.Errorf("%s: only the singular has {%s}", u.place, name)
			}
		}
	}
}
