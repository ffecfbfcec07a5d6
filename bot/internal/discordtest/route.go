package discordtest

import "net/http"

// A Route is a kind of REST request.
type Route string

// The routes that the fake serves.
const (
	AnyRoute Route = ""

	GetGateway          Route = "GET /gateway"
	GetGatewayBot       Route = "GET /gateway/bot"
	GetUser             Route = "GET /users/@me"
	ListGuilds          Route = "GET /users/@me/guilds"
	GetApplication      Route = "GET /applications/@me"
	GetOAuthApp         Route = "GET /oauth2/applications/@me"
	GetCommands         Route = "GET /applications/{application_id}/commands"
	PutCommands         Route = "PUT /applications/{application_id}/commands"
	GetGuildCommands    Route = "GET /applications/{application_id}/guilds/{guild_id}/commands"
	PutGuildCommands    Route = "PUT /applications/{application_id}/guilds/{guild_id}/commands"
	GetChannel          Route = "GET /channels/{channel_id}"
	EditChannel         Route = "PATCH /channels/{channel_id}"
	StartThread         Route = "POST /channels/{channel_id}/threads"
	ListActiveThreads   Route = "GET /guilds/{guild_id}/threads/active"
	ListArchivedThreads Route = "GET /channels/{channel_id}/threads/archived/public"
	GetMember           Route = "GET /guilds/{guild_id}/members/{user_id}"
	AddThreadMember     Route = "PUT /channels/{channel_id}/thread-members/{user_id}"
	Crosspost           Route = "POST /channels/{channel_id}/messages/{message_id}/crosspost"
	ListMessages        Route = "GET /channels/{channel_id}/messages"
	CreateMessage       Route = "POST /channels/{channel_id}/messages"
	GetMessage          Route = "GET /channels/{channel_id}/messages/{message_id}"
	EditMessage         Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteMessage       Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	Callback            Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp            Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	EditAnswer          Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteAnswer        Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	Download            Route = "GET /attachments/{file}/{name}"
)

// A handler serves a route while the fake is locked.
type handler func(*call) response

func (d *Discord) newRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	for route, h := range map[Route]handler{
		GetGateway:          d.getGateway,
		GetGatewayBot:       d.asBot(d.getGatewayBot),
		GetUser:             d.asBot(d.getUser),
		ListGuilds:          d.asBot(d.listGuilds),
		GetApplication:      d.asBot(d.getApplication),
		GetOAuthApp:         d.asBot(d.getApplication),
		GetCommands:         d.forCommands(d.getCommands),
		PutCommands:         d.forCommands(d.putCommands),
		GetGuildCommands:    d.forCommands(d.getCommands),
		PutGuildCommands:    d.forCommands(d.putCommands),
		GetChannel:          d.inChannel(func(c *Channel, _ *call) response { return success(c.wire()) }),
		EditChannel:         d.inChannel((*Channel).editThread),
		StartThread:         d.inChannel((*Channel).startThread),
		ListActiveThreads:   d.inGuild((*Guild).listActiveThreads),
		ListArchivedThreads: d.inChannel((*Channel).listArchivedThreads),
		GetMember:           d.inGuild((*Guild).getMember),
		AddThreadMember:     d.inChannel((*Channel).addThreadMember),
		Crosspost:           d.onMessage((*Message).publish),
		ListMessages:        d.inChannel((*Channel).listMessages),
		CreateMessage:       d.inChannel((*Channel).createMessage),
		GetMessage:          d.onMessage((*Message).get),
		EditMessage:         d.onMessage((*Message).edit),
		DeleteMessage:       d.onMessage((*Message).delete),
		Callback:            d.callback,
		FollowUp:            d.onWebhook((*Interaction).followUp),
		EditAnswer:          d.onAnswer((*Message).edit),
		DeleteAnswer:        d.onAnswer((*Message).delete),
		Download:            d.download,
	} {
		mux.HandleFunc(string(route), func(w http.ResponseWriter, r *http.Request) { d.serveRoute(w, r, route, h) })
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { d.serveRoute(w, r, Route(r.Method), d.noSuchRoute) })
	return mux
}
