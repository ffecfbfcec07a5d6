package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/gateway"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/msg"
)

const guildsPage = 200

// An Inspection is what Discord says about the bot.
type Inspection struct {
	Application
	BotName        string
	IdentifiesLeft int           // how often the bot may still log in today; -1 if Discord does not say
	IdentifiesBack time.Duration // until that number is renewed
	Missing        []string      // configured commands that are not registered
	Outdated       []string      // configured commands that are registered in another form
	Servers        []Server
	Unchecked      []error // the parts that Discord would not tell, each with its cause
}

// A Server is one that the bot is in.
type Server struct {
	ID          ID           `json:"id"`
	Name        string       `json:"name"`
	Permissions *Permissions `json:"permissions,string"` // from its roles; nil if Discord does not say
}

// Inspect asks Discord about the bot without connecting to the gateway, so it
// is safe beside a running bot. It fails only if it cannot learn who the bot is.
func (c *Client) Inspect(ctx context.Context) (Inspection, error) {
	client := c.rest.WithShortRetry()
	defer c.rest.CloseIdle()
	app, err := getApplication(ctx, client)
	if err != nil {
		return Inspection{}, err
	}
	found := Inspection{Application: app, IdentifiesLeft: -1}
	note := func(part string, err error) {
		if err != nil {
			found.Unchecked = append(found.Unchecked, fmt.Errorf("%s: %w", part, err))
		}
	}

	user, err := rest.Get[discordgo.User](ctx, client, "/users/@me")
	note("the bot's name", err)
	found.BotName = user.Username

	plan, err := gateway.GetPlan(ctx, client)
	note("the gateway", err)
	if left := plan.Limit.Remaining; left != nil {
		found.IdentifiesLeft, found.IdentifiesBack = *left, plan.UntilReset()
	}

	found.Missing, found.Outdated, err = c.staleCommands(ctx, client, app)
	note("the commands", err)
	found.Servers, err = listServers(ctx, client)
	note("the servers", err)
	return found, nil
}

func (c *Client) staleCommands(ctx context.Context, client *rest.Client, app Application) (missing, outdated []string, err error) {
	registered, err := rest.Get[[]commandPayload](ctx, client, c.commandsPath(app)+"?with_localizations=true")
	// A field of another type belongs to a command that is not ours as it stands.
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !mistyped {
		return nil, nil, err
	}
	for _, want := range c.commandPayloads(app, msg.Languages()) {
		i := slices.IndexFunc(registered, func(got commandPayload) bool {
			return got.Name == want.Name && cmp.Or(got.Type, discordgo.ChatApplicationCommand) == want.Type
		})
		if i < 0 {
			missing = append(missing, want.Name)
		} else if !want.matches(registered[i]) {
			outdated = append(outdated, want.Name)
		}
	}
	return missing, outdated, nil
}

func listServers(ctx context.Context, client *rest.Client) (servers []Server, err error) {
	for after := ID("0"); ; after = servers[len(servers)-1].ID {
		page, err := rest.Get[[]Server](ctx, client, fmt.Sprintf("/users/@me/guilds?limit=%d&after=%s", guildsPage, after))
		page = slices.DeleteFunc(page, func(s Server) bool { return s.ID.Compare(after) <= 0 }) // a proxy may ignore after
		slices.SortFunc(page, func(a, b Server) int { return a.ID.Compare(b.ID) })
		if servers = append(servers, page...); err != nil || len(page) < guildsPage {
			return servers, err
		}
	}
}
