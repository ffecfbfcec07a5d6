package reason

// The reasons why a puzzle link cannot be read. None of them quotes the link.
var (
	LinkTooLarge = New("That is more link data than I unpack at once. Send fewer links, or paste the digits instead.")
	LinkDamaged  = New("That link is cut off or damaged. Paste the whole link, or the digits instead.")
	LinkVersion  = New("That link is in a version that I can't read. Paste the digits instead.")
	LinkOnlyID   = New("That link holds only an id, not the puzzle. Paste the digits or the long link instead.")
	LinkOnlySeed = New("That Solo link holds only a random seed, not the puzzle. Paste the link by game ID, or the digits instead.")
	LinkPenpa    = New("That is a Penpa link, which I can't read. Paste the digits or a screenshot instead.")

	LinkSymbol    = New("That link has a cell that is not a digit of its grid. Paste the board as digits from 1 instead.")
	LinkNotSudoku = New("That link's puzzle does not use the usual digits in every row and column, so I can't check it. Paste a link to a sudoku instead.")
	LinkRegions   = New("That link's puzzle has no standard boxes, and I can't use its regions. Paste a link in which every region has as many cells as a row.")
	LinkNoRegions = New("That link is for a jigsaw puzzle, but does not hold its regions. Paste a link that does, such as one from f-puzzles.")
)

// LinkSize is for a grid that is not square, or is too small or too large.
func LinkSize(rows, columns int) Sentence {
	return New("That link's grid is {rows}x{columns}. Paste a square board from 4x4 to 16x16 instead.", rows, columns)
}

// LinkCellCount is for a link with too few or too many cells.
func LinkCellCount(count, want int) Sentence {
	return Plural(
		"That link has {count} cell; I need {want}. Paste the whole link, or the digits instead.",
		"That link has {count} cells; I need {want}. Paste the whole link, or the digits instead.", count, want)
}
