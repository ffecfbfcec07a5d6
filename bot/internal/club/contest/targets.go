package contest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Targets are the times to beat in a timed contest, shortest first.
type Targets []time.Duration

const maxTargets = 3

var target = regexp.MustCompile(`^(?:(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)|(\d{1,3}))$`)

// ParseTargets reads times such as "7:00, 13:00", "1:30:00", or "7" for minutes. An error is a [msg.Text].
func ParseTargets(text string) (targets Targets, err error) {
	for word := range strings.FieldsFuncSeq(width.Fold.String(text), func(r rune) bool { return strings.ContainsRune(" ,;/、", r) }) {
		var limit time.Duration
		if parts := target.FindStringSubmatch(word); parts != nil {
			limit, _ = time.ParseDuration(fmt.Sprintf("0%sh0%sm0%ss", parts[1], parts[2]+parts[4], parts[3])) // they are digits
		}
		if targets = append(targets, limit); limit == 0 || len(targets) > maxTargets {
			return nil, msg.New("`targets` takes up to three times, such as `7:00, 13:00`.")
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets), nil
}

// TargetsOf returns a contest's targets.
func TargetsOf(contest store.Contest) Targets {
	targets, _ := ParseTargets(contest.Targets) // String wrote them
	return targets
}

func (t Targets) String() string {
	var times []string
	for _, limit := range t {
		times = append(times, Clock(limit))
	}
	return strings.Join(times, ", ")
}

// Describe gives a solver's time, and the best target that it beats.
func (t Targets) Describe(elapsed time.Duration) msg.Text {
	if i := slices.IndexFunc(t, func(limit time.Duration) bool { return elapsed < limit }); i >= 0 {
		return msg.New("{time}, under {target}", Clock(elapsed), Clock(t[i]))
	}
	return msg.Raw(Clock(elapsed))
}

// Clock writes a time as a stopwatch shows it.
func Clock(elapsed time.Duration) string {
	seconds := int(elapsed.Seconds())
	if elapsed >= time.Hour {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
