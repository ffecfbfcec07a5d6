package discord

import (
	"encoding/json"
	"testing"
)

func TestTargetHoldsWhatAnotherBotShows(t *testing.T) {
	var target wireTarget
	err := json.Unmarshal([]byte(`{"content":"own",
		"embeds":[
			{"type":"article","description":"preview"},
			{"type":"rich","description":"embed","fields":[{"value":"field"}],"image":{"proxy_url":"https://media.discordapp.net/a"}}],
		"components":[{"type":17,"spoiler":true,"components":[
			{"type":10,"content":"layout"},
			{"type":12,"items":[{"media":{"proxy_url":"https://media.discordapp.net/b"}}]}]}]}`), &target)
	if err != nil {
		t.Fatal(err)
	}
	m := target.message()
	if m.Content != "own\nembed\nfield\n||layout||" || len(m.Attachments) != 2 || m.Attachments[0].Spoiler || !m.Attachments[1].Spoiler {
		t.Errorf("got %+v", m)
	}
}
