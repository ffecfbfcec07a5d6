package discord

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
)

// maxFailedResumes is as in package gateway.
const maxFailedResumes = 6

func TestSessionIsResumed(t *testing.T) {
	t.Parallel()
	then := func(during func(*discordtest.Discord, int, discordtest.GatewayFault), m discordtest.GatewayFault) func(*fixture) {
		return func(f *fixture) {
			during(f.Discord, 1, m)
			f.Disrupt(discordtest.Drop)
		}
	}
	now := func(m discordtest.GatewayFault) func(*fixture) { return func(f *fixture) { f.Disrupt(m) } }
	atHello, atReady := (*discordtest.Discord).DisruptHello, (*discordtest.Discord).DisruptReady
	for name, disrupt := range map[string]func(*fixture){
		"dropped socket":        now(discordtest.Drop),
		"close 1000":            now(discordtest.CloseWith(1000)),
		"close 1001":            now(discordtest.CloseWith(1001)),
		"close 4000":            now(discordtest.CloseWith(4000)),
		"close 4008":            now(discordtest.CloseWith(4008)),
		"op 7":                  now(discordtest.Reconnect),
		"op 9 allowing resume":  now(discordtest.InvalidSession(true)),
		"silence":               now(discordtest.Silence),
		"unanswered heartbeats": now(discordtest.NoAcks),
		"op 7 for Hello":        then(atHello, discordtest.Reconnect),
		"op 7 for RESUMED":      then(atReady, discordtest.Reconnect),
		"op 11 before Hello":    then(atHello, discordtest.StrayAck),
		"op 11 before RESUMED":  then(atReady, discordtest.StrayAck),
		"op 1 before Hello":     then(atHello, discordtest.AskHeartbeat),
		"op 1 before RESUMED":   then(atReady, discordtest.AskHeartbeat),
		"silence for Hello":     then(atHello, discordtest.Silence),
		"silence for RESUMED":   then(atReady, discordtest.Silence),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, discordtest.HeartbeatInterval(500*time.Millisecond))
			f.config.Pace.Timeout = 2 * time.Second
			f.start()
			before := f.ana.Post(f.general, "!before")
			before.WaitReply()
			identifies := len(f.Identifies())

			disrupt(f)
			meanwhile := f.ana.Post(f.general, "!meanwhile "+secret)
			f.WaitConnected()
			meanwhile.WaitReply()
			f.catchUp()

			equal(t, "identifies", len(f.Identifies()), identifies)
			for _, m := range []discordtest.Message{before, meanwhile} {
				equal(t, "deliveries", len(f.versions(m)), 1)
				equal(t, "replies", len(m.Replies()), 1)
			}
			resumed := f.Resumes()[0]
			equal(t, "resumed session", resumed.Session, f.Identifies()[identifies-1].Session)
			equal(t, "at the resume address", resumed.AtResumeURL, true)
		})
	}
}

func TestFirstHandshakeNeverHangs(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.GatewayFault{
		"op 7": discordtest.Reconnect, "op 9": discordtest.InvalidSession(true), "op 11": discordtest.StrayAck,
		"op 1": discordtest.AskHeartbeat, "silence": discordtest.Silence, "drop": discordtest.Drop,
	} {
		for step, plan := range map[string]func(*discordtest.Discord, int, discordtest.GatewayFault){
			"Hello": (*discordtest.Discord).DisruptHello, "READY": (*discordtest.Discord).DisruptReady,
		} {
			t.Run(name+" for "+step, func(t *testing.T) {
				f := newFixture(t)
				f.config.Pace.Timeout = time.Second
				plan(f.Discord, 1, fault)
				f.start().ana.Post(f.general, "!hi").WaitReply()
			})
		}
	}
}

func TestEndedSessionIsReplaced(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.GatewayFault{
		"op 9": discordtest.InvalidSession(false), "4007": discordtest.CloseWith(4007), "4009": discordtest.CloseWith(4009),
	} {
		t.Run(name, func(t *testing.T) {
			const interval = 300 * time.Millisecond
			f := newFixture(t, discordtest.IdentifyInterval(interval))
			f.config.Pace.Identify = interval
			f.start().Disrupt(fault)
			f.WaitConnected()
			f.ana.Post(f.general, "!hi").WaitReply()
			equal(t, "identifies", len(f.Identifies()), 2)
			equal(t, "resumes", len(f.Resumes()), 0)
		})
	}
}

