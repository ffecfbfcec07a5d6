package discord

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/msg"
)

var testForm = &Form{ID: "form", Title: "Paste", Fields: []Field{{Name: "grid", Label: "Board", Placeholder: "123", Value: "start"}}}

// handled waits for an answer, and returns what the handler was given.
func (f *fixture) handled(in *discordtest.Interaction) Interaction {
	in.WaitResponse()
	all := noted(f, &f.interactions)
	return all[len(all)-1]
}

// withButton posts a message of the bot's that has a button labelled Go.
func (f *fixture) withButton() discordtest.Message {
	_, err := f.client.Send(f.t.Context(), f.here(), "", Post{Content: "original", Buttons: []Button{{ID: "go", Label: "Go"}}})
	wantErr(f.t, err, nil)
	return f.general.WaitBotMessage("original")
}

// answerLate starts the client with a handler that waits to be deferred.
func (f *fixture) answerLate(response Response) {
	f.config.Pace.Defer = time.Millisecond
	f.respond = func(ctx context.Context, _ Interaction) (Response, error) {
		for len(f.Requests(discordtest.Callback)) == 0 && rest.Sleep(ctx, time.Millisecond) == nil {
			continue
		}
		return response, nil
	}
	f.start()
}

func (f *fixture) answerWith(response Response) {
	f.respond = func(context.Context, Interaction) (Response, error) { return response, nil }
	f.start()
}

func TestInteractionIsPlain(t *testing.T) {
	f := newFixture(t)
	thread, mod := f.general.AddThread("help"), f.guild.AddModerator("mod")
	f.start()
	asked := mod.Slash(thread, "mod set", discordtest.Text("mode", "on"), discordtest.Number("hours", 3), discordtest.ChannelArg("log", f.general))
	got := f.handled(asked)
	want := Interaction{
		Place: Place{Guild: ID(f.guild.ID), Channel: ID(thread.ID), Parent: f.here()},
		ID:    ID(asked.ID), Kind: SlashCommand, User: ID(mod.ID), Name: "mod", Subcommand: "set",
		Values: map[string]Value{"mode": {Text: "on"}, "hours": {Number: 3}, "log": {Channel: f.here()}},
		Member: got.Member | ManageMessages, Bot: got.Bot | AttachFiles, Installed: true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	got = f.handled(f.ana.Slash(f.ana.DM(), "echo", discordtest.FileArg("file", discordtest.File{Name: "a.txt", Data: []byte("12")})))
	equal(t, "user in a DM", got.User, ID(f.ana.ID))
	data, _ := f.client.Download(t.Context(), got.Values["file"].File, 10)
	equal(t, "file", string(data), "12")

	got = f.handled(f.ana.Slash(f.AddGuildWithoutBot("other").AddChannel("general"), "echo"))
	equal(t, "installed", got.Installed, false)

	forward := f.ana.Forward(f.ana.Post(f.general, "board"), thread)
	got = f.handled(f.ana.MessageCommand(forward, "Quote"))
	equal(t, "kind", got.Kind, MessageCommand)
	equal(t, "target", got.Message.Content, "board")
	equal(t, "target's place", got.Message.Place, want.Place)

	got = f.handled(f.ana.Press(f.withButton(), "Go"))
	equal(t, "press", fmt.Sprint(got.Kind, got.Name, got.Message.Content), fmt.Sprint(ButtonPress, "go", "original"))
}

func TestForm(t *testing.T) {
	f := newFixture(t)
	f.respond = func(_ context.Context, in Interaction) (Response, error) {
		if in.Kind == FormSubmit {
			return Response{Post: Post{Content: in.Name + " " + in.Values["grid"].Text}, Replace: true}, nil
		}
		return Response{Form: testForm}, nil
	}
	command := f.start().ana.Slash(f.general, "echo")
	field := command.WaitForm().Fields[0]
	equal(t, "field", fmt.Sprint(field.Value, field.Required, field.Multiline), fmt.Sprint("start", true, true))
	equal(t, "private", command.Submit("1\n2").WaitAnswer("form 1\n2").Private, true)

	original := f.withButton()
	equal(t, "replaced", f.ana.Press(original, "Go").Submit("3").WaitAnswer("form 3").ID, original.ID)
}

func TestBareFormOfEitherStyleIsRead(t *testing.T) {
	f := newFixture(t).start()
	f.Fail(discordtest.Callback, 1, discordtest.Refuse(404, discordgo.ErrCodeUnknownInteraction))
	f.SendRaw("INTERACTION_CREATE", `{"id":"1","type":5,"token":"t","channel":"mistyped","user":{"id":"3"},"data":{"custom_id":"form",
		"components":[{"type":10,"id":1},{"type":18,"component":{"type":4,"custom_id":"grid","value":"123"}},
		{"type":1,"components":[{"type":4,"custom_id":"old","value":"456"}]}]}}`)
	f.WaitRequests(discordtest.Callback, 1)
	got := noted(f, &f.interactions)[0]
	equal(t, "field", got.Values["grid"].Text, "123")
	equal(t, "field in a row", got.Values["old"].Text, "456")
	equal(t, "unknown permissions allow a try", got.Bot.Has(AttachFiles), true)
}

func TestResponsesEndTheSameSoonOrLate(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		press    bool
		response Response
		visible  int // the bot's messages that everybody sees, the button's own too
	}{
		{false, Response{}, 1},
		{false, Response{Public: true}, 2},
		{false, Response{Replace: true}, 1},
		{true, Response{}, 1},
		{true, Response{Public: true}, 2},
		{true, Response{Replace: true}, 1},
	} {
		for _, late := range []bool{false, true} {
			t.Run(fmt.Sprintf("press %v public %v replace %v late %v", tc.press, tc.response.Public, tc.response.Replace, late), func(t *testing.T) {
				f, response := newFixture(t), tc.response
				if response.Post = echo("@everyone"); late {
					f.answerLate(response)
				} else {
					f.answerWith(response)
				}
				original := f.withButton()
				var in *discordtest.Interaction
				if tc.press {
					in = f.ana.Press(original, "Go")
				} else {
					in = f.ana.Slash(f.general, "echo")
				}
				in.WaitResponse()
				f.stop()

				answer, replaces := in.WaitAnswer("heard"), tc.press && response.Replace
				wantPicture(t, answer)
				equal(t, "deferred", in.Deferred(), late)
				equal(t, "replaced", answer.ID == original.ID, replaces)
				equal(t, "private", answer.Private, !response.Public && !replaces)
				equal(t, "visible", len(f.general.BotMessages()), tc.visible)
			})
		}
	}
}

