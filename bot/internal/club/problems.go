package club

import (
	"context"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// warnings gives each problem a line.
func warnings(problems ...msg.Text) msg.Text { return msg.Lines(words.Warnings(problems...)...) }

// modeProblems lists what keeps a place's mode from working in full.
func (r request) modeProblems(at discord.Place) []msg.Text {
	if r.Settings.Mode(at) == settings.Off {
		return nil
	}
	return []msg.Text{r.Publisher.Lacks(at, publish.ToPublish), r.intentProblem()}
}

// contestProblems lists what keeps contests in a place from working in full.
func (r request) contestProblems(ctx context.Context, at discord.Place, terms store.Terms) []msg.Text {
	policy := guard.Policy(contest.InForce(terms).Guard)
	toRemove, forThread := r.Publisher.Lacks(at, discord.ManageMessages), r.Publisher.Lacks(at, discord.PrivateThreads)
	return []msg.Text{
		r.Publisher.Lacks(at, publish.ToPublish), r.pingProblem(ctx, at, terms.Ping),
		words.If(policy != guard.Off, r.intentProblem()), words.If(policy != guard.Off, r.logProblem()),
		words.If(policy == guard.Remove && !toRemove.IsZero(), msg.Join(" ", toRemove, msg.New("Until I have that, I can only report leaks."))),
		words.If(terms.HasThread && !forThread.IsZero(), msg.Join(" ", forThread, msg.New("Until I have that, solvers get no thread."))),
	}
}

func (r request) logProblem() msg.Text {
	channel := r.Settings.LogChannel(r.Guild)
	if channel == "" {
		return msg.New("There is no log channel, so I have nowhere to report leaks or problems. Set one with `/sudoku-mod log`.")
	}
	if _, known := r.Discord.Can(channel); !known {
		return msg.New("I can't find the log channel. Set another with `/sudoku-mod log`.")
	}
	return r.Publisher.Lacks(discord.Place{Channel: channel}, publish.ToPost|discord.AttachFiles)
}

func (r request) intentProblem() msg.Text {
	return words.If(!r.Discord.ReadsMessages(),
		msg.New("I can't read ordinary messages, so I miss pasted boards and leaks. Whoever runs me must turn on the Message Content intent."))
}

// pingProblem warns of a role that a contest in a place may fail to ping.
func (r request) pingProblem(ctx context.Context, at discord.Place, role discord.ID) msg.Text {
	if role == "" {
		return msg.Text{}
	}
	has, _ := r.Discord.Can(at.Channel)
	kind, _ := r.Discord.Kind(ctx, at.Channel) // a channel that cannot be found is a problem of its own
	switch {
	case r.Discord.RoleIsGone(at.Guild, role):
		return msg.New("The role that I ping in {channel} has been deleted. Choose another with `ping`.", words.Channel(at.Channel))
	case !r.Discord.RoleIsMentionable(at.Guild, role) && !has.Has(discord.MentionEveryone):
		return msg.New("I can't ping {role}. In that role's settings, allow anyone to mention it.", discord.RoleMention(role))
	}
	return words.If(kind.IsForum() || kind.IsThread(), contest.LargeRoleInThread)
}
