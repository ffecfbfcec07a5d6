package canonical

import (
	"math/rand/v2"
	"testing"

	"sudokubot/validator"
)

// withEntries adds digits, right or wrong, that repeat none.
func withEntries(rng *rand.Rand, b validator.Board, count int) validator.Board {
	for range 20 * count {
		c := validator.Cell{Row: rng.IntN(b.Size()), Col: rng.IntN(b.Size())}
		if next := b.WithDigit(c, 1+rng.IntN(b.Size())); count > 0 && b.Digit(c) == 0 && validator.Check(next).Valid() {
			b, count = next, count-1
		}
	}
	return b
}

func TestAPatternIsFoundUnderEntriesAndNowhereElse(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for size, givens := range map[int]int{6: 12, 8: 20, 9: 22} {
		for entries := range size {
			b := randomPuzzle(t, rng, size, givens)
			if played := withEntries(rng, disguise(t, rng, b), entries); !NewTarget(played).Holds(NewPattern(b)) {
				t.Fatalf("%v is not found in %v", b, played)
			}
			if other := randomPuzzle(t, rng, size, givens+2*entries); NewTarget(other).Holds(NewPattern(b)) {
				t.Fatalf("%v is found in %v", b, other)
			}
		}
	}
}

func TestAPatternIsFoundTurnedAtAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	boxless, _ := validator.NewRules(7, nil)
	for _, rules := range []validator.Rules{boxless, classic(t, 12), classic(t, 16)} {
		b := withEntries(rng, fill(t, rules, func(validator.Cell) int { return 0 }), 5*rules.Size())
		for i, turned := range Turns(b) {
			if !NewTarget(withEntries(rng, relabel(t, rng, turned), 2)).Holds(NewPattern(b)) {
				t.Errorf("%v is not found after turn %d", b, i)
			}
		}
	}
}

func TestFewGivensAreNoPattern(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	target := NewTarget(board(t, validator.Rules{}, puzzle))
	for givens := range 12 {
		if b := randomPuzzle(t, rng, 9, givens); target.Holds(NewPattern(b)) {
			t.Errorf("%v is found", b)
		}
	}
}

func BenchmarkHolds(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, bm := range []struct {
		name                 string
		size, givens, filled int
	}{{"puzzle", 9, 24, 30}, {"fullest", 9, 24, 48}, {"fullest-16x16", 16, 100, 153}} {
		pattern, target := NewPattern(randomPuzzle(b, rng, bm.size, bm.givens)), NewTarget(randomPuzzle(b, rng, bm.size, bm.filled))
		b.Run(bm.name, func(b *testing.B) {
			for b.Loop() {
				target.Holds(pattern)
			}
		})
	}
}
