package discord

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sudokubot/bot/internal/discordtest"
	"sudokubot/bot/internal/msg"
)

// secret is in members' words, and so must never be in a log.
const secret = "s3cret"

var (
	picture = File{Name: "board.png", ContentType: "image/png", AltText: "a board", Data: []byte("pixels")}

	testCommands = []Command{
		{Name: "echo", Help: msg.Raw("Say it back"), Anywhere: true, Options: []Option{
			{Type: TextOption, Name: "text", Help: msg.Raw("What to say"), Max: 100},
			{Type: FileOption, Name: "file", Help: msg.Raw("A file")},
			{Type: FlagOption, Name: "share", Help: msg.Raw("In public")},
		}},
		{Name: "Quote", OnMessage: true, Anywhere: true},
		{Name: "mod", Help: msg.Raw("Moderate"), Needs: ManageMessages, Options: []Option{
			{Type: SubcommandOption, Name: "set", Help: msg.Raw("Set things"), Options: []Option{
				{Type: TextOption, Name: "mode", Help: msg.Raw("The mode"), Required: true, OneOf: []Choice{{"on", msg.Raw("Turn it on")}, {Value: "off"}}},
				{Type: NumberOption, Name: "hours", Help: msg.Raw("How long"), Min: 1, Max: 9},
				{Type: ChannelOption, Name: "log", Help: msg.Raw("Where")},
			}},
		}},
	}
)

// A fixture is a fake Discord with one channel and one member, and a client of it.
// As its handler, it notes every event, answers messages that start with "!",
// follows their edits and deletion, and echoes commands.
type fixture struct {
	*discordtest.Discord
	t       testing.TB
	guild   *discordtest.Guild
	general *discordtest.Channel
	ana     *discordtest.User

	// Set these before start.
	config    Config
	onMessage func(Message) Job
	respond   func(context.Context, Interaction) (Response, error)

	client *Client
	cancel context.CancelFunc
	exited func() error // waits for Run to return

	mu           sync.Mutex
	logs         strings.Builder
	messages     []Message
	interactions []Interaction
	deleted      []ID
	joined, left []ID
	added        []Place
	replies      map[ID]ID
}

