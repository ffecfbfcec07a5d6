package parser

import "sudokubot/parser/internal/link"

// PlayURL returns a link that opens the same puzzle without entries or a stored
// solution, always on a known puzzle site. That is url itself if it can be. A
// puzzle with fog keeps its solution, which SudokuPad needs and does not show.
// PlayURL reports false if there is no such link.
func PlayURL(url string) (string, bool) { return link.PlayURL(url) }
