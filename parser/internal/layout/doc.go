// Package layout finds grids of cells in text.
//
// It has no reader for any one format. Each line goes through the same steps,
// and the formats fall out of them:
//
//  1. Cut (line.go). Package markup makes the line plain. Words and rule lines
//     are set aside (mark.go), and brackets, quotes and the like cut the rest
//     into pieces (cut.go).
//  2. Unfold (unfold.go). A piece that is a whole board is read at once
//     (flat.go). One that holds several rows becomes a piece for each (seams.go).
//  3. Gather (reader.go). Pieces collect in a block, each with a note of the gap
//     before it, until the block is a grid or the text moves on.
//  4. Part (settle.go, beside.go). The block is parted at its widest gaps.
//  5. Split (table.go). Each part is split into cells in every way there is: by
//     word, character, field or position, with and without labels. The way that
//     gives the most rows of a board's length wins.
//  6. Shape (standing.go, shape.go). Titles, headers and spacers are dropped, and the rows
//     that remain make a [Grid], or a [Fault] that says what is off.
//
// Two rules hold throughout. Only shape chooses between readings, never whether
// digits repeat. And nothing is padded, cut or shifted to reach a board's size.
// Repeats count only afterwards, as [Evidence] that a grid is a sudoku at all.
package layout
