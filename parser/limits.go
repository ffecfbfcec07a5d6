package parser

// Limits on input, far above what people bring. Package layout has two more, on
// nesting and on boards with nothing between them. docs/formats.md lists them all.
const (
	// maxText is the size of the longest text for Find, and of the longest line for
	// Scan that is not a list of many items.
	maxText = 1 << 20

	// A link may unpack to a thousand times its size. Each earns its keep by its own
	// length, so that a list of links of any length is read in linear time: an input
	// may have freeLinks, and one more for every bytesPerLink of text.
	freeLinks    = 20
	bytesPerLink = 100
)
