package store

import (
	"fmt"
	"testing"
	"time"
)

// archive returns a store whose one server has posted n puzzles.
func archive(b *testing.B, n int) *Store {
	s, _ := fresh(b)
	check(b, s.SetLog(b.Context(), "north", ""))
	check(b, s.exec(b.Context(), `
		WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < ?)
		INSERT INTO puzzles (guild, number, submission, request, board, form, form_version, author, channel, message)
		SELECT 'north', n, n, n, printf('%081d', n), printf('%081d', n), 1, n % 500, 'puzzles', n FROM count`, n))
	return s
}

// BenchmarkRepostLookUp takes turns between two archives, to show that ten
// times the puzzles cost about the same.
func BenchmarkRepostLookUp(b *testing.B) {
	sizes := []int{10_000, 100_000}
	stores := []*Store{archive(b, sizes[0]), archive(b, sizes[1])}
	var spent [2]time.Duration
	for i := 0; b.Loop(); i++ {
		for which, s := range stores {
			number := 1 + i*7919%sizes[which] // strides all over the archive
			form := Form{fmt.Sprintf("%081d", number), 1}
			start := time.Now()
			p, _, err := s.PuzzleLike(b.Context(), "north", form)
			spent[which] += time.Since(start)
			if p.Number != number {
				b.Fatalf("got #%d, %v; want #%d", p.Number, err, number)
			}
		}
	}
	b.ReportMetric(float64(spent[0])/float64(b.N), "ns/10k")
	b.ReportMetric(float64(spent[1])/float64(b.N), "ns/100k")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "100k/10k")
}
