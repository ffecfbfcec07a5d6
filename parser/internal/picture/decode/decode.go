// Package decode turns an image file into pixels, within limits of size, and
// within a memory budget that the whole process shares.
package decode

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// MaxBytes is the size of the largest file that [Use] accepts.
const MaxBytes = 20 << 20

const (
	maxSide = 16_384

	// memoryBudget is shared by all the images that are being read.
	memoryBudget = 112 << 20
	// workingMemory is what reading takes beside the decoded image.
	workingMemory = 8 << 20
)

// The ways in which a file is refused, beside [UnsupportedError].
var (
	ErrTooManyBytes  = errors.New("image file too large")
	ErrTooManyPixels = errors.New("image has too many pixels")
	ErrDamaged       = errors.New("image damaged or animated")
	// ErrJPEG is for any JPEG that image/jpeg refuses. Other programs may well show it.
	ErrJPEG = errors.New("JPEG cut short or of a rare kind")
)

// An UnsupportedError names a format that is recognised but not read, such as GIF.
type UnsupportedError struct{ Format string }

func (e UnsupportedError) Error() string { return e.Format + " images are not supported" }

var budget = semaphore.NewWeighted(memoryBudget)

// Use decodes a PNG, JPEG or WebP image and passes it to use, which must not keep
// it. Use may wait for other calls, to bound the memory and the cores that all of them
// take together. It holds nothing while it reads r, which may itself wait for one of those calls.
func Use(ctx context.Context, r io.Reader, use func(image.Image) error) error {
	f, err := open(r)
	if err != nil {
		return err
	}
	// Even a small image takes such a share of the budget that one core is left for other work.
	share := max(f.memory, memoryBudget/int64(max(1, runtime.GOMAXPROCS(0)-1)))
	if err := budget.Acquire(ctx, share); err != nil {
		return err
	}
	defer budget.Release(share)
	if f.memory > memoryBudget/3 {
		defer runtime.GC() // a large image must be gone, not just garbage, before the next is decoded
	}
	img, err := f.decode(contextReader{ctx, bytes.NewReader(f.data)})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return f.failure
	}
	return use(img)
}

// A file is an image that is within the limits, and not yet decoded.
type file struct {
	format
	data   []byte
	memory int64 // the most that decoding and reading it take
}

// open reads a file and its header, and refuses it if it is past a limit.
func open(r io.Reader) (file, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return file{}, fmt.Errorf("reading the image: %w", err)
	}
	f, ok := sniff(data)
	switch {
	case !ok:
		return file{}, ErrDamaged
	case f.decode == nil:
		return file{}, UnsupportedError{f.name}
	case len(data) > MaxBytes:
		return file{}, ErrTooManyBytes
	}
	config, err := f.decodeConfig(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 || f.name == "JPEG" && hasTooManyScans(data) {
		return file{}, f.failure
	}
	pixels := float64(config.Width) * float64(config.Height)
	memory := pixels*f.cost(data, config.ColorModel) + workingMemory
	if max(config.Width, config.Height) > maxSide || pixels > float64(f.maxPixels) || memory > memoryBudget {
		return file{}, ErrTooManyPixels
	}
	return file{f, data, int64(memory)}, nil
}

// A contextReader makes a decoder stop when its context ends.
type contextReader struct {
	ctx context.Context
	r   io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.r.Read(p)
}
