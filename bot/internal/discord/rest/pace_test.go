package rest

import (
	"testing"
	"time"
)

func TestDefaultsKeepDiscordsLimits(t *testing.T) {
	p := Pace{}.WithDefaults()
	for limit, kept := range map[string]bool{
		"five seconds between identifies":                  p.Identify >= 5*time.Second,
		"under 1,000 refused identifies a day":             24*time.Hour/(p.Identifies().MaxInterval*3/4) < 1000,
		"two tries at deferring in three seconds":          p.Defer+p.Defer*3/4+p.Backoff*5/4 < 3*time.Second,
		"under 50 requests in a second, with a burst of 5": p.RequestsPerSecond+5 < 50,
	} {
		if !kept {
			t.Errorf("not kept: %s", limit)
		}
	}
}
