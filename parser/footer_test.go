package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// replyGrid is a grid as the bot writes it.
const replyGrid = `   1  2  3   4  5  6   7  8  9
1 [8] 3  . | .  7  . | .  .  .
2  6  .  . | 1  9  5 | .  .  .
3  .  9 [8]| .  .  . | .  6  .
  ---------+---------+---------
4 [8] .  . | .  6  . | .  .  3
5  4  .  . | 8  .  3 | .  . (1)
6  7  .  . | .  2  . | .  .  6
  ---------+---------+---------
7  .  6  . | .  .  . | 2  8  .
8  .  .  . | 4  1  9 | .  .  5
9  .  .  . | .  8  . | .  7  ?`

const replyWords = `❌ **Invalid**: 2 duplicates
- 8 appears twice in column 1: r1c1, r4c1
- 8 appears twice in box 1 (top left): r1c1, r3c3
Extra rules checked: diagonal, anti-knight.
This puzzle has extra rules that were not checked: killer cages, arrows.
I am not sure of 1 cell, marked ?: r9c9.
`

const replyFooter = `
rules: diagonal, anti-knight
not checked: killer cages, arrows
? = unsure
regions:
aaaabbccc
aaabbbccc
aabbbbccc
dddeeefff
dddeeefff
dddeeefff
ggghhhiii
ggghhhiii
ggghhhiii`

// copies returns a reply in the forms in which it comes back.
func copies(reply string) map[string]string {
	bare := strings.ReplaceAll(reply, "```", "")
	return map[string]string{
		"whole":            reply,
		"without fences":   bare,
		"flattened":        flatten(reply),
		"squeezed":         squeeze(bare),
		"spoilered":        "||" + reply + "||",
		"spoilered, flat":  "||" + flatten(bare) + "||",
		"quoted":           "> " + strings.ReplaceAll(reply, "\n", "\n> "),
		"Windows, doubled": strings.ReplaceAll(reply, "\n", "\r\n\r\n"),
	}
}

func TestReplyPastesBack(t *testing.T) {
	want := "8" + classic[1:80] + "."
	reply := replyWords + "```\n" + replyGrid + replyFooter + "\n```"
	for name, text := range copies(reply + "\n" + reply + "\n-# 3 more boards were left out.") {
		t.Run(name, func(t *testing.T) {
			wantBoards(t, text, want, want)
			for _, m := range parser.Find(text) {
				rules := m.Board.Rules()
				if rules.Extras() != validator.Diagonals|validator.AntiKnight || rules.Region(validator.Cell{Row: 0, Col: 3}) != 0 {
					t.Errorf("rules %v, and r1c4 in region %d", rules.Extras().Names(), rules.Region(validator.Cell{Row: 0, Col: 3}))
				}
				if got := fmt.Sprint(m.Unchecked, m.Unsure); got != "[killer cages arrows] [r9c9]" || len(m.Unchecked) != 2 {
					t.Errorf("unchecked and unsure are %s", got)
				}
			}
		})
	}
}

