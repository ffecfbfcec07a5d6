package contest

import (
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A style is how a kind of contest is announced, and how its results name solvers.
type style struct {
	invitation msg.Text
	named      int    // how many solvers, if there is room
	separator  string // between them
}

// maxNamed is Discord's limit on the members that one message may name.
const maxNamed = 100

var styles = map[store.Kind]style{
	store.Race:   {msg.New("Everybody is welcome! Solve the puzzle, then press **Answer**."), 10, "\n"},
	store.Timed:  {msg.New("Press **Start** when you are ready. You then get the puzzle, and your clock runs until your right answer."), maxNamed, "\n"},
	store.Casual: {msg.New("This one is just for fun, with no places. Solve it, then press **Answer**. You can try as often as you like."), maxNamed, " "},
}

// solver names a finisher in the results.
func solver(contest store.Contest, place int, f store.Finisher) msg.Text {
	switch {
	case !contest.Kind.IsRanked():
		return msg.Raw(words.Member(f.Member))
	case contest.Kind.HasClock():
		return msg.Join(": ", words.Ranked(place, f.Member), TargetsOf(contest).Describe(f.Elapsed))
	}
	return words.Ranked(place, f.Member)
}

// InForce returns terms without those that their kind has no use for.
func InForce(terms store.Terms) store.Terms {
	if !terms.Kind.IsRanked() {
		terms.Tries, terms.Guard = 0, string(guard.Off)
	}
	return terms
}
