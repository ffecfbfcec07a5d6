// Package locate finds the grids in a picture, and straightens them.
//
// There are four locators. One sums edges along the picture's rows and columns,
// which finds an app's grid however it is styled (aligned.go), and one does so for
// a grid without boxes (even.go). One traces lines from crossing to crossing, which
// finds a grid that is tilted or bent (traced.go). The last straightens the picture by what
// was traced and then sums edges, for photos of screens (straightened.go).
// Each gives a mesh, and the mesh gives a [Grid].
package locate

import (
	"image"
	"iter"
	"slices"
	"sync"

	"sudokubot/parser/internal/picture/raster"
	"sudokubot/parser/source"
	"sudokubot/validator"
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

// A Puzzle is what is known of a grid from elsewhere, such as a link.
type Puzzle struct {
	// Board has the rules and the givens, and no entries.
	Board validator.Board
	// Drawing is what its setter drew, or nil.
	Drawing *source.Drawing
}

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

// At returns the colour some cells from the top left corner, even outside the grid.
func (g *Grid) At(across, down float64) raster.Colour {
	p := g.mesh.at(across, down)
	return g.pic.At(int(p.x), int(p.y))
}

// RunsOn reports whether an aligned grid's lines go on past a side of it.
func (g *Grid) RunsOn() bool { return g.borders != nil && g.borders.openSides() > 0 }

// Colours returns the pixels of a level grid's cell, row by row. Cells are counted in reading order.
func (g *Grid) Colours(cell int) (pixels [CellSide * CellSide]raster.Colour) {
	x, y, at := float64(cell%g.Size()), float64(cell/g.Size()), g.mesh.at
	g.pic.Resample(pixels[:], CellSide, at(x, y+0.5).x, at(x+0.5, y).y, at(x+1, y+0.5).x, at(x+0.5, y+1).y)
	return pixels
}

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

// Grids yields the grids in a picture, likeliest first; given a puzzle, those of its size. Once
// it has yielded one with boxes it leaves out much smaller ones, such as yesterday's solution.
func Grids(pic *raster.Picture, puzzle *Puzzle) iter.Seq[*Grid] {
	s := newSearch(pic, puzzle)
	var sizes []int // without a puzzle, an even grid is more likely a table
	if puzzle != nil {
		sizes = append(sizes, puzzle.Board.Size())
	}
	if pic.IsFlat(pic.Bounds) {
		return s.grids(s.aligned, s.even(sizes...), s.traced) // a screenshot is straight already
	}
	return s.grids(s.traced, s.even(sizes...), s.aligned, s.straightened)
}

// BoxlessGrids yields a screenshot's grids of the sizes that variants have, whether or not they show boxes.
func BoxlessGrids(pic *raster.Picture) iter.Seq[*Grid] {
	s := newSearch(pic, nil)
	return s.grids(s.even(9, 8, 7, 6, 5))
}

// A search holds what the locators share.
type search struct {
	pic      *raster.Picture
	puzzle   *Puzzle // or nil
	edges    func() edges
	lattices []*lattice // that have been traced
}

func newSearch(pic *raster.Picture, puzzle *Puzzle) *search {
	return &search{pic: pic, puzzle: puzzle, edges: sync.OnceValue(func() edges { return findEdges(pic) })}
}

func (s *search) wants(shape Shape) bool {
	return s.puzzle == nil || shape.Size() == s.puzzle.Board.Size()
}

func (s *search) grids(locators ...iter.Seq[candidate]) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		var maxBoxedArea float64
		var seen []mesh
		for _, locator := range locators {
			yielded := 0
			for c := range locator {
				seen = append(seen, c.mesh)
				area := c.mesh.cellArea() * float64(c.mesh.size*c.mesh.size)
				if c.shape == (Shape{}) || !s.wants(c.shape) || area < maxBoxedArea/2 {
					continue
				}
				if c.boxed {
					maxBoxedArea = max(maxBoxedArea, area)
				}
				level, flat := c.mesh.isLevel(), s.pic.IsFlat(c.mesh.bounds())
				if flat {
					c.covered = distinct(append(c.covered, c.mesh.astray()...))
				}
				width, height := c.mesh.cellSize()
				grid := &Grid{
					Shape: c.shape, Gray: c.mesh.straighten(s.pic), Aspect: width / height, Boxed: c.boxed, Covered: c.covered,
					Level: level, Flat: flat, Screenshot: level && flat,
					BesideLarger: slices.ContainsFunc(seen, c.mesh.isBesideLarger),
					Puzzle:       s.puzzle, pic: s.pic, mesh: c.mesh, borders: c.borders,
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
