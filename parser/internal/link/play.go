package link

import (
	"compress/zlib"
	"encoding/base32"
	"io"
	"net/url"
	"slices"
	"strings"

	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/lzstring"
)

// playSites are the sites, beside SudokuPad's, to which people may be sent.
var playSites = []string{
	"f-puzzles.com", "sudokumaker.app", "sudoku.coach", wikiDomain, "sudokuexchange.com",
	"puzz.link", "pzv.jp", "chiark.greenend.org.uk",
}

// PlayURL returns a link to the same puzzle on a known site, with only what a
// player needs. A short link is returned as it is, since its data is elsewhere.
func PlayURL(text string) (string, bool) {
	var dec Decoder
	dec.earn(text)
	b, err := dec.read(text)
	if _, isShort := err.(shortID); isShort || err == nil && !dec.unpacked.Exists() && !b.HasEntries() {
		return onKnownSite(text)
	}
	if err != nil || !dec.unpacked.Exists() {
		return "", false
	}
	play := jsonformat.Play{Fog: b.HasFog(), Rules: b.RulesText}
	switch root := dec.unpacked; {
	case root.Get("gridSize").Exists():
		return "https://sudoku.coach/en/play/" + coachPrefix + packZlib(play.Coach(root)), true
	case root.Get("formatVersion").Exists():
		if play.Fog {
			return "", false // only SudokuPad hides what is under fog
		}
		return "https://sudokumaker.app/?puzzle=" + strings.ReplaceAll(lzstring.Compress(play.SudokuMaker(root)), "/", "-"), true
	case root.Get("grid").Exists():
		return padURL("fpuzzles", play.FPuzzles(root)), true
	}
	return padURL("scl", play.SCL(dec.unpacked)), true
}

func padURL(format, data string) string {
	return "https://sudokupad.app/?puzzleid=" + format + url.QueryEscape(lzstring.Compress(data))
}

// packZlib undoes [unpackZlib].
func packZlib(text string) string {
	var packed strings.Builder
	encoder := base32.NewEncoder(base32.HexEncoding.WithPadding(base32.NoPadding), &packed)
	zipper := zlib.NewWriter(encoder)
	_, _ = io.WriteString(zipper, text) // writing to memory cannot fail
	zipper.Close()
	encoder.Close()
	return strings.ToLower(packed.String())
}

// onKnownSite returns a link with its scheme, if a browser would take it to a known site.
func onKnownSite(text string) (string, bool) {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.User != nil || u.Scheme != "https" && u.Scheme != "http" {
		return "", false
	}
	if site := (address{host: u.Host}); !isPadSite(site) && !slices.ContainsFunc(playSites, site.on) {
		return "", false
	}
	return text, true
}
