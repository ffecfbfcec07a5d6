package club

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// mostRows stays under Discord's 10 MiB for a file, even if every title is 400 bytes.
const mostRows = 20_000

// export answers /sudoku-mod export.
func (c *Club) export(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	results, err := c.store.Results(ctx, string(in.Guild), mostRows)
	if err != nil {
		return discord.Response{}, err
	}
	if len(results) == 0 {
		return say("There is nothing to export yet. Start a contest with `/sudoku-mod open`."), nil
	}
	if !in.Bot.Has(discord.AttachFiles) {
		return discord.Response{}, refuse("⚠️ I lack Attach Files in %s. Ask an admin to allow it, or use another channel.", channelName(in.Channel))
	}
	response := say("Here are this server's contests, newest first, with a row for each member who answered.")
	if len(results) == mostRows {
		response.Content += fmt.Sprintf(" I stopped at %d rows.", mostRows)
	}
	response.Files = []discord.File{{Name: "sudoku-contests.csv", ContentType: "text/csv; charset=utf-8", Data: resultsCSV(results)}}
	return response, nil
}

func resultsCSV(results []store.Result) []byte {
	// Without a byte-order mark, Excel garbles titles that are not ASCII.
	file := bytes.NewBufferString("\ufeff")
	rows := csv.NewWriter(file)
	rows.Write([]string{"contest", "title", "channel", "status", "closes", "member", "place", "tries", "last_try"})
	for _, r := range results {
		status := "closed"
		if r.Live {
			status = "live"
		}
		rows.Write([]string{strconv.Itoa(r.Contest), defuse(r.Title), r.Channel, status, timeCell(r.Deadline),
			r.Member, numberCell(r.Place), numberCell(r.Tries), timeCell(r.LastTry)})
	}
	rows.Flush() // writing to memory cannot fail
	return file.Bytes()
}

// formulaStart finds where a spreadsheet could take text for a formula: at the
// start, or after a separator, since one that expects another separator than
// ours splits a quoted title too. Blanks and quotes in between hide nothing.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([\s\pZ\pC"]*[=+\-@＝＋－＠])`)

// defuse puts an apostrophe, which marks a cell as text, before each would-be formula.
func defuse(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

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
