package glyph

import (
	_ "embed"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// A Class is what a glyph is. The digits 1 to 9 are their own classes.
type Class int

// The classes that are not digits.
const (
	Other Class = 0  // a letter, a symbol, a zero or clutter
	Cross Class = 10 // an X, with which apps mark a cell that no digit fits
	Marks Class = 11 // several pencil marks that have run together

	Classes = 12
)

// IsDigit reports whether c is one of 1 to 9.
func (c Class) IsDigit() bool { return c >= 1 && c <= 9 }

const (
	hidden1 = 128
	hidden2 = 64
)

// A Network is a perceptron with two hidden layers. A layer holds a row of
// weights for each of its inputs, and then a row of biases.
type Network struct {
	Layer1 [(ShapeSize + 1) * hidden1]float32
	Layer2 [(hidden1 + 1) * hidden2]float32
	Layer3 [(hidden2 + 1) * Classes]float32
}

// A Pass is what each layer of a Network made of one shape.
type Pass struct {
	Hidden1 [hidden1]float32
	Hidden2 [hidden2]float32
	Odds    [Classes]float32 // these sum to 1
}

// weights is a Network in little-endian order.
//
//go:embed weights.bin
var weights []byte

var trained = sync.OnceValue(func() *Network {
	n := new(Network)
	rest := weights
	for _, layer := range n.Layers() {
		size, err := binary.Decode(rest, binary.LittleEndian, layer)
		if err != nil {
			panic("glyph: weights.bin does not fit the network: " + err.Error())
		}
		rest = rest[size:]
	}
	return n
})

// Classify returns the likeliest class of a shape and its probability.
// The first call loads the weights.
func Classify(s *Shape) (Class, float64) {
	var pass Pass
	trained().Run(s, &pass)
	return pass.Best()
}

// Layers returns the weights, from the input's side to the output's.
func (n *Network) Layers() [3][]float32 {
	return [3][]float32{n.Layer1[:], n.Layer2[:], n.Layer3[:]}
}

// Run fills in the pass for a shape.
func (n *Network) Run(s *Shape, pass *Pass) {
	apply(n.Layer1[:], s[:], pass.Hidden1[:])
	apply(n.Layer2[:], pass.Hidden1[:], pass.Hidden2[:])
	apply(n.Layer3[:], pass.Hidden2[:], pass.Odds[:])

	top := slices.Max(pass.Odds[:])
	var sum float32
	for i, v := range pass.Odds {
		pass.Odds[i] = float32(math.Exp(float64(v - top)))
		sum += pass.Odds[i]
	}
	for i := range pass.Odds {
		pass.Odds[i] /= sum
	}
}

// Best returns the likeliest class and its probability.
func (p *Pass) Best() (Class, float64) {
	top := slices.Max(p.Odds[:])
	return Class(slices.Index(p.Odds[:], top)), float64(top)
}

// apply runs one layer. Skipping the inputs that are not positive is the
// activation function, and saves half the work too.
func apply(layer, in, out []float32) {
	copy(out, layer[len(in)*len(out):])
	for i, v := range in {
		if v > 0 {
			AddScaled(out, layer[i*len(out):], v)
		}
	}
}

// AddScaled adds k times src to dst, whose length is a multiple of four.
func AddScaled(dst, src []float32, k float32) {
	src = src[:len(dst)]
	for i := 0; i+4 <= len(dst); i += 4 {
		d, s := (*[4]float32)(dst[i:i+4]), (*[4]float32)(src[i:i+4])
		d[0] += k * s[0]
		d[1] += k * s[1]
		d[2] += k * s[2]
		d[3] += k * s[3]
	}
}
