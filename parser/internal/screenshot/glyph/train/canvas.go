package main

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// A canvas is a small sheet of ink, from 0 to 1.
type canvas struct {
	w, h int
	ink  []float32
}

func newCanvas(w, h int) *canvas { return &canvas{w, h, make([]float32, w*h)} }

// A pose places a drawing on a canvas.
type pose struct {
	x, y, height float64 // the centre and the height, in the canvas's pixels
	stretch      float64 // 1 keeps the drawing's proportions
	slant, tilt  float64
	bow, waist   float64 // bend the uprights, and move the middle up or down
}

// stamp adds a drawing by spreading each of its pixels over the four nearest.
// That suits only shrinking, which is all that is asked of it.
func (c *canvas) stamp(drawing *image.Alpha, p pose, strength float32) {
	w, h := drawing.Rect.Dx(), drawing.Rect.Dy()
	const fine = 2 // points to a pixel of the drawing, where it is barely shrunk
	scale := p.height / float64(h)
	n := 1
	if scale > 0.5 {
		n = fine
	}
	unit := scale / float64(n)
	strength *= float32(unit*unit*p.stretch) / 255
	for y := range h * n {
		dy := (float64(y) + 0.5 - float64(h*n)/2) * unit
		// The bend is 0 at the top and the bottom, and a quarter of the height halfway.
		bend := p.height/4 - dy*dy/p.height
		density := strength * float32(1-2*p.waist*dy/p.height)
		dy += p.waist * bend
		for x := range w * n {
			if v := drawing.Pix[y/n*drawing.Stride+x/n]; v > 0 {
				dx := (float64(x) + 0.5 - float64(w*n)/2) * unit * p.stretch
				c.spread(p.x+dx-p.slant*dy+p.bow*bend, p.y+dy+p.tilt*dx, density*float32(v))
			}
		}
	}
}

func (c *canvas) spread(x, y float64, amount float32) {
	ix, iy := int(x), int(y)
	if x < 0 || y < 0 || ix+1 >= c.w || iy+1 >= c.h {
		return
	}
	fx, fy := float32(x)-float32(ix), float32(y)-float32(iy)
	i := iy*c.w + ix
	c.ink[i] += amount * (1 - fx) * (1 - fy)
	c.ink[i+1] += amount * fx * (1 - fy)
	c.ink[i+c.w] += amount * (1 - fx) * fy
	c.ink[i+c.w+1] += amount * fx * fy
}

// fill inks a shape, given each point's distance outside it.
func (c *canvas) fill(outside func(x, y float64) float64) {
	for i := range c.ink {
		if d := outside(float64(i%c.w), float64(i/c.w)); d < 0.5 {
			c.ink[i] = max(c.ink[i], float32(min(1, 0.5-d)))
		}
	}
}

func (c *canvas) line(x0, y0, x1, y1, width float64) {
	dx, dy := x1-x0, y1-y0
	c.fill(func(x, y float64) float64 {
		t := max(0, min(1, ((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy+1e-9)))
		x, y = x-x0-t*dx, y-y0-t*dy
		return math.Sqrt(x*x+y*y) - width/2
	})
}

// blur gives a share of each pixel to each neighbour; a negative share sharpens.
func (c *canvas) blur(share float32) {
	for _, step := range []int{1, c.w} {
		old := slices.Clone(c.ink)
		for i := step; i < len(old)-step; i++ {
			c.ink[i] += share * (old[i-step] + old[i+step] - 2*old[i])
		}
	}
}

// develop turns the canvas into what the reader would cut from a cell: ink
// scaled to its own darkest point, and the box around its darker part.
// A gain above 1 thickens the strokes and a fade above 0 thins them.
func (c *canvas) develop(rng *rand.Rand, gain, fade, noise float32) (*image.Gray, image.Rectangle) {
	peak := min(slices.Max(c.ink), 1) + 1e-6
	gray := image.NewGray(image.Rect(0, 0, c.w, c.h))
	var box image.Rectangle
	for i, v := range c.ink {
		if v < 0.02 {
			continue
		}
		v = min(1, (v/peak-fade)/(1-fade)*gain) + noise*(rng.Float32()-0.5)
		gray.Pix[i] = uint8(255 * max(0, min(1, v)))
		if v > 0.35 {
			box = box.Union(image.Rect(i%c.w, i/c.w, i%c.w+1, i/c.w+1))
		}
	}
	return gray, box
}
