package bot_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

var modelSeeds = flag.Int("model-seeds", 2, "how many random histories TestRandomHistories plays")

// TestRandomHistories plays members, moderators and accidents in two servers, and
// after each step holds all that the bot has posted to a small model of the rules.
func TestRandomHistories(t *testing.T) {
	for seed := range uint64(*modelSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newModel(t, seed)
			steps := []func(){
				m.answer, m.answer, m.answer, m.answer, m.answer, m.answer, m.open, m.open, m.open, m.queue, m.close, m.cancel,
				m.wait, m.wait, m.kill, m.backUp, m.restore, m.deleteChannel,
			}
			for range 70 {
				m.advance(time.Minute)
				pick(m.random, steps)()
				m.check()
			}
			m.advance(10 * day)
			m.check()
			for _, c := range m.contests {
				if c.state == ended && c.channel != nil {
					c.channel.WaitBotMessage("Results of **" + c.title + "**")
				}
			}
			m.check()
		})
	}
}

type contestState int

const (
	live contestState = iota
	ended
	cancelled
	lost    // it opened after the backup that was restored
	revived // it was over, and is live in the backup that was restored
)

type modelContest struct {
	title        string
	solution     string
	announcement discordtest.Message
	channel      *discordtest.Channel // nil once it is deleted
	deadline     time.Time
	results      bool // they have been seen, and were right
	shown        bool // so has the solution
	contestRecord
}

// A contestRecord is what a backup keeps.
type contestRecord struct {
	state     contestState
	tries     map[*discordtest.User]int
	finishers []*discordtest.User
}

type model struct {
	*world
	random    *rand.Rand
	history   []string
	members   []*discordtest.User
	channels  []*discordtest.Channel // the first has a schedule
	solutions map[string]string      // by title
	contests  []*modelContest        // in the order of opening

	backup  string
	records map[*modelContest]contestRecord
	puzzles int // how many there were then
}

const modelTries = 2

func newModel(t *testing.T, seed uint64) *model {
	m := &model{world: newWorld(t, discordtest.Forgetful()), random: rand.New(rand.NewPCG(seed, 0)), solutions: map[string]string{}}
	abroad := m.AddGuild("abroad")
	m.members = []*discordtest.User{m.ana, m.member(), m.member(), m.member()}
	m.channels = []*discordtest.Channel{m.guild.AddChannel("daily"), m.guild.AddChannel("weekly"), abroad.AddChannel("hall")}
	abroad.RemoveMember(m.members[2:]...)
	m.queue()
	m.scheduleDaily(m.channels[0], discordtest.Number("tries", modelTries))
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the history:\n" + strings.Join(m.history, "\n"))
		}
	})
	return m
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (m *model) note(format string, args ...any) {
	m.history = append(m.history, fmt.Sprintf(format, args...))
}

func (m *model) command(c *discordtest.Channel, name string, args ...discordtest.Arg) *discordtest.Interaction {
	m.note("%s in #%s", name, c.Name)
	return c.Guild.AddModerator("mod").Slash(c, "sudoku-mod "+name, args...)
}

// newPuzzle returns the options for one of two puzzles, under a title of its own.
func (m *model) newPuzzle() []discordtest.Arg {
	title, board := fmt.Sprint("Puzzle ", len(m.solutions)), pick(m.random, [][2]string{{puzzle, solution}, {otherPuzzle, otherSolution}})
	m.solutions[title] = board[1]
	m.note("%s starts %s", title, board[0][:3])
	return []discordtest.Arg{puzzleArg(board[0]), discordtest.Text("title", title)}
}

func (m *model) startOpening(c *discordtest.Channel) *discordtest.Interaction {
	return m.command(c, "open", append(m.newPuzzle(), discordtest.Number("tries", modelTries), discordtest.Number("hours", 10+m.random.IntN(60)))...)
}

func (m *model) open() { m.startOpening(pick(m.random, m.channels[1:])).WaitAnswer() }

func (m *model) queue() { m.command(m.channels[0], "queue", m.newPuzzle()...).WaitAnswer() }

