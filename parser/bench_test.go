package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"sudokubot/parser"
)

func BenchmarkChat(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		parser.Find(chat[2], parser.Unasked())
	}
}

func BenchmarkFind(b *testing.B) {
	for _, paste := range []struct{ name, text string }{
		{"line", classic},
		{"boxed", boxed.write(classic)},
		{"array", nested.write(classic)},
		{"reply", replyWords + replyGrid},
		{"16x16", spaced.write(large)},
	} {
		b.Run(paste.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				parser.Find(paste.text)
			}
		})
	}
}

// BenchmarkScan shows that cost is linear: ns/board should not grow with the file.
func BenchmarkScan(b *testing.B) {
	for _, file := range []struct {
		name, item string
		boards     int
	}{
		{"lines", classic + "\n", 20_000},
		{"rated", "1f1ec6dcb97c " + zeros(classic) + "  1.2\r\n", 2_000},
		{"grids", "Grid 01\n" + packed.write(classic) + "\n", 2_000},
		{"json", nested.write(classic) + ",", 2_000},
	} {
		for _, boards := range []int{file.boards, 10 * file.boards} {
			b.Run(fmt.Sprint(file.name, "/", boards), func(b *testing.B) {
				text := strings.Repeat(file.item, boards)
				for b.Loop() {
					found := 0
					for range parser.Scan(b.Context(), strings.NewReader(text)) {
						found++
					}
					if found != boards {
						b.Fatalf("found %d boards", found)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*boards), "ns/board")
			})
		}
	}
}

// BenchmarkAwkward does the same, in MB/s, for text that keeps the reader guessing.
func BenchmarkAwkward(b *testing.B) {
	for _, unit := range []string{"1 ", "1,2,3,4\n", "1 2 3 4 5 6 7 8\n", "[1,2,3,4],", "1234 a ", "1234;", "| 1 ", "<td>", "a.", "1\n", "[12\n34]\n", "a://b||", "rules: 1234 ", ",,,,,,,,\n", "1234\n\n1234\nab\n"} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				text := strings.Repeat(unit, size/len(unit))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					parser.Find(text)
				}
			})
		}
	}
}