func TestSessionThatCannotBeResumedIsReplaced(t *testing.T) {
	f := newFixture(t).start()
	f.DisruptReady(maxFailedResumes, discordtest.Drop)
	f.Disrupt(discordtest.Drop)
	f.WaitConnected()
	equal(t, "identifies", len(f.Identifies()), 2)
}

func TestRefusedIdentifiesBackOff(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Backoff = 4 * time.Millisecond
	f.DisruptReady(5, discordtest.InvalidSession(false))
	identifies := f.start().Identifies()
	equal(t, "identifies", len(identifies), 6)
	for i := range 5 {
		least := f.config.Pace.Identifies().InitialInterval << i * 3 / 4
		if gap := identifies[i+1].Time.Sub(identifies[i].Time); gap < least {
			t.Errorf("pause %d was %v, want at least %v", i, gap, least)
		}
	}
}

func TestSpentIdentifiesAreWaitedFor(t *testing.T) {
	f := newFixture(t, discordtest.IdentifiesLeft(0, time.Second)).start()
	// One that came before the renewal would have cost the token.
	equal(t, "the first identify is accepted", f.Identifies()[0].Accepted, true)
}

func TestBadTokenEndsRun(t *testing.T) {
	t.Parallel()
	t.Run("wrong", func(t *testing.T) {
		f := newFixture(t)
		f.config.Token = "wrong"
		f.launch()
		wantErr(t, f.exited(), ErrBadToken)
		equal(t, "requests", len(f.Requests(discordtest.AnyRoute)), 1)
	})
	t.Run("revoked", func(t *testing.T) {
		f := newFixture(t).start()
		f.RevokeToken()
		wantErr(t, f.exited(), ErrBadToken)
		equal(t, "handshakes", len(f.Identifies())+len(f.Resumes()), 1)
	})
	t.Run("refused by REST alone", func(t *testing.T) {
		f := newFixture(t).start()
		f.Fail(discordtest.CreateMessage, discordtest.Always, discordtest.Refuse(401, 0))
		wantErr(t, f.send("a", "a"), ErrBadToken)
		wantErr(t, f.send("b", "b"), ErrBadToken)
		wantErr(t, f.exited(), ErrBadToken)
		equal(t, "invalid requests", f.InvalidRequests(), 1)
	})
}

func TestHopelessCloseCodeEndsRun(t *testing.T) {
	t.Parallel()
	for code := 4010; code <= 4013; code++ {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			f := newFixture(t)
			f.DisruptReady(discordtest.Always, discordtest.CloseWith(code))
			f.launch()
			if err := f.exited(); err == nil || !strings.Contains(err.Error(), fmt.Sprint(code)) {
				t.Errorf("Run returned %v", err)
			}
			equal(t, "identifies", len(f.Identifies()), 1)
		})
	}
}

func TestGoesOnWithoutMessageContent(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, f *fixture, identifies int) {
		f.ana.Post(f.general, "!hi "+f.Bot.Mention()).WaitReply()
		equal(t, "ReadsMessages", f.client.ReadsMessages(), false)
		equal(t, "hints", f.logged("Privileged Gateway Intents"), 1)
		equal(t, "identifies", len(f.Identifies()), identifies)
		equal(t, "intents", f.Identifies()[identifies-1].Intents, 4609)
	}
	t.Run("never granted", func(t *testing.T) {
		check(t, newFixture(t, discordtest.WithoutContentIntent()).start(), 1)
	})
	t.Run("withdrawn", func(t *testing.T) {
		f := newFixture(t).start()
		equal(t, "intents", f.Identifies()[0].Intents, 37377)
		equal(t, "ReadsMessages", f.client.ReadsMessages(), true)
		f.SetContentIntent(false)
		f.WaitConnected()
		check(t, f, 2)
	})
	t.Run("optional routes missing", func(t *testing.T) {
		f := newFixture(t, discordtest.WithoutContentIntent())
		for _, route := range []discordtest.Route{discordtest.GetApplication, discordtest.GetOAuthApp, discordtest.GetGatewayBot} {
			f.Fail(route, discordtest.Always, discordtest.Refuse(404, 0))
		}
		check(t, f.start(), 2)
		equal(t, "commands", len(f.Commands()), len(testCommands))
	})
}

