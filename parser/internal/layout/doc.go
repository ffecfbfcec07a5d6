// Package layout finds grids of cells in text.
//
// It has no reader for any one format. All text goes through the same stages, and
// a stage's files begin with its name:
//
//  1. mark: package markup makes a line plain, and its borders and prose are marked.
//  2. cut: brackets, quotes and prose cut the line into fragments. A fragment that is
//     a whole board is read at once, and one of several rows is cut again.
//  3. block: fragments collect in a block, each with the separator before it. When
//     the text moves on, the block is divided at its strongest separators.
//  4. split: each part is split into cells by field, word, character and position,
//     with and without labels. The [table] with the most rows of one size wins.
//  5. rows: titles, headers and spacers are dropped, and the rest make a [Grid].
//  6. account: the grid must explain the cells, signs and words of its lines, or it is
//     a near miss, with a [Fault] that says what is off.
//  7. evidence: the grid is given the [Evidence] that it is a sudoku at all.
//
// Start at reader.go, which runs the stages within the limits of budget.go. They share
// the types in fragment.go, grid.go and fault.go, and the helpers in text.go.
// pencilmarks.go reads candidates, and quicklook.go dismisses chat without reading it.
//
// Only shape chooses between readings, never whether digits repeat, and nothing is
// padded, cut or shifted to reach a board's size.
package layout
