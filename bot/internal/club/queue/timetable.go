package queue

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // the image has no zone files

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Timetable says when contests open: on some days of the week, at one local time.
type Timetable struct {
	Days   Days
	Minute int // of the day
	Zone   *time.Location
}

// TimetableOf returns a schedule's timetable. It fails if this host does not know the zone.
func TimetableOf(s store.Schedule) (Timetable, error) {
	zone, err := time.LoadLocation(s.Zone)
	return Timetable{Days(s.Days), s.Minute, zone}, err
}

// After returns the first opening that is later than t.
func (tt Timetable) After(t time.Time) time.Time {
	year, month, day := t.In(tt.Zone).Date()
	// Days are counted in UTC, where each has 24 hours.
	for wall := time.Date(year, month, day-1, 0, tt.Minute, 0, 0, time.UTC); ; wall = wall.AddDate(0, 0, 1) {
		if opening := inZone(wall, tt.Zone); tt.Days.has(wall.Weekday()) && opening.After(t) {
			return opening
		}
	}
}

// inZone returns the moment at which a zone's clocks show the same as wall's. A
// time that they show twice counts once. One that they skip comes that much later.
func inZone(wall time.Time, zone *time.Location) time.Time {
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone)
	shown := time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
	return t.Add(max(0, wall.Sub(shown))) // time.Date may pick a moment before the change
}

// String writes the timetable as the options that would set it.
func (tt Timetable) String() string {
	return fmt.Sprintf("days:%v time:%02d:%02d zone:%v", tt.Days, tt.Minute/60, tt.Minute%60, tt.Zone)
}

// Days has a bit for each [time.Weekday].
type Days uint8

const (
	weekends Days = 1<<time.Saturday | 1<<time.Sunday
	daily    Days = 1<<7 - 1
	weekdays      = daily &^ weekends
)

var namedDays = map[string]Days{"daily": daily, "weekdays": weekdays, "weekends": weekends}

func (d Days) has(day time.Weekday) bool { return d&(1<<day) != 0 }

func (d Days) String() string {
	for name, days := range namedDays {
		if d == days {
			return name
		}
	}
	var names []string
	for i := range time.Weekday(7) {
		if day := (time.Monday + i) % 7; d.has(day) {
			names = append(names, strings.ToLower(day.String()[:3]))
		}
	}
	return strings.Join(names, ", ")
}

var dash = regexp.MustCompile(`\s*[-–]\s*`)

// ParseDays reads "daily", "weekdays", "weekends", or a list such as "mon, wed-fri".
// It never returns no days. An error is a [msg.Text], as for the other parsers here.
func ParseDays(text string) (days Days, err error) {
	unclear := msg.New("I don't know those days. Try `daily`, `weekdays`, `mon, thu` or `off`.")
	for _, word := range strings.FieldsFunc(dash.ReplaceAllString(strings.ToLower(text), "-"), func(r rune) bool { return strings.ContainsRune(" ,;", r) }) {
		if named, ok := namedDays[word]; ok {
			days |= named
			continue
		}
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, last := weekday(from), weekday(to)
		if first < 0 || last < 0 {
			return 0, unclear
		}
		for day := range (last-first+7)%7 + 1 {
			days |= 1 << ((first + day) % 7)
		}
	}
	if days == 0 {
		return 0, unclear
	}
	return days, nil
}

// weekday returns the day whose name starts with two or more letters, or -1.
func weekday(letters string) int {
	return slices.IndexFunc([]string{"sundays", "mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays"},
		func(name string) bool { return len(letters) >= 2 && strings.HasPrefix(name, letters) })
}

// ParseTime reads a time of day such as "18:30" or "6pm", as minutes since midnight.
func ParseTime(text string) (minute int, err error) {
	text = strings.NewReplacer(" ", "", ".", ":").Replace(strings.ToLower(text))
	for _, layout := range []string{"15:04", "15", "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Hour()*60 + t.Minute(), nil
		}
	}
	return 0, msg.New("I can't read that time. Write it like `18:30`.")
}

var wordStart = regexp.MustCompile(`(^|[/_-])[a-z]`)

// ParseZone reads the name of a time zone, such as "Europe/Berlin" or "america/new york".
func ParseZone(text string) (*time.Location, error) {
	name := strings.Join(strings.Fields(text), "_")
	for _, spelling := range []string{wordStart.ReplaceAllStringFunc(strings.ToLower(name), strings.ToUpper), name, strings.ToUpper(name)} {
		// Other names mean the host's own zone, or, like EST, ignore summer time.
		isPlace := strings.Contains(spelling, "/") || spelling == "UTC" || spelling == "GMT"
		if zone, err := time.LoadLocation(spelling); err == nil && isPlace {
			return zone, nil
		}
	}
	return nil, msg.New("I don't know that time zone. Give a region and a large city, like `Europe/Berlin` or `America/New_York`, or `UTC`.")
}