func newFixture(t *testing.T, options ...discordtest.Option) *fixture {
	t.Parallel()
	// The machine may be too busy for three seconds.
	d := discordtest.New(t, append(options, discordtest.AnswerWithin(time.Minute))...)
	f := &fixture{Discord: d, t: t, guild: d.AddGuild("club"), ana: d.AddUser("ana"), replies: map[ID]ID{}}
	f.general = f.guild.AddChannel("general")
	f.onMessage = f.mirror
	f.respond = func(_ context.Context, in Interaction) (Response, error) {
		return Response{Post: echo(in.Values["text"].Text), Public: in.Values["share"].Flag}, nil
	}
	f.config = Config{
		Token: d.Token, APIURL: d.URL, Commands: testCommands,
		Log:  slog.New(slog.NewTextHandler(f, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Pace: Pace{Backoff: 2 * time.Millisecond, Identify: time.Millisecond, Defer: time.Minute, Drain: time.Minute, RequestsPerSecond: 1e6},
	}
	return f
}

func echo(text string) Post { return Post{Content: "heard " + text, Files: []File{picture}} }

// behindProxy lets a test change Discord's REST answers on their way.
func (f *fixture) behindProxy(change func(*http.Response)) {
	origin, _ := url.Parse(f.URL)
	proxy := httputil.NewSingleHostReverseProxy(origin)
	proxy.ModifyResponse = func(resp *http.Response) error {
		change(resp)
		return nil
	}
	server := httptest.NewServer(proxy)
	f.t.Cleanup(server.Close)
	f.config.APIURL = server.URL
}

// build makes the client without running it.
func (f *fixture) build() *Client {
	client, err := New(f.config)
	if err != nil {
		f.t.Fatal(err)
	}
	f.client = client
	return client
}

// launch runs the client until the test ends, and then checks its log.
func (f *fixture) launch() {
	client := f.build()
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() { result <- client.Run(ctx, f) }()
	exited := sync.OnceValue(func() error { return <-result })
	f.cancel, f.exited = cancel, exited
	f.t.Cleanup(func() {
		cancel()
		exited()
		for _, private := range []string{f.Token, secret, "/attachments/", "/interactions/", "/webhooks/"} {
			if f.logged(private) > 0 {
				f.t.Errorf("the log holds %q", private)
			}
		}
		if pinged := f.Pinged(); len(pinged) > 0 {
			f.t.Errorf("pinged %v", pinged)
		}
		if f.t.Failed() {
			f.t.Log(f.log())
		}
	})
}

// start launches the client, and waits until it knows its servers.
func (f *fixture) start() *fixture {
	f.launch()
	f.Wait("every shard", func() bool {
		select {
		case <-f.client.Ready():
			return true
		default:
			return false
		}
	})
	f.catchUp()
	return f
}

func (f *fixture) stop() {
	f.t.Helper()
	f.cancel()
	if err := f.exited(); err != nil {
		f.t.Fatalf("Run returned %v, want nil", err)
	}
	f.WaitDisconnected()
}

// catchUp waits until the first shard has taken in every event so far.
func (f *fixture) catchUp() {
	f.t.Helper()
	marker := f.ana.Post(f.ana.DM(), "caught up")
	f.heard(marker)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.messages = slices.DeleteFunc(f.messages, func(m Message) bool { return m.ID == ID(marker.ID) })
}

// heard waits for the handler to be shown a message.
func (f *fixture) heard(posted discordtest.Message) Message {
	f.t.Helper()
	f.Wait("the handler to get "+posted.String(), func() bool { return len(f.versions(posted)) > 0 })
	return f.versions(posted)[0]
}

// versions returns each time that the handler was shown a message.
func (f *fixture) versions(posted discordtest.Message) []Message {
	return slices.DeleteFunc(noted(f, &f.messages), func(m Message) bool { return m.ID != ID(posted.ID) })
}

func noted[T any](f *fixture, list *[]T) []T {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(*list)
}

func note[T any](f *fixture, list *[]T, item T) {
	f.mu.Lock()
	defer f.mu.Unlock()
	*list = append(*list, item)
}

func (f *fixture) Write(line []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.logs.Write(line)
}

func (f *fixture) log() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.logs.String()
}

func (f *fixture) logged(words string) int { return strings.Count(f.log(), words) }

func (f *fixture) waitLogged(words string) {
	f.t.Helper()
	f.Wait("a log line with "+words, func() bool { return f.logged(words) > 0 })
}

func (f *fixture) Message(m Message) Job {
	if m.Change == Deleted {
		return f.followDeletion(m.Place, m.ID)
	}
	note(f, &f.messages, m)
	return f.onMessage(m)
}

func (f *fixture) mirror(m Message) Job {
	if !strings.HasPrefix(m.Content, "!") {
		return nil
	}
	return func(ctx context.Context) {
		var err error
		reply := f.swapReply(m.ID, "")
		if reply == "" {
			reply, err = f.client.Reply(ctx, m, echo(m.Content))
		} else {
			err = f.client.Edit(ctx, m.Channel, reply, echo(m.Content))
		}
		f.swapReply(m.ID, reply)
		if err != nil {
			f.config.Log.Warn("no reply", "err", err)
		}
	}
}

func (f *fixture) swapReply(message, reply ID) ID {
	f.mu.Lock()
	defer f.mu.Unlock()
	reply, f.replies[message] = f.replies[message], reply
	return reply
}

func (f *fixture) followDeletion(at Place, message ID) Job {
	return func(ctx context.Context) {
		if reply := f.swapReply(message, ""); reply != "" {
			if err := f.client.Delete(ctx, at.Channel, reply, ""); err != nil {
				f.config.Log.Warn("no deletion", "err", err)
			}
		}
		note(f, &f.deleted, message)
	}
}

func (f *fixture) Joined(guild ID) Job { return func(context.Context) { note(f, &f.joined, guild) } }
func (f *fixture) Left(guild ID) Job   { return func(context.Context) { note(f, &f.left, guild) } }

func (f *fixture) Added(g Place) Job { return func(context.Context) { note(f, &f.added, g) } }

func (f *fixture) Interaction(ctx context.Context, in Interaction) (Response, error) {
	note(f, &f.interactions, in)
	return f.respond(ctx, in)
}

// here is the id of the fixture's channel.
func (f *fixture) here() ID { return ID(f.general.ID) }

func (f *fixture) send(key, content string) error {
	_, err := f.client.Send(f.t.Context(), f.here(), key, echo(content))
	return err
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// wantErr stops the test unless err is want, which may be nil.
func wantErr(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("err = %v, want %v", err, want)
	}
}

// gate returns a channel for jobs to wait on, and the function that opens it.
func gate(t testing.TB) (<-chan struct{}, func()) {
	ctx, open := context.WithCancel(t.Context())
	return ctx.Done(), open
}