func (m *model) liveIn(channel *discordtest.Channel) *modelContest {
	for _, c := range m.contests {
		if c.channel == channel && c.state == live {
			return c
		}
	}
	return nil
}

func (m *model) close() {
	if c := m.liveIn(pick(m.random, m.channels)); c != nil {
		m.wantSaid(m.command(c.channel, "close").WaitAnswer(), "is closed")
		c.state = ended
	}
}

func (m *model) cancel() {
	if c := m.liveIn(pick(m.random, m.channels)); c != nil {
		mod := c.channel.Guild.AddModerator("mod")
		m.note("cancel %s", c.title)
		mod.Press(mod.Slash(c.channel, "sudoku-mod cancel").WaitAnswer(), "Cancel the contest").WaitAnswer("cancelled")
		c.state = cancelled
	}
}

func (m *model) wait() {
	hours := 1 + m.random.IntN(20)
	m.note("%d hours pass", hours)
	m.advance(time.Duration(hours) * time.Hour)
}

// answer presses the button of any recent contest, as on a client that is behind.
func (m *model) answer() {
	if len(m.contests) == 0 {
		return
	}
	c, who, right := pick(m.random, m.contests[max(0, len(m.contests)-3):]), m.random.IntN(len(m.members)), m.random.IntN(3) > 0
	member := m.members[who]
	if c.channel == nil || c.state == revived || who >= 2 && c.channel.Guild != m.guild {
		return
	}
	m.note("member %d answers %s: %v", who, c.title, right)
	press := member.PressID(c.announcement, c.announcement.Buttons[0].ID)
	press.WaitResponse()
	if _, opened := press.Form(); !opened {
		said := press.WaitAnswer().Content
		if m.mayAnswer(member, c) && !strings.Contains(said, "another server") {
			m.t.Fatalf("a member may answer %s, and is told: %s", c.title, said)
		}
		return
	}
	if !m.mayAnswer(member, c) {
		m.t.Fatalf("a member can answer %s, which is over for them", c.title)
	}
	if c.tries[member]++; !right {
		m.wantSaid(press.Submit(strings.Repeat("123456789", 9)).WaitAnswer(), "Not correct", []string{"no tries left", "1 try left"}[modelTries-c.tries[member]])
		return
	}
	c.finishers = append(c.finishers, member)
	if said := press.Submit(c.solution).WaitAnswer("**Correct**"); placeIn(m.t, said) != len(c.finishers) {
		m.t.Fatalf("finisher %d is told: %s", len(c.finishers), said.Content)
	}
}

func (m *model) mayAnswer(member *discordtest.User, c *modelContest) bool {
	return c.state == live && c.tries[member] < modelTries && !slices.Contains(c.finishers, member)
}

func (m *model) deleteChannel() {
	i := 1 + m.random.IntN(len(m.channels)-1)
	m.note("#%s is deleted", m.channels[i].Name)
	for _, c := range m.contests {
		if c.channel == m.channels[i] {
			if c.channel = nil; c.state == live {
				c.state = cancelled
			}
		}
	}
	m.channels[i].Delete()
	m.channels[i] = m.channels[i].Guild.AddChannel(m.channels[i].Name)
}

// kill takes the database back to a moment when Discord had a post, and the bot did not know it.
func (m *model) kill() {
	channel := pick(m.random, m.channels[1:])
	if slices.ContainsFunc(m.contests, func(c *modelContest) bool { return c.channel == channel && c.state == revived }) {
		return // the command might post nothing
	}
	m.note("the bot is killed during:")
	gate, copy := m.HoldAnswer(discordtest.CreateMessage, 1), filepath.Join(m.t.TempDir(), "killed.db")
	if c := m.liveIn(channel); c != nil {
		m.command(channel, "close")
		c.state = ended
	} else {
		m.startOpening(channel)
	}
	gate.WaitHeld(1)
	db := m.database()
	_, err := db.Exec(`VACUUM INTO ?`, copy)
	if err := errors.Join(err, db.Close()); err != nil {
		m.t.Fatal(err)
	}
	gate.Release()
	m.restartFrom(copy)
}

