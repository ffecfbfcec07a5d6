package discord

import (
	"cmp"
	"strconv"
	"time"
)

// An ID is a Discord snowflake. The empty ID means none.
type ID string

// A snowflake holds the milliseconds since 2015 above its low 22 bits.
const (
	epochMillis = 1420070400000
	timeShift   = 22
)

// IDAt returns the first ID of a millisecond.
func IDAt(t time.Time) ID {
	return ID(strconv.FormatUint(uint64(max(t.UnixMilli()-epochMillis, 0))<<timeShift, 10))
}

// Time returns when Discord made the ID, to the millisecond. For an
// interaction, that is when Discord received it.
func (id ID) Time() time.Time {
	n, _ := strconv.ParseUint(string(id), 10, 64) // what is no snowflake is the oldest of all
	return time.UnixMilli(int64(n>>timeShift) + epochMillis)
}

// Compare orders IDs by age, oldest first.
func (id ID) Compare(other ID) int {
	return cmp.Or(cmp.Compare(len(id), len(other)), cmp.Compare(id, other))
}

func convertIDs[To, From ~string](ids []From) []To {
	converted := make([]To, len(ids))
	for i, id := range ids {
		converted[i] = To(id)
	}
	return converted
}
