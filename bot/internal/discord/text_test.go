package discord

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"Week 3: a hard-ish one, #4.": "Week 3: a hard-ish one, #4.",
		"**a** _b_ ~~c~~ ||d|| `e`\\": "\\*\\*a\\*\\* \\_b\\_ \\~\\~c\\~\\~ \\|\\|d\\|\\| \\`e\\`\\\\",
		"@everyone <@1> <#2>":         "@\u200beveryone \\<@\u200b1\\> \\<#2\\>",
		"[a](https://b.example)":      `\[a\](https\://b.example)`,
		"discord.gg/abc and/or":       `discord.gg\/abc and/or`,
		"\n# a\r\n> b\u2028c\u202e":   `\# a  \> b c`,
		"- a":                         `\- a`,
		"12. a":                       `12\. a`,
		"数独 é\xff":                    "数独 é\ufffd",
	} {
		equal(t, text, Escape(text), want)
	}
}

func TestClipCountsCharacters(t *testing.T) {
	equal(t, "cut", clip("数独です", 2), "数独")
	equal(t, "whole", clip("数独", 3), "数独")
}

func TestLink(t *testing.T) {
	equal(t, "in a server", Link("1", "2", "3"), "https://discord.com/channels/1/2/3")
	equal(t, "in a DM", Link("", "2", "3"), "https://discord.com/channels/@me/2/3")
}

func TestMentions(t *testing.T) {
	for text, want := range map[string]bool{
		"<@1>": true, "a <@!1> b": true, "<@&2>": true, "```a``` <@1>": true, "`<@1>` <@1>": true, "a ` <@1>": true, "\\`<@1>`": true,
		"<@12>": false, "<@2>": false, "<@&1>": false, "`<@1>`": false, "```\n` <@1>\n```": false, "``a`<@1>``": false, `\<@1>`: false,
	} {
		equal(t, text, mentions(text, "1", "2"), want)
	}
}

// Whatever a member writes, only the event's name changes.
func FuzzDisguise(f *testing.F) {
	for _, text := range []string{"", "t", `"t":"READY"`, `\"t": "X`, `"t`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		content, _ := json.Marshal(text)
		for _, layout := range []string{`{"t":NAME,"op":0,"d":{"content":TEXT}}`, `{"d": {"content": TEXT}, "op": 0, "t" : NAME}`} {
			for name, want := range map[string]string{`"MESSAGE_CREATE"`: `"message_create"`, `"READY"`: `"READY"`, `null`: `null`} {
				message := []byte(strings.NewReplacer("NAME", name, "TEXT", string(content)).Replace(layout))
				equal(t, "is an event", disguise(message), name != "null")
				equal(t, "message", string(message), strings.NewReplacer("NAME", want, "TEXT", string(content)).Replace(layout))
			}
		}
	})
}
