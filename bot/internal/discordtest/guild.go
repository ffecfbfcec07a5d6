package discordtest

import (
	"slices"
	"strconv"
	"time"
)

// A Guild is a server. Every person is a member of it until [Guild.RemoveMember].
type Guild struct {
	ID       string
	Name     string
	Everyone *Role // has no permissions at first, so that the bot has just its own
	BotRole  *Role // has BotPermissions at first

	d             *Discord
	members       *Role // held by every person
	moderators    *Role
	roles         []*Role
	given         map[*User][]*Role
	outsiders     []*User
	channels      []*Channel
	hasBot        bool
	hasCommands   bool // even without the bot
	joined        time.Time
	systemChannel *Channel
	unavailable   bool
	padding       Padding
	locale        string
}

// A Role is a set of permissions that members of a guild can hold.
type Role struct {
	ID   string
	Name string

	guild       *Guild
	permissions Permissions
	mentionable bool
	large       bool
}

// AddGuild makes a guild that has the bot in it, and no channels yet.
func (d *Discord) AddGuild(name string) *Guild {
	g := d.AddGuildWithoutBot(name)
	g.AddBot()
	return g
}

// AddGuildWithoutBot makes a guild where commands run only as a user's own app.
func (d *Discord) AddGuildWithoutBot(name string) *Guild {
	defer d.lock()()
	// A guild's shard is its id's time modulo the shard count, so times that
	// count up from a multiple of that count assign the guilds to shards in turn.
	millis := uint64(250_000_000_000/d.shards*d.shards + len(d.guilds))
	g := &Guild{ID: strconv.FormatUint(millis<<snowflakeShift, 10), Name: name, d: d, locale: defaultLocale, given: map[*User][]*Role{}}
	g.Everyone = g.newRole(g.ID, "@everyone", 0)
	g.members = g.newRole(d.newID(), "members", memberPermissions)
	g.moderators = g.newRole(d.newID(), "moderators", ManageMessages)
	g.BotRole = g.newRole(d.newID(), d.Bot.Name, BotPermissions)
	d.guilds = append(d.guilds, g)
	d.guildByID[g.ID] = g
	return g
}

// AddGuildWithCommandsOnly makes a guild that has installed the commands without
// the bot, as the Add App button does if it lacks the bot scope.
func (d *Discord) AddGuildWithCommandsOnly(name string) *Guild {
	g := d.AddGuildWithoutBot(name)
	g.update(func() { g.hasCommands = true })
	return g
}

// SetSystemChannel sets where Discord greets new members. At first there is none.
func (g *Guild) SetSystemChannel(c *Channel) { g.update(func() { g.systemChannel = c }) }

// AddBot invites the bot.
func (g *Guild) AddBot() {
	defer g.d.lock()()
	g.hasBot, g.joined = true, time.Now()
	g.announce("GUILD_CREATE", func() object {
		o := g.wireCreate()
		delete(o, "unavailable") // it comes only with a guild that was unavailable
		return o
	})
}

// RemoveBot kicks the bot.
func (g *Guild) RemoveBot() {
	defer g.d.lock()()
	g.announce("GUILD_DELETE", func() object { return object{"id": g.ID} })
	g.hasBot = false
}

// SetAvailable starts (false) or ends (true) an outage of this guild.
func (g *Guild) SetAvailable(available bool) {
	defer g.d.lock()()
	if available {
		g.unavailable = false
		g.announce("GUILD_CREATE", g.wireCreate)
		return
	}
	g.announce("GUILD_DELETE", g.wireUnavailable)
	g.unavailable = true
}

// SetLocale sets the guild's preferred locale, such as "de".
func (g *Guild) SetLocale(locale string) { g.update(func() { g.locale = locale }) }

func (g *Guild) update(change func()) {
	defer g.d.lock()()
	change()
	g.announce("GUILD_UPDATE", g.wire)
}

// Grant adds permissions to the bot's role.
func (g *Guild) Grant(p Permissions) { g.BotRole.change(p, 0) }

// Revoke takes permissions from the bot's role.
func (g *Guild) Revoke(p Permissions) { g.BotRole.change(0, p) }

// AddModerator makes a user who has Manage Messages in this guild.
func (g *Guild) AddModerator(name string) *User {
	u := g.d.AddUser(name)
	g.moderators.Give(u)
	return u
}

