package contest

import (
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Kind of contest says how it is announced, guarded and ranked.
type Kind struct {
	KeepsSecret bool // it limits tries, has a guard, and turns help off
	HasClock    bool // the puzzle is behind a Start button, and each solver has a time

	invitation msg.Text
	post       func(puzzle.Puzzle, msg.Language, ...msg.Text) discord.Post
	named      int    // how many solvers its results name, if there is room
	separator  string // between them
	solver     func(place int, f store.Finisher, targets Targets) msg.Text
}

// maxNamed is Discord's limit on the members that one message may name.
const maxNamed = 100

var kinds = map[store.Kind]Kind{
	store.Race: {
		KeepsSecret: true, post: puzzle.Puzzle.Post, named: 10, separator: "\n",
		invitation: msg.New("Everybody is welcome! Solve the puzzle, then press **Answer**."),
		solver:     func(place int, f store.Finisher, _ Targets) msg.Text { return words.Ranked(place, f.Member) },
	},
	store.Timed: {
		KeepsSecret: true, HasClock: true, post: puzzle.Puzzle.Post, named: maxNamed, separator: "\n",
		invitation: msg.New("Press **Start** when you are ready. You then get the puzzle, and your clock runs until your right answer."),
		solver: func(place int, f store.Finisher, targets Targets) msg.Text {
			return msg.Join(": ", words.Ranked(place, f.Member), targets.Describe(f.Elapsed))
		},
	},
	store.Casual: {
		post: puzzle.Puzzle.PostCasual, named: maxNamed, separator: " ",
		invitation: msg.New("This one is just for fun, with no places. Solve it, then press **Answer**. You can try as often as you like."),
		solver:     func(_ int, f store.Finisher, _ Targets) msg.Text { return msg.Raw(words.Member(f.Member)) },
	},
}

// KindOf returns the kind that some terms name.
func KindOf(terms store.Terms) Kind { return kinds[terms.Kind] }

// InForce returns terms without those that their kind has no use for.
func InForce(terms store.Terms) store.Terms {
	if !KindOf(terms).KeepsSecret {
		terms.Tries, terms.Guard = 0, string(guard.Off)
	}
	return terms
}