func TestWaitsForUnreachableDiscord(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Retry = 10 * time.Millisecond
	f.SetReachable(false)
	f.launch()
	f.waitLogged("cannot reach Discord")
	_, known := f.client.Guilds()
	equal(t, "servers known", known, false)
	f.SetReachable(true)
	f.WaitConnected()
	f.catchUp()
	f.waitLogged("client_id=" + f.Bot.ID + "&scope=bot+applications.commands&permissions=343597509632")

	f.SetReachable(false)
	meanwhile := f.ana.Post(f.general, "meanwhile")
	f.Wait("many tries", func() bool { return f.logged("cannot resume yet") > maxFailedResumes })
	f.SetReachable(true)
	f.heard(meanwhile)
	equal(t, "identifies", len(f.Identifies()), 1)
}

func TestStopsInAnyState(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*fixture){
		"unreachable": func(f *fixture) {
			f.Fail(discordtest.AnyRoute, discordtest.Always, discordtest.Hang)
			f.launch()
			f.WaitRequests(discordtest.AnyRoute, 1)
		},
		"waiting for Hello": func(f *fixture) {
			f.DisruptHello(1, discordtest.Silence)
			f.launch()
			f.Wait("a socket", func() bool { return f.Sockets() == 1 })
		},
		"backing off": func(f *fixture) {
			f.config.Pace.Backoff = time.Hour
			f.start().Disrupt(discordtest.InvalidSession(false))
			f.waitLogged("starting a new one")
		},
		"resuming": func(f *fixture) {
			f.start().Disrupt(discordtest.Reconnect)
			f.waitLogged("resuming")
		},
		"silent": func(f *fixture) { f.start().Disrupt(discordtest.Silence) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.config.Pace.Timeout = time.Hour
			reach(f)
			f.stop()
			connected, _ := f.client.Shards()
			equal(t, "connected", connected, 0)
		})
	}
}

func TestShutdownFinishesWork(t *testing.T) {
	f := newFixture(t).start()
	replies, answers := f.Hold(discordtest.CreateMessage, 1), f.Hold(discordtest.Callback, 1)
	paste, command := f.ana.Post(f.general, "!one"), f.ana.Slash(f.general, "echo")
	replies.WaitHeld(1)
	answers.WaitHeld(1)
	paste.Edit("!two")
	f.catchUp()

	f.cancel()
	f.WaitDisconnected()
	replies.Release()
	answers.Release()
	wantErr(t, f.exited(), nil)
	equal(t, "reply", paste.Replies()[0].Content, "heard !two")
	_, answered := command.Answer()
	equal(t, "answered", answered, true)
}

func TestShutdownIsBounded(t *testing.T) {
	f := newFixture(t)
	f.config.Pace.Drain = 10 * time.Millisecond
	stuck, _ := gate(t)
	f.onMessage = func(Message) Job { return func(context.Context) { <-stuck } }
	f.start().stop()
	equal(t, "warnings", f.logged("unfinished work"), 1)
}

func TestShards(t *testing.T) {
	const shards, interval = 4, 200 * time.Millisecond
	f := newFixture(t, discordtest.Shards(shards), discordtest.MaxConcurrency(2), discordtest.IdentifyInterval(interval))
	f.config.Pace.Identify = interval
	channels, want := []*discordtest.Channel{f.general}, []ID{ID(f.guild.ID)}
	for range 2*shards - 1 {
		g := f.AddGuild("another")
		channels, want = append(channels, g.AddChannel("general")), append(want, ID(g.ID))
	}
	f.start()
	equal(t, "identifies", len(f.Identifies()), shards)
	equal(t, "the first is from the first round", f.Identifies()[0].Shard < 2, true)
	slices.SortFunc(want, ID.Compare)
	if got, known := f.client.Guilds(); !known || !slices.Equal(got, want) {
		t.Errorf("Guilds() = %v, %v, want %v", got, known, want)
	}

	connected := func(want int) func() bool {
		return func() bool {
			got, total := f.client.Shards()
			return got == want && total == shards
		}
	}
	f.DisruptHello(discordtest.Always, discordtest.Drop)
	f.DisruptShard(2, discordtest.Drop)
	f.Wait("one shard to be down", connected(shards-1))
	f.Heal()
	f.Wait("all shards to be up", connected(shards))
	for _, c := range channels {
		f.ana.Post(c, "!hi").WaitReply()
	}
}

