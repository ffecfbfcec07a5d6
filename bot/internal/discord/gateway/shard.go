package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"

	"sudokubot/bot/internal/discord/rest"
)

// The gateway's close codes that call for more than a resume.
const (
	closeBadToken         = 4004
	closeBadSequence      = 4007
	closeSessionTimedOut  = 4009
	closeInvalidShard     = 4010
	closeShardingRequired = 4011
	closeInvalidVersion   = 4012
	closeInvalidIntents   = 4013
	closeIntentWithheld   = 4014
)

// finalCloseCodes say that the same identify would be refused again.
var finalCloseCodes = []int{closeBadToken, closeInvalidShard, closeShardingRequired, closeInvalidVersion, closeInvalidIntents, closeIntentWithheld}

const (
	// A session that lasted this long ends the back-off between identifies.
	stableSession = time.Minute
	// A session is given up when the gateway has cut short this many resumes in a row.
	maxFailedResumes = 6
)

func closedWith(err error, codes ...int) bool {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	return ok && slices.Contains(codes, closed.Code)
}

// A shard keeps one gateway connection up, one session after another.
type shard struct {
	gateway      *Gateway
	log          *slog.Logger
	index, count int
	address      string

	identifyTurn chan struct{} // a lock, shared by the shards that may not identify together
	hadTurn      context.CancelFunc
	conn         atomic.Pointer[relay] // the latest

	delivering sync.Mutex // the reader of an ended connection may outlast it
	stopped    bool
}

func (s *shard) deliver(e *discordgo.Event) {
	s.delivering.Lock()
	defer s.delivering.Unlock()
	if !s.stopped {
		s.gateway.handle(s.index, e)
	}
}

func (s *shard) stopDelivering() {
	s.delivering.Lock()
	defer s.delivering.Unlock()
	s.stopped = true
}

// run returns when ctx ends, or with a failure that retrying cannot fix.
func (s *shard) run(ctx context.Context) error {
	defer s.stopDelivering()
	identifies, redials := s.gateway.pace.Identifies(), s.gateway.pace.Redials()
	for {
		withContent, began := s.gateway.ReadsMessages(), time.Now()
		err := s.runSession(ctx, withContent)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case closedWith(err, closeBadToken):
			return rest.ErrBadToken
		case closedWith(err, closeIntentWithheld) && withContent:
			s.gateway.giveUpContent()
		case closedWith(err, finalCloseCodes...):
			return fmt.Errorf("the gateway refuses this bot: %w", err)
		}
		if time.Since(began) > stableSession {
			identifies.Reset()
			redials.Reset()
		}
		pauses := identifies
		if errors.Is(err, errUnreachable) {
			pauses = redials // no identify was spent
		}
		pause := pauses.NextBackOff()
		s.log.Warn("no gateway session; starting a new one", "cause", err, "after", pause.Round(time.Millisecond))
		if err := rest.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// runSession identifies, and resumes for as long as Discord keeps the session.
func (s *shard) runSession(ctx context.Context, withContent bool) error {
	ses := newSession(s, withContent)
	conn, err := s.identify(ctx, ses)
	if err != nil {
		return err
	}
	pauses := s.gateway.pace.Redials()
	for failures := 0; ; {
		err := conn.cause()
		if failures++; conn.ready.Load() {
			failures = 0
			pauses.Reset()
		}
		if ctx.Err() != nil || ses.resumeURL.Load() == nil || !resumable(err) || failures >= maxFailedResumes {
			return err
		}
		s.log.Info("lost the gateway; resuming", "cause", err)
		<-conn.released.Done() // after a second, which also paces the resumes
		if conn, err = s.resume(ctx, ses, pauses, failures > 0); err != nil {
			return err
		}
	}
}

func resumable(cause error) bool {
	return !errors.Is(cause, errSessionInvalid) && !closedWith(cause, closeBadSequence, closeSessionTimedOut) && !closedWith(cause, finalCloseCodes...)
}

// identify opens a new session, when it is this shard's turn and the day's
// budget allows.
func (s *shard) identify(ctx context.Context, ses *session) (*relay, error) {
	select {
	case s.identifyTurn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.hadTurn()
	var pause time.Duration
	defer func() { time.AfterFunc(pause, func() { <-s.identifyTurn }) }()
	if err := s.waitForBudget(ctx); err != nil {
		return nil, err
	}
	conn, err := ses.connect(ctx, s.address)
	if err == nil {
		pause = s.gateway.pace.Identify
	}
	return conn, err
}

func (s *shard) waitForBudget(ctx context.Context) error {
	plan, err := GetPlan(ctx, s.gateway.rest.WithShortRetry())
	if err != nil {
		return nil // the back-off alone keeps within the budget
	}
	if s.address = plan.URL; !plan.nearlySpent() {
		return nil
	}
	s.log.Warn("the day's identifies are nearly spent; waiting for more", "left", *plan.Limit.Remaining, "wait", plan.UntilReset())
	return rest.Sleep(ctx, plan.UntilReset())
}

// resume connects a session again, however long the gateway is unreachable.
func (s *shard) resume(ctx context.Context, ses *session, pauses backoff.BackOff, pauseFirst bool) (*relay, error) {
	for tries := 1; ; tries++ {
		if pauseFirst || tries > 1 {
			if err := rest.Sleep(ctx, pauses.NextBackOff()); err != nil {
				return nil, err
			}
		}
		address := cmp.Or(*ses.resumeURL.Load(), s.address)
		if tries%3 == 0 {
			address = s.address // in case only the resume address is down
		}
		conn, err := ses.connect(ctx, address)
		if err == nil {
			return conn, nil
		}
		if ctx.Err() == nil {
			s.log.Warn("cannot resume yet", "cause", err)
		}
	}
}
