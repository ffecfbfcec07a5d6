package discord

import (
	"encoding/json"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
)

func TestTargetHoldsWhatAnotherBotShows(t *testing.T) {
	var target messageData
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
	c, _ := New(Config{Token: "token"})
	m := c.toTarget(&target, Place{})
	if m.Content != "own\nembed\nfield\n||layout||" || len(m.Attachments) != 2 || m.Attachments[0].Spoiler || !m.Attachments[1].Spoiler {
		t.Errorf("got %+v", m)
	}
}

func TestDownload(t *testing.T) {
	r := newFixture(t).start()
	file := r.heard(r.ana.Post(r.general, "", discordtest.File{Name: "message.txt", Data: []byte("12345")})).Attachments[0]
	r.Fail(discordtest.Download, 1, discordtest.ServerError(503))
	data, err := r.client.Download(t.Context(), file, 5)
	wantErr(t, err, nil)
	equal(t, "data", string(data), "12345")
	equal(t, "token sent", r.Requests(discordtest.Download)[0].Header.Get("Authorization"), "")

	_, err = r.client.Download(t.Context(), file, 4)
	wantErr(t, err, ErrTooLarge)
	equal(t, "requests", len(r.Requests(discordtest.Download)), 2)

	file.Size = 0
	_, err = r.client.Download(t.Context(), file, 4)
	wantErr(t, err, ErrTooLarge)

	r.Fail(discordtest.Download, discordtest.Always, discordtest.Cut)
	if _, err = r.client.Download(t.Context(), file, 5); err == nil || strings.Contains(err.Error(), "message.txt") {
		t.Errorf("err = %v, want one without the address", err)
	}
}
