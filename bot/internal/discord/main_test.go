package discord

import (
	"flag"
	"os"
	"testing"
)

// TestMain runs more tests at once than there are cores, since most of them
// wait out the second that discordgo takes to close a connection.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "16") // the command line still overrides it
	os.Exit(m.Run())
}
