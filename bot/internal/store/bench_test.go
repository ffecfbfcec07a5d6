package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
)

// archive returns a store whose one server has posted n puzzles.
func archive(b *testing.B, n int) *Store {
	s, _ := fresh(b)
	check(b, s.SaveSettings(b.Context(), logsTo("north", "")))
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
			form := Canonical{fmt.Sprintf("%081d", number), 1}
			start := time.Now()
			p, _, err := s.ArchivedLike(b.Context(), "north", form)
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

// BenchmarkIdleTick takes turns between two stores in which nothing is due, each
// server with a schedule and a live contest. It runs all the queries of a tick.
func BenchmarkIdleTick(b *testing.B) {
	ctx := b.Context()
	var stores [2]*Store
	for which, servers := range []int{1_000, 10_000} {
		stores[which], _ = fresh(b)
		check(b, stores[which].write(ctx, func(t *tx) {
			t.exec(strings.Join([]string{
				`WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < :servers) INSERT INTO servers (guild) SELECT n FROM count`,
				`INSERT INTO schedules SELECT guild, guild, 127, 0, 'UTC', 0, 3, 'report', '', :later + guild, 0, 'race', 0 FROM servers`,
				`INSERT INTO contests (guild, channel, request, title, board, solution, form, form_version, tries, guard, deadline, stage)
				SELECT guild, guild, '', '', '', '', '', 1, 3, 'report', :later + guild, 'live' FROM servers`,
			}, ";"), named{"servers": servers, "later": monday.Add(time.Hour)})
		}))
	}
	var spent [2]time.Duration
	for b.Loop() {
		for which, s := range stores {
			start := time.Now()
			schedules, schedulesErr := s.DueSchedules(ctx, monday)
			contests, contestsErr := s.DueContests(ctx, monday)
			puzzles, puzzlesErr := s.PendingInArchive(ctx)
			spent[which] += time.Since(start)
			check(b, errors.Join(schedulesErr, contestsErr, puzzlesErr))
			equal(b, "due", len(schedules)+len(contests)+len(puzzles), 0)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(b.N), "ns/1k")
	b.ReportMetric(float64(spent[1])/float64(b.N), "ns/10k")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "10k/1k")
}

// BenchmarkStandings reads the standings, and the top twenty's streaks, of a
// server with 2,000 contests that 200 members solved. Each misses one in fifty.
func BenchmarkStandings(b *testing.B) {
	ctx := b.Context()
	s, _ := fresh(b)
	check(b, s.write(ctx, func(t *tx) {
		const count = `WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 2000) `
		t.exec(strings.Join([]string{
			`INSERT INTO servers (guild) VALUES ('north')`,
			count + `INSERT INTO contests (guild, channel, request, title, board, solution, form, form_version, tries, guard, deadline, stage, number)
			SELECT 'north', '', '', '', '', '', '', 1, 3, 'report', n, 'done', n FROM count`,
			count + `INSERT INTO entrants (contest, member, tries, last_try, finish)
			SELECT id, n, 1, 0, n FROM contests, count WHERE n <= 200 AND (id + n) % 50 != 0`,
			addToStandings(`true`, +1),
		}, ";"))
	}))
	for b.Loop() {
		table, err := s.Standings(ctx, discord.Place{Guild: "north"}, 1)
		check(b, err)
		for _, standing := range table[:20] {
			_, err := s.Streak(ctx, "north", "", standing.Member)
			check(b, err)
		}
	}
}
