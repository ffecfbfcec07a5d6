package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// trainingPhotos names the files in photos/ that are learnt from: every photo of
// about half the newspaper pages. All the others are left for testing.
//
//go:embed photos.txt
var trainingPhotos string

// A photo is a real 9x9 grid, straightened and labelled.
type photo struct {
	gray         *image.Gray
	margin, cell float32 // in pixels
	cells        string  // '.' for a blank, 'm' for pencil marks
	handwritten  float32 // 0 if all is printed, or else unknown
	contrast     float32 // of its digits
}

// loadPhotos loads trainingPhotos, and the grids in digits/ that are not also in photos/.
func loadPhotos(dir string) ([]*photo, error) {
	var photos []*photo
	for _, index := range []string{"digits/labels.jsonl", "photos/expected.jsonl"} {
		lines, err := os.ReadFile(filepath.Join(dir, index))
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(lines) {
			var entry struct {
				File, Cells string
				Boards      []string
			}
			if err := json.Unmarshal(line, &entry); err != nil {
				return nil, fmt.Errorf("%s: %w", index, err)
			}
			var p *photo
			whole := filepath.Join(dir, "photos", entry.File)
			if _, missing := os.Stat(whole); missing != nil {
				p, err = loadStraightened(filepath.Join(dir, "digits", entry.File), entry.Cells)
			} else if entry.Boards != nil && slices.Contains(strings.Fields(trainingPhotos), entry.File) {
				p, err = loadWhole(whole, entry.Boards[0])
			} else {
				continue
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.File, err)
			}
			photos = append(photos, p.withContrast())
		}
	}
	return photos, nil
}

func loadJPEG(path string) (*raster.Picture, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return raster.New(img), nil
}

func loadStraightened(path, cells string) (*photo, error) {
	pic, err := loadJPEG(path)
	if err != nil {
		return nil, err
	}
	return &photo{gray: pic.Gray(pic.Bounds, 1), margin: 12, cell: 48, cells: cells, handwritten: unknown}, nil
}

// loadWhole takes an upright photo of a printed puzzle.
func loadWhole(path, cells string) (*photo, error) {
	pic, err := loadJPEG(path)
	if err != nil {
		return nil, err
	}
	for grid := range locate.Grids(pic, nil) {
		return &photo{gray: grid.Gray, cell: locate.CellSide, cells: cells}, nil
	}
	return nil, errors.New("no grid found")
}

func (p *photo) withContrast() *photo {
	var contrasts []float32
	for i := range p.cells {
		contrasts = append(contrasts, glyph.Cut(p.gray, p.window(i)).Levels().Contrast())
	}
	slices.Sort(contrasts)
	p.contrast = contrasts[len(contrasts)*7/8]
	return p
}

func (p *photo) window(cell int) glyph.Window {
	centre := func(n int) float32 { return p.margin + p.cell*(float32(n)+0.5) }
	return glyph.Window{X: centre(cell % 9), Y: centre(cell / 9), RightX: p.cell, DownY: p.cell}
}

// photoCell cuts a cell from a real photo, a little askew, and may spoil it further.
func (s *sampler) photoCell() (*canvas, label, float32) {
	p := pick(s.random, s.photos)
	i := s.IntN(len(p.cells))
	if p.cells[i] == '.' { // blanks teach less, so try once more
		i = s.IntN(len(p.cells))
	}
	if marked := strings.LastIndexByte(p.cells[:i+1], 'm'); marked >= 0 && s.chance(0.3) {
		i = marked
	}
	l := label{turn: unknown, handwritten: unknown, height: unknown}
	switch symbol := p.cells[i]; symbol {
	case '.':
		l.class = glyph.Empty
	case 'm':
		l.class = glyph.Marks
	default:
		l.class, l.turn, l.handwritten = glyph.Class(symbol-'0'), 0, p.handwritten
	}
	w, zoom := p.window(i), s.between(0.85, 1.12)
	w.X, w.Y = w.X+p.cell*s.normal(0.035), w.Y+p.cell*s.normal(0.035)
	w.RightX, w.RightY = p.cell*(zoom+s.normal(0.05)), p.cell*s.normal(0.05)
	w.DownX, w.DownY = p.cell*s.normal(0.08), p.cell*(zoom+s.normal(0.04))
	c := (*canvas)(glyph.Cut(p.gray, w))
	if s.chance(0.4) {
		c.blur(s.between(-0.2, 0.33), s.between(-0.2, 0.33))
		s.addNoise(c, s.between(0, 5)*p.contrast)
	}
	return c, l, p.contrast * s.scaleBetween(0.8, 1.3)
}
