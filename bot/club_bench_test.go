package bot_test

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/bot"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/store"
)

// BenchmarkAThousandOpenings has a thousand servers each close a contest and open the next,
// all due at once and at the bot's real pace, while a member pastes a board and
// uses a command twice a second.
func BenchmarkAThousandOpenings(b *testing.B) {
	const servers = 1000
	for b.Loop() {
		d := discordtest.New(b, discordtest.RouteLimit(5, 5*time.Second))
		config := bot.Config{Token: d.Token, APIURL: d.URL, Database: filepath.Join(b.TempDir(), "club.db")}
		channels := dueSchedules(b, d, config.Database, servers)
		stop := runBot(b, d, config)

		start := time.Now()
		var commands, replies []time.Duration
		for i := 0; slices.ContainsFunc(channels, func(c *discordtest.Channel) bool { return len(c.BotMessages()) < 2 }); i++ {
			member := d.AddUser("member")
			command := member.Slash(channels[i%servers], "sudoku-club standings")
			command.WaitAnswer()
			pasted := time.Now()
			member.Post(member.DM(), otherPuzzle).WaitReply()
			commands, replies = append(commands, command.Latency()), append(replies, time.Since(pasted))
			time.Sleep(time.Second / 2)
		}
		b.ReportMetric(time.Since(start).Seconds(), "s-to-open-all")
		b.ReportMetric(float64(slices.Max(commands).Milliseconds()), "ms-slowest-command")
		b.ReportMetric(float64(slices.Max(replies).Milliseconds()), "ms-slowest-reply")
		b.ReportMetric(float64(busiestSecond(d.Requests(discordtest.AnyRoute))), "requests-in-busiest-s")
		b.ReportMetric(float64(d.InvalidRequests()), "refused")
		stop()
	}
}

// dueSchedules makes servers that each have a log channel, a queued puzzle, and a
// schedule and a live contest that are both due. That contest's announcement is gone, but editing it still costs a request.
func dueSchedules(b *testing.B, d *discordtest.Discord, path string, servers int) (channels []*discordtest.Channel) {
	ctx := b.Context()
	db, err := store.Open(ctx, path)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	for range servers {
		guild := d.AddGuild("club")
		channel := guild.AddChannel("daily")
		channels = append(channels, channel)
		_, queueErr := db.Enqueue(ctx, store.QueueEntry{Puzzle: store.Puzzle{Board: puzzle, Solution: solution}, Guild: discord.ID(guild.ID), Channel: discord.ID(channel.ID), At: time.Now()})
		scheduleErr := db.SetSchedule(ctx, store.Schedule{Guild: discord.ID(guild.ID), Channel: discord.ID(channel.ID), Days: 0b1111111, Zone: "UTC", Terms: store.Terms{Kind: store.Race, Tries: 3, Guard: "report"}, NextOpening: time.Now()})
		last := store.Contest{
			Puzzle: store.Puzzle{Board: disguised(puzzle), Solution: disguised(solution), Title: "Yesterday"},
			Guild:  discord.ID(guild.ID), Channel: discord.ID(channel.ID), Terms: store.Terms{Kind: store.Race, Tries: 3, Guard: "report"}, Deadline: time.Now()}
		reserveErr := db.ReserveContest(ctx, &last, "")
		last.Message = discord.ID(channel.ID)
		if err := errors.Join(queueErr, scheduleErr, reserveErr, db.ConfirmContest(ctx, last, time.Now()), db.FinishFollowUp(ctx, last.ID)); err != nil {
			b.Fatal(err)
		}
		if err := db.SaveSettings(ctx, store.Server{Guild: discord.ID(guild.ID), LogChannel: discord.ID(guild.AddChannel("log").ID)}); err != nil {
			b.Fatal(err)
		}
	}
	return channels
}

// BenchmarkAnswerBesideStandings has members press Answer while five others ask for the
// standings of 2,000 contests. The top twenty solved them all, which makes streaks costliest.
func BenchmarkAnswerBesideStandings(b *testing.B) {
	d := discordtest.New(b)
	guild := d.AddGuild("club")
	channel := guild.AddChannel("daily")
	config := bot.Config{Token: d.Token, APIURL: d.URL, Database: filepath.Join(b.TempDir(), "club.db")}
	defer runBot(b, d, config)()
	guild.AddModerator("mod").Slash(channel, "sudoku-mod open", puzzleArg(puzzle), discordtest.Text("title", "Today")).WaitAnswer("is open")
	announcement := channel.WaitBotMessage("Today")

	db, err := sql.Open("sqlite", config.Database+"?_pragma=busy_timeout(60000)")
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	const count = `WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 2000) `
	_, err = db.Exec(count + `
		INSERT INTO contests (guild, channel, request, title, board, solution, form, form_version, tries, guard, deadline, stage, number)
		SELECT guild, '', '', '', board, solution, form, form_version, 3, 'report', n, 'done', n + 1 FROM contests, count;
		` + count + `
		INSERT INTO entrants (contest, member, tries, last_try, finish) SELECT id, n, 1, 0, n FROM contests, count WHERE stage = 'done' AND n <= 20;
		INSERT INTO standings SELECT guild, 1, home, member, count(*), sum(finish = 1), sum(finish)
		FROM contests JOIN entrants ON contest = id WHERE finish > 0 GROUP BY member`)
	if err != nil {
		b.Fatal(err)
	}

	var slowestForm, slowestTable time.Duration
	for b.Loop() {
		var tables []*discordtest.Interaction
		for range 5 {
			tables = append(tables, d.AddUser("reader").Slash(channel, "sudoku-club standings"))
		}
		press := d.AddUser("solver").Press(announcement, "Answer")
		press.WaitForm()
		slowestForm = max(slowestForm, press.Latency())
		for _, table := range tables {
			table.WaitAnswer("streak of 2000")
			slowestTable = max(slowestTable, table.Latency())
		}
	}
	b.ReportMetric(float64(slowestForm.Milliseconds()), "ms-slowest-form")
	b.ReportMetric(float64(slowestTable.Milliseconds()), "ms-slowest-standings")
}

// runBot starts the bot at its real pace.
func runBot(b *testing.B, d *discordtest.Discord, config bot.Config) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	stopped := make(chan error)
	go func() { stopped <- bot.Run(ctx, config) }()
	d.WaitConnected()
	return func() {
		cancel()
		if err := <-stopped; err != nil {
			b.Error(err)
		}
	}
}

// busiestSecond counts the requests that come under Discord's limit of 50 a second.
func busiestSecond(requests []discordtest.Request) (count int) {
	requests = slices.DeleteFunc(requests, func(r discordtest.Request) bool { return strings.HasPrefix(r.Path, "/interactions/") })
	first := 0
	for last, request := range requests {
		for request.Time.Sub(requests[first].Time) >= time.Second {
			first++
		}
		count = max(count, last-first+1)
	}
	return count
}
