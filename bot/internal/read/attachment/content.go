package attachment

import (
	"context"
	"io"
	"time"
)

// timeSlice is how long a file keeps a processor before others get their turn.
const timeSlice = 5 * time.Millisecond

// A Content hands a file to the parser while it holds a processor. The parser
// reads text a little at a time, so each Read is a chance to give way. It reads
// a picture whole, so a picture is one slice.
type Content struct {
	Spoiler bool // the file, or the paste in it, is behind one

	ctx        context.Context // kept because Read cannot take one
	rest       []byte
	processors *pool
	account    *account
	handicap   time.Duration
	heldSince  time.Time // zero while it holds no processor
}

func (f *Content) Read(p []byte) (int, error) {
	if len(f.rest) == 0 {
		f.rest = nil // so that a picture is not in memory twice while it is decoded
		return 0, io.EOF
	}
	if time.Since(f.heldSince) >= timeSlice {
		f.Pause()
		if err := f.processors.acquire(f.ctx, 1, f.account.used()+f.handicap); err != nil {
			return 0, err
		}
		f.heldSince = time.Now()
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

// Pause gives the processor up until the next Read.
func (f *Content) Pause() {
	if !f.heldSince.IsZero() {
		f.account.chargeSince(f.heldSince)
		f.heldSince = time.Time{}
		f.processors.release(1)
	}
}
