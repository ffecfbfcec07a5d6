package main

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	digits  = "123456789"
	crosses = "Xx×"
	// Letters that some fonts draw just like a digit (I, l, g, q, b, S, Z) are left out.
	others = "000OABCDEFGHKLMNPQRUVWYacdefhkmnpruvwy??#@%&+=*<>"
)

// A typeface holds a large drawing of each character, cropped to its ink.
type typeface map[rune]*image.Alpha

// A family is the typefaces whose files share a folder and their first letters.
// Samples are drawn evenly from families, however many weights each has.
type family []typeface

// loadFamilies loads the fonts whose paths are listed in r. It passes over
// symbol fonts and those that lack a character.
func loadFamilies(r io.Reader) ([]family, error) {
	var families []family
	index := map[string]int{}
	lines := bufio.NewScanner(r)
	for lines.Scan() {
		path := lines.Text()
		face, err := loadTypeface(path)
		if errors.Is(err, errIncomplete) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		dir, name := filepath.Split(path)
		key := dir + strings.ToLower(name[:min(4, len(name))])
		if _, ok := index[key]; !ok {
			index[key] = len(families)
			families = append(families, nil)
		}
		families[index[key]] = append(families[index[key]], face)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if len(families) == 0 {
		return nil, errors.New("no fonts: list their paths on standard input")
	}
	return families, nil
}

var errIncomplete = errors.New("the font lacks a digit or a letter")

func loadTypeface(path string) (typeface, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 56, DPI: 72})
	if err != nil {
		return nil, err
	}
	t := typeface{}
	for _, r := range digits + others + crosses {
		t[r] = drawRune(face, r)
		if t[r] == nil && r == '×' {
			t[r] = t['x']
		}
		if t[r] == nil {
			return nil, errIncomplete
		}
	}
	return t, nil
}

// drawRune returns nil if the font has no such character.
func drawRune(face font.Face, r rune) *image.Alpha {
	box, mask, origin, _, ok := face.Glyph(fixed.Point26_6{}, r)
	if !ok || box.Empty() {
		return nil
	}
	drawing := image.NewAlpha(image.Rectangle{Max: box.Size()})
	draw.Draw(drawing, drawing.Rect, mask, origin, draw.Src)
	return drawing
}
