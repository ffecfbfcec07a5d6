// Package learn solves a sudoku of any size and rules by conflict-driven
// clause learning, the method of SAT solvers.
//
// Plain backtracking can spend hours on a sparse board, because it meets the
// same contradiction again under every unrelated guess. This search works out
// which placements caused each contradiction, keeps that as a clause, and jumps
// back past the guesses that played no part. It guesses where contradictions
// were found lately, and starts afresh now and then with what it has learnt.
//
// There is a variable for each digit in each cell. "At least one of these" is a
// clause. "At most one" needs none: placing a digit rules out its rivals.
//
// Solutions are listed as in Gebser, Kaufmann, Neumann and Schaub's
// "Conflict-Driven Answer Set Enumeration" (2007). After a solution the last
// guess is reversed, and no jump or restart may undo that. So no solution comes
// twice, although none is remembered.
package learn
