package layout

// Some solvers print each cell as a grid of its candidates, three by three. That
// makes 27 lines of 27 places, which would pass for nine boards.

// readSubgrids reads a block that is drawn so, and reports whether it is.
func readSubgrids(block []piece) (Grid, bool) {
	const fewestPieces, fewestDigits = 27, 60
	if len(block) < fewestPieces || len(block) > 2*81 {
		return Grid{}, false
	}
	var thirds []piece // of a line
	digits := 0
	for _, p := range block {
		if n, ok := candidatesInPlace(p.text); ok {
			thirds, digits = append(thirds, p), digits+n
		}
	}
	if digits < fewestDigits || 10*len(thirds) < 9*countFunc(block, func(p piece) bool { return !isEmptyRow(p.text) }) {
		return Grid{}, false
	}
	g := Grid{Size: 9, Evidence: Sure}
	if len(thirds) == 81 {
		g.Cells = loneCandidates(thirds)
	} else {
		g.Fault = &Fault{Kind: RowCount, Message: "I can't line up those pencil marks. Paste just the digits, with . for a blank."}
	}
	g.place(thirds[0], thirds[len(thirds)-1])
	return g, true
}

// candidatesInPlace reports whether a text is a line of three cells' grids, with
// each digit in its own column or, as a placed one, in the middle. It counts them.
func candidatesInPlace(text string) (digits int, ok bool) {
	place := 0
	for w := range words(text) {
		for _, c := range []byte(w.text) {
			if digit := digitOf(c); digit > 0 {
				if digits++; place%3 != 1 && place%3 != (digit-1)%3 {
					return 0, false
				}
			}
			place++
		}
	}
	return digits, place == 9
}

// loneCandidates returns the cells of a board, filled where they have one digit.
func loneCandidates(thirds []piece) string {
	var cells, counts [81]byte
	for i, p := range thirds {
		place := 0
		for w := range words(p.text) {
			for _, c := range []byte(w.text) {
				if at := i/9*9 + i%3*3 + place/3; isDigit(c) && c != '0' {
					cells[at] = c
					counts[at]++
				}
				place++
			}
		}
	}
	for i, n := range counts {
		if n != 1 {
			cells[i] = Empty
		}
	}
	return string(cells[:])
}
