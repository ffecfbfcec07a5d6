package glyph

import (
	"image"
	"math"
)

// Side is the width and the height of a Patch.
const Side = 32

// A Patch is one cell, from the middle of one line to the middle of the next.
type Patch [Side * Side]float32

// A Window is a parallelogram in a picture, in pixels.
type Window struct {
	X, Y           float32 // the centre
	RightX, RightY float32 // from the left side to the right
	DownX, DownY   float32 // from the top to the bottom
}

// Turned returns the window after some quarter turns clockwise.
func (w Window) Turned(quarters int) Window {
	for range quarters % Turns {
		w.RightX, w.RightY, w.DownX, w.DownY = w.DownX, w.DownY, -w.RightX, -w.RightY
	}
	return w
}

// Moved returns the window moved by shares of its sides.
func (w Window) Moved(right, down float32) Window {
	w.X, w.Y = w.X+right*w.RightX+down*w.DownX, w.Y+right*w.RightY+down*w.DownY
	return w
}

// Zoomed returns the window in which things look larger by a factor.
func (w Window) Zoomed(factor float32) Window {
	return Window{w.X, w.Y, w.RightX / factor, w.RightY / factor, w.DownX / factor, w.DownY / factor}
}

// Cut returns the brightness within a window, from 0 to 255. It suits windows
// of up to twice Side. The picture's bounds must start at 0, 0.
func Cut(img *image.Gray, w Window) *Patch {
	p := new(Patch)
	maxX, maxY := float32(img.Rect.Dx())-1.01, float32(img.Rect.Dy())-1.01
	stepX, stepY := w.RightX/Side, w.RightY/Side
	for row := range Side {
		start := w.Moved(0.5/Side-0.5, (float32(row)+0.5)/Side-0.5)
		for col := range Side {
			x, y := max(0, min(start.X-0.5+float32(col)*stepX, maxX)), max(0, min(start.Y-0.5+float32(col)*stepY, maxY))
			at, fx, fy := int(y)*img.Stride+int(x), x-float32(int(x)), y-float32(int(y))
			above := float32(img.Pix[at]) + fx*(float32(img.Pix[at+1])-float32(img.Pix[at]))
			at += img.Stride
			below := float32(img.Pix[at]) + fx*(float32(img.Pix[at+1])-float32(img.Pix[at]))
			p[row*Side+col] = above + fy*(below-above)
		}
	}
	return p
}

// Levels are the brightness of a cell's paper, and the extremes near its middle.
type Levels struct{ Paper, Darkest, Lightest float32 }

// Levels measures a patch of brightness.
func (p *Patch) Levels() Levels {
	const rim = 6 // keeps the grid's lines out
	var counts [256]int
	l := Levels{Darkest: 255}
	for y := rim; y < Side-rim; y++ {
		for _, v := range p[y*Side+rim : (y+1)*Side-rim] {
			counts[uint8(v)]++
			l.Darkest, l.Lightest = min(l.Darkest, v), max(l.Lightest, v)
		}
	}
	median := 0
	for below := counts[0]; below < (Side-2*rim)*(Side-2*rim)/2; below += counts[median] {
		median++
	}
	l.Paper = float32(median)
	return l
}

// Veil is added to the brightness of paper, so that noise in the dark is not taken for contrast.
const Veil = 24

// darkness is the share of the paper's light that is missing at a brightness,
// which a shadow does not change.
func (l Levels) darkness(brightness float32) float32 {
	return (l.Paper - brightness) / (l.Paper + Veil)
}

// Contrast is how strongly the cell's ink shows, darker or lighter than its paper.
func (l Levels) Contrast() float32 { return max(l.darkness(l.Darkest), -l.darkness(l.Lightest)) }

// Normalize turns brightness into a network's input, given the contrast of the
// board's digits. It strengthens faint ink only part of the way, so that a
// network can both read it and tell that it is faint.
func (p *Patch) Normalize(boardContrast float32) {
	l := p.Levels()
	board := max(boardContrast, 0.02)
	own := max(l.Contrast(), board/8)
	gain := 1 / max(float32(math.Sqrt(float64(own*board))), own/1.25)
	unit := gain * l.darkness(l.Paper-1)
	for i, v := range p {
		p[i] = max(-1.5, min((l.Paper-v)*unit, 1.5))
	}
}
