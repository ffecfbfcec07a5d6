package main

import (
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"sudokubot/parser/internal/screenshot/glyph"
)

func TestTrainingLearnsAndRepeats(t *testing.T) {
	if testing.Short() {
		t.Skip("a long single-threaded run")
	}
	log.SetOutput(io.Discard)
	path := filepath.Join(t.TempDir(), "Go-Regular.ttf")
	if err := os.WriteFile(path, goregular.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	families, err := loadFamilies(strings.NewReader(path))
	if err != nil {
		t.Fatal(err)
	}
	seeded := func(seed uint64) *sampler { return &sampler{rand.New(rand.NewPCG(seed, 0)), families} }
	if *train(seeded(1), 3) != *train(seeded(1), 3) {
		t.Error("one seed gave two networks")
	}

	const trials = 200
	network, fresh, right := train(seeded(1), 100), seeded(2), 0
	for range trials {
		shape, class := fresh.next()
		var pass glyph.Pass
		network.Run(shape, &pass)
		if got, _ := pass.Best(); got == class {
			right++
		}
	}
	if right < trials*3/4 {
		t.Errorf("%d of %d fresh glyphs are right, want three quarters", right, trials)
	}
}
