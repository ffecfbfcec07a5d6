// Package gateway keeps the bot's shards connected to Discord, and hands on their
// events. Every workaround for discordgo's socket is here.
//
// # What discordgo does
//
// discordgo v0.28.1 identifies, sends the heartbeats, resumes, decodes the events
// and calls the bot's handler (session.go). It does so over a relay: a net.Conn
// that it takes for the gateway, and that keeps back what it handles badly.
//
// # What is done around it, and why
//
// The relay (relay.go) covers these faults:
//
//  1. Op 7 or op 11 during Open deadlocks it, and a silent gateway blocks it for
//     ever. The relay holds those back, and has deadlines.
//  2. It answers op 9 by identifying at once, which can spend the day's 1,000
//     identifies in a second; Discord then resets the token. The relay hangs up instead.
//  3. It hides close codes, and closes with 1000, which forfeits the session. The
//     relay keeps the code, and closes with 4000.
//  4. It notices missing heartbeat ACKs after five intervals. The relay does after one.
//  5. A malformed server or voice event makes it panic where nothing can recover.
//     The relay drops those (screen.go).
//
// Its own reconnecting is off, and each shard (shard.go) has a loop instead:
//
//  6. It retries close codes that are final, never gives up a dead session, ignores
//     the address for resuming, and comes back after Close.
//  7. It has no manager for shards, and does not pace or budget identifies.
//
// The socket is dialled here (dial.go), because the websocket library cannot use
// a proxy that speaks HTTPS, and its handshake ignores cancellation.
//
// # What could go
//
// With a discordgo that fixes 1 to 5, relay.go and screen.go could go. If it fixes 6
// as well, so could the resuming in shard.go. Before changing its version, run
// the tests of package discord, which provoke each fault.
package gateway
