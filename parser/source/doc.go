// Package source holds the facts that input gives beside its digits: what a
// puzzle's link says and draws, the names of its rules, and a player's pencil
// marks. Package parser finds them; nothing here says how far to trust them.
package source
