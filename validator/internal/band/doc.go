// Package band solves classic 9x9 sudoku quickly, by deduction on sets of bits
// and by guessing where that runs out.
//
// For each digit it keeps the set of cells where the digit may go. A band has
// three rows and three boxes, and a digit must pair them off one to one. So
// nine bits, one for each place where a row crosses a box, index a table of the
// places that some pairing uses. A second table does the same for the columns
// and boxes of a stack. Together they make every deduction that players call a
// hidden single or locked candidates. Reading a band from a table is the idea
// of the JCZSolve family of solvers.
//
// The search is fast on real puzzles, but it learns nothing from a failed
// guess, and some sparse boards would keep it busy for minutes. So it has a
// budget, and says when that has run out.
package band
