package picture

import (
	"bytes"
	"flag"
	"image"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"testing"
	"time"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/sync/errgroup"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/decode"
)

// screenshotOf draws a game in progress on a screen of the given size.
func screenshotOf(width, height int) canvas {
	a := plainApp(min(width*10/95, height/12))
	a.screen, a.origin = image.Pt(width, height), image.Pt(width/80, height/7)
	a.thin, a.thick, a.controls, a.highlight, a.selection, a.marks = 2, 5, true, true, tinted, gridMarks
	return a.draw(game{board: underway, givens: puzzle, selected: 40, marks: map[int]string{3: "26", 5: "268", 6: "49", 8: "24", 10: "27"}})
}

// BenchmarkScreenshot reports the time of Read, which includes decoding, over that of decoding alone.
func BenchmarkScreenshot(b *testing.B) {
	phone := screenshotOf(1170, 2532)
	b.Run("drawn.png", func(b *testing.B) { readBesideDecode(b, nil, asPNG(b, phone.RGBA)) })
	b.Run("drawn.jpg", func(b *testing.B) { readBesideDecode(b, nil, asJPEG(b, phone.RGBA, 85)) })
	b.Run("palette.png", func(b *testing.B) {
		indexed := image.NewPaletted(phone.Rect, palette.WebSafe)
		draw.Draw(indexed, phone.Rect, phone, image.Point{}, draw.Src)
		readBesideDecode(b, nil, asPNG(b, indexed))
	})
	var phones, smaller, others [][]byte
	for _, l := range labelledImages(b, "screenshots") {
		switch config, _, _ := image.DecodeConfig(bytes.NewReader(l.data)); {
		case l.Boards == nil:
			others = append(others, l.data)
		case config.Width >= 1080 && config.Height >= 1900:
			phones = append(phones, l.data)
		default:
			smaller = append(smaller, l.data)
		}
	}
	b.Run("phones", func(b *testing.B) { readBesideDecode(b, nil, phones...) })
	b.Run("smaller", func(b *testing.B) { readBesideDecode(b, nil, smaller...) })
	b.Run("no sudoku", func(b *testing.B) { readBesideDecode(b, cells.ErrNoBoard, others...) })
}

func readBesideDecode(b *testing.B, wantErr error, files ...[]byte) {
	var decoding, reading time.Duration
	for b.Loop() {
		for _, file := range files {
			start := time.Now()
			if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
				b.Fatal(err)
			}
			decoded := time.Now()
			if _, err := Read(b.Context(), bytes.NewReader(file), nil); err != wantErr {
				b.Fatalf("got %v, want %v", err, wantErr)
			}
			decoding += decoded.Sub(start)
			reading += time.Since(decoded)
		}
	}
	b.ReportMetric(float64(reading)/float64(b.N*len(files)), "ns/op")
	b.ReportMetric(float64(reading)/float64(decoding), "read/decode")
}

// photoOf returns a JPEG of a drawn photo, with the grain that makes a real one slow to decode.
func photoOf(b *testing.B, width, height int) []byte {
	small := camera{turn: 0.1, lean: 0.1, shadow: 0.4}.shoot(paperPuzzle(newRandom(1), inProgress), 1)
	img, r := image.NewGray(image.Rect(0, 0, width, height)), newRandom(1)
	xdraw.ApproxBiLinear.Scale(img, img.Rect, small, small.Bounds(), draw.Src, nil)
	colour := image.NewYCbCr(img.Rect, image.YCbCrSubsampleRatio420)
	for i, v := range img.Pix {
		colour.Y[i] = v - min(v, uint8(r.IntN(8)))
	}
	for i := range colour.Cb {
		colour.Cb[i], colour.Cr[i] = 124, 131
	}
	return asJPEG(b, colour, 90)
}

// BenchmarkPhoto reports the time of Read over that of decoding the photo or a
// 12-megapixel one, whichever takes longer: the mean, and the worst photo's.
func BenchmarkPhoto(b *testing.B) {
	twelve := photoOf(b, 4032, 3024)
	timed := func(run func()) float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	}
	decoding := func(file []byte) float64 { return timed(func() { must(jpeg.Decode(bytes.NewReader(file))) }) }
	measure := func(b *testing.B, files ...[]byte) {
		var ratios []float64
		var sum float64
		for b.Loop() {
			for _, file := range files {
				ratio := timed(func() { _, _ = Read(b.Context(), bytes.NewReader(file), nil) }) / max(decoding(file), decoding(twelve))
				ratios, sum = append(ratios, ratio), sum+ratio
			}
		}
		b.ReportMetric(sum/float64(len(ratios)), "read/decode")
		b.ReportMetric(slices.Max(ratios), "worst")
	}
	b.Run("12MP", func(b *testing.B) { measure(b, twelve) })
	b.Run("50MP", func(b *testing.B) { measure(b, photoOf(b, 8160, 6144)) })
	b.Run("real", func(b *testing.B) {
		var files [][]byte
		for i, l := range labelledImages(b, "photos") {
			if i%8 == 0 {
				files = append(files, l.data)
			}
		}
		measure(b, files...)
	})
}

var burstFile = flag.String("burst", "", "a `file` for BenchmarkBurst to read too, such as a progressive JPEG")

// BenchmarkBurst reads 24 pictures, and reports the most memory that the Go
// runtime held meanwhile, under the bot's soft limit. As in the bot, each caller
// holds its own copy of the file.
func BenchmarkBurst(b *testing.B) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(150 << 20))
	burst := func(b *testing.B, file []byte, size, atOnce int) {
		debug.FreeOSMemory()
		peak := watchMemory()
		for b.Loop() {
			var readers errgroup.Group
			readers.SetLimit(atOnce)
			for range 24 {
				readers.Go(func() error {
					padded := make([]byte, size)
					copy(padded, file)
					_, err := Read(b.Context(), bytes.NewReader(padded), nil)
					return err
				})
			}
			if err := readers.Wait(); err != nil {
				b.Error(err)
			}
		}
		b.ReportMetric(float64(peak())/1e6, "peak-MB")
	}
	b.Run("phone screenshots", func(b *testing.B) { burst(b, asPNG(b, screenshotOf(1290, 2796).RGBA), 1<<20, 24) })
	b.Run("5K at the byte limit", func(b *testing.B) { burst(b, asPNG(b, screenshotOf(5120, 2880).RGBA), decode.MaxBytes, 3) })
	b.Run("50MP at the byte limit", func(b *testing.B) { burst(b, photoOf(b, 8160, 6144), decode.MaxBytes, 3) })
	if *burstFile != "" {
		b.Run("file", func(b *testing.B) { burst(b, must(os.ReadFile(*burstFile)), decode.MaxBytes, 3) })
	}
}

// watchMemory samples the runtime's memory until the function that it returns is called.
func watchMemory() (peak func() uint64) {
	result := make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case result <- most:
				return
			case <-time.After(time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-result }
}