func (m *model) backUp() {
	m.note("a backup is made")
	m.backup, m.records = m.makeBackup(), map[*modelContest]contestRecord{}
	m.puzzles = len(m.solutions)
	for _, c := range m.contests {
		m.records[c] = c.contestRecord.clone()
	}
}

func (r contestRecord) clone() contestRecord {
	return contestRecord{r.state, maps.Clone(r.tries), slices.Clone(r.finishers)}
}

func (m *model) restore() {
	if m.backup == "" {
		return
	}
	m.note("the backup is restored")
	for _, c := range m.contests {
		number, _ := strconv.Atoi(strings.TrimPrefix(c.title, "Puzzle "))
		switch record, known := m.records[c]; {
		case !known && c.state == live && c.channel == m.channels[0] && number < m.puzzles: // the backup has it in the queue
			c.contestRecord = contestRecord{tries: map[*discordtest.User]int{}}
		case !known:
			c.state = lost
		case record.state == live && c.state != live:
			c.state = revived
		default:
			c.contestRecord = record.clone()
		}
	}
	m.restartFrom(m.backup)
}

var (
	postedTitle    = regexp.MustCompile(`(Contest:|Results of) \*\*(Puzzle \d+)\*\*`)
	postedDeadline = regexp.MustCompile(`<t:(\d+)`)
	postedMember   = regexp.MustCompile(`<@\d+>`)
)

// check waits until the bot has nothing due, and reads all that it has posted.
func (m *model) check() {
	db := m.database()
	m.Wait("what is due", func() bool {
		var due int
		return db.QueryRow(`SELECT (SELECT count(*) FROM schedules WHERE next_opening <= ?1 AND NOT warned) +
			(SELECT count(*) FROM contests WHERE due_at <= ?1)`, m.now().UnixMilli()).Scan(&due) == nil && due == 0
	})
	db.Close()
	for _, c := range m.contests {
		if c.state == live && !m.now().Before(c.deadline) {
			c.state = ended
		}
	}
	known, seen := slices.Clone(m.contests), map[string]bool{}
	for _, channel := range m.channels {
		for _, post := range channel.BotMessages() {
			heading := postedTitle.FindStringSubmatch(post.Content)
			if heading == nil || post.Private {
				continue
			}
			if seen[heading[0]] {
				m.t.Fatalf("posted twice: %s", heading[0])
			}
			seen[heading[0]] = true
			i := slices.IndexFunc(m.contests, func(c *modelContest) bool { return c.title == heading[2] })
			if i < 0 {
				m.addContest(heading[2], post)
			} else if heading[1] == "Results of" {
				m.checkResults(m.contests[i], post, known)
			}
		}
	}
}

func (m *model) addContest(title string, announcement discordtest.Message) {
	m.note("%s is announced", title)
	deadline, _ := strconv.ParseInt(postedDeadline.FindStringSubmatch(announcement.Content)[1], 10, 64)
	m.contests = append(m.contests, &modelContest{
		title: title, solution: m.solutions[title], announcement: announcement, channel: announcement.Channel, deadline: time.Unix(deadline, 0),
		contestRecord: contestRecord{tries: map[*discordtest.User]int{}},
	})
}

// checkResults takes known to be the contests that were announced before this step.
func (m *model) checkResults(c *modelContest, post discordtest.Message, known []*modelContest) {
	if !c.results && c.state != revived {
		var want []string
		for _, member := range c.finishers {
			want = append(want, member.Mention())
		}
		if got := postedMember.FindAllString(post.Content, -1); c.state != ended || !slices.Equal(got, want) {
			m.t.Fatalf("%s is in state %d with the finishers %v, and has these results: %s", c.title, c.state, want, post.Content)
		}
	}
	c.results = true
	if c.shown || !strings.Contains(cellsOf(post.Content), c.solution) {
		return
	}
	c.shown = true
	for i, other := range known {
		binds := i < slices.Index(known, c) || other.announcement.Channel.Guild == post.Channel.Guild
		if other.state == live && other.solution == c.solution && binds {
			m.t.Fatalf("the results of %s show the solution of %s", c.title, other.title)
		}
	}
}
