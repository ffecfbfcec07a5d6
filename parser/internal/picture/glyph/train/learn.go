package main

import (
	"encoding/binary"
	"math"
	"slices"

	"sudokubot/parser/internal/picture/glyph"
)

// A layer is a convolution as a product of matrices, with what training it needs.
type layer struct {
	glyph.Layer
	weights, gradient, momentum matrix

	windows, windowErrors matrix // a row for each output pixel: the inputs under the kernel
	out, outErrors        matrix
}

// A learner fits a network, one sample at a time.
type learner struct{ layers [len(glyph.Layers)]layer }

func newLearner(r random) *learner {
	l := new(learner)
	for i, shape := range glyph.Layers {
		inputs, pixels := shape.Inputs(), shape.OutSide()*shape.OutSide()
		weights := newMatrix(inputs+1, shape.Out)
		for j := range inputs * shape.Out {
			weights.data[j] = float32(r.NormFloat64() * math.Sqrt(1.5/float64(inputs)))
		}
		l.layers[i] = layer{
			Layer: shape, weights: weights,
			gradient: newMatrix(inputs+1, shape.Out), momentum: newMatrix(inputs+1, shape.Out),
			windows: newMatrix(pixels, inputs+1), windowErrors: newMatrix(pixels, inputs+1),
			out: newMatrix(pixels, shape.Out), outErrors: newMatrix(pixels, shape.Out),
		}
	}
	return l
}

// encode returns the weights as [glyph.Decode] takes them.
func (l *learner) encode() (data []byte) {
	for _, layer := range l.layers {
		for _, w := range layer.weights.data {
			fixed := max(math.MinInt16, min(math.MaxInt16, math.Round(float64(w)*glyph.WeightScale)))
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(fixed)))
		}
	}
	return data
}

// forward returns the network's output.
func (l *learner) forward(p *glyph.Patch) []float32 {
	values := p[:]
	for i := range l.layers {
		layer := &l.layers[i]
		side := layer.OutSide()
		for pixel := range side * side {
			window := layer.windows.row(pixel)
			window[len(window)-1] = 1 // multiplies the bias
			layer.Spans(pixel%side, pixel/side, func(input, kernel, n int) { copy(window[kernel:], values[input:input+n]) })
		}
		clear(layer.out.data)
		layer.out.addProduct(layer.windows, layer.weights)
		values = layer.out.data
		if i < len(l.layers)-1 {
			keepWherePositive(values, values)
		}
	}
	return values
}

// keepWherePositive zeroes each value whose gate is not above 0, without a branch.
func keepWherePositive(values, gates []float32) {
	for i, gate := range gates {
		bits := int32(math.Float32bits(gate))
		values[i] = math.Float32frombits(math.Float32bits(values[i]) & uint32((-bits&^bits)>>31))
	}
}

// sparsity is the loss for each unit of a hidden layer's output. It makes most of
// them 0, and so the network faster.
const sparsity = 1.5e-4

var ones = slices.Repeat([]float32{1}, 4*side*side)

// backward adds to the gradient, given the errors of the last forward pass's output.
func (l *learner) backward(errors []float32) {
	copy(l.layers[len(l.layers)-1].outErrors.data, errors)
	for i := len(l.layers) - 1; ; i-- {
		layer := &l.layers[i]
		layer.gradient.addProduct(layer.windows.transposed(), layer.outErrors)
		if i == 0 {
			return
		}
		clear(layer.windowErrors.data)
		layer.windowErrors.addProduct(layer.outErrors, layer.weights.transposed())
		below, side := &l.layers[i-1], layer.OutSide()
		clear(below.outErrors.data)
		addScaled(below.outErrors.data, ones[:len(below.outErrors.data)], sparsity)
		for pixel := range side * side {
			window := layer.windowErrors.row(pixel)
			layer.Spans(pixel%side, pixel/side, func(input, kernel, n int) {
				addScaled(below.outErrors.data[input:input+n], window[kernel:kernel+n], 1)
			})
		}
		keepWherePositive(below.outErrors.data, below.out.data)
	}
}

// step moves the weights against the gradient and clears that. The optimizer is
// Muon: Nesterov momentum, made orthogonal.
func (l *learner) step(rate float64) {
	const momentum, decay = 0.9, 0.05
	for i := range l.layers {
		layer := &l.layers[i]
		for j, g := range layer.gradient.data {
			// The small constant keeps idle weights away from slow subnormal numbers.
			layer.momentum.data[j] = momentum*layer.momentum.data[j] + g + 1e-12
			layer.gradient.data[j] += momentum * layer.momentum.data[j]
		}
		size := float32(rate * 0.2 * math.Sqrt(float64(layer.weights.rows)))
		for j, v := range orthogonalize(layer.gradient).data {
			layer.weights.data[j] -= size*v + float32(rate*decay)*layer.weights.data[j]
		}
		clear(layer.gradient.data)
	}
}

// orthogonalize brings a tall matrix's singular values near 1, by Newton-Schulz
// iteration. It overwrites x.
func orthogonalize(x matrix) matrix {
	const a, b, c = 3.4445, -4.7750, 2.0315
	var squares float64
	for _, v := range x.data {
		squares += float64(v) * float64(v)
	}
	scale := float32(1 / (math.Sqrt(squares) + 1e-12))
	for i := range x.data {
		x.data[i] *= scale
	}
	next, gram, factor := newMatrix(x.rows, x.cols), newMatrix(x.cols, x.cols), newMatrix(x.cols, x.cols)
	for range 4 {
		clear(gram.data)
		clear(factor.data)
		clear(next.data)
		gram.addProduct(x.transposed(), x)
		factor.addProduct(gram, gram)
		for i, v := range gram.data {
			factor.data[i] = b*v + c*factor.data[i]
		}
		for i := range x.cols {
			factor.row(i)[i] += a
		}
		next.addProduct(x, factor)
		x, next = next, x
	}
	return x
}
