package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"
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

const (
	// A session that lasted this long ends the back-off between identifies.
	stableSession = time.Minute
	// A session is given up when the gateway has cut short this many resumes in a row.
	maxFailedResumes = 6
	// A shard holds the gate until it leaves, even if it must wait a day for its budget.
	untilLeft = 48 * time.Hour
)

func closedWith(err error, codes ...int) bool {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	return ok && slices.Contains(codes, closed.Code)
}

type shardID struct{ index, count int }

// A shard keeps one gateway connection up, one session after another.
type shard struct {
	client  *Client
	intake  *intake
	app     application
	log     *slog.Logger
	id      shardID
	address string
	gate    *bucket // shared by the shards that may not identify together
	hadTurn *latch  // it has been through the gate

	connected atomic.Bool
	listed    atomic.Bool // it has said which servers it holds
}

// run returns when ctx ends, or with a failure that retrying cannot mend.
func (s *shard) run(ctx context.Context) error {
	identifies, redials := s.client.pace.pauses(identifyPauses), s.client.pace.pauses(redialPauses)
	for {
		withContent, began := s.client.ReadsMessages(), time.Now()
		err := s.runSession(ctx, withContent)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case closedWith(err, closeBadToken):
			return ErrBadToken
		case closedWith(err, closeIntentWithheld) && withContent:
			s.client.loseContent(s.app)
		case closedWith(err, closeInvalidShard, closeShardingRequired, closeInvalidVersion, closeInvalidIntents, closeIntentWithheld):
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
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// runSession identifies, and resumes for as long as Discord keeps the session.
func (s *shard) runSession(ctx context.Context, withContent bool) error {
	ses := s.newSession(withContent)
	conn, err := s.identify(ctx, ses)
	if err != nil {
		return err
	}
	pauses := s.client.pace.pauses(redialPauses)
	for failures := 0; ; {
		failures++
		if s.attend(ses, conn) {
			failures = 0
			pauses.Reset()
		}
		err := conn.cause()
		if ctx.Err() != nil || ses.resumeAddress.Load() == nil || !resumable(err) || failures >= maxFailedResumes {
			return err
		}
		s.log.Info("lost the gateway; resuming", "cause", err)
		select {
		case <-conn.released.done: // after a second, which also paces the resumes
		case <-ctx.Done():
		}
		if conn, err = s.resume(ctx, ses, pauses, failures > 0); err != nil {
			return err
		}
	}
}

func resumable(cause error) bool {
	return !errors.Is(cause, errSessionInvalid) && !closedWith(cause, closeBadToken, closeBadSequence, closeSessionTimedOut,
		closeInvalidShard, closeShardingRequired, closeInvalidVersion, closeInvalidIntents, closeIntentWithheld)
}

// identify opens a new session, when it is this shard's turn and the day's
// budget allows.
func (s *shard) identify(ctx context.Context, ses *session) (*relay, error) {
	if err := s.gate.wait(ctx, untilLeft); err != nil {
		return nil, err
	}
	s.hadTurn.set()
	conn, err := s.dialWithinBudget(ctx)
	if err != nil {
		s.gate.leave(0)
		return nil, err
	}
	ses.open(conn)
	s.gate.leave(s.client.pace.Identify)
	return conn, nil
}

func (s *shard) dialWithinBudget(ctx context.Context) (*relay, error) {
	// Without an answer, the back-off alone keeps within the budget.
	if plan, err := s.client.impatient().gatewayPlan(ctx); err == nil {
		s.address = plan.URL
		if plan.spent() {
			s.log.Warn("the day's identifies are nearly spent; waiting for more", "left", *plan.Limit.Remaining, "wait", plan.untilReset())
			if err := sleep(ctx, plan.untilReset()); err != nil {
				return nil, err
			}
		}
	}
	return dialRelay(ctx, s.address, s.client.pace.Timeout)
}

// resume connects a session again, however long the gateway is unreachable.
func (s *shard) resume(ctx context.Context, ses *session, pauses backoff.BackOff, pauseFirst bool) (*relay, error) {
	for tries := 1; ; tries++ {
		if pauseFirst || tries > 1 {
			if err := sleep(ctx, pauses.NextBackOff()); err != nil {
				return nil, err
			}
		}
		address := cmp.Or(*ses.resumeAddress.Load(), s.address)
		if tries%3 == 0 {
			address = s.address // in case only the resume address is down
		}
		conn, err := dialRelay(ctx, address, s.client.pace.Timeout)
		if err == nil {
			ses.open(conn)
			return conn, nil
		}
		if ctx.Err() == nil {
			s.log.Warn("cannot resume yet", "cause", err)
		}
	}
}

// attend waits for a connection to end, and reports whether it ever got ready.
func (s *shard) attend(ses *session, conn *relay) bool {
	select {
	case <-ses.ready:
	case <-conn.ended.done:
		select {
		case <-ses.ready: // it ended straight after
		default:
			return false
		}
	case <-time.After(s.client.pace.Timeout):
		conn.end(errNotReady)
		return false
	}
	s.connected.Store(true)
	s.listed.Store(true)
	s.log.Info("connected to the gateway")
	if s.client.allShardsListed() {
		s.client.ready.set()
	}
	<-conn.ended.done
	s.connected.Store(false)
	return true
}
