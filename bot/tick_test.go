package bot_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/parser/lzstring"
)

// These tests hold that a tick means that everything that was sent was checked.

func wantNoTick(t *testing.T, m discordtest.Message, firstWords string) {
	t.Helper()
	if line, _, _ := strings.Cut(m.Content, "\n"); strings.Contains(m.Content, "✅") || !strings.Contains(line, firstWords) {
		t.Errorf("want %s first, and no tick: %v", firstWords, m)
	}
}

// settersLink returns an f-puzzles link to the puzzle, with the digits of a board as
// entries, and with the given fields of JSON.
func settersLink(board string, fields map[string]any) string {
	var rows [9][9]map[string]any
	for i, symbol := range board {
		if rows[i/9][i%9] = map[string]any{}; symbol != '.' {
			rows[i/9][i%9] = map[string]any{"value": symbol - '0', "given": puzzle[i] != '.'}
		}
	}
	data := map[string]any{"size": 9, "grid": rows}
	for key, value := range fields {
		data[key] = value
	}
	text, _ := json.Marshal(data)
	return "https://f-puzzles.com/?load=" + lzstring.Compress(string(text))
}

const unknownRule = "No two even digits may touch at a corner."

func TestWhatCouldNotBeReadLeadsTheReply(t *testing.T) {
	w := newWorld(t)
	link := killerLink(puzzle, "")
	reply := w.ana.Post(w.ana.DM(), link, blackPicture(t)).WaitReply("picture")
	if wantNoTick(t, reply, "**Unreadable**: "); strings.Contains(reply.Content, "Valid") {
		t.Errorf("the bare link got a verdict: %v", reply)
	}
	wantNoTick(t, w.ana.Post(w.ana.DM(), puzzle, blackPicture(t)).WaitReply("**Valid** (board 1 of 2)"), "**Unreadable**")
	wantNoTick(t, w.ana.Post(w.ana.DM(), "https://sudokupad.app/killer1\n"+solution).WaitReply("**Partly checked**"), "**Unreadable**")

	w.moderate(w.general, "channel", discordtest.Text("mode", "everything"))
	wantNoTick(t, w.member().Post(w.general, link, blackPicture(t)).WaitReply(), "**Unreadable**")
	w.member().Post(w.general, puzzle+" and my cat", blackPicture(t)).WaitReply("✅ **Valid**: ")
}

func TestAnUncheckedRuleGetsNoTick(t *testing.T) {
	w := newWorld(t)
	link := padLink(padJSON(puzzle, "", unknownRule))
	wantNoTick(t, w.ana.Post(w.ana.DM(), link+"\n"+solution).WaitReply("written rules"), "**Partly checked**")
	w.ana.Post(w.ana.DM(), padLink(padJSON(puzzle, solution, unknownRule))+"\n"+solution).WaitReply("✅ **Solved**", "setter's solution")
	wantNoTick(t, w.ana.Post(w.ana.DM(), killerLink(puzzle, "")+"\n"+otherPuzzle).WaitReply("does not match"), "**Partly checked**")
}

func TestAReplyTakesItsPuzzleFromTheMessageThatItAnswers(t *testing.T) {
	w := newWorld(t)
	today := w.ana.Post(w.general, "Today's puzzle: "+killerLink(puzzle, ""))
	mention := w.Bot.Mention() + " "
	reply := w.member().Reply(today, mention+twoWrong).WaitReply("**Invalid**", brokenCage, "message that you replied to")
	w.member().Press(reply, whereWrong).WaitAnswer("r1c3, r1c4")
	w.member().Reply(today, fenced(twoWrong)).WaitReply(brokenCage)
	w.member().Reply(today, mention+"done with the killer\n"+solution).WaitReply("✅ **Solved**", "no broken clue")
	w.member().Reply(today, mention+otherPuzzle).WaitReply("✅ **Valid**")
	wantNoTick(t, w.member().Reply(today, mention+"4"+puzzle[1:27]+"."+puzzle[28:36]+"."+puzzle[37:]).WaitReply("does not match"), "**Partly checked**")

	short := w.ana.Post(w.general, "https://sudokupad.app/killer1")
	wantNoTick(t, w.member().Reply(short, fenced(solution)).WaitReply(), "**Partly checked**")
	w.member().Post(w.general, killerLink(puzzle, "")+fenced(twoWrong)).WaitReply(brokenCage, "from the link")
}

