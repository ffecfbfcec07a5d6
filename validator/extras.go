package validator

// Extras is a set of rules beyond rows, columns and boxes. Combine them with |.
type Extras uint32

// The extra rules.
const (
	FallingDiagonal Extras = 1 << iota // no repeat from the top left to the bottom right
	RisingDiagonal                     // no repeat from the bottom left to the top right
	AntiKnight                         // no equal digits a knight's move apart
	AntiKing                           // no equal digits a king's move apart

	Diagonals = FallingDiagonal | RisingDiagonal

	allExtras = Diagonals | AntiKnight | AntiKing
)

// extraNames lists sets before their parts, so that Names picks the shorter.
var extraNames = []struct {
	extras Extras
	name   string
}{
	{Diagonals, "diagonal"},
	{FallingDiagonal, "falling-diagonal"},
	{RisingDiagonal, "rising-diagonal"},
	{AntiKnight, "anti-knight"},
	{AntiKing, "anti-king"},
}

// Has reports whether e holds every rule of other.
func (e Extras) Has(other Extras) bool { return e&other == other }

// Names returns the rules' names, such as "diagonal" and "anti-knight".
func (e Extras) Names() []string {
	var names []string
	for _, known := range extraNames {
		if e.Has(known.extras) {
			names = append(names, known.name)
			e &^= known.extras
		}
	}
	return names
}
