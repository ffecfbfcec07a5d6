package discord

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/msg"
)

func TestCommandsAreRegistered(t *testing.T) {
	f := newFixture(t)
	f.config.Commands = append(slices.Clone(testCommands), Command{Name: "club", Help: msg.Raw("Club"), InDMs: true})
	var got []string
	for _, c := range f.start().Commands() {
		got = append(got, fmt.Sprintf("%s %d %v %v %q", c.Name, c.Type, c.IntegrationTypes, c.Contexts, c.Permissions))
	}
	want := []string{`echo 1 [0 1] [0 1 2] ""`, `Quote 3 [0 1] [0 1 2] ""`, `mod 1 [0] [0] "8192"`, `club 1 [0] [0 1] ""`}
	equal(t, "commands", fmt.Sprint(got), fmt.Sprint(want))
	equal(t, "longest text", f.Commands()[0].Options[0].MaxLength, 100)
	equal(t, "largest number", *f.Commands()[2].Options[0].Options[1].MaxValue, 9)
}

func TestCommandsAreRegisteredWithoutUserInstall(t *testing.T) {
	f := newFixture(t, discordtest.WithoutUserInstall())
	echo := f.start().Commands()[0]
	equal(t, "installs and contexts", fmt.Sprint(echo.IntegrationTypes, echo.Contexts), "[0] [0 1]")
	f.waitLogged("turn on User Install")
	got, err := f.client.Inspect(t.Context())
	wantErr(t, err, nil)
	equal(t, "outdated", len(got.Outdated), 0)
}

func TestCommandsWaitForTheInvitation(t *testing.T) {
	f := newFixture(t)
	home := f.AddGuildWithoutBot("home")
	f.config.Guild = ID(home.ID)
	f.start().waitLogged("could not register")
	home.AddBot()
	f.Wait("the commands", func() bool { return len(home.Commands()) == len(testCommands) })
	equal(t, "global commands", len(f.Commands()), 0)
}

func TestInspect(t *testing.T) {
	f := newFixture(t, discordtest.Shards(2), discordtest.WithoutContentIntent())
	f.start().stop()
	for range guildsPage {
		f.AddGuild("another")
	}
	f.guild.Revoke(discordtest.AttachFiles)
	changed := testCommands[0]
	changed.Options = changed.Options[1:]
	f.config.Commands = []Command{changed, testCommands[1], testCommands[2], {Name: "new", Help: msg.Raw("New")}}

	got, err := f.build().Inspect(t.Context())
	wantErr(t, err, nil)
	equal(t, "name", got.BotName, f.Bot.Name)
	equal(t, "application", got.ID, ID(f.Bot.ID))
	equal(t, "reads messages", got.MayReadMessages(), false)
	equal(t, "identifies left", got.IdentifiesLeft, 998)
	equal(t, "missing, outdated, unchecked", fmt.Sprint(got.Missing, got.Outdated, got.Unchecked), "[new] [echo] []")
	equal(t, "servers", len(got.Servers), guildsPage+1)
	club := got.Servers[slices.IndexFunc(got.Servers, func(s Server) bool { return s.Name == "club" })]
	equal(t, "lacks", club.Permissions.Missing(Usual), "Attach Files")
	equal(t, "identifies", len(f.Identifies()), 2)

	f.Fail(discordtest.ListGuilds, 1, discordtest.Refuse(404, 0))
	got, _ = f.client.Inspect(t.Context())
	equal(t, "unchecked", len(got.Unchecked), 1)

	f.RevokeToken()
	_, err = f.client.Inspect(t.Context())
	wantErr(t, err, ErrBadToken)
}

func TestNewRefusesBadSettings(t *testing.T) {
	for _, config := range []Config{{}, {Token: "two\nlines"}, {Token: "t", APIURL: "discord.com"}, {Token: "t", APIURL: "ws://proxy.example"}} {
		if _, err := New(config); err == nil {
			t.Errorf("New(%+v) succeeded", config)
		}
	}
}

func TestHelpAndLabelsAreTranslated(t *testing.T) {
	// Any of the package's own sentences serves, since each has its translations.
	f := newFixture(t)
	f.config.Commands = []Command{{Name: "a", Help: sayPosting, Options: []Option{
		{Type: TextOption, Name: "b", Help: sayPosting, OneOf: []Choice{{"c", sayPosting}}},
	}}}
	command := f.start().Commands()[0]
	option := command.Options[0]
	equal(t, "choice", option.Choices[0].Name+option.Choices[0].Value, sayPosting.In(msg.English)+"c")
	for _, lang := range msg.Languages() {
		for _, locale := range lang.Locales() {
			for _, got := range []map[string]string{command.Descriptions, option.Descriptions, option.Choices[0].Names} {
				equal(t, locale, cmp.Or(got[locale], command.Description), sayPosting.In(lang))
			}
		}
	}
	found, err := f.client.Inspect(t.Context())
	wantErr(t, err, nil)
	equal(t, "outdated", len(found.Outdated), 0)
}

