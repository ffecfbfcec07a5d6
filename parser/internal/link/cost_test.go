package link_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"sudokubot/parser"
	"sudokubot/parser/internal/link"
	"sudokubot/parser/lzstring"
)

// BenchmarkWorstLinks reports what the most costly links cost for each byte, as a
// multiple of what one-line boards do.
func BenchmarkWorstLinks(b *testing.B) {
	const board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	grid := list(list("{}", 9), 9)
	fpuzzles := func(key, items string) string {
		return "f-puzzles.com/?load=" + lzstring.Compress(fmt.Sprintf(`{"grid":%s,%q:%s}`, grid, key, items))
	}
	scl := func(key, items string) string {
		return "sudokupad.app/scl" + lzstring.Compress(fmt.Sprintf(`{ce:%s,%s:%s}`, grid, key, items))
	}
	maker := func(constraints string) string {
		return "sudokumaker.app/?puzzle=" + lzstring.Compress(`{"formatVersion":"1.5.0","puzzle":{"cells":`+list("{}", 81)+`,"constraints":`+constraints+"}}")
	}
	costPerByte := func(text string) float64 {
		start := time.Now()
		parser.Find(text)
		return float64(time.Since(start)) / float64(len(text))
	}
	// Each link is repeated to 200, the most that are read. Padding earns it more room to unpack.
	for name, url := range map[string]string{
		"plain":        "sudokuwiki.org/sudoku.htm?bd=" + board,
		"coach-bomb":   link.PackCoach(`{"gridSize":9,"a":` + list("", 1<<20-100) + "}"),
		"coach-commas": link.PackCoach(`{"gridSize":9,"a":`+list("", 10_000)+"}") + strings.Repeat("0", 4400),
		"scl-commas":   scl("ca", list("", 10_000)) + strings.Repeat("A", 4400),
		"scl-cages":    scl("ca", list("{unique:t,ce:[[0,0]]}", 400)) + strings.Repeat("A", 3400),
		"escapes":      scl("ca", list("{"+strings.Repeat(`'\n':1,`, 20)+"v:1}", 200)) + strings.Repeat("A", 4400),
		"many-cells":   fpuzzles("odd", list(`{"cell":"R1C1"}`, 600)) + strings.Repeat("A", 4000),
		"bad-clues":    fpuzzles("renban", `[{"lines":`+list("", 10_000)+"}]") + strings.Repeat("A", 4400),
		"drawings":     fpuzzles("line", list("", 10_000)) + strings.Repeat("A", 4400),
		"indexers":     maker(list(`{"type":600,"cells":`+list("1", 250)+"}", 2)) + strings.Repeat("A", 4400),
		"negatives":    maker(list(`{"type":200,"negative":[1,2,3,4,5,6,7,8,9],"clues":`+list(`{"edge":1}`, 100)+"}", 2)) + strings.Repeat("A", 2200),
		"sentences":    scl("rules", "'"+strings.Repeat("x 10.", 790)+"'") + strings.Repeat("A", 2200),
		"claims": scl("rules:'"+strings.Repeat("arrow sum diagonal line between circle.", 60)+"',o:"+list("{ct:[-0.5,1],te:1}", 200)+",a",
			list("{c:#0,wp:[[-0.5,1],[0.1,2]]}", 200)) + strings.Repeat("A", 2200),
		"long-lines":  scl("rules:'"+strings.Repeat("renban.thermo.region sum.", 20)+"',l", list("{c:#0,wp:"+list("[0.5,0.5],[8.5,8.5]", 20)+"}", 95)) + strings.Repeat("A", 2200),
		"solo-killer": "4x4xk:zzzzzzzzzv," + strings.Repeat("_", 481) + ",zzzzzzzzzv",
	} {
		b.Run(name, func(b *testing.B) {
			links := strings.Repeat(url+"\n", 200)
			boards := strings.Repeat(board+"\n", len(links)/len(board))
			linkCost, boardCost := math.Inf(1), math.Inf(1)
			for b.Loop() {
				linkCost, boardCost = min(linkCost, costPerByte(links)), min(boardCost, costPerByte(boards))
			}
			b.ReportMetric(linkCost/boardCost, "x-boards")
		})
	}
}
