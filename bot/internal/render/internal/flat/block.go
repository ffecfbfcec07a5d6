package flat

import (
	"encoding/binary"
	"math/bits"
)

// Deflate's two alphabets, from RFC 1951. The first has the bytes, the end of
// the block and the lengths of copies; the second has their distances.
const (
	endOfBlock      = 256
	mainSymbols     = 286
	distanceSymbols = 30
)

// A token is a literal byte or a copy, as symbols and the bits that refine them.
type token struct {
	symbol                     uint16
	distanceSymbol             uint8
	lengthExtra                uint8
	distanceExtra              uint16
	lengthWidth, distanceWidth uint8
}

// A block is a list of tokens, and how often each symbol is in it.
type block struct {
	tokens         []token
	mainCounts     [mainSymbols]int
	distanceCounts [distanceSymbols]int
}

func (b *block) reset() { *b = block{tokens: b.tokens[:0]} }

func (b *block) addLiteral(literal byte) {
	b.tokens = append(b.tokens, token{symbol: uint16(literal)})
	b.mainCounts[literal]++
}

func (b *block) addCopy(length, distance int) {
	lengthSymbol, lengthExtra, lengthWidth := split(uint(length-minLength), 2)
	symbol := endOfBlock + 1 + lengthSymbol
	distanceSymbol, distanceExtra, distanceWidth := split(uint(distance-1), 1)
	b.tokens = append(b.tokens, token{
		uint16(symbol), uint8(distanceSymbol),
		uint8(lengthExtra), uint16(distanceExtra),
		uint8(lengthWidth), uint8(distanceWidth),
	})
	b.mainCounts[symbol]++
	b.distanceCounts[distanceSymbol]++
}

// split writes n like a floating-point number: the symbol holds its magnitude
// and its first bits after the leading one, and the extra bits hold the rest.
func split(n uint, precision int) (symbol, extra, width uint) {
	width = uint(max(bits.Len(n)-1-precision, 0)) & 15
	return width<<precision + n>>width, n & (1<<width - 1), width
}

// appendBlock appends the tokens as a final block with its own Huffman codes.
func appendBlock(dst []byte, b *block) []byte {
	b.mainCounts[endOfBlock]++
	var main [mainSymbols]code
	var distances [distanceSymbols]code
	buildCodes(main[:], b.mainCounts[:])
	buildCodes(distances[:], b.distanceCounts[:])

	w := bitWriter{out: dst}
	w.writeHeader(main[:], distances[:])
	for _, t := range b.tokens {
		c := main[t.symbol]
		w.write(uint64(c.bits)|uint64(t.lengthExtra)<<(c.width&15), c.width+t.lengthWidth)
		if t.symbol > endOfBlock {
			c = distances[t.distanceSymbol]
			w.write(uint64(c.bits)|uint64(t.distanceExtra)<<(c.width&15), c.width+t.distanceWidth)
		}
	}
	w.write(uint64(main[endOfBlock].bits), main[endOfBlock].width)
	return w.finish()
}

// A bitWriter packs numbers into bytes, low bits first.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint8 // of pending bits
}

// write takes up to 32 bits.
func (w *bitWriter) write(n uint64, width uint8) {
	w.pending |= n << (w.count & 63)
	if w.count += width; w.count >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

func (w *bitWriter) finish() []byte {
	return binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))[:len(w.out)+int(w.count+7)/8]
}

// writeHeader describes the codes by their widths. Deflate has a third code to
// compress those; to give each width four bits instead costs about 100 bytes.
func (w *bitWriter) writeHeader(main, distances []code) {
	const final, dynamic, widthSymbols, repeatSymbols = 1, 2, 16, 3
	w.write(final|dynamic<<1, 3)
	w.write(mainSymbols-257, 5)
	w.write(distanceSymbols-1, 5)
	w.write(repeatSymbols+widthSymbols-4, 4)
	w.write(0, 3*repeatSymbols) // they come first, and are not used
	for range widthSymbols {
		w.write(4, 3)
	}
	for _, codes := range [...][]code{main, distances} {
		for _, c := range codes {
			w.write(uint64(bits.Reverse8(c.width)>>4), 4)
		}
	}
}
