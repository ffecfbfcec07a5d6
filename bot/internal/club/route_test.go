package club

import (
	"testing"

	"sudokubot/bot/internal/discord"
)

func TestEverySubcommandHasAHandler(t *testing.T) {
	for _, command := range Commands() {
		for _, subcommand := range command.Options {
			if name := command.Name + " " + subcommand.Name; !isRouted(name) {
				t.Errorf("/%s has none", name)
			}
		}
	}
}

// These ids are on old messages, so they must always reach a handler with the same argument.
func TestIDsAreFrozen(t *testing.T) {
	for id, argument := range map[string]string{
		"club:submit": "", "club:forget": "", "club:keep": "", "club:everywhere": "", "club:archive": "",
		"club:post:a4ayc_80:1...": "a4ayc_80:1...", "club:send:a4ayc_80:club-key": "a4ayc_80:club-key",
		"club:answer:7": "7", "club:confirm:7": "7", "club:standings:7": "7", "club:late:41": "41", "club:archive:41": "41",
		"club:start:7": "7", "club:cancel:7": "7", "club:solvers:7:10": "7:10",
		"club:queue:up:3": "up:3", "club:accept:3:1234": "3:1234", "club:decline:3": "3",
	} {
		if r := newRequest(nil, discord.Interaction{Kind: discord.ButtonPress, Name: id}); !isRouted(r.route) || r.argument != argument {
			t.Errorf("%s goes to %s with %q", id, r.route, r.argument)
		}
	}
}

func isRouted(route string) bool {
	return anywhere[route] != nil || inServers[route] != nil || forModerators[route] != nil
}
