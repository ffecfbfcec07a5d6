package bot_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

// These tests guard what programs and old messages rely on. Beside them: the
// JSON fields in verdict's tests, the flags and settings in the command's,
// and the database fixtures in the store's.
var update = flag.Bool("update", false, "rewrite the records in testdata")

// checkRecord compares got with a record, which -update rewrites.
func checkRecord(t *testing.T, name string, got []string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	record, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	without := func(lines, others []string) []string {
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
	}
	recorded := strings.FieldsFunc(string(record), func(r rune) bool { return r == '\n' || r == '\r' })
	if lost, added := without(recorded, got), without(got, recorded); len(lost)+len(added) > 0 {
		t.Errorf("%s loses %q and gains %q. If users gain by that, say so in docs/changelog.md and run with -update.", path, lost, added)
	}
}

func TestCommandsAreFrozen(t *testing.T) {
	w := newWorld(t)
	w.Wait("the commands", func() bool { return len(w.Commands()) > 0 })
	var lines []string
	var addOptions func(path string, options []discordtest.CommandOption)
	addOptions = func(path string, options []discordtest.CommandOption) {
		for _, o := range options {
			bounds, _ := json.Marshal([]*int{o.MinValue, o.MaxValue, &o.MinLength, &o.MaxLength})
			lines = append(lines, fmt.Sprintf("%s %s: type %d, required %v, bounds %s", path, o.Name, o.Type, o.Required, bounds))
			for _, choice := range o.Choices {
				lines = append(lines, fmt.Sprintf("%s %s: choice %q", path, o.Name, choice.Value))
			}
			addOptions(path+" "+o.Name, o.Options)
		}
	}
	for _, c := range w.Commands() {
		lines = append(lines, fmt.Sprintf("%s: type %d, permissions %q, contexts %v, installs %v", c.Name, c.Type, c.Permissions, c.Contexts, c.IntegrationTypes))
		addOptions(c.Name, c.Options)
	}
	checkRecord(t, "commands.txt", lines)
}

func TestButtonIDsAreFrozen(t *testing.T) {
	const reviewed = "ec12g....f..aie....ih....f.h...f...cd..h.c..ag...b...f.f....bh....dai..e....h..gi"
	w := newWorld(t)
	made := w.ana.Slash(w.general, "sudoku", grid("||"+twoWrong+"||"), discordtest.Text("puzzle", puzzle)).WaitAnswer()
	if len(made.Buttons) != 3 || made.Buttons[0].ID != "solve:s:"+reviewed || made.Buttons[1].ID != "cells:s:"+reviewed || made.Buttons[2].ID != "play:s:"+reviewed {
		t.Errorf("got the buttons %v", made.Buttons)
	}
	if id := w.ana.Slash(w.general, "sudoku", share, discordtest.Text("rules", "x knight king")).WaitForm().ID; !strings.HasPrefix(id, "check:frnkp~") {
		t.Errorf("got the form %q", id)
	}
	for id, want := range map[string]string{
		"solve::" + puzzle:                         "exactly one solution",
		"solve:u:" + puzzle:                        "were not checked",
		"solve:frnk:" + puzzle:                     "no solution",
		"solve::1234............":                  "several",
		"solve::1...........2...:aaabcabbccdbcddd": "several",
		"cells::" + reviewed:                       "r1c3, r1c4",
		"solve::#" + puzzle[1:]:                    "no longer have",
		"solve:#0123":                              "no longer have",
	} {
		w.member().PressID(made, id).WaitAnswer(want)
	}
	w.member().PressID(made, "play::"+puzzle).WaitAnswer("https://")
	w.member().PressID(made, "unsure::?"+puzzle[1:]).Submit("5").WaitAnswer("**Valid**")
	w.member().PressID(made, "sample").WaitAnswer("**Invalid**")
	w.ana.PressID(made, "puzzle::"+twoWrong).Submit(puzzle).WaitAnswer("2 entries are wrong")
	w.ana.PressID(made, "fix::?"+puzzle[1:]).Submit().WaitAnswer("**Unsure**", "r1c1")
}

// A package may import those of later layers, and those below its own folder.
var layers = [][]string{
	{"cmd/sudokubot"},
	{"bot"},
	{"bot/internal/terminal", "bot/internal/health", "bot/internal/backup", "bot/internal/chat"},
	{"bot/internal/club"},
	{"bot/internal/reply"},
	{"bot/internal/verdict"},
	{"bot/internal/read"},
	{"bot/internal/boardcodec", "bot/internal/boardtest"},
	{"bot/internal/render"},
	{"parser"},
	{"validator"},
	{"bot/internal/store"},
	{"bot/internal/discord", "bot/internal/discordtest"},
	{"bot/internal/msg"},
}

// layerOf returns the layer of the nearest listed folder at or above a package.
func layerOf(path string) (layer int, folder string) {
	for n, folders := range layers {
		for _, f := range folders {
			if (path == f || strings.HasPrefix(path, f+"/")) && len(f) > len(folder) {
				layer, folder = n, f
			}
		}
	}
	return layer, folder
}

func mayImport(from, to string) bool {
	fromLayer, fromFolder := layerOf(from)
	own, ours := strings.CutPrefix(to, "sudokubot/")
	if !ours {
		standard := !strings.Contains(strings.Split(to, "/")[0], ".")
		return standard || fromFolder != "validator" &&
			(!strings.Contains(to, "discordgo") || fromFolder == "bot/internal/discord") &&
			(!strings.Contains(to, "godotenv") || fromFolder == "cmd/sudokubot")
	}
	toLayer, toFolder := layerOf(own)
	if verdictLayer, _ := layerOf("bot/internal/verdict"); fromLayer >= verdictLayer && fromFolder != "bot/internal/store" && fromFolder != "bot/internal/read" &&
		(toFolder == "bot/internal/discord" || toFolder == "bot/internal/store") {
		return toFolder == fromFolder // verdicts know neither Discord nor the store
	}
	return toFolder != "bot/internal/discordtest" && (toLayer > fromLayer || toFolder == fromFolder)
}

func TestImportsRunOneWay(t *testing.T) {
	packages := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(filepath.Join("..", path), 0) // a folder without Go has no imports
		for _, imported := range pkg.Imports {
			if !mayImport(path, imported) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
		packages += min(len(pkg.Imports), 1)
		return nil
	})
	if err != nil || packages < len(layers) {
		t.Errorf("looked at %d packages: %v", packages, err)
	}
}
