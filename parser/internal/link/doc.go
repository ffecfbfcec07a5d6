// Package link reads the sudoku that a link carries. It never fetches anything.
//
// # Links
//
//	any site         81 cells as a path segment, query value or fragment, maybe
//	                 with a separator between cells or rows; regions= or jigmap=
//	Sudoku Exchange  ?s= with 81 cells or digit runs
//	SudokuWiki       ?bd= with 81 cells, 162 characters, a killer's two parts,
//	                 or a packed board (S9B, X9B, W9B, J9B, L9B, M9B)
//	sudoku.coach     /play/ or /solver/ with cells or an SCv7_32_ state
//	f-puzzles        ?load=
//	SudokuPad        ids that start with scl, ctc, scf, fpuz or fpuzzles
//
// A packed board, a state or a SudokuPad id is also read on its own, and in the
// query of any other site.
//
// # Rules
//
// Diagonals, anti-knight, anti-king and jigsaw regions go into the board's rules
// where a link declares them, or where the page's name does, as in SudokuX.aspx.
// Any other rule is named in [Puzzle.Unchecked]. Drawings and a setter's prose
// are never turned into rules. Bare cells could be a puzzle or a game under way,
// so givens are marked only by the formats that tell them from entries.
//
// # Refusals
//
// These get an error that says what to paste instead:
//   - a link that holds only an id, is cut off, or has the wrong number of cells;
//   - a size other than 4x4, 6x6, 9x9 and 16x16, or a symbol that is no digit;
//   - regions that are missing or uneven, or known only by a number, as with
//     SudokuWiki's shape= without jigmap=;
//   - givens in a puzzle with fog, which a reply would uncover;
//   - data over 512 KiB packed or 1 MiB unpacked, or nested over 32 deep.
//
// A solution that comes with a puzzle is ignored.
package link
