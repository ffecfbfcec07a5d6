package main

import (
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sudokubot": main,
		// "exits N ARGS..." is sudokubot, but succeeds only on exit status N.
		"exits": func() {
			if status := run(os.Args[2:]); strconv.Itoa(status) != os.Args[1] {
				os.Stderr.WriteString("exit status " + strconv.Itoa(status) + "\n")
				os.Exit(1)
			}
			os.Exit(0)
		},
	})
}

// The scripts pin the verbs, flags and exit statuses, which users' scripts rely on.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}