func TestStuckHandlersAreDeferred(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Defer = shortWait
	stuck, release := gate(t)
	f.respond = func(context.Context, Interaction) (Response, error) {
		<-stuck
		return Private("at last"), nil
	}
	f.start()
	var commands []*discordtest.Interaction
	for range interactionLimits.PerOwner + 2 { // the last two have no worker
		commands = append(commands, f.ana.Slash(f.general, "echo"))
	}
	for _, in := range commands {
		in.WaitResponse()
	}
	release()
	for _, in := range commands {
		in.WaitAnswer("at last")
	}
}

func TestExcessInteractionsAreToldToWait(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Drain = time.Millisecond // the flood needs no answers
	stuck, release := gate(t)
	f.respond = func(context.Context, Interaction) (Response, error) {
		<-stuck
		return Private("done"), nil
	}
	f.start()
	var commands []*discordtest.Interaction
	for range interactionLimits.PerOwner + 1 {
		commands = append(commands, f.ana.Slash(f.general, "echo"))
	}
	for i := range interactionLimits.Capacity {
		f.SendRaw("INTERACTION_CREATE", fmt.Sprintf(`{"id":"%d","type":2,"token":"t","user":{"id":%q}}`, i, f.ana.ID))
	}
	equal(t, "private", commands[len(commands)-1].WaitAnswer(sayBusy.Error()).Private, true)
	f.cancel()
	f.waitLogged("unfinished work")
	release()
}

