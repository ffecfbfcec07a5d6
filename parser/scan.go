package parser

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/transform"

	"sudokubot/parser/internal/picture/decode"
	"sudokubot/parser/internal/reason"
)

const (
	batchSize = 64 << 10 // how much Scan reads at a time
	headSize  = 32       // enough to tell a picture from text
)

// Scan yields the boards and near misses of a file, in reading order. The file
// is text in any encoding that [Decode] reads, or a PNG, JPEG or WebP picture: a
// screenshot or a photo. For a picture, [Match.Unchecked] may name "drawn clues".
//
// Text of any length is streamed in bounded memory. A board on one line is yielded
// as soon as its line has arrived, and a grid when the line after it has.
//
// An error is the last thing yielded. It is ctx's or r's, or an [*Error]: with the
// code [TooLarge] for a limit, or [NoBoard] or [BadPicture] for an image that gives
// no board, or one too unclear to read. Text without a board yields nothing.
func Scan(ctx context.Context, r io.Reader, opts ...Option) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		source := &stream{r: r}
		file := bufio.NewReaderSize(source, batchSize)
		head, err := file.Peek(headSize)
		switch {
		case err != nil && err != io.EOF:
			yield(Match{}, err)
		case decode.IsImage(head):
			scanPicture(ctx, file, gather(opts), yield)
		default:
			hasMore := func() bool { return source.full || file.Buffered() > 0 }
			scanText(ctx, transform.NewReader(file, newDecoder()), hasMore, gather(opts), yield)
		}
	}
}

// A stream is a reader that notes how its last read went.
type stream struct {
	r     io.Reader
	full  bool // it gave all that was asked
	ended bool // a terminal would wait for more if it were read again
}

func (s *stream) Read(p []byte) (int, error) {
	if s.ended {
		return 0, io.EOF
	}
	n, err := s.r.Read(p)
	s.full, s.ended = n == len(p), err == io.EOF
	return n, err
}

func scanText(ctx context.Context, r io.Reader, hasMore func() bool, o options, yield func(Match, error) bool) {
	f := newFinder(o, func(m *Match) bool {
		if m.Err != nil && m.Err.Code == TooLarge {
			return yield(Match{}, m.Err)
		}
		return yield(*m, nil)
	})
	var rest []byte // that has arrived, and is no whole line yet
	batches := bufio.NewScanner(r)
	batches.Buffer(make([]byte, batchSize), maxText)
	batches.Split(func(data []byte, _ bool) (int, []byte, error) {
		end := batchEnd(data, len(rest))
		if rest = data[end:]; end == 0 {
			return 0, nil, ctx.Err()
		}
		return end, data[:end], ctx.Err()
	})
	for !f.filter.stopped && batches.Scan() {
		f.read(withPlainLineEnds(batches.Bytes()))
		// The next batch may be long in coming, so nothing waits for it, unless it has
		// begun to arrive and may be a footer.
		if !hasMore() && footerStart(string(rest)) < 0 {
			f.release()
		}
	}
	err := batches.Err()
	if err == nil {
		f.read(withPlainLineEnds(rest))
		f.finish()
		return
	}
	if errors.Is(err, bufio.ErrTooLong) {
		err = newError(TooLarge, f.line,
			reason.New("Line {line} is longer than I read ({max} MB). Put each board on a line of its own.", f.line, maxText>>20))
	}
	if f.release(); !f.filter.stopped {
		yield(Match{}, err)
	}
}

// batchEnd returns how much of buf can be read now: its whole lines or, of a long list
// such as a JSON array, its whole items. The first old bytes could not.
func batchEnd(buf []byte, old int) int {
	from := max(0, old-2)
	// A \r may be half of a line end whose \n is still to come.
	fresh := bytes.TrimRight(buf[from:], "\r")
	if i := bytes.LastIndexAny(fresh, "\r\n"); i >= 0 {
		return from + i + 1
	}
	if len(buf) < batchSize {
		return 0
	}
	for _, itemEnd := range [...]string{"],", "},", `",`} {
		if i := bytes.LastIndex(fresh, []byte(itemEnd)); i >= 0 {
			return from + i + len(itemEnd)
		}
	}
	return 0
}
