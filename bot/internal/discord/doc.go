// Package discord keeps the bot connected to Discord, turns what happens there
// into plain events for a [Handler], and sends the answers. It knows no sudoku,
// and the rest of the program uses none of the packages below it:
//
//	gateway   the shards, and every workaround for discordgo's socket
//	rest      requests, with rate limits and retries
//	state     the bot's servers and its permissions in them
//	jobqueue  fair, bounded queues
//
// discordgo's handler gives each event to the intake, which updates the state, drops
// repeats, and asks the Handler for a job to queue. Interactions have a queue of their
// own, and a timer that defers them before Discord's three seconds are up.
//
// A request made with the context of a [Job] or an interaction goes ahead of
// any other, so scheduled posts never hold up a reply.
//
// The files, by job:
//
//	what callers see  client, id, permission, channel, event, command, post, text, markup
//	receiving         intake, decode, recent, lookup, message, interaction, pending
//	answering         respond, suggest
//	posting           send, thread, forum, history, payload, refusal
//	setting up        application, register, inspect
package discord
