package validator

import (
	"maps"
	"slices"
)

// obviouslyHolds reports whether a clue is met by a board that fills its cells.
// It follows the words of each kind's documentation, and shares no code with
// the conditions. The clue is in standard form.
func obviouslyHolds(b Board, c Clue) bool {
	var d []int
	for _, cell := range c.Cells {
		d = append(d, b.Digit(cell))
	}
	n, last, size := len(d), len(d)-1, b.Size()
	each := func(from, to int, holds func(i int) bool) bool {
		for i := from; i < to; i++ {
			if !holds(i) {
				return false
			}
		}
		return true
	}
	threes := func(class func(digit int) int) bool {
		return each(1, n, func(i int) bool { return class(d[i]) != class(d[i-1]) && (i < 2 || class(d[i]) != class(d[i-2])) })
	}

	switch c.Kind {
	case Killer:
		return allDifferent(d) && (c.Value == 0 || total(d) == c.Value)
	case ExtraRegion, Disjoint:
		return allDifferent(d)
	case Quadruple:
		return each(0, len(c.Digits), func(i int) bool { return count(d, c.Digits[i]) >= count(c.Digits, c.Digits[i]) })
	case Even:
		return d[0]%2 == 0
	case Odd:
		return d[0]%2 == 1
	case Minimum:
		return each(1, n, func(i int) bool { return d[0] < d[i] })
	case Maximum, GreaterThan:
		return each(1, n, func(i int) bool { return d[0] > d[i] })
	case KropkiWhite:
		return gap(d[0], d[1]) == c.Value
	case KropkiBlack:
		return slices.Max(d) == slices.Min(d)*c.Value
	case X, V, LittleKiller, Sum:
		return total(d) == c.Value
	case Nonconsecutive, NegativeRatio, NegativeXV:
		return obviousBannedPairs(b, c) == nil
	case Thermo:
		return slices.IsSorted(d) && allDifferent(d)
	case SlowThermo:
		return slices.IsSorted(d)
	case Arrow:
		bulb := 0
		for _, digit := range d[:c.Value] {
			bulb = 10*bulb + digit
		}
		return total(d[c.Value:]) == bulb
	case Whisper:
		return each(1, n, func(i int) bool { return gap(d[i], d[i-1]) >= c.Value })
	case Renban, Nabner:
		byCell := map[Cell]int{}
		for i, cell := range c.Cells {
			byCell[cell] = d[i]
		}
		d = slices.Sorted(maps.Values(byCell))
		return each(1, len(d), func(i int) bool { return d[i] > d[i-1] && (d[i] == d[i-1]+1) == (c.Kind == Renban) })
	case Palindrome:
		return each(0, n, func(i int) bool { return d[i] == d[last-i] })
	case RegionSum:
		return len(slices.Compact(obviousPieceSums(b, c))) == 1
	case Between:
		return each(1, last, func(i int) bool { return (d[i]-d[0])*(d[i]-d[last]) < 0 })
	case Lockout:
		return gap(d[0], d[last]) >= c.Value && each(1, last, func(i int) bool { return (d[i]-d[0])*(d[i]-d[last]) > 0 })
	case Entropic:
		return threes(func(digit int) int { return (3*digit - 1) / size })
	case Modular:
		return threes(func(digit int) int { return digit % 3 })
	case Parity:
		return each(1, n, func(i int) bool { return (d[i]+d[i-1])%2 == 1 })
	case Zipper:
		return each(0, n/2, func(i int) bool { return d[i]+d[last-i] == d[0]+d[last] }) && (n%2 == 0 || d[n/2] == d[0]+d[last])
	case DoubleArrow:
		return total(d[1:last]) == d[0]+d[last]
	case Sandwich:
		i, j := slices.Index(d, 1), slices.Index(d, size)
		return count(d, 1) == 1 && count(d, size) == 1 && total(d[min(i, j)+1:max(i, j)]) == c.Value
	case XSum:
		return total(d[:d[0]]) == c.Value
	case Skyscraper:
		seen := 1
		for i := 1; i < n; i++ {
			if d[i] > slices.Max(d[:i]) {
				seen++
			}
		}
		return seen == c.Value
	case ColumnIndexer, RowIndexer:
		return d[d[c.Value-1]-1] == c.Value
	case NumberedRoom:
		return d[d[0]-1] == c.Value
	case EqualSums:
		length := n / c.Value
		return each(0, c.Value, func(i int) bool { return total(d[i*length:][:length]) == total(d[:length]) })
	case Clone:
		return each(0, n, func(i int) bool { return d[i] == d[i%(n/c.Value)] })
	}
	panic("no obvious checker for " + c.Kind)
}

// obviousBannedPairs lists the filled pairs that break a negative rule.
func obviousBannedPairs(b Board, c Clue) (pairs [][]Cell) {
	for first := range b.Rules().Cells() {
		for _, second := range []Cell{{first.Row, first.Col + 1}, {first.Row + 1, first.Col}} {
			if max(second.Row, second.Col) == b.Size() {
				continue
			}
			x, y := b.Digit(first), b.Digit(second)
			banned := c.Kind == Nonconsecutive && gap(x, y) == c.Value ||
				c.Kind == NegativeRatio && max(x, y) == min(x, y)*c.Value ||
				c.Kind == NegativeXV && x+y == c.Value
			for i := 0; banned && i < len(c.Cells); i += 2 {
				banned = c.Cells[i] != first || c.Cells[i+1] != second
			}
			if banned && x != 0 && y != 0 {
				pairs = append(pairs, []Cell{first, second})
			}
		}
	}
	return pairs
}

func obviousPieceSums(b Board, c Clue) (sums []int) {
	region, cells := b.Rules().Region, c.Cells
	if c.Value == 1 {
		byRegion := map[int]int{}
		for i, cell := range cells {
			if slices.Index(cells, cell) == i {
				byRegion[region(cell)] += b.Digit(cell)
			}
		}
		return slices.Collect(maps.Values(byRegion))
	}
	if cells[0] == cells[len(cells)-1] { // turn a loop until it starts at a border
		cells = cells[1:]
		for range cells {
			if region(cells[0]) == region(cells[len(cells)-1]) {
				cells = slices.Concat(cells[1:], cells[:1])
			}
		}
	}
	for i, cell := range cells {
		if i == 0 || region(cell) != region(cells[i-1]) {
			sums = append(sums, 0)
		}
		sums[len(sums)-1] += b.Digit(cell)
	}
	return sums
}

func gap(x, y int) int { return max(x, y) - min(x, y) }

func total(digits []int) (sum int) {
	for _, digit := range digits {
		sum += digit
	}
	return sum
}

func count(digits []int, digit int) int {
	return len(digits) - len(slices.DeleteFunc(slices.Clone(digits), func(d int) bool { return d == digit }))
}

func allDifferent(digits []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(digits)))) == len(digits)
}
