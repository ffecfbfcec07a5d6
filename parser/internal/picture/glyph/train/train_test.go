package main

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"sudokubot/parser/internal/picture/glyph"
)

func newSampler(t *testing.T, seed uint64) *sampler {
	path := filepath.Join(t.TempDir(), "Go-Regular.ttf")
	if err := os.WriteFile(path, goregular.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	families, err := loadFamilies(strings.NewReader(path))
	if err != nil {
		t.Fatal(err)
	}
	return &sampler{random: newRandom(seed), families: families}
}

func TestOneSeedGivesOneNetwork(t *testing.T) {
	if testing.Short() {
		t.Skip("a long single-threaded run")
	}
	log.SetOutput(io.Discard)
	if !bytes.Equal(train(newSampler(t, 1), 1, 16).encode(), train(newSampler(t, 1), 1, 16).encode()) {
		t.Error("one seed gave two networks")
	}
}

func TestFixedPointMatchesFloatingPoint(t *testing.T) {
	s := newSampler(t, 1)
	l := newLearner(s.random)
	network := glyph.Decode(l.encode())
	for range 20 {
		patch, _ := s.next()
		got, want := network.Read(patch), glyph.NewGuess(l.forward(patch))
		for class := range want.Class {
			if math.Abs(float64(got.Class[class]/want.Class[class]-1)) > 0.05 {
				t.Fatalf("got %v, want %v", got.Class, want.Class)
			}
		}
	}
}

// The loss here is the first output, plus the penalty on the hidden layers.
func TestGradientMatchesTheSlope(t *testing.T) {
	s := newSampler(t, 1)
	l := newLearner(s.random)
	patch, _ := s.next()
	loss := func() float64 {
		sum := float64(l.forward(patch)[0])
		for _, layer := range l.layers[:len(l.layers)-1] {
			for _, v := range layer.out.data {
				sum += sparsity * float64(v)
			}
		}
		return sum
	}
	before := loss()
	l.backward([]float32{1})
	for i, layer := range l.layers {
		var squares float64
		for _, g := range layer.gradient.data {
			squares += float64(g * g)
		}
		const rise = 0.002
		for j, g := range layer.gradient.data {
			layer.weights.data[j] += g * float32(rise/squares)
		}
		after := loss()
		if math.Abs((after-before)/rise-1) > 0.1 {
			t.Errorf("layer %d: the loss rose by %.4f, want %v", i, after-before, rise)
		}
		before = after
	}
}
