package render

import "image/color"

// A shade is an index into the palette.
type shade = uint8

// Each ink comes after its lighter shades, which smooth its edges.
const (
	paper  shade = iota
	pink         // behind a group with a duplicate
	yellow       // behind an unsure cell
	lightGrey
	midGrey
	darkGrey
	black
	lightBlue
	midBlue
	blue
	lightRed
	midRed
	red
	lightPurple
	midPurple
	purple
)

var palette = [16]color.RGBA{
	paper:       {0xff, 0xff, 0xff, 0xff},
	pink:        {0xff, 0xe3, 0xe0, 0xff},
	yellow:      {0xff, 0xe8, 0x8c, 0xff},
	lightGrey:   {0xc6, 0xc9, 0xcf, 0xff},
	midGrey:     {0x8f, 0x93, 0x9d, 0xff},
	darkGrey:    {0x57, 0x5d, 0x6b, 0xff},
	black:       {0x1f, 0x27, 0x39, 0xff},
	lightBlue:   {0xb2, 0xca, 0xf0, 0xff},
	midBlue:     {0x65, 0x95, 0xe1, 0xff},
	blue:        {0x18, 0x60, 0xd2, 0xff},
	lightRed:    {0xf3, 0xb0, 0xb0, 0xff},
	midRed:      {0xe7, 0x69, 0x6c, 0xff},
	red:         {0xdb, 0x20, 0x28, 0xff},
	lightPurple: {0xd1, 0xb9, 0xe9, 0xff},
	midPurple:   {0xa3, 0x73, 0xd3, 0xff},
	purple:      {0x75, 0x2d, 0xbd, 0xff},
}

// ramps lists for each ink the shades of growing coverage, up to the ink itself.
var ramps = [len(palette)][]shade{
	paper:     {midPurple, lightPurple, paper}, // only ever on purple
	darkGrey:  {lightGrey, midGrey, darkGrey},
	black:     {lightGrey, midGrey, darkGrey, black},
	lightBlue: {lightBlue},
	blue:      {lightBlue, midBlue, blue},
	red:       {lightRed, midRed, red},
	purple:    {lightPurple, midPurple, purple},
}

// blend returns the shade of a pixel that an ink covers by alpha/255. All the
// backgrounds are pale, so one ramp serves for them all.
func blend(background, ink shade, alpha uint8) shade {
	ramp := ramps[ink]
	step := (int(alpha)*len(ramp) + 127) / 255
	if step == 0 {
		return background
	}
	return ramp[step-1]
}
