package gateway

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opHeartbeat      = 1
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatACK   = 11
)

const (
	maxMessage    = 64 << 20
	maxKeptBuffer = 256 << 10
	// Any close code but 1000 and 1001 leaves the session open to a resume.
	closeToResume = 4000
	finalFrame    = 0x80
)

// Why a connection ended, besides a close code or a broken socket.
var (
	errUnreachable    = errors.New("cannot reach the gateway")
	errNotReady       = errors.New("the gateway did not get ready in time")
	errSilent         = errors.New("the gateway stopped answering")
	errNoHello        = errors.New("the gateway did not say hello")
	errReconnect      = errors.New("the gateway asked for a new connection")
	errSessionInvalid = errors.New("the gateway ended the session")
)

// A relay is a gateway connection as discordgo sees it. It passes messages on
// unchanged, but for those that the package doc lists.
type relay struct {
	net.Conn // under socket; discordgo's frames are written to it as they are
	socket   *websocket.Conn
	timeout  time.Duration

	ready    *latch // discordgo has handled READY or RESUMED
	ended    *latch
	released *latch // discordgo has closed its side, and can open another connection
	ending   sync.Once
	why      error
	unwatch  func() bool // stops watching the context

	// Only discordgo's reader uses these, and its handshake before that.
	upgraded bool
	passed   int    // messages so far; Open reads the first two
	event    string // the name of the latest message
	interval time.Duration
	unread   net.Buffers
	header   [10]byte
	message  bytes.Buffer
}

// newRelay returns a relay that ends with ctx.
func newRelay(ctx context.Context, socket *websocket.Conn, timeout time.Duration) *relay {
	socket.SetReadLimit(maxMessage)
	socket.SetCloseHandler(func(int, string) error { return nil }) // an echo of 1000 would end the session
	r := &relay{
		Conn: socket.NetConn(), socket: socket, timeout: timeout,
		ready: newLatch(), ended: newLatch(), released: newLatch(),
	}
	r.expectWithin(timeout)
	r.unwatch = context.AfterFunc(ctx, func() { r.end(context.Canceled) })
	return r
}

// end hangs up. Only a shutdown gives up the session as well.
func (r *relay) end(why error) {
	r.ending.Do(func() {
		r.why = why
		code := closeToResume
		if why == context.Canceled {
			code = websocket.CloseNormalClosure
		}
		// This fails if the socket is already broken, which does not matter.
		_ = r.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second/2))
		r.socket.Close()
		r.ended.set()
	})
}

// cause waits for the connection to end, and says why it did.
func (r *relay) cause() error {
	<-r.ended.done
	r.unwatch()
	return r.why
}

func (r *relay) expectWithin(d time.Duration) {
	_ = r.socket.SetReadDeadline(time.Now().Add(d)) // on a closed socket, the read fails anyway
}

// Read gives discordgo the next message that it may see, as one frame.
func (r *relay) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		pass, err := r.receive()
		if err != nil {
			if os.IsTimeout(err) {
				err = errSilent
			}
			r.end(err)
			return 0, net.ErrClosed
		}
		if pass {
			r.passed++
			r.unread = net.Buffers{textFrameHeader(r.header[:0], r.message.Len()), r.message.Bytes()}
		}
	}
	n, _ := r.unread.Read(p) // its io.EOF is only the end of this frame
	return n, nil
}

// receive reads a message, and reports whether discordgo may see it.
func (r *relay) receive() (pass bool, err error) {
	if r.event == "READY" || r.event == "RESUMED" {
		r.ready.set() // discordgo reads on only when its handlers have returned
	}
	if r.message.Reset(); r.message.Cap() > maxKeptBuffer {
		r.message = bytes.Buffer{}
	}
	_, reader, err := r.socket.NextReader()
	if err == nil {
		_, err = r.message.ReadFrom(reader)
	}
	if err != nil {
		return false, err
	}
	switch r.event = eventName(r.message.Bytes()); {
	case r.event == "":
		return r.control()
	case r.passed == 0:
		return false, errNoHello
	case r.passed == 1:
		r.expectACK()
	}
	return !mayPanic(r.event, r.message.Bytes()), nil
}

// control deals with a message that is no event.
func (r *relay) control() (pass bool, err error) {
	var m struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	if json.Unmarshal(r.message.Bytes(), &m) != nil {
		return false, nil
	}
	switch m.Op {
	case opHello:
		var hello struct {
			Interval int `json:"heartbeat_interval"`
		}
		if json.Unmarshal(m.Data, &hello) != nil || hello.Interval <= 0 {
			return false, errNoHello
		}
		r.interval = time.Duration(hello.Interval) * time.Millisecond
		return r.passed == 0, nil
	case opHeartbeat:
		return r.passed > 0, nil
	case opHeartbeatACK:
		if r.passed < 2 {
			return false, nil
		}
		r.expectACK()
		return true, nil
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		// It may allow a resume, but not in answer to one.
		if string(m.Data) == "true" && r.passed > 1 {
			return false, errReconnect
		}
		return false, errSessionInvalid
	}
	return false, nil
}

// expectACK allows for the wait until the next heartbeat, and for its answer.
func (r *relay) expectACK() {
	r.expectWithin(r.interval + min(max(r.interval, time.Second), r.timeout))
}

// Write takes discordgo's handshake, and then passes its frames on as they are.
// It reports no failure: discordgo would close from a second goroutine, perhaps
// after the next connection has been opened.
func (r *relay) Write(p []byte) (int, error) {
	switch {
	case !r.upgraded:
		return len(p), r.upgrade(p)
	case p[0] == finalFrame|websocket.CloseMessage:
		r.end(errSilent) // unless it has ended already, discordgo missed its ACKs
	default:
		// If this fails so will the read, which may yet bring a close code.
		_ = r.Conn.SetWriteDeadline(time.Now().Add(r.timeout))
		_, _ = r.Conn.Write(p)
	}
	return len(p), nil
}

// upgrade accepts a websocket handshake, as in RFC 6455 section 4.2.2.
func (r *relay) upgrade(handshake []byte) error {
	req, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(handshake)))
	if err != nil {
		return err
	}
	accept := sha1.Sum([]byte(req.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	r.unread = net.Buffers{[]byte("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
		"Sec-WebSocket-Accept: " + base64.StdEncoding.EncodeToString(accept[:]) + "\r\n\r\n")}
	r.upgraded = true
	return nil
}

func textFrameHeader(header []byte, length int) []byte {
	header = append(header, finalFrame|websocket.TextMessage)
	switch {
	case length < 126:
		return append(header, byte(length))
	case length < 1<<16:
		return binary.BigEndian.AppendUint16(append(header, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(header, 127), uint64(length))
}

// Close is the last call that discordgo makes on a connection.
func (r *relay) Close() error {
	r.end(errNoHello) // if it has not ended yet, Open has failed
	r.released.set()
	return nil
}

// The relay keeps its own deadlines.
func (*relay) SetDeadline(time.Time) error      { return nil }
func (*relay) SetReadDeadline(time.Time) error  { return nil }
func (*relay) SetWriteDeadline(time.Time) error { return nil }
