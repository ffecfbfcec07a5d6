package layout

// withoutSpares returns the indexes of the rows or columns that make a board of
// the size, given which are empty. The rest must all be empty, and lie around the
// board or evenly between its boxes or cells. It returns nil if there is no such
// choice, or more than one: a board's own edge may be empty too.
func withoutSpares(empty []bool, size int) []int {
	var used []int
	for i, is := range empty {
		if !is {
			used = append(used, i)
		}
	}
	if len(used) == 0 || len(used) > size || !isRowLength(size) {
		return nil
	}
	// Tall cells leave more empty lines than any slip would.
	if len(used) == size && used[size-1]-used[0] >= size+size/2 {
		return used
	}
	choices := placeBoard(used, len(empty), size, size, 0)
	for every := 1; every < size; every++ {
		if height, width := boxShape(size); every == 1 || every == height || every == width {
			for spacers := 1; spacers <= 3; spacers++ {
				choices = append(choices, placeBoard(used, len(empty), size, every, spacers)...)
			}
		}
	}
	if len(choices) != 1 {
		return nil
	}
	return choices[0]
}

// placeBoard returns up to two ways to lay a board over n lines so that it covers
// those used, with some spacers after every so many of its own.
func placeBoard(used []int, n, size, every, spacers int) (choices [][]int) {
	length := size + (size/every-1)*spacers
	for start := max(0, used[len(used)-1]-length+1); start <= used[0] && start+length <= n && len(choices) < 2; start++ {
		onSpacer := func(i int) bool { return (i-start)%(every+spacers) >= every }
		if countFunc(used, onSpacer) > 0 {
			continue
		}
		choice := make([]int, size)
		for k := range choice {
			choice[k] = start + k + k/every*spacers
		}
		choices = append(choices, choice)
	}
	return choices
}
