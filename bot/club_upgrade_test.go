package bot_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/discordtest"
)

// The first release left a posted puzzle, a closed contest and one whose
// announcement it had not recorded. The server has since changed its language.
func TestAnUpgradeKeepsTheFirstReleasesPuzzlesAndContests(t *testing.T) {
	w := newStoppedWorld(t)
	w.guild.SetLocale("de")
	client, err := discord.New(discord.Config{Token: w.Token, APIURL: w.URL})
	if err != nil {
		t.Fatal(err)
	}
	send := func(c *discordtest.Channel, content string, buttons ...discord.Button) discordtest.Message {
		if _, err := client.Send(t.Context(), discord.ID(c.ID), "", discord.Post{Content: content, Buttons: buttons}); err != nil {
			t.Fatal(err)
		}
		return c.WaitBotMessage(content)
	}
	side := w.guild.AddChannel("side")
	old := send(w.general, "🏁 Contest: **Week 1**", discord.Button{ID: "club:answer:1", Label: "Answer"})
	send(w.general, "🏆 Results of **Week 1**: "+linkTo(old)+"\n1 member solved it.")
	live := send(side, "🏁 Contest: **Week 2**", discord.Button{ID: "club:answer:2", Label: "Answer"})
	post := send(side, "🧩 **Puzzle #1** from "+w.ana.Mention()+": a 4x4 diagonal sudoku with 14 clues")

	schema, err := os.ReadFile("internal/store/migrations/001_first.sql")
	if err != nil {
		t.Fatal(err)
	}
	const small = ".23434124321214.;rising-diagonal,falling-diagonal"
	_, err = w.database().Exec(string(schema) + strings.NewReplacer(
		"GUILD", w.guild.ID, "GENERAL", w.general.ID, "SIDE", side.ID, "ANA", w.ana.ID, "OLD", old.ID, "POST", post.ID,
		"PAST", fmt.Sprint(w.now().UnixMilli()), "SOON", fmt.Sprint(w.now().Add(time.Hour).UnixMilli()),
	).Replace(`
		PRAGMA application_id = 0x53646b75; PRAGMA user_version = 1;
		INSERT INTO servers VALUES ('GUILD', '', 1, NULL);
		INSERT INTO puzzles VALUES ('GUILD', 1, 'a', 'OLD', '`+small+`', 'old', 1, 'ANA', 'SIDE', 'POST');
		INSERT INTO contests VALUES
			(1, 'GUILD', 'GENERAL', '1', 'Week 1', '`+otherPuzzle+`', '`+otherSolution+`', 'old', 1, 3, 'report', PAST, 'done', 'OLD', 1),
			(2, 'GUILD', 'SIDE', 'OLD', 'Week 2', '`+puzzle+`', '`+solution+`', 'old', 1, 3, 'report', SOON, 'announcing', '', 0);
		INSERT INTO entrants VALUES (1, 'ANA', 0, 1, 1, PAST)`))
	if err != nil {
		t.Fatal(err)
	}

	w.start()
	w.answer(w.ana, live, solution, "1st place")
	w.waitIdle()
	w.wantSaid(w.member().Slash(side, "sudoku-club archive").WaitAnswer(), linkTo(post))
	if sent := len(w.Requests(discordtest.CreateMessage)); sent != 4 {
		t.Errorf("%d messages were sent, want only the first release's four", sent)
	}
	w.submit(w.general, disguised(otherPuzzle), "Same puzzle as the contest **Week 1**")
	w.answer(w.ana, w.ana.Slash(side, "sudoku-club archive", discordtest.Number("number", 1)).WaitAnswer("diagonal"), "1234341243212143", "**Correct**")
	w.moderate(side, "close")
	w.wantSaid(w.ana.Slash(side, "sudoku-club standings").WaitAnswer(), "**Season 1**", "2 solved, 2 wins")
}
