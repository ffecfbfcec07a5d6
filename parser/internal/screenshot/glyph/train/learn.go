package main

import (
	"math"
	"math/rand/v2"

	"sudokubot/parser/internal/screenshot/glyph"
)

// A learner fits a network by AdamW on the cross-entropy.
type learner struct {
	network        glyph.Network
	gradient       glyph.Network // summed over the batch so far
	mean, variance glyph.Network // Adam's running moments of the gradient
}

func newLearner(rng *rand.Rand) *learner {
	l := new(learner)
	for _, layer := range l.network.Layers() {
		for i := range layer {
			layer[i] = float32(rng.NormFloat64() * 0.08)
		}
	}
	return l
}

// learn adds one sample to the gradient, and returns what the network took it for.
func (l *learner) learn(shape *glyph.Shape, class glyph.Class) glyph.Class {
	var pass, blame glyph.Pass
	l.network.Run(shape, &pass)
	guess, _ := pass.Best()
	if pass.Odds[class] > 0.9995 {
		return guess // too little to learn to be worth the time
	}
	blame.Odds = pass.Odds
	blame.Odds[class]--
	accumulate(l.gradient.Layer3[:], pass.Hidden2[:], blame.Odds[:])
	passBack(l.network.Layer3[:], pass.Hidden2[:], blame.Odds[:], blame.Hidden2[:])
	accumulate(l.gradient.Layer2[:], pass.Hidden1[:], blame.Hidden2[:])
	passBack(l.network.Layer2[:], pass.Hidden1[:], blame.Hidden2[:], blame.Hidden1[:])
	accumulate(l.gradient.Layer1[:], shape[:], blame.Hidden1[:])
	return guess
}

// accumulate adds to a layer's gradient, given its inputs and the error of its outputs.
func accumulate(gradient, in, blame []float32) {
	for i, v := range in {
		if v > 0 {
			glyph.AddScaled(gradient[i*len(blame):][:len(blame)], blame, v)
		}
	}
	glyph.AddScaled(gradient[len(in)*len(blame):], blame, 1)
}

// passBack shares the error of a layer's outputs among its active inputs.
func passBack(layer, in, blame, inBlame []float32) {
	for i, v := range in {
		if v > 0 {
			for j, b := range blame {
				inBlame[i] += b * layer[i*len(blame)+j]
			}
		}
	}
}

// step moves the weights against the batch's gradient, and clears that.
func (l *learner) step(rate float64) {
	const (
		decay = 0.03
		tiny  = 1e-12 // keeps idle weights' moments from becoming slow subnormal numbers
	)
	for n, weights := range l.network.Layers() {
		gradient, mean, variance := l.gradient.Layers()[n], l.mean.Layers()[n], l.variance.Layers()[n]
		for i, g := range gradient {
			mean[i] += 0.1 * (g + tiny - mean[i])
			variance[i] += 0.005 * (g*g + tiny - variance[i])
			push := mean[i] / (float32(math.Sqrt(float64(variance[i]))) + 1e-4)
			weights[i] -= float32(rate) * (push + decay*weights[i])
		}
		clear(gradient)
	}
}
