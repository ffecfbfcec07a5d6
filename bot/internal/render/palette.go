package render

import "image/color"

// An ink is a colour to draw with.
type ink = color.NRGBA

func rgb(hex uint32) ink { return ink{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff} }

// The inks of the board and its marks.
var (
	white     = rgb(0xffffff)
	pink      = rgb(0xffe3e0)
	yellow    = rgb(0xffe88c)
	lightGrey = rgb(0xc6c9cf)
	midGrey   = rgb(0x8f939d)
	darkGrey  = rgb(0x575d6b)
	black     = rgb(0x1f2739)
	lightBlue = rgb(0xb2caf0)
	blue      = rgb(0x1860d2)
	lightRed  = rgb(0xf3b0b0)
	red       = rgb(0xdb2028)
	purple    = rgb(0x752dbd)

	haloWhite = ink{R: 0xff, G: 0xff, B: 0xff, A: 0xb0}
	clearGrey = ink{R: 0x1f, G: 0x27, B: 0x39, A: 0x40} // lightGrey on white, yet it shows on grey
)

// palette has the sixteen colours of a tile: the inks, each after the lighter
// shades that smooth its edges. Those up to lightGrey are backgrounds.
var palette = color.Palette{
	white, pink, yellow,
	lightGrey, midGrey, darkGrey, black,
	lightBlue, rgb(0x6595e1), blue,
	lightRed, rgb(0xe7696c), red,
	rgb(0xd1b9e9), rgb(0xa373d3), purple,
}
