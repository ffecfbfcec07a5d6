package screenshot

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/draw"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// screenshotOf draws a game in progress on a screen of the given size.
func screenshotOf(width, height int) canvas {
	a := plainApp(min(width*10/95, height/12))
	a.screen, a.origin = image.Pt(width, height), image.Pt(width/80, height/7)
	a.thin, a.thick, a.controls, a.highlight, a.selection, a.marks = 2, 5, true, true, tinted, gridMarks
	return a.draw(game{board: underway, givens: puzzle, selected: 40, marks: map[int]string{3: "26", 5: "268", 6: "49", 8: "24", 10: "27"}})
}

// BenchmarkRead reports the time of Read, which includes decoding, over that of decoding alone.
func BenchmarkRead(b *testing.B) {
	phone := screenshotOf(1170, 2532)
	b.Run("drawn.png", func(b *testing.B) { readBesideDecode(b, asPNG(b, phone.RGBA)) })
	b.Run("drawn.jpg", func(b *testing.B) { readBesideDecode(b, asJPEG(b, phone.RGBA, 85)) })
	b.Run("palette.png", func(b *testing.B) {
		indexed := image.NewPaletted(phone.Rect, palette.WebSafe)
		draw.Draw(indexed, phone.Rect, phone, image.Point{}, draw.Src)
		readBesideDecode(b, asPNG(b, indexed))
	})
	b.Run("real", func(b *testing.B) {
		var files [][]byte
		for _, l := range labelledImages(b) {
			if config, _, _ := image.DecodeConfig(bytes.NewReader(l.data)); config.Width >= 1080 && config.Height >= 1900 {
				files = append(files, l.data)
			}
		}
		readBesideDecode(b, files...)
	})
}

func readBesideDecode(b *testing.B, files ...[]byte) {
	var decoding, reading time.Duration
	for b.Loop() {
		for _, file := range files {
			start := time.Now()
			if _, _, err := image.Decode(bytes.NewReader(file)); err != nil {
				b.Fatal(err)
			}
			decoded := time.Now()
			if _, err := Read(b.Context(), bytes.NewReader(file)); err != nil {
				b.Fatal(err)
			}
			decoding += decoded.Sub(start)
			reading += time.Since(decoded)
		}
	}
	b.ReportMetric(float64(reading)/float64(b.N*len(files)), "ns/op")
	b.ReportMetric(float64(reading)/float64(decoding), "read/decode")
}

// BenchmarkBurst reads 24 screenshots, and reports the most memory that the Go
// runtime held meanwhile, under the bot's soft limit. As in the bot, each caller
// holds its own copy of the file.
func BenchmarkBurst(b *testing.B) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(150 << 20))
	for _, load := range []struct {
		name                         string
		width, height, bytes, atOnce int
	}{
		{"phone", 1290, 2796, 1 << 20, 24},
		{"5K", 5120, 2880, 4 << 20, 4},
		{"5K at the byte limit", 5120, 2880, MaxBytes, 4},
	} {
		b.Run(load.name, func(b *testing.B) {
			file := asPNG(b, screenshotOf(load.width, load.height).RGBA)
			debug.FreeOSMemory()
			peak := watchMemory()
			for b.Loop() {
				var burst errgroup.Group
				burst.SetLimit(load.atOnce)
				for range 24 {
					burst.Go(func() error {
						padded := make([]byte, load.bytes)
						copy(padded, file)
						_, err := Read(b.Context(), bytes.NewReader(padded))
						runtime.KeepAlive(padded)
						return err
					})
				}
				if err := burst.Wait(); err != nil {
					b.Error(err)
				}
			}
			b.ReportMetric(float64(peak())/1e6, "peak-MB")
		})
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
