// Package loosejson reads JSON, and the minified dialect of it that SudokuPad
// writes: bare keys and colours, single quotes, t and f, and nothing at all for
// {} in a list, so that [,,{v:3},] has four items.
package loosejson

import "sudokubot/parser/internal/reason"

const maxDepth = 32

// A document is a text and the places of its values, in the order in which they
// start. An object's keys and values follow it in turn.
type document struct {
	text     string
	nodes    []node
	maxNodes int
}

type node struct {
	start, end int32 // in the text
	next       int32 // the first node that is not inside this one
}

// ParseObject reads a text that holds one object, in a single pass. It also
// returns how many keys and values it read, and gives up after maxValues.
func ParseObject(text string, maxValues int) (object Value, values int, err error) {
	doc := &document{text: text, nodes: make([]node, 0, len(text)/4), maxNodes: maxValues}
	end, err := doc.parseValue(0, maxDepth)
	if err != nil {
		return Value{}, len(doc.nodes), err
	}
	if object = (Value{doc, 0}); !object.IsObject() || end != len(text) {
		return Value{}, len(doc.nodes), reason.LinkDamaged
	}
	return object, len(doc.nodes), nil
}

// parseValue reads the value at an offset, and returns the offset after it and
// any spaces.
func (d *document) parseValue(at, depth int) (end int, err error) {
	at = d.skipSpaces(at)
	index := len(d.nodes)
	if d.nodes = append(d.nodes, node{}); index >= d.maxNodes {
		return 0, reason.LinkTooLarge
	}
	switch d.byteAt(at) {
	case '{':
		end, err = d.parseItems(at, '}', depth)
	case '[':
		end, err = d.parseItems(at, ']', depth)
	case '"', '\'':
		end, err = d.skipString(at)
	default:
		end = d.skipWord(at)
	}
	d.nodes[index] = node{int32(at), int32(end), int32(len(d.nodes))}
	return d.skipSpaces(end), err
}

// parseItems reads a list or an object, from its opening bracket.
func (d *document) parseItems(at int, closer byte, depth int) (end int, err error) {
	if depth == 0 {
		return 0, reason.LinkTooLarge
	}
	if first := d.skipSpaces(at + 1); d.byteAt(first) == closer {
		return first + 1, nil
	}
	for {
		if closer == '}' {
			if at, err = d.parseValue(at+1, 0); err != nil || d.byteAt(at) != ':' {
				return 0, reason.LinkDamaged
			}
		}
		if at, err = d.parseValue(at+1, depth-1); err != nil {
			return 0, err
		}
		switch d.byteAt(at) {
		case closer:
			return at + 1, nil
		case ',':
		default:
			return 0, reason.LinkDamaged
		}
	}
}

// byteAt returns 0 past the end.
func (d *document) byteAt(at int) byte {
	if at < len(d.text) {
		return d.text[at]
	}
	return 0
}

func (d *document) skipSpaces(at int) int {
	for at < len(d.text) && d.text[at] <= ' ' {
		at++
	}
	return at
}

// skipWord skips a number, a keyword, or a bare key or colour.
func (d *document) skipWord(at int) int {
	for ; at < len(d.text); at++ {
		switch d.text[at] {
		case '{', '}', '[', ']', ':', ',', '"', '\'', ' ', '\t', '\r', '\n':
			return at
		}
	}
	return at
}

func (d *document) skipString(at int) (int, error) {
	quote := d.text[at]
	for at++; at < len(d.text); at++ {
		switch d.text[at] {
		case '\\':
			at++
		case quote:
			return at + 1, nil
		}
	}
	return 0, reason.LinkDamaged
}
