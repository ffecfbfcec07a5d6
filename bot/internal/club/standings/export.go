package standings

import (
	"bytes"
	"context"
	"encoding/csv"
	"regexp"
	"strconv"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// MaxExportRows stays under Discord's 10 MiB for a file, even if every title is 400 bytes.
const MaxExportRows = 20_000

// Export returns a server's results as a CSV file, and how many rows that has.
func (s Standings) Export(ctx context.Context, guild discord.ID) (file discord.File, rows int, err error) {
	results, err := s.Store.Results(ctx, guild, MaxExportRows)
	return discord.File{Name: "sudoku-contests.csv", ContentType: "text/csv; charset=utf-8", Data: resultsCSV(results)}, len(results), err
}

func resultsCSV(results []store.Result) []byte {
	// Without a byte-order mark, Excel garbles titles that are not ASCII.
	file := bytes.NewBufferString("\ufeff")
	rows := csv.NewWriter(file)
	rows.Write([]string{"contest", "title", "channel", "status", "closes", "member", "place", "tries", "last_try", "season", "result", "kind", "seconds"})
	for _, r := range results {
		rows.Write([]string{strconv.Itoa(r.Contest), escapeFormulas(r.Title), string(r.Channel), statusCell(r), timeCell(r.Deadline),
			string(r.Member), numberCell(r.Place), numberCell(r.Tries), timeCell(r.LastTry), numberCell(r.Season), resultCell(r),
			string(r.Kind), numberCell(int(r.Elapsed.Seconds()))})
	}
	rows.Flush() // writing to memory cannot fail
	return file.Bytes()
}

// formulaStart finds where a spreadsheet could take text for a formula: at the
// start, or after a separator, since one that expects another separator than
// ours splits a quoted title too. Blanks and quotes in between hide nothing.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([\s\pZ\pC"]*[=+\-@＝＋－＠])`)

// escapeFormulas puts an apostrophe, which marks a cell as text, before each would-be formula.
func escapeFormulas(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

func statusCell(r store.Result) string {
	switch {
	case r.Live:
		return "live"
	case r.Cancelled:
		return "cancelled"
	}
	return "closed"
}

func resultCell(r store.Result) string {
	switch {
	case r.Member == "":
		return ""
	case r.Disqualified:
		return "disqualified"
	case !r.Solved:
		return "unsolved"
	case r.Unranked:
		return "unranked"
	}
	return "solved"
}

func numberCell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
