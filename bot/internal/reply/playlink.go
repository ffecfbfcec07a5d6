package reply

import "sudokubot/bot/internal/msg"

// PlayLine returns the line that directly follows the grid in a puzzle's post.
// Package read knows its shape, and does not take it for a second board.
func PlayLine(address string) msg.Text {
	return msg.New("Play it in your browser").Map(func(label string) string { return "[" + label + "](<" + address + ">)" })
}