func TestOutgrownShardIsSplit(t *testing.T) {
	f := newFixture(t, discordtest.Shards(2))
	second := f.AddGuild("second").AddChannel("general")
	var grown atomic.Bool
	f.behindProxy(func(resp *http.Response) {
		if !grown.Load() {
			body, _ := io.ReadAll(resp.Body)
			resp.Body.Close()
			resp.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte(`"shards":2`), []byte(`"shards":1`))))
		}
	})
	f.start()
	grown.Store(true)
	f.Disrupt(discordtest.CloseWith(4011))
	f.Wait("two shards", func() bool {
		connected, _ := f.client.Shards()
		return connected == 2
	})
	f.ana.Post(second, "!hi").WaitReply()
	equal(t, "identifies", len(f.Identifies()), 3)
}

func TestEventsOfEveryFrameSizePass(t *testing.T) {
	f := newFixture(t).start()
	for _, size := range []int{0, 1000, 1 << 16, 1 << 19, 1} {
		id := fmt.Sprint(size)
		f.SendRaw("MESSAGE_CREATE", fmt.Sprintf(`{"id":%q,"author":{"id":"1"},"content":"%*s"}`, id, size, ""))
		equal(t, "length", len(f.heard(discordtest.Message{ID: id}).Content), size)
	}
}

func TestServersComeAndGo(t *testing.T) {
	f := newFixture(t)
	away, kicks, kicksUnseen := f.AddGuild("away"), f.AddGuild("kicks"), f.AddGuild("kicks unseen")
	away.SetAvailable(false)
	f.start()
	late := f.AddGuildWithoutBot("late")
	welcome := late.AddChannel("welcome")
	late.SetSystemChannel(welcome)
	f.Twice(late.AddBot)
	away.SetAvailable(true)
	away.SetAvailable(false)
	f.guild.SetAvailable(false)
	kicks.RemoveBot()
	f.catchUp()

	f.DisruptHello(discordtest.Always, discordtest.Drop)
	f.Disrupt(discordtest.InvalidSession(false))
	kicksUnseen.RemoveBot()
	f.Heal()
	f.WaitConnected()
	f.catchUp()
	f.stop()

	ids := func(guilds ...*discordtest.Guild) string {
		var list []ID
		for _, g := range guilds {
			list = append(list, ID(g.ID))
		}
		return fmt.Sprint(list)
	}
	guilds, _ := f.client.Guilds()
	equal(t, "Guilds", fmt.Sprint(guilds), ids(f.guild, away, late))
	slices.SortFunc(f.joined, ID.Compare)
	slices.SortFunc(f.left, ID.Compare)
	equal(t, "joined", fmt.Sprint(f.joined), ids(f.guild, away, kicks, kicksUnseen, late))
	equal(t, "added", fmt.Sprint(f.added), fmt.Sprint([]Place{{Guild: ID(late.ID), Channel: ID(welcome.ID)}}))
	equal(t, "left", fmt.Sprint(f.left), ids(kicks, kicksUnseen))
}

func TestOnlyARecentJoinIsAnAddition(t *testing.T) {
	f := newFixture(t).start()
	joined := func(id ID, ago time.Duration) {
		f.SendRaw("GUILD_CREATE", fmt.Sprintf(`{"id":%q,"joined_at":%q}`, id, time.Now().Add(-ago).Format(time.RFC3339)))
	}
	joined("1", 24*time.Hour)                                  // READY has missed it
	f.SendRaw("GUILD_CREATE", `{"id":"2","unavailable":true}`) // it adds the bot during an outage
	joined("2", time.Minute)
	f.catchUp()
	f.stop()
	equal(t, "joined", len(f.joined), 3)
	equal(t, "added", fmt.Sprint(f.added), fmt.Sprint([]Place{{Guild: "2"}}))
}

func TestReadyWaitsForTheServers(t *testing.T) {
	f := newFixture(t)
	for range 200 {
		f.AddGuild("earlier")
	}
	last := f.AddGuild("last")
	f.launch()
	<-f.client.Ready()
	equal(t, "the last server is loaded", f.client.state.In(last.ID).Locale, "en-US")
}
