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
//	SudokuMaker      ?puzzle=
//	SudokuPad        ids that start with scl, ctc, scf, fpuz or fpuzzles
//	puzz.link        ?sudoku/9/9/..., also on pzv.jp and other hosts
//	Solo             solo.html#3x3:..., or the id on its own
//
// Packed data and SudokuPad's long ids are also read on their own, and in the
// query of any other site. Bare cells could be a puzzle or a game under way, so
// givens are marked only by the formats that tell them from entries.
//
// # Packages
//
// This package finds a link's format, and reads the formats that are plain text.
// It keeps the work for a whole input within a budget.
//
//	loosejson   parses JSON and SudokuPad's dialect of it
//	jsonformat  reads the formats that are JSON, and maps their rules to clues
//	drawing     reads what the setter drew, and gives it no meaning
//	infer       proposes the rules that the drawing and the text both support
//	builder     takes what a reader found, and makes the board and its facts
package link
