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

// A budget keeps the work for all of an input's links in proportion to their size,
// however well they are compressed. The zero value is for a new input.
type budget struct{ earned, spent int }

func (b *budget) earn(link string) { b.earned += workPerByte * len(link) }

func (b *budget) left() int { return allowance + b.earned - b.spent }

func (b *budget) spend(work int) error {
	if b.spent += work; b.left() < 0 {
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

// unpackJSON unpacks and parses some data. A nil budget unpacks nothing.
func (b *budget) unpackJSON(packed string, unpack unpacker) (loosejson.Value, error) {
	if b == nil || len(packed) > maxPacked {
		return loosejson.Value{}, reason.LinkTooLarge
	}
	text, err := unpack(packed, min(b.left(), maxUnpacked))
	if err = cmp.Or(b.spend(len(text)), err); err != nil {
		return loosejson.Value{}, err
	}
	object, values, err := loosejson.ParseObject(text, b.left()/workPerValue)
	return object, cmp.Or(b.spend(values*workPerValue), err)
}
