package discord

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

// The ways in which an application can be installed.
const guildInstall, userInstall = 0, 1

// An Application is the bot's entry in Discord's developer portal. discordgo's
// type lacks the install settings.
type Application struct {
	ID    ID      `json:"id"`
	Flags *uint64 `json:"flags"`
	// Installs has a key for each way in which the portal lets it be installed.
	Installs map[int]struct {
		Defaults *installDefaults `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
	Defaults         *installDefaults `json:"install_params"` // the older form, for servers
	CustomInstallURL string           `json:"custom_install_url"`
	Public           bool             `json:"bot_public"`                // anybody may add the bot to a server
	NeedsCodeGrant   bool             `json:"bot_require_code_grant"`    // the invite link does not work
	InteractionsURL  string           `json:"interactions_endpoint_url"` // if set, interactions never reach the gateway
}

// installDefaults are what the Add App button asks for.
type installDefaults struct {
	Scopes []string `json:"scopes"`
}

// InstallsWithoutBot reports whether Add App gives a server only the commands.
func (a Application) InstallsWithoutBot() bool {
	defaults := cmp.Or(a.Installs[guildInstall].Defaults, a.Defaults)
	return a.CustomInstallURL == "" && defaults != nil && !slices.Contains(defaults.Scopes, "bot")
}

// MayReadMessages reports whether the Message Content intent is granted. If
// Discord does not say, it is true, and the gateway may still refuse.
func (a Application) MayReadMessages() bool {
	const flagsMessageContent = 1<<18 | 1<<19
	return a.Flags == nil || *a.Flags&flagsMessageContent != 0
}

// usersMayInstall reports whether User Install is on. If Discord does not say,
// it is true, which is the default for a new application.
func (a Application) usersMayInstall() bool {
	_, allowed := a.Installs[userInstall]
	return allowed || len(a.Installs) == 0
}

// getApplication asks who the bot is. A proxy may not serve every route, so it
// falls back on the bot's user, which has the same id in all but very old bots.
func getApplication(ctx context.Context, client *rest.Client) (app Application, err error) {
	for _, path := range []string{"/applications/@me", "/oauth2/applications/@me"} {
		if app, err = rest.Get[Application](ctx, client, path); !rest.NotServed(err) {
			return app, err
		}
	}
	user, err := rest.Get[discordgo.User](ctx, client, "/users/@me")
	return Application{ID: ID(user.ID)}, err
}

// InviteLink returns the link that adds the bot to a server.
func (a Application) InviteLink() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		a.ID, Usual|EmbedLinks|ManageMessages|PrivateThreads)
}
