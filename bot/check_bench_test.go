package bot_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

// runOn runs a command with a file as its standard input, and returns the
// process's CPU time.
func runOn(b *testing.B, input string, command ...string) time.Duration {
	file, err := os.Open(input)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin = file
	if err := cmd.Run(); err != nil {
		b.Fatal(err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func BenchmarkCheckSolveAgainstQqwing(b *testing.B) {
	top1465 := filepath.Join(os.Getenv("SUDOKU_TESTDATA"), "puzzles", "top1465.txt")
	qqwing, err := exec.LookPath("qqwing")
	if _, missing := os.Stat(top1465); err != nil || missing != nil {
		b.Skip("needs qqwing and SUDOKU_TESTDATA")
	}
	program := discordtest.Build(b)
	var ours, theirs time.Duration
	for b.Loop() {
		ours += runOn(b, top1465, program, "check", "--solve", "--json")
		theirs += runOn(b, top1465, qqwing, "--solve", "--count-solutions")
	}
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "check-ms")
	b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "qqwing-ms")
	b.ReportMetric(float64(theirs)/float64(ours), "x-qqwing")
}

func BenchmarkCheckIsLinear(b *testing.B) {
	program := discordtest.Build(b)
	collection := func(boards int) string {
		name := filepath.Join(b.TempDir(), "boards.txt")
		if err := os.WriteFile(name, []byte(strings.Repeat(puzzle+"\n", boards)), 0o600); err != nil {
			b.Fatal(err)
		}
		return name
	}
	few, many := collection(20_000), collection(200_000)
	var short, long time.Duration
	for b.Loop() {
		short += runOn(b, few, program, "check", "--json")
		long += runOn(b, many, program, "check", "--json")
	}
	b.ReportMetric(long.Seconds()*1000/float64(b.N), "ms/200k")
	b.ReportMetric(float64(long)/float64(short), "x-20k")
}