func TestFaultsGetAnApology(t *testing.T) {
	t.Parallel()
	for name, respond := range map[string]func() (Response, error){
		"error": func() (Response, error) { return Response{Post: echo("it"), Public: true}, errors.New("disk full") },
		"panic": func() (Response, error) { panic(secret) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.respond = func(context.Context, Interaction) (Response, error) { return respond() }
			equal(t, "private", f.start().ana.Slash(f.general, "echo").WaitAnswer(saySorry.Error()).Private, true)
			equal(t, "errors logged", f.logged("level=ERROR"), 1)
		})
	}
	t.Run("answer refused", func(t *testing.T) {
		f := newFixture(t).start()
		f.Fail(discordtest.Callback, 2, discordtest.Refuse(400, 50035))
		f.ana.Slash(f.general, "echo").WaitAnswer(saySorry.Error())
	})
	t.Run("form too late", func(t *testing.T) {
		f := newFixture(t)
		f.answerLate(Response{Form: testForm})
		f.ana.Slash(f.general, "echo").WaitAnswer(sayTooSlow.Error())
	})
}

func TestAnswerWithoutAttachFiles(t *testing.T) {
	f := newFixture(t).start()
	f.Fail(discordtest.Callback, 1, discordtest.Refuse(403, discordgo.ErrCodeMissingPermissions))
	equal(t, "files after a refusal", len(f.ana.Slash(f.general, "echo").WaitAnswer("heard").Files), 0)

	f.general.DenyBot(discordtest.AttachFiles)
	equal(t, "files", len(f.ana.Slash(f.general, "echo").WaitAnswer("heard").Files), 0)
	equal(t, "invalid requests", f.InvalidRequests(), 1)
}

func TestAnswersAreRetriedAndPostOnce(t *testing.T) {
	t.Parallel()
	public := Response{Post: echo("it"), Public: true}
	for name, fault := range passingFaults {
		for _, late := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " late ", late), func(t *testing.T) {
				f := newFixture(t)
				if f.config.Pace.Timeout = time.Second; late {
					f.answerLate(public)
				} else {
					f.answerWith(public)
				}
				for _, route := range []discordtest.Route{discordtest.Callback, discordtest.EditAnswer, discordtest.FollowUp, discordtest.DeleteAnswer} {
					f.Fail(route, 1, fault)
				}
				in := f.ana.Slash(f.general, "echo")
				wantPicture(t, in.WaitAnswer("heard"))
				f.stop()
				equal(t, "posts", len(f.general.BotMessages()), 1)
				equal(t, "errors logged", f.logged("level=ERROR"), 0)
				equal(t, "logs the token", f.logged(in.Token), 0)
			})
		}
	}
}

func TestFollowUpOfUnknownFateIsNotRepeated(t *testing.T) {
	f := newFixture(t)
	f.general.DenyBot(discordtest.ReadHistory)
	f.answerLate(Response{Post: echo("it"), Public: true})
	f.Fail(discordtest.FollowUp, 1, discordtest.LoseAnswer)
	in := f.ana.Slash(f.general, "echo")
	equal(t, "the member has a private copy", in.WaitAnswer("heard").Private, true)
	equal(t, "posts", len(f.general.BotMessages()), 1)
	equal(t, "logs the token", f.logged(in.Token), 0)
}

func TestFormsNeverShareAnID(t *testing.T) {
	f := newFixture(t)
	f.respond = func(_ context.Context, in Interaction) (Response, error) {
		if in.Kind == FormSubmit {
			return Private(in.Name + "=" + in.Values["grid"].Text), nil
		}
		return Response{Form: &Form{ID: in.Name, Title: "Paste", Fields: []Field{{Name: "grid", Label: "Board", Value: string(in.ID), Short: true}}}}, nil
	}
	holder := f.start().withButton()
	for _, id := range []string{"form", "form", strings.Repeat("x", MaxCustomID-1), strings.Repeat("x", MaxCustomID)} {
		press := f.ana.PressID(holder, id)
		equal(t, "answer", press.Submit().WaitAnswer().Content, id+"="+press.ID)
		equal(t, "multi-line", press.WaitForm().Fields[0].Multiline, false)
	}
}

