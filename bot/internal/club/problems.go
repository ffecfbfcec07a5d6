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
func (s *services) modeProblems(at discord.Place) []msg.Text {
	if s.settings.Mode(at) == settings.Off {
		return nil
	}
	return []msg.Text{s.publisher.Lacks(at, publish.ToPublish), s.intentProblem()}
}

// contestProblems lists what keeps contests in a place from working in full.
func (s *services) contestProblems(ctx context.Context, at discord.Place, terms store.Terms) []msg.Text {
	problems := []msg.Text{s.publisher.Lacks(at, publish.ToPublish), s.pingProblem(ctx, at, terms.Ping)}
	policy := guard.Policy(contest.InForce(terms).Guard)
	if policy != guard.Off {
		problems = append(problems, s.intentProblem(), s.logProblem(at.Guild))
	}
	if lack := s.publisher.Lacks(at, discord.ManageMessages); policy == guard.Remove && !lack.IsZero() {
		problems = append(problems, msg.Join(" ", lack, msg.New("Until I have that, I can only report leaks.")))
	}
	if lack := s.publisher.Lacks(at, discord.PrivateThreads); terms.HasThread && !lack.IsZero() {
		problems = append(problems, msg.Join(" ", lack, msg.New("Until I have that, solvers get no thread.")))
	}
	return problems
}

func (s *services) logProblem(guild discord.ID) msg.Text {
	channel := s.settings.LogChannel(guild)
	if channel == "" {
		return msg.New("There is no log channel, so I have nowhere to report leaks or problems. Set one with `/sudoku-mod log`.")
	}
	if _, known := s.discord.Can(channel); !known {
		return msg.New("I can't find the log channel. Set another with `/sudoku-mod log`.")
	}
	return s.publisher.Lacks(discord.Place{Channel: channel}, publish.ToPost|discord.AttachFiles)
}

func (s *services) intentProblem() msg.Text {
	if s.discord.ReadsMessages() {
		return msg.Text{}
	}
	return msg.New("I can't read ordinary messages, so I miss pasted boards and leaks. Whoever runs me must turn on the Message Content intent.")
}

// pingProblem warns of a role that a contest in a place may fail to ping.
func (s *services) pingProblem(ctx context.Context, at discord.Place, role discord.ID) msg.Text {
	if role == "" {
		return msg.Text{}
	}
	has, _ := s.discord.Can(at.Channel)
	kind, _ := s.discord.Kind(ctx, at.Channel) // a channel that cannot be found is a problem of its own
	switch {
	case s.discord.RoleIsGone(at.Guild, role):
		return msg.New("The role that I ping in {channel} has been deleted. Choose another with `ping`.", words.Channel(at.Channel))
	case !s.discord.RoleIsMentionable(at.Guild, role) && !has.Has(discord.MentionEveryone):
		return msg.New("I can't ping {role}. In that role's settings, allow anyone to mention it.", discord.RoleMention(role))
	case kind.IsForum() || kind.IsThread():
		return contest.LargeRoleInThread()
	}
	return msg.Text{}
}