func TestRefusedTranslationsAreLeftOut(t *testing.T) {
	f := newFixture(t)
	f.config.Commands = []Command{{Name: "a", Help: sayPosting}}
	f.Fail(discordtest.PutCommands, 1, discordtest.InvalidField("0", "APPLICATION_COMMAND_TOO_LARGE"))
	f.start().waitLogged("APPLICATION_COMMAND_TOO_LARGE")
	equal(t, "translations", len(f.Commands()[0].Descriptions), 0)
}

func TestCommandMention(t *testing.T) {
	f := newFixture(t)
	equal(t, "before registering", f.build().CommandMention("mod set"), "`/mod set`")
	equal(t, "after", f.start().client.CommandMention("mod set"), f.CommandMention("mod set"))
}

func TestOptionsForUsersRolesAndChannels(t *testing.T) {
	f := newFixture(t)
	help := msg.Raw("Help")
	f.config.Commands = []Command{{Name: "pick", Help: help, Options: []Option{
		{Type: UserOption, Name: "user", Help: help}, {Type: RoleOption, Name: "role", Help: help},
		{Type: ChannelOption, Name: "forum", Help: help, Kinds: AnyChannel()}, {Type: ChannelOption, Name: "thread", Help: help, Kinds: AnyChannel()},
	}}}
	role, forum, thread := f.guild.AddRole("solvers", 0), f.guild.AddForum("forum"), f.general.AddThread("help")
	got := f.handled(f.start().ana.Slash(f.general, "pick", discordtest.UserArg("user", f.ana), discordtest.RoleArg("role", role),
		discordtest.ChannelArg("forum", forum), discordtest.ChannelArg("thread", thread))).Values
	for name, want := range map[string]Value{
		"user": {User: ID(f.ana.ID)}, "role": {Role: ID(role.ID)},
		"forum": {Channel: ID(forum.ID)}, "thread": {Channel: ID(thread.ID), Parent: f.here()},
	} {
		equal(t, name, got[name], want)
	}
}

func TestSuggestions(t *testing.T) {
	f := newFixture(t)
	help := msg.Raw("Help")
	suggest := func(_ context.Context, in Interaction, typed string) []Choice {
		if typed == "" {
			return nil
		}
		fitting := Choice{in.Values["region"].Text + "/" + typed, msg.Raw(strings.Repeat("é", 200))}
		return append([]Choice{{Value: strings.Repeat("too long", 20)}}, slices.Repeat([]Choice{fitting}, 30)...)
	}
	f.config.Commands = []Command{{Name: "set", Help: help, Options: []Option{{Type: SubcommandOption, Name: "zone", Help: help, Options: []Option{
		{Type: TextOption, Name: "region", Help: help}, {Type: TextOption, Name: "city", Help: help, Suggest: suggest},
	}}}}}
	got := f.start().ana.Type(f.general, "set zone", "city", "Ber", discordtest.Text("region", "Europe")).WaitSuggestions()
	equal(t, "suggestions", len(got), maxChoices)
	equal(t, "the first", got[0], discordtest.Suggestion{Label: strings.Repeat("é", 100), Value: "Europe/Ber"})
	equal(t, "suggestions for nothing", len(f.ana.Type(f.general, "set zone", "city", "").WaitSuggestions()), 0)
	equal(t, "interactions shown to the handler", len(noted(f, &f.interactions)), 0)
}

func TestInspectReadsThePortal(t *testing.T) {
	t.Parallel()
	for _, want := range []discordtest.Portal{{}, {Private: true}, {CodeGrant: true}, {InteractionsEndpoint: true}, {InstallWithoutBot: true}, {NoGuildPermissions: true}} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			got, err := newFixture(t, discordtest.WithPortal(want)).build().Inspect(t.Context())
			wantErr(t, err, nil)
			equal(t, "portal", discordtest.Portal{
				Private: !got.Public, CodeGrant: got.NeedsCodeGrant, InteractionsEndpoint: got.InteractionsURL != "",
				InstallWithoutBot: got.InstallsWithoutBot(), NoGuildPermissions: got.Servers[0].Permissions == nil,
			}, want)
		})
	}
}
