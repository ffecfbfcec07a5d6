package discordtest

import "net/http"

// Always, as a number of times, keeps a fault going until [Discord.Heal].
const Always = -1

// A Mishap is something that goes wrong on a gateway socket.
type Mishap struct {
	apply  func(*socket)
	benign bool // the handshake goes on after it
}

var (
	// Drop cuts the connection with no close frame. The session can be resumed.
	Drop = CloseWith(0)
	// Reconnect sends op 7, and nothing after it. The session can be resumed.
	Reconnect = Mishap{apply: func(s *socket) {
		s.send(opReconnect, nil)
		s.silence()
	}}
	// Silence leaves the connection open, but it never sends again: no Hello,
	// no events and no heartbeat ACKs. The session can be resumed.
	Silence = Mishap{apply: (*socket).silence}
	// NoAcks leaves heartbeats unanswered, while events still flow.
	NoAcks = Mishap{apply: func(s *socket) { s.noAcks = true }, benign: true}
	// StrayAck sends op 11. In a handshake, Hello or READY follows it.
	StrayAck = Mishap{apply: func(s *socket) { s.send(opHeartbeatAck, nil) }, benign: true}
	// AskHeartbeat sends op 1, which asks for a heartbeat at once.
	AskHeartbeat = Mishap{apply: func(s *socket) { s.send(opHeartbeat, nil) }, benign: true}
)

// CloseWith closes the connection with a code. The session can be resumed
// unless that is 4004, 4007, or 4009 and above.
func CloseWith(code int) Mishap { return Mishap{apply: func(s *socket) { s.close(code) }} }

// InvalidSession sends op 9. The socket stays open for another handshake.
func InvalidSession(resumable bool) Mishap {
	return Mishap{apply: func(s *socket) {
		s.send(opInvalidSession, resumable)
		s.detach()
		if !resumable {
			s.endSession()
		}
		s.session = nil
	}}
}

type plannedMishap struct {
	Mishap
	times int
}

// strikes applies the mishap if it is due, and reports whether that ends the handshake.
func (p *plannedMishap) strikes(s *socket) bool {
	if !spend(&p.times) {
		return false
	}
	p.apply(s)
	return !p.benign
}

// spend takes one from a number of times, and reports whether there was one.
func spend(times *int) bool {
	if *times > 0 {
		*times--
		return true
	}
	return *times == Always
}

// Disrupt applies a mishap to every open socket. When it returns,
// [Discord.Connected] already tells of the damage.
func (d *Discord) Disrupt(m Mishap) {
	defer d.lock()()
	d.disrupt(m)
}

func (d *Discord) disrupt(m Mishap) {
	for s := range d.sockets {
		m.apply(s)
	}
}

// DisruptShard applies a mishap to the socket of one shard.
func (d *Discord) DisruptShard(shard int, m Mishap) {
	defer d.lock()()
	for s := range d.sockets {
		if s.session != nil && s.session.shard == shard {
			m.apply(s)
		}
	}
}

// DisruptHello gives the next connections a mishap in place of Hello.
func (d *Discord) DisruptHello(times int, m Mishap) {
	defer d.lock()()
	d.atHello = plannedMishap{m, times}
}

// DisruptReady gives the next identifies or resumes a mishap in place of READY or RESUMED.
func (d *Discord) DisruptReady(times int, m Mishap) {
	defer d.lock()()
	d.atReady = plannedMishap{m, times}
}

// Heal cancels the gateway mishaps and REST faults that are still planned.
func (d *Discord) Heal() {
	defer d.lock()()
	d.atHello, d.atReady, d.faults = plannedMishap{}, plannedMishap{}, nil
}

// RevokeToken resets the bot's token: sockets close with 4004, and REST answers 401.
func (d *Discord) RevokeToken() {
	defer d.lock()()
	d.revoked = true
	d.disrupt(CloseWith(closeAuthenticationFailed))
}

// SetContentIntent turns the Message Content intent on or off in the portal.
// Turning it off ends the sessions that have it, closing their sockets with 4014.
func (d *Discord) SetContentIntent(granted bool) {
	defer d.lock()()
	d.contentIntent = granted
	for _, n := range d.sessions {
		n.content = n.content && granted
		if granted || n.intents&ContentIntent == 0 {
			continue
		}
		delete(d.sessions, n.id)
		if n.socket != nil {
			n.socket.close(closeDisallowedIntents)
		}
	}
}

// SetReachable takes Discord off the network or puts it back. While it is off,
// every connection is cut without an answer; sessions can be resumed afterwards.
func (d *Discord) SetReachable(reachable bool) {
	defer d.lock()()
	d.unreachable = !reachable
	if reachable {
		return
	}
	for s := range d.sockets {
		s.silence()
		s.conn.Close()
	}
}

func (d *Discord) abortIfUnreachable() {
	defer d.lock()()
	if d.unreachable {
		panic(http.ErrAbortHandler)
	}
}
