package attachment

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sudokubot/bot/internal/discord"
)

const board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

// fakeDownloader serves a file's URL as its content, and stalls if that is empty.
type fakeDownloader struct {
	mu           sync.Mutex
	stalledBytes int64
}

func (d *fakeDownloader) Download(ctx context.Context, file discord.Attachment, _ int64) ([]byte, error) {
	if file.URL != "" {
		return []byte(file.URL), nil
	}
	d.mu.Lock()
	d.stalledBytes += file.Size
	d.mu.Unlock()
	<-ctx.Done()
	return nil, ctx.Err()
}

// newTestReader has one processor for text, whatever the machine has.
func newTestReader() (*Reader, *fakeDownloader) {
	d := new(fakeDownloader)
	r := NewReader(d, slog.New(slog.DiscardHandler))
	r.text.processors = newPool(1)
	return r, d
}

func textFile(text string) discord.Attachment {
	return discord.Attachment{Name: "a.txt", URL: text, Size: int64(len(text))}
}

var stalledPhoto = discord.Attachment{Name: "a.jpg", Size: maxPictureBytes}

// readSlowly takes a millisecond over each board's worth of bytes.
func readSlowly(ctx context.Context, r *Reader, job Job) error {
	return r.Read(ctx, job, func(_ context.Context, content *Content) error {
		for buf := make([]byte, 64<<10); ; {
			n, err := content.Read(buf)
			if err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			time.Sleep(time.Duration(n/(len(board)+1)) * time.Millisecond)
		}
	})
}

func readAll(ctx context.Context, r *Reader, member discord.ID, file discord.Attachment) error {
	return readSlowly(ctx, r, Job{Member: member, File: file})
}

func boards(n int) discord.Attachment { return textFile(strings.Repeat(board+"\n", n)) }

func wantFailure(t *testing.T, err error, word string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), word) {
		t.Errorf("got %v, want %q", err, word)
	}
}

func TestABackgroundFileComesAfterOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := newTestReader()
		var others sync.WaitGroup
		defer others.Wait()
		for member := range 10 {
			others.Go(func() { readSlowly(t.Context(), r, Job{discord.ID(strconv.Itoa(member)), boards(100), true}) })
		}
		synctest.Wait()
		start := time.Now()
		if err := readAll(t.Context(), r, "asks", textFile(board)); err != nil || time.Since(start) > 100*time.Millisecond {
			t.Errorf("got %v after %v, and one file takes 100ms", err, time.Since(start))
		}
	})
}

func TestASmallFileWaitsForOneSliceOfOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := newTestReader()
		var others sync.WaitGroup
		defer others.Wait()
		for _, member := range []discord.ID{"1", "1", "1", "2"} {
			others.Go(func() { readAll(t.Context(), r, member, boards(5000)) })
		}
		time.Sleep(2 * time.Second)

		const slice = time.Millisecond * (64 << 10) / time.Duration(len(board)) // the parser reads 64 KiB at a time
		start := time.Now()
		if err := readAll(t.Context(), r, "3", textFile(board)); err != nil || time.Since(start) > slice {
			t.Errorf("got %v after %v, and a slice takes %v", err, time.Since(start), slice)
		}
	})
}

func TestAFileHasADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := newTestReader()
		start := time.Now()
		wantFailure(t, readAll(t.Context(), r, "1", stalledPhoto), "could not fetch")
		if time.Since(start) != fileTimeout {
			t.Errorf("the download stalled for %v", time.Since(start))
		}
		wantFailure(t, readAll(t.Context(), r, "1", boards(40_000)), "too long")
		if err := readAll(t.Context(), r, "1", textFile(board)); err != nil || len(r.accounts.byMember) > 0 {
			t.Errorf("afterwards got %v, with %d accounts open", err, len(r.accounts.byMember))
		}
	})
}

func TestAFileThatGetsNoTurnIsNotBlamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := newTestReader()
		r.text.processors = newPool(0)
		wantFailure(t, readAll(t.Context(), r, "1", textFile(board)), "busy")
	})
}

func TestABurstOfLargePicturesIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, downloads := newTestReader()
		var burst sync.WaitGroup
		defer burst.Wait()
		start := func(member discord.ID) {
			burst.Go(func() { readAll(t.Context(), r, member, stalledPhoto) })
			synctest.Wait()
		}
		for range 10 {
			start("1")
		}
		if downloads.stalledBytes != maxPictureBytes {
			t.Errorf("one member holds %d bytes", downloads.stalledBytes)
		}
		for member := range maxFiles - 11 {
			start(discord.ID(strconv.Itoa(2 + member)))
		}
		if downloads.stalledBytes != 2*maxPictureBytes {
			t.Errorf("a crowd holds %d bytes", downloads.stalledBytes)
		}

		before := time.Now()
		small := discord.Attachment{Name: "a.png", URL: board, Size: 1 << 20}
		if err := readAll(t.Context(), r, "0", small); err != nil || time.Since(before) > 0 {
			t.Errorf("a small picture got %v after %v", err, time.Since(before))
		}
		start("1")
		wantFailure(t, readAll(t.Context(), r, "0", small), "busy")
	})
}

func TestAFilePastItsLimitIsNotFetched(t *testing.T) {
	r, _ := newTestReader()
	wantFailure(t, readAll(t.Context(), r, "1", discord.Attachment{Name: "a.txt", Size: maxTextBytes + 1}), "8388608")
	wantFailure(t, readAll(t.Context(), r, "1", discord.Attachment{Name: "a.JPG", Size: maxPictureBytes + 1}), "20971520")
}

func TestSpoilers(t *testing.T) {
	r, _ := newTestReader()
	for _, file := range []discord.Attachment{
		{Name: "a.txt", URL: board, Spoiler: true},
		{Name: "message.txt", URL: "||" + board + "||"},
	} {
		spoiler := false
		err := r.Read(t.Context(), Job{File: file}, func(_ context.Context, content *Content) error {
			spoiler = content.Spoiler
			return nil
		})
		if err != nil || !spoiler {
			t.Errorf("%s: got %v, and spoiler is %v", file.Name, err, spoiler)
		}
	}
}

func TestOneMemberCannotTakeEveryPlaceInTheQueue(t *testing.T) {
	queue := accounts{byMember: map[discord.ID]*account{}}
	for range maxFiles {
		queue.open("greedy", maxFiles)
	}
	if _, ok := queue.open("other", maxFiles); !ok {
		t.Error("there is no room for another member's file")
	}
}
