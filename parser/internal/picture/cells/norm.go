package cells

// A norm is how a board's printed digits, or its handwritten ones, are drawn.
// Sizes vary so much that only this can tell a digit from a pencil mark.
type norm struct {
	count                          int
	height, x, y, spread, contrast float32
	odds                           float32 // that three quarters of them reach
	small                          int     // how many are between maxMark and minDigit
}

func (b *board) norm(handwritten bool) norm {
	digits := b.filter(func(c *cell) bool { return b.alphabet[c.class] != 0 && c.odds > 0.7 && c.handwritten == handwritten })
	n := norm{
		count: len(digits),
		// Lone pencil marks may outnumber the digits, so the median size would not do.
		height:   quantile(digits, 0.75, func(c *cell) float32 { return c.mean.Height }),
		spread:   quantile(digits, 0.75, func(c *cell) float32 { return c.ink.spread }),
		x:        quantile(digits, 0.5, func(c *cell) float32 { return c.ink.x }),
		y:        quantile(digits, 0.5, func(c *cell) float32 { return c.ink.y }),
		odds:     quantile(digits, 0.25, func(c *cell) float32 { return c.odds }),
		contrast: quantile(digits, 0.5, (*cell).contrast),
	}
	for _, c := range digits {
		if height := c.mean.Height / n.height; height >= maxMark && height < minDigit {
			n.small++
		}
	}
	return n
}

// isInPlace reports whether some ink lies where a digit would, and no further out.
func (n norm) isInPlace(k *ink) bool { return k.distanceTo(n.x, n.y) < 0.1 && k.spread < 1.15*n.spread }

// hasSmallDigits reports whether several digits are smaller than the rest, as an app's entries may be.
func (n norm) hasSmallDigits() bool { return n.small >= 3 }
