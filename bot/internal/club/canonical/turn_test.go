package canonical

import (
	"math/rand/v2"
	"testing"

	"sudokubot/validator"
)

// jigsaw returns 4x4 rules with a letter for each cell's region.
func jigsaw(t testing.TB, letters string) validator.Rules {
	t.Helper()
	var labels []int
	for _, letter := range letters {
		labels = append(labels, int(letter))
	}
	rules, err := classic(t, 4).WithRegions(labels)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestTurningKeepsForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, rules := range []validator.Rules{
		classic(t, 16),
		classic(t, 9).With(validator.Diagonals),
		classic(t, 9).With(validator.AntiKnight | validator.AntiKing),
		classic(t, 6).With(validator.AntiKing),
	} {
		last := rules.Size() - 1
		b := draw(t, rules, func(validator.Cell) int { return rng.IntN(last + 2) })
		other := b
		for range 40 {
			move := rng.IntN(3)
			other = relabel(t, rng, draw(t, rules, func(c validator.Cell) int {
				switch {
				case move == 0 && rules.Size() != 6:
					return other.Digit(validator.Cell{Row: last - c.Col, Col: c.Row})
				case move == 1:
					return other.Digit(validator.Cell{Row: last - c.Row, Col: c.Col})
				}
				return other.Digit(validator.Cell{Row: c.Row, Col: last - c.Col})
			}))
			if Form(other) != Form(b) {
				t.Fatalf("%v and its disguise %v differ in form", b, other)
			}
		}
	}
}

func TestRulesArePartOfTheForm(t *testing.T) {
	const (
		cells      = "12.." + "..3." + ".4.." + "...."
		mirrored   = "..21" + ".3.." + "..4." + "...."
		transposed = "1..." + "2.4." + ".3.." + "...."
		shuffled   = "..3." + "12.." + ".4.." + "...."

		sixAcross = "123456" + "......" + "......" + "......" + "......" + "......"
		sixDown   = "1....." + "2....." + "3....." + "4....." + "5....." + "6....."
	)
	with := func(extras validator.Extras, cells string) validator.Board {
		return board(t, classic(t, 4).With(extras), cells)
	}
	falling, rising := validator.FallingDiagonal, validator.RisingDiagonal
	regions, mirroredRegions := jigsaw(t, "AAAB"+"ACBB"+"CCDB"+"CDDD"), jigsaw(t, "BAAA"+"BBCA"+"BDCC"+"DDDC")
	six := classic(t, 6).With(validator.AntiKing)
	tests := []struct {
		name string
		a, b validator.Board
		same bool
	}{
		{"an extra rule", with(0, cells), with(validator.AntiKing, cells), false},
		{"another extra rule", with(validator.AntiKnight, cells), with(validator.AntiKing, cells), false},
		{"rows shuffled under an extra rule", with(falling, cells), with(falling, shuffled), false},
		{"transposed about the diagonal", with(falling, cells), with(falling, transposed), true},
		{"mirrored with the diagonal", with(falling, cells), with(rising, mirrored), true},
		{"mirrored without the diagonal", with(falling, cells), with(falling, mirrored), false},
		{"regions for boxes", with(0, cells), board(t, regions, cells), false},
		{"mirrored with the regions", board(t, regions, cells), board(t, mirroredRegions, mirrored), true},
		{"mirrored without the regions", board(t, regions, cells), board(t, regions, mirrored), false},
		{"transposed across oblong boxes", board(t, six, sixAcross), board(t, six, sixDown), false},
	}
	for _, test := range tests {
		if a, b := Form(test.a), Form(test.b); (a == b) != test.same {
			t.Errorf("%s: forms %s and %s; want equal = %v", test.name, a, b, test.same)
		}
	}
}
