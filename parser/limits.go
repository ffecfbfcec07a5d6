package parser

// Limits on input, far above what people bring. Package layout has two more, on
// near misses and on boards with nothing between them. docs/formats.md lists them all.
const (
	// maxText is the size of the longest text for Find, and of the longest line for
	// Scan that is not a list of many items.
	maxText = 1 << 20

	// maxLinks bounds the puzzle links of one input, each of which may unpack to a
	// thousand times its size.
	maxLinks = 200
)
