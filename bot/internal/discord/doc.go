// Package discord keeps the bot connected to Discord, turns what happens there
// into plain events for a [Handler], and sends the answers. It is the only
// importer of discordgo, and knows no sudoku.
//
// An event comes in through a relay, which keeps from discordgo what it
// mishandles, and a shard, which decides when to resume and when to identify.
// The intake then updates the state, drops repeats, and asks the Handler for a
// job. Jobs wait in a fair, bounded queue. Interactions have a queue of their
// own, and a timer that defers them before Discord's three seconds are up.
//
// Everything that goes out passes through rest, which paces and retries it.
package discord