func TestAReplyToAnAnnouncementTakesTheContestsPuzzle(t *testing.T) {
	c := newClubhouse(t)
	c.openContest(c.contests, killerLink(puzzle, solution), "Week 1")
	announcement := c.contests.BotMessages()[0]
	c.moderate(c.contests, "close")
	c.member().Reply(announcement, c.Bot.Mention()+" "+twoWrong).WaitReply(brokenCage)
}

func TestAVariantThatIsOnlyNamedIsPartlyChecked(t *testing.T) {
	w := newWorld(t)
	ask := func(text string) discordtest.Message { return w.member().Post(w.general, text).WaitReply() }
	reply := ask("Finished today's anti-knight, is it right?" + fenced(solution))
	if wantNoTick(t, reply, "**Partly checked**"); !strings.Contains(reply.Content, "`rules: anti-knight`") {
		t.Errorf("it does not say how to give the rule: %v", reply)
	}
	wantNoTick(t, ask("Finished today's anti-knight"+fenced(solution+"\nrules: anti-knight")), "**Invalid**")
	wantNoTick(t, ask("My killer:"+fenced(puzzle)), "killer cages")
	// Its 3s share a box, but a jigsaw has none.
	wantNoTick(t, ask("The jigsaw so far:"+fenced("3.........3"+strings.Repeat(".", 61)+"124567...")), "**Partly checked**")
}

func TestEntriesInALinkAreCheckedAndHidden(t *testing.T) {
	w := newWorld(t)
	for board, verdict := range map[string]string{solution: "**Solved**", "." + solution[1:]: "**Valid**", "5355" + puzzle[4:]: "**Invalid**"} {
		reply := w.member().Post(w.general, w.Bot.Mention()+" "+settersLink(board, nil)).WaitReply(verdict)
		hidden := strings.HasPrefix(reply.Content, "||") && strings.Count(reply.Content, "||") == 2 && strings.HasSuffix(reply.Content, "||")
		for _, file := range reply.Files {
			hidden = hidden && file.Spoiler
		}
		if !hidden {
			t.Errorf("the entries are in plain sight: %v", reply)
		}
	}
	if reply := w.ana.Post(w.general, w.Bot.Mention()+" "+settersLink(puzzle, nil)).WaitReply("**Valid**"); strings.HasPrefix(reply.Content, "||") {
		t.Errorf("a bare puzzle is hidden: %v", reply)
	}
}

func TestTheHeadlineTheJSONAndTheExitStatusAgree(t *testing.T) {
	cage := map[string]any{"killercage": []any{map[string]any{"cells": []string{"R1C3", "R1C4"}, "value": "10"}}}
	for _, c := range []struct {
		input, words, json string
		exit               int
	}{
		{settersLink(twoWrong, cage), "Invalid", `"status":"invalid"`, 1},
		{settersLink(solution, cage), "Solved", `"violations":[],"clues":[{"kind":"killer","cells":["r1c3","r1c4"],"value":10}]`, 0},
		{puzzle, "Valid", `"status":"incomplete","empty":51,"conflicts":[],"violations":[],"clues":[]`, 0},
		{solution + "\nnot checked: arrows", "Partly checked", `"valid":false,"status":"uncertain"`, 2},
		{"?" + puzzle[1:], "Unsure", `"status":"uncertain"`, 2},
		{puzzle[1:], "Unreadable", `"error":`, 2},
	} {
		for _, opts := range []bot.CheckOptions{{}, {JSON: true, Clues: true}} {
			var out bytes.Buffer
			opts.Stdin, opts.Stdout = strings.NewReader(c.input), &out
			exit, err := bot.Check(t.Context(), opts)
			if right := opts.JSON && strings.Contains(out.String(), c.json) || strings.HasPrefix(out.String(), c.words+" ("); !right || exit != c.exit || err != nil {
				t.Errorf("%s: got %d, %v and\n%s", c.words, exit, err, &out)
			}
		}
	}
}