func TestPictureArrivesOverASlowUplink(t *testing.T) {
	t.Parallel()
	for name, response := range map[string]Response{"private": {}, "public": {Public: true}, "replacing": {Replace: true}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.config.Pace.Defer, response.Post = 300*time.Millisecond, echo("it")
			f.answerWith(response)
			original := f.withButton()
			f.Fail(discordtest.Callback, discordtest.Always, discordtest.OnUploads(discordtest.Hang))
			f.Fail(discordtest.AnyRoute, discordtest.Always, discordtest.OnUploads(discordtest.Delay(2*f.config.Pace.Defer)))
			answer := f.ana.Press(original, "Go").WaitAnswer("heard")
			wantPicture(t, answer)
			equal(t, "replaced", answer.ID == original.ID, response.Replace)
			equal(t, "private", answer.Private, !response.Public && !response.Replace)
		})
	}
}

func TestLatePublicAnswerLosesOnlyItsFiles(t *testing.T) {
	f := newFixture(t)
	f.answerLate(Response{Post: echo("it"), Public: true})
	f.Fail(discordtest.AnyRoute, discordtest.Always, discordtest.OnUploads(discordtest.Refuse(403, 400001)))
	f.ana.Slash(f.general, "echo")
	f.general.WaitBotMessage("heard")
}

func TestWaitEarlier(t *testing.T) {
	const answers = 20 // more than have a worker
	f := newFixture(t)
	stuck, release := gate(t)
	var decided atomic.Int32
	f.respond = func(ctx context.Context, in Interaction) (Response, error) {
		switch in.Values["text"].Text {
		case "close":
			release()
			err := f.client.WaitEarlier(ctx, in.ID, func(in Interaction) bool { return in.Values["text"].Text == "answer" })
			return Private(fmt.Sprint(decided.Load(), " answers")), err
		case "answer":
			<-stuck
			time.Sleep(time.Millisecond)
			decided.Add(1)
		default:
			<-t.Context().Done()
		}
		return Private("done"), nil
	}
	f.start().AddUser("bo").Slash(f.general, "echo", discordtest.Text("text", "unrelated"))
	for range answers {
		f.ana.Slash(f.general, "echo", discordtest.Text("text", "answer"))
	}
	closed := f.AddUser("mod").Slash(f.general, "echo", discordtest.Text("text", "close")).WaitAnswer()
	equal(t, "answer", closed.Content, fmt.Sprint(answers, " answers"))
}

func TestWaitEarlierDoesNotWaitForAMembersOtherWork(t *testing.T) {
	f := newFixture(t)
	f.respond = func(ctx context.Context, in Interaction) (Response, error) {
		if in.Values["text"].Text == "slow" {
			<-t.Context().Done()
		}
		return Private("done"), f.client.WaitEarlier(ctx, in.ID, func(in Interaction) bool { return len(in.Values) == 0 })
	}
	f.start()
	for range interactionLimits.PerOwner {
		f.ana.Slash(f.general, "echo", discordtest.Text("text", "slow"))
	}
	f.ana.Slash(f.general, "echo")
	f.AddUser("bo").Slash(f.general, "echo").WaitAnswer("done")
}

func TestInteractionTellsItsTimeAndLanguages(t *testing.T) {
	received := time.Date(2031, 3, 4, 5, 6, 7, 8e6, time.UTC)
	f := newFixture(t, discordtest.Clock(func() time.Time { return received })).start()
	f.ana.SetLocale("es-419")
	f.guild.SetLocale("ja")
	in := f.handled(f.ana.Slash(f.general, "echo"))
	equal(t, "time", in.ID.Time().UTC(), received)
	equal(t, "order", [2]int{IDAt(received).Compare(in.ID), IDAt(received.Add(time.Millisecond)).Compare(in.ID)}, [2]int{-1, 1})
	equal(t, "languages", [3]msg.Language{in.Language, in.GuildLanguage, f.client.Language(in.Guild)}, [3]msg.Language{"es", "ja", "ja"})
}

func TestCommandsWithoutTheBotAreNoticed(t *testing.T) {
	f := newFixture(t).start()
	for guild, want := range map[*discordtest.Guild][2]bool{
		f.guild: {true, false}, f.AddGuildWithCommandsOnly("commands only"): {false, true}, f.AddGuildWithoutBot("own app"): {false, false},
	} {
		in := f.handled(f.ana.Slash(guild.AddChannel("chat"), "echo"))
		equal(t, guild.Name, [2]bool{in.Installed, in.CommandsOnly}, want)
	}
	equal(t, "the invite link names the bot", strings.Contains(f.client.InviteLink(), f.Bot.ID), true)
}
