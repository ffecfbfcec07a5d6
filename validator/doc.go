// Package validator checks sudoku boards for duplicates and counts their
// solutions.
//
// A board is valid when no digit repeats in a row, a column or a box. Only
// filled cells count, and a valid board need not be solvable: [Check] answers
// the first question and [Solutions] the second.
//
// [Rules] are data: a size, and groups of cells that must differ. Boxes,
// jigsaw regions, diagonals and knight's moves are all such groups. Every type
// here is an immutable value, safe to copy and to share between goroutines.
//
// Rows, columns and groups count from 0 in code. Their String methods count
// from 1, as people do.
package validator
