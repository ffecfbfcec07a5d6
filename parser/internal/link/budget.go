package link

import (
	"cmp"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
)

// Limits for one link. The most ornate puzzles stay far below them.
const (
	maxPacked   = 512 << 10
	maxUnpacked = 1 << 20
)

// Work is counted in units of what one unpacked byte costs. An input may take the
// allowance, and a fixed amount more for each byte of its links. Published links
// need about 6, and up to 16.
const (
	allowance   = 512 << 10
	workPerByte = 20

	workPerValue      = 8 // of JSON
	workPerClue       = 96
	workPerClueCell   = 8
	workPerTextByte   = 40 // of the rules text
	workPerDrawnPoint = 60
)

func (dec *Decoder) earn(link string) { dec.earned += workPerByte * len(link) }

func (dec *Decoder) left() int { return allowance + dec.earned - dec.spent }

func (dec *Decoder) spend(work int) error {
	if dec.spent += work; dec.left() < 0 {
		return reason.LinkTooLarge
	}
	return nil
}

// workToInfer is what it may cost to read a rules text, and to look for its rules in the drawing.
func workToInfer(b *builder.Builder) int {
	points := 0
	if b.Drawing != nil && b.RulesText != "" {
		points = len(b.Drawing.Shapes) + len(b.Drawing.Cages)
		for _, line := range b.Drawing.Lines {
			points += len(line.Points)
		}
	}
	return len(b.Text())*workPerTextByte + points*workPerDrawnPoint
}

// readJSON unpacks, parses and reads some data.
func (dec *Decoder) readJSON(packed string, unpack unpacker, read jsonReader) (*builder.Builder, error) {
	if dec.onlyLooks || len(packed) > maxPacked {
		return nil, reason.LinkTooLarge
	}
	text, err := unpack(packed, min(dec.left(), maxUnpacked))
	if dec.spend(len(text)) != nil || len(text) > maxUnpacked {
		return nil, reason.LinkTooLarge
	} else if err != nil {
		return nil, reason.LinkDamaged
	}
	object, values, err := loosejson.ParseObject(text, dec.left()/workPerValue)
	if err := cmp.Or(dec.spend(values*workPerValue), err); err != nil {
		return nil, err
	}
	dec.unpacked = object
	return read(object)
}
