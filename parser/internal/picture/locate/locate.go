// Package locate finds the grids in a picture, and straightens them.
//
// There are five locators. One sums edges along the picture's rows and columns,
// which finds an app's grid however it is styled (aligned.go), and one does so for
// a grid without boxes (even.go). One traces lines from crossing to crossing, which
// finds a grid that is tilted or bent (traced.go). One undoes a perspective and then
// sums edges, for photos of screens, and the last takes a grid that shows only its
// boxes (rectified.go). Each gives a mesh, and the mesh gives a [Grid].
package locate

import (
	"image"
	"iter"
	"slices"
	"sync"

	"sudokubot/parser/internal/picture/raster"
)

// A Shape is a kind of board, given by the cells to a side of its boxes.
type Shape struct{ BoxRows, BoxCols int }

// Size is the number of cells to a side of the board.
func (s Shape) Size() int { return s.BoxRows * s.BoxCols }

var (
	classic = Shape{3, 3}
	// shapes are those that are looked for, likeliest first.
	shapes = []Shape{classic, {4, 4}, {2, 3}, {3, 2}, {2, 2}}
)

// maxCropped is the share of an outer cell that may be outside the picture.
const maxCropped = 0.2

// CellSide is the width and the height of a cell in a straightened picture.
const CellSide = 64

// A Grid is what may be a sudoku. It may be turned by any quarter.
type Grid struct {
	Shape
	// Gray is the straightened picture, from the middle of the outer lines.
	Gray *image.Gray
	// Aspect is a cell's width over its height, before it was straightened.
	Aspect float64
	// Boxed is false if no boxes show, so that the grid may well be a table.
	Boxed bool
	// Covered lists the cells whose lines are hidden or were lost, counted in reading order.
	Covered []int
	// Screenshot is false for a photo.
	Screenshot bool
	// Level reports that the lines run along the picture's rows and columns, as in a screenshot or a scan.
	Level bool
	// Flat reports that much of the grid is of exactly one colour, as in a screenshot.
	Flat bool
	// BesideLarger reports that the picture also has a grid of much larger cells.
	BesideLarger bool
	// Puzzle is what the picture probably shows, or nil. It has the grid's size.
	Puzzle *Puzzle

	pic     *raster.Picture
	mesh    mesh
	borders *borders
}

// ColourAt returns the colour at a pixel of the straightened picture.
func (g *Grid) ColourAt(x, y int) raster.Colour {
	return g.At((float64(x)+0.5)/CellSide, (float64(y)+0.5)/CellSide)
}

// At returns the colour some cells from the top left corner, even outside the grid.
func (g *Grid) At(across, down float64) raster.Colour {
	p := g.mesh.at(across, down)
	return g.pic.At(int(p.x), int(p.y))
}

// RunsOn reports whether an aligned grid's lines go on past a side of it.
func (g *Grid) RunsOn() bool { return g.borders != nil && g.borders.openSides() > 0 }

// RGBA returns the straightened picture in colour.
func (g *Grid) RGBA() *image.RGBA { return g.mesh.straightenColour(g.pic) }

// A candidate is what a locator finds.
type candidate struct {
	mesh    mesh
	shape   Shape // zero for what is not to be read, but shows that there is a grid with such cells
	boxed   bool
	covered []int
	borders *borders // nil unless the grid is aligned
}

// maxGrids bounds how many grids of each locator are yielded.
const maxGrids = 3

// Grids yields the grids in a picture, likeliest first. Once it has yielded one
// with boxes it leaves out much smaller ones, such as yesterday's solution.
func Grids(pic *raster.Picture) iter.Seq[*Grid] { return grids(pic, locators(pic, anySize), anySize) }

// BoxlessGrids yields a screenshot's grids of the sizes that variants have, whether or not they show boxes.
func BoxlessGrids(pic *raster.Picture) iter.Seq[*Grid] {
	return grids(pic, slices.Values([]iter.Seq[candidate]{evenGrids(pic, findEdges(pic), 9, 8, 7, 6, 5)}), anySize)
}

const anySize = 0

func grids(pic *raster.Picture, locators iter.Seq[iter.Seq[candidate]], size int) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		var maxBoxedArea float64
		var seen []mesh
		for locator := range locators {
			yielded := 0
			for c := range locator {
				seen = append(seen, c.mesh)
				area := c.mesh.cellArea() * float64(c.mesh.size*c.mesh.size)
				if c.shape == (Shape{}) || size != anySize && c.shape.Size() != size || area < maxBoxedArea/2 {
					continue
				}
				if c.boxed {
					maxBoxedArea = max(maxBoxedArea, area)
				}
				level, flat := c.mesh.isLevel(), pic.IsFlat(c.mesh.bounds())
				width, height := c.mesh.cellSize()
				grid := &Grid{
					Shape: c.shape, Gray: c.mesh.straighten(pic), Aspect: width / height, Boxed: c.boxed, Covered: c.covered,
					Level: level, Flat: flat, Screenshot: level && flat,
					BesideLarger: slices.ContainsFunc(seen, c.mesh.isBesideLarger),
					pic:          pic, mesh: c.mesh, borders: c.borders,
				}
				if !yield(grid) {
					return
				}
				if yielded++; yielded == maxGrids {
					break
				}
			}
		}
	}
}

// locators yields the ways to find a grid, in the order that suits a picture.
func locators(pic *raster.Picture, size int) iter.Seq[iter.Seq[candidate]] {
	return func(yield func(iter.Seq[candidate]) bool) {
		flat := pic.IsFlat(pic.Bounds)
		edges := sync.OnceValue(func() edges { return findEdges(pic) })
		var planes []plane
		first, second := tracedGrids(pic, &planes), func(yield func(candidate) bool) {
			alignedGrids(pic, edges(), size, hasNoSkew)(yield)
		}
		if flat {
			first, second = second, first
		}
		if yield(first) && (size == anySize || yield(evenGrids(pic, edges(), size))) && yield(second) {
			planes = bestPlanes(planes)
			// A screenshot has no perspective to undo.
			tilted := slices.DeleteFunc(slices.Clone(planes), func(p plane) bool { return flat && p.mesh(2).isLevel() })
			if yield(rectifiedGrids(pic, tilted)) {
				yield(boxOnlyGrids(pic, planes))
			}
		}
	}
}