func TestLabelledGridsPasteBack(t *testing.T) {
	for _, board := range []string{four, six, large, "11..2.3..4.....2", solved, strings.Repeat("G", 256)} {
		size := sizeOf(board)
		header := strings.Join(strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16")[:size], "  ")
		for _, s := range []style{{cell: " ", box: "|", band: "\n  ------+------\n"}, {cell: " "}} {
			s.digit, s.blank, s.open, s.before = "[#]", " . ", "# ", "Board 2\n```\n   "+header+"\n"
			for name, text := range copies(s.write(board) + "\n```\nThe next:\n" + replyGrid) {
				t.Run(fmt.Sprint(size, name), func(t *testing.T) { wantBoards(t, text, board, "8"+classic[1:80]+".") })
			}
		}
	}
}

func TestBrokenFooterIsANearMiss(t *testing.T) {
	for name, footer := range map[string]string{
		"unknown rule":     "\nrules: sandwich",
		"no rule":          "\nrules: @everyone",
		"no regions":       "\nregions:",
		"a row is missing": replyFooter[:len(replyFooter)-10],
		"a row too many":   replyFooter + "\nggghhhiii",
		"a short row":      strings.Replace(replyFooter, "aaabbbccc", "aaabbbcc", 1),
		"a stray letter":   strings.Replace(replyFooter, "aaabbbccc", "aaabZbccc", 1),
		"uneven regions":   strings.Replace(replyFooter, "aaabbbccc", "aaabbbbcc", 1),
		"markup as a rule": "\nnot checked: <@1234>",
		"a long rule":      "\nnot checked: " + strings.Repeat("very ", 10),
		"too many rules":   "\nnot checked: " + strings.Repeat("cages, ", 30) + "arrows",
	} {
		for form, text := range copies(replyGrid + footer) {
			matches := parser.Find(text, parser.Unasked())
			if len(matches) != 1 || matches[0].Err == nil || matches[0].Err.Code != parser.BadRules {
				t.Errorf("%s, %s: got %q", name, form, summary(matches))
			}
		}
	}
}

func TestWhichBoardAFooterBelongsTo(t *testing.T) {
	regions := replyFooter[strings.Index(replyFooter, "\nregions:"):]
	for text, want := range map[string]bool{
		replyGrid + " <- fixed" + replyFooter:             true,
		replyGrid + "\nI changed r4c1" + regions:          true,
		classic + "\nrules: anti-king":                    true,
		replyGrid + "\nour house rules: diagonal":         false,
		classic + "\nsee you in 2026 rules: anti-king":    false,
		"rules: anti-king" + regions + "\n\n" + replyGrid: false,
	} {
		if board, err := parser.Parse(text); err != nil || (board.Rules() != validator.Rules{}) != want {
			t.Errorf("got the rules %v, %v, for\n%s", board.Rules().Extras().Names(), err, text)
		}
	}
}

func TestUnsureCells(t *testing.T) {
	full := "?" + solved[1:40] + "?" + solved[41:]
	both := []validator.Cell{{Row: 0, Col: 0}, {Row: 4, Col: 4}}
	for name, test := range map[string]struct {
		text string
		want []validator.Cell
	}{
		"the only blank":       {spaced.write(full), nil},
		"named in the footer":  {spaced.write(full) + "\n? = unsure", both},
		"beside another blank": {spaced.write(full[:80] + "."), both},
		"beside zeros":         {full[:80] + "0", both},
	} {
		matches := parser.Find(test.text)
		if len(matches) != 1 || matches[0].Err != nil || !slices.Equal(matches[0].Unsure, test.want) {
			t.Errorf("%s: got %q", name, summary(matches))
		}
	}
}

func TestCluesAreNamedAsUnchecked(t *testing.T) {
	for name, text := range copies(replyGrid + "\nrules: normal sudoku rules apply\nclues: killer, kropki-white\nnot checked: fog") {
		if matches := parser.Find(text); len(matches) != 1 || !slices.Equal(matches[0].Unchecked, []source.Rule{"killer", "kropki-white", "fog"}) {
			t.Errorf("%s: got %+v", name, matches)
		}
	}
	wantBoards(t, spaced.write(classic)+"\nclues: 30", classic)
}

// The parser knows none of these words.
func TestTranslatedReplyPastesBack(t *testing.T) {
	for _, words := range []string{
		"❌ **無効**: 重複が2件\n- 列1に8が2回あります: r1c1、r4c1\n- ボックス1(左上)に8が2回: r1c1、r3c3\n一二マスが未確定です。空きマスは51個、81マス中30個です。",
		"❌ **Неверно**: 2 повтора\n- 8 встречается 2 раза в столбце 1: r1c1, r4c1\n- 12 в строке 10: r10c12, r10c13 и r10c14\n- 3 и 4 в r1c2, r1c3: 7, а не 9",
		"❌ **Inválido**: 2 repetidos\n- O 8 aparece 2 vezes na coluna 1: r1c1 e r4c1\n- Há 3 e 4 a mais: r1c2 (3), r1c3 (4), r2c2 (1), r2c3 (2)",
		"❌ **Non valide** : 2 doublons\n- 8 apparaît 2 fois dans la colonne 1 : r1c1, r4c1\n- Il y a 1 234 grilles, de r1c1 à r9c9",
	} {
		for name, text := range copies(words + "\n```\n" + replyGrid + replyFooter + "\n```\n" + words) {
			t.Run(name, func(t *testing.T) { wantBoards(t, text, "8"+classic[1:80]+".") })
		}
	}
}
