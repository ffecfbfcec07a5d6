// Train makes the weights of package glyph from glyphs that it draws itself.
//
// It reads the paths of font files from standard input, one a line. The same
// fonts, flags and processor family give the same weights. The whole command is
// in docs/screenshots.md.
package main

import (
	"encoding/binary"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"sudokubot/parser/internal/screenshot/glyph"
)

const (
	batchSize = 64
	topRate   = 0.002
	reports   = 20
)

func main() {
	out := flag.String("o", "weights.bin", "the `file` to write")
	samples := flag.Int("samples", 5_000_000, "how many glyphs to learn from")
	seed := flag.Uint64("seed", 1, "the seed of all randomness")
	flag.Parse()

	families, err := loadFamilies(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("%d font families", len(families))
	rng := rand.New(rand.NewPCG(*seed, 0))
	network := train(&sampler{rng, families}, *samples/batchSize)
	data, err := binary.Append(nil, binary.LittleEndian, network)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*out, data, 0o644); err != nil {
		log.Fatal(err)
	}
}

// train shows each sample once, so the errors that it logs are on glyphs that
// the network has not seen, though in fonts that it has.
func train(s *sampler, batches int) *glyph.Network {
	l := newLearner(s.rng)
	var seen, missed int
	for batch := range batches {
		for range batchSize {
			shape, class := s.next()
			seen++
			if l.learn(shape, class) != class {
				missed++
			}
		}
		progress := float64(batch) / float64(batches)
		l.step(topRate * min(progress*50, (1+math.Cos(math.Pi*progress))/2))
		if (batch+1)%max(batches/reports, 1) == 0 {
			log.Printf("%3.0f%% done, %.2f%% missed", 100*progress, 100*float64(missed)/float64(seen))
			seen, missed = 0, 0
		}
	}
	return &l.network
}
