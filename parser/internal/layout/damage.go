package layout

import "strings"

// damage says how far a near miss is from a board.
type damage struct {
	rows        int // that have the wrong length or a bad cell
	missingRows int // or extra ones
	unread      int // cells
	repeats     int // within rows
	boxed       bool
	latin       bool // no digit repeats in a column of the sound rows
}

func (t *table) damageOf(rows []row, boxed bool) damage {
	boards := max(1, (len(rows)+t.size/2)/t.size)
	d := damage{missingRows: distance(len(rows), boards*t.size), boxed: boxed}
	var sound strings.Builder
	for _, r := range rows {
		d.repeats += repeats(r.symbols, func(int) int { return 0 })
		if t.reads(r) {
			sound.WriteString(r.symbols)
			continue
		}
		if d.rows++; !r.isMisaligned() {
			d.unread += strings.Count(r.symbols, string(unread))
		}
	}
	d.latin = repeats(sound.String(), func(i int) int { return i % t.size }) <= slack(t.size)
	return d
}

// weigh is sure of a near miss only if nearly all of it has a sudoku's shape, and
// its digits are spread as a puzzle's are.
func (d damage) weigh(c census, size int) Evidence {
	boards := max(1, (c.cells+size*size/2)/(size*size))
	spread := c.distinct >= size/2 && c.filled >= size-1 && c.most <= (size+size/3)*boards && 8*d.repeats <= c.filled+8
	hasBlanks := 5*c.blanks() >= c.cells
	nearly := d.rows+d.missingRows <= slack(size)*boards && d.missingRows <= 1 && d.unread <= slack(size)*boards
	switch {
	case d.unread > size*boards:
		return None
	case nearly && spread && (d.boxed || size >= 9 && (hasBlanks || d.latin)):
		return Sure
	case nearly && spread && (hasBlanks || d.latin):
		return Small
	case !nearly && c.filled <= size:
		return None
	case nearly && (d.boxed || size >= 9 && c.distinct > 3), size >= 9 && spread && 2*c.cells > size*size:
		return Plausible
	case size >= 9 && (nearly || spread && hasBlanks && d.unread <= slack(size)):
		return Faint
	}
	return None
}
