package learn

import "math"

// blame scores each variable by its part in recent contradictions.
type blame struct {
	score []float64
	unit  float64 // what one part is worth now
}

// suspect blames a clause's variables before any contradiction, twice as much
// for each literal fewer. So the first guesses go where the board is tightest,
// which is where a sparse board with no solution usually fails.
func (b *blame) suspect(literals []literal) {
	share := math.Ldexp(b.unit, -len(literals))
	for _, l := range literals {
		b.score[l.variable()] += share
	}
}

func (b *blame) raise(variable int) { b.score[variable] += b.unit }

// fade makes the past count for less, by making the future count for more.
func (b *blame) fade() {
	const growth, ceiling = 1.05, 1e100
	if b.unit *= growth; b.unit < ceiling {
		return
	}
	for v := range b.score {
		b.score[v] /= b.unit
	}
	b.unit = 1
}
