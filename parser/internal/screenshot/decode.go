package screenshot

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// MaxBytes is the size of the largest file that [Read] accepts.
const MaxBytes = 12 << 20

const (
	maxPixels = 16_000_000 // a 5K screen has 14.7 million
	maxSide   = 16_384
	// maxScans bounds the passes over a JPEG, each of which can cost a few
	// bytes to write and a whole image to decode. Encoders write about ten.
	maxScans = 64

	// maxFiles is how many files are held at once, decoded or not.
	maxFiles = 2
	// memoryBudget is shared by all the images that are being read.
	memoryBudget = 96 << 20
	// workingMemory is what reading takes beside the decoded image.
	workingMemory = 8 << 20
)

const sendSmaller = " Crop it to the grid and send it again."

var (
	errTooManyBytes  = &refusal{ErrTooLarge, fmt.Sprintf("That picture is over %d MB, which is more than I read.", MaxBytes>>20) + sendSmaller}
	errTooManyPixels = &refusal{ErrTooLarge, "That picture has too many pixels for me to read." + sendSmaller}
	errDamaged       = &refusal{ErrUnreadable, "I can't open that picture: it may be damaged or animated. " + sendAnother}
)

const sendAnother = "Send a PNG, JPEG or WebP screenshot, or paste the board as text."

// An imageFile is within the limits, and not yet decoded.
type imageFile struct {
	data   []byte
	format format
	memory int64 // the most that decoding and reading it will take
}

// open reads a file and its header, and refuses it if it is past a limit.
func open(r io.Reader) (imageFile, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return imageFile{}, fmt.Errorf("reading the image: %w", err)
	}
	f, ok := sniff(data)
	switch {
	case !ok:
		return imageFile{}, errDamaged
	case f.decode == nil:
		return imageFile{}, &refusal{ErrUnreadable, fmt.Sprintf("I can't read %s pictures. %s", f.name, sendAnother)}
	case len(data) > MaxBytes:
		return imageFile{}, errTooManyBytes
	case f.name == "JPEG" && bytes.Count(data, []byte{0xff, 0xda}) > maxScans:
		return imageFile{}, errDamaged
	}
	config, err := f.config(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return imageFile{}, errDamaged
	}
	pixels := float64(config.Width) * float64(config.Height)
	memory := pixels*f.cost(data, config.ColorModel) + workingMemory
	if max(config.Width, config.Height) > maxSide || pixels > maxPixels || memory > memoryBudget {
		return imageFile{}, errTooManyPixels
	}
	return imageFile{data, f, int64(memory)}, nil
}

func (f imageFile) decode(ctx context.Context) (image.Image, error) {
	data := bytes.NewReader(f.data)
	img, err := f.format.decode(readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return data.Read(p)
	}))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, errDamaged
	}
	return img, nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

var (
	turns  = semaphore.NewWeighted(maxFiles)
	budget = semaphore.NewWeighted(memoryBudget)
)

// reserve waits until memory bytes of the budget are free. Even a small image
// takes such a share that one core is left for other work.
func reserve(ctx context.Context, memory int64) (release func(), err error) {
	share := max(memory, memoryBudget/int64(max(1, runtime.GOMAXPROCS(0)-1)))
	if err := budget.Acquire(ctx, share); err != nil {
		return nil, err
	}
	return func() {
		// A large image must be gone, not just garbage, before the next is decoded.
		if memory > memoryBudget/3 {
			runtime.GC()
		}
		budget.Release(share)
	}, nil
}
