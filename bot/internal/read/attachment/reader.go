// Package attachment downloads members' files and hands them over to be read, in
// bounded memory and so that no member can hold up another.
//
//   - Text and pictures have memory and processors of their own.
//   - A member has one large file in memory at a time, and there is room for two
//     of the largest. Small text files need no room.
//   - A download holds no processor, so one that stalls delays only its member.
//   - Files take turns on the processors in short slices. The next slice goes to
//     the member who has used the least time.
//   - A file that nobody waits for comes after all others.
//   - Every file has a deadline.
package attachment

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const (
	maxTextBytes    = 8 << 20
	maxPictureBytes = 20 << 20 // as much as the parser takes
	maxSmallBytes   = 64 << 10

	// fileTimeout starts once the member's earlier files are done. It covers the
	// download, the reading, and the waits for other members.
	fileTimeout = 30 * time.Second
)

var (
	errBusy     = msg.New("I am too busy to read that file right now. Please try again in a moment.")
	errDownload = msg.New("I could not fetch that file from Discord. Send it again, or paste the board.")
	errTooSlow  = msg.New("That file took too long to read. Send a smaller one, or paste the board.")
)

// A Downloader is the part of [discord.Client] that a [Reader] needs.
type Downloader interface {
	Download(ctx context.Context, file discord.Attachment, limit int64) ([]byte, error)
}

// A Reader reads the files of all members. It is safe for concurrent use.
type Reader struct {
	discord        Downloader
	log            *slog.Logger
	accounts       accounts
	text, pictures lane
}

// A lane is what the files of one kind share.
type lane struct {
	maxBytes           int64
	memory, processors *pool
}

func newLane(maxBytes int64) lane {
	return lane{
		maxBytes:   maxBytes,
		memory:     newPool(2*maxBytes + maxBytes/4),                // small files fit beside two of the largest
		processors: newPool(int64(max(1, runtime.GOMAXPROCS(0)-1))), // one is left for everything else
	}
}

// NewReader returns a Reader. A process needs just one.
func NewReader(d Downloader, log *slog.Logger) *Reader {
	return &Reader{
		discord:  d,
		log:      log,
		accounts: accounts{byMember: map[discord.ID]*account{}},
		text:     newLane(maxTextBytes),
		pictures: newLane(maxPictureBytes),
	}
}

// A Job is one file to read.
type Job struct {
	Member     discord.ID // who is charged for the time
	File       discord.Attachment
	Background bool // nobody waits for it
}

// A TooLargeError says that a file has more bytes than its kind may have.
type TooLargeError struct{ Limit int64 }

func (e TooLargeError) Error() string { return fmt.Sprintf("the file is over %d bytes", e.Limit) }

// Read downloads a file and calls read with it, which fails only if it passes the
// deadline of its context. The error is a [TooLargeError], or else a [msg.Text]
// for a failure that may pass.
func (r *Reader) Read(ctx context.Context, job Job, read func(context.Context, *Content) error) error {
	file, lane := job.File, r.laneOf(job.File)
	if file.Size > lane.maxBytes {
		return TooLargeError{lane.maxBytes}
	}
	places, handicap := maxFiles, time.Duration(0)
	if job.Background {
		places, handicap = maxFiles/2, time.Hour
	}
	account, ok := r.accounts.open(job.Member, places)
	if !ok {
		return errBusy
	}
	defer r.accounts.close(job.Member)

	size := cmp.Or(file.Size, lane.maxBytes) // a link's preview does not say
	large := lane == r.pictures || size > maxSmallBytes
	if large {
		select {
		case account.largeFile <- struct{}{}:
			defer func() { <-account.largeFile }()
		case <-ctx.Done():
			return errBusy
		}
	}
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	if large {
		if lane.memory.acquire(ctx, size, account.used()+handicap) != nil {
			return errBusy
		}
		defer lane.memory.release(size)
	}

	data, err := r.download(ctx, account, file, lane.maxBytes)
	if err != nil {
		return err
	}
	content := &Content{
		Spoiler: file.Spoiler || IsLongPaste(file) && bytes.Count(data, []byte(discord.SpoilerBars)) >= 2,
		ctx:     ctx, rest: data, processors: r.processorsFor(data), account: account, handicap: handicap,
	}
	defer content.Pause()
	if read(ctx, content) == nil {
		return nil
	}
	content.Pause() // which brings the account up to date
	r.log.Warn("an attachment passed its deadline", "attachment", file.ID, "member", job.Member)
	if mostlyWaited := account.used() < fileTimeout/2; mostlyWaited {
		return errBusy
	}
	return errTooSlow
}

func (r *Reader) download(ctx context.Context, account *account, file discord.Attachment, maxBytes int64) ([]byte, error) {
	defer account.chargeSince(time.Now())
	data, err := r.discord.Download(ctx, file, maxBytes)
	if errors.Is(err, discord.ErrTooLarge) {
		return nil, TooLargeError{maxBytes}
	} else if err != nil {
		r.log.Warn("could not fetch an attachment", "attachment", file.ID, "error", err)
		return nil, errDownload
	}
	return data, nil
}

func (r *Reader) laneOf(file discord.Attachment) lane {
	if KindOf(file) == Picture || isImageType(file.ContentType) {
		return r.pictures
	}
	return r.text
}

// processorsFor goes by the content, so that a picture named as text cannot
// keep the text files waiting.
func (r *Reader) processorsFor(data []byte) *pool {
	if isImageType(http.DetectContentType(data)) {
		return r.pictures.processors
	}
	return r.text.processors
}

func isImageType(contentType string) bool { return strings.HasPrefix(contentType, "image/") }
