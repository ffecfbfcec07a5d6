package verdict

import "sudokubot/bot/internal/msg"

// A Tally counts results by their status.
type Tally [len(statuses)]int

// Total returns the number of results counted.
func (t Tally) Total() (total int) {
	for _, n := range t {
		total += n
	}
	return total
}

// AllChecked reports whether every result is Solved, Valid or Invalid.
func (t Tally) AllChecked() bool { return t[PartlyChecked]+t[Unsure]+t[Unreadable] == 0 }

// Words gives the counts, as in "Checked 5 boards: 3 valid, 2 invalid."
func (t Tally) Words() msg.Text {
	var parts []msg.Text
	add := func(n int, part msg.Text) {
		if n > 0 {
			parts = append(parts, part)
		}
	}
	add(t[Valid]+t[Solved], msg.Plural("{count} valid", "{count} valid", t[Valid]+t[Solved]))
	add(t[Invalid], msg.Plural("{count} invalid", "{count} invalid", t[Invalid]))
	add(t[PartlyChecked], msg.Plural("{count} partly checked", "{count} partly checked", t[PartlyChecked]))
	add(t[Unsure], msg.Plural("{count} unsure", "{count} unsure", t[Unsure]))
	add(t[Unreadable], msg.Plural("{count} unreadable", "{count} unreadable", t[Unreadable]))
	return msg.Plural("Checked {count} board: {results}.", "Checked {count} boards: {results}.", t.Total(), msg.Join(", ", parts...))
}