// RemoveMember takes people out of the guild and its threads.
func (g *Guild) RemoveMember(users ...*User) {
	defer g.d.lock()()
	g.outsiders = append(g.outsiders, users...)
	for _, c := range g.channels {
		c.members = slices.DeleteFunc(c.members, func(u *User) bool { return slices.Contains(users, u) })
	}
}

// AddMember undoes [Guild.RemoveMember].
func (g *Guild) AddMember(u *User) {
	defer g.d.lock()()
	g.outsiders = without(g.outsiders, u)
}

// member returns nil for an id that is no member's.
func (g *Guild) member(id string) *User {
	if u := g.d.users[id]; !slices.Contains(g.outsiders, u) {
		return u
	}
	return nil
}

func (g *Guild) getMember(req *call) response {
	if u := g.member(req.http.PathValue("user_id")); u != nil {
		return success(g.wireMember(u))
	}
	return unknownMember
}

// AddRole makes a role that nobody holds yet.
func (g *Guild) AddRole(name string, p Permissions) *Role {
	defer g.d.lock()()
	r := g.newRole(g.d.newID(), name, p)
	g.announce("GUILD_ROLE_CREATE", r.wireEvent)
	return r
}

// SetPermissions replaces the role's permissions.
func (r *Role) SetPermissions(p Permissions) { r.change(p, allPermissions) }

// SetMentionable lets anybody ping the role. Until then that takes [MentionEveryone].
func (r *Role) SetMentionable() {
	defer r.guild.d.lock()()
	r.mentionable = true
	r.guild.announce("GUILD_ROLE_UPDATE", r.wireEvent)
}

// SetLarge gives the role so many members that a mention in a thread fails.
func (r *Role) SetLarge() {
	defer r.guild.d.lock()()
	r.large = true
}

// Mention returns the text that mentions r in a message.
func (r *Role) Mention() string { return "<@&" + r.ID + ">" }

// Give hands the role to u, who may be [Discord.Bot].
func (r *Role) Give(u *User) {
	g := r.guild
	defer g.d.lock()()
	g.given[u] = append(g.given[u], r)
	g.announceRoles(u)
}

// Delete removes the role from the guild and from all who hold it.
func (r *Role) Delete() {
	g := r.guild
	defer g.d.lock()()
	r.permissions = 0
	g.roles = without(g.roles, r)
	for u, roles := range g.given {
		g.given[u] = without(roles, r)
	}
	g.announce("GUILD_ROLE_DELETE", func() object { return object{"guild_id": g.ID, "role_id": r.ID} })
}

func (r *Role) change(add, remove Permissions) {
	defer r.guild.d.lock()()
	r.permissions = r.permissions&^remove | add
	r.guild.announce("GUILD_ROLE_UPDATE", r.wireEvent)
}

func (g *Guild) newRole(id, name string, p Permissions) *Role {
	r := &Role{ID: id, Name: name, guild: g, permissions: p}
	g.roles = append(g.roles, r)
	return r
}

// rolesOf lists u's roles, without @everyone, as Discord does.
func (g *Guild) rolesOf(u *User) []*Role {
	if u == g.d.Bot {
		return append([]*Role{g.BotRole}, g.given[u]...)
	}
	return append([]*Role{g.members}, g.given[u]...)
}

func (g *Guild) roleIDs(u *User) []string {
	return mapSlice(g.rolesOf(u), func(r *Role) string { return r.ID })
}

// announceRoles tells the bot of its own roles. Other members' changes would
// need the privileged Server Members intent.
func (g *Guild) announceRoles(u *User) {
	if u == g.d.Bot {
		g.announce("GUILD_MEMBER_UPDATE", func() object { return g.wireMember(u).with("guild_id", g.ID) })
	}
}

// announce sends an event of the Guilds intent, if the bot is there to get it.
func (g *Guild) announce(name string, data func() object) {
	if g.hasBot && !g.unavailable {
		g.d.dispatch(name, g, intentGuilds, func(bool) object { return data() })
	}
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}

// mapSlice maps a list. The result is never nil, so that JSON shows it as [].
func mapSlice[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, item := range list {
		mapped[i] = f(item)
	}
	return mapped
}
