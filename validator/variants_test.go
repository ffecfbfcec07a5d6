//go:build unix

package validator_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sudokubot/parser"
	"sudokubot/validator"
)

// A variant is a published puzzle whose link holds all its rules as data.
type variant struct {
	Name, Link, Form string
	Solutions        string // "none", "one" or "several"
	Solution         string
	Complete, Hard   bool
	PeerMS           float64 `json:"peer_ms"` // Interactive Sudoku Solver's time to count to two
}

// readVariants returns either the ordinary puzzles or the hard ones.
func readVariants(t testing.TB, hard bool) (variants []variant) {
	t.Helper()
	data, err := os.ReadFile(validator.Collection(t, "variants/puzzles.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var v variant
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		if !v.Complete || v.Form == "scl" || v.Hard != hard {
			continue
		}
		variants = append(variants, v)
	}
	return variants
}

// cpuTime returns what the process has used so far, which is how the peer was timed.
func cpuTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		t.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// countToTwo reads the puzzle and checks its solutions, and returns the CPU time that both took.
func countToTwo(t testing.TB, v variant) time.Duration {
	t.Helper()
	start := cpuTime(t)
	matches := parser.Find(v.Link)
	if len(matches) != 1 || matches[0].Err != nil {
		t.Fatalf("%s: got %+v, want one board", v.Name, matches)
	}
	givens, _ := matches[0].Board.Puzzle()
	if hidden := matches[0].Link.Hidden; hidden != nil {
		givens = *hidden
	}
	solutions, err := validator.Solutions(t.Context(), givens, 2)
	elapsed := cpuTime(t) - start
	if got := []string{"none", "one", "several"}[len(solutions)]; err != nil || got != v.Solutions {
		t.Fatalf("%s: got %s, want %s (error: %v)", v.Name, got, v.Solutions, err)
	}
	if v.Solutions == "one" && v.Solution != "" && solutions[0].String() != v.Solution {
		t.Fatalf("%s: got the solution %v, want %s", v.Name, solutions[0], v.Solution)
	}
	return elapsed
}

func TestPublishedVariants(t *testing.T) {
	for _, v := range readVariants(t, false) {
		countToTwo(t, v)
	}
}

// BenchmarkVariantsBesidePeer reports how many times as fast as the peer the
// solver counts to two, reading the link included, by geometric mean. The peer's recorded
// times are scaled to this machine by qqwing's. As with the peer, each puzzle
// counts with its fastest pass, so use -benchtime 4x.
func BenchmarkVariantsBesidePeer(b *testing.B) {
	const recordedQQWingTime = 1200 * time.Millisecond / 1465
	scale := float64(validator.QQWingTime(b)) / float64(recordedQQWingTime)
	for _, set := range []string{"ordinary", "hard"} {
		b.Run(set, func(b *testing.B) {
			variants := readVariants(b, set == "hard")
			times := make([][]time.Duration, len(variants))
			for b.Loop() {
				for i, v := range variants {
					times[i] = append(times[i], countToTwo(b, v))
				}
			}
			var ours, theirs float64 // means of logarithms
			var worst time.Duration
			for i, v := range variants {
				ours += math.Log(float64(slices.Min(times[i]))) / float64(len(variants))
				theirs += math.Log(scale*v.PeerMS*float64(time.Millisecond)) / float64(len(variants))
				if behind := slices.Min(times[i]).Seconds() * 1000 / (scale * v.PeerMS); v.Hard && behind > 1 {
					b.Logf("%s takes %.1f times as long as the peer", v.Name, behind)
				}
				worst = max(worst, slices.Min(times[i]))
			}
			b.ReportMetric(math.Exp(ours), "ns/op")
			b.ReportMetric(float64(worst), "worst-ns")
			b.ReportMetric(math.Exp(theirs), "peer-ns/op")
			b.ReportMetric(math.Exp(theirs-ours), "times-peer")
		})
	}
}
