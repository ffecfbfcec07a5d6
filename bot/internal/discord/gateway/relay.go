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
	"sync/atomic"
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
	longLength    = 127 // eight bytes of length follow, which the websocket library takes for a frame of any size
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

	life     context.Context // the connection's
	end      context.CancelCauseFunc
	hangUp   func()          // follows end; it acts once, and returns when that is done
	released context.Context // ends once discordgo has closed its side, and can open another connection
	release  context.CancelFunc
	notReady *time.Timer
	ready    atomic.Bool // READY or RESUMED has come

	// Only discordgo's reader uses these, and its handshake before that.
	upgraded bool
	passed   int // messages so far; Open reads the first two
	interval time.Duration
	unread   net.Buffers
	header   [10]byte
	message  bytes.Buffer
}

// newRelay returns a relay that ends with ctx. Only that gives up the session as well.
func newRelay(ctx context.Context, socket *websocket.Conn, timeout time.Duration) *relay {
	socket.SetReadLimit(maxMessage)
	socket.SetCloseHandler(func(int, string) error { return nil }) // an echo of 1000 would end the session
	r := &relay{Conn: socket.NetConn(), socket: socket, timeout: timeout}
	r.life, r.end = context.WithCancelCause(ctx)
	r.released, r.release = context.WithCancel(ctx)
	r.notReady = time.AfterFunc(timeout, func() { r.end(errNotReady) })
	r.hangUp = sync.OnceFunc(func() {
		code := closeToResume
		if ctx.Err() != nil {
			code = websocket.CloseNormalClosure
		}
		// This fails if the socket is already broken, which does not matter.
		_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second/2))
		socket.Close()
	})
	context.AfterFunc(r.life, r.hangUp)
	return r
}

// cause waits for the connection to end, and says why it did.
func (r *relay) cause() error {
	<-r.life.Done()
	r.hangUp()
	return context.Cause(r.life)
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
			header := binary.BigEndian.AppendUint64(append(r.header[:0], finalFrame|websocket.TextMessage, longLength), uint64(r.message.Len()))
			r.unread = net.Buffers{header, r.message.Bytes()}
		}
	}
	n, _ := r.unread.Read(p) // its io.EOF is only the end of this frame
	return n, nil
}

// receive reads a message, and reports whether discordgo may see it.
func (r *relay) receive() (pass bool, err error) {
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
	event := eventName(r.message.Bytes())
	switch {
	case event == "":
		return r.control()
	case r.passed == 0:
		return false, errNoHello
	case r.passed == 1:
		r.expectACK()
	}
	if (event == "READY" || event == "RESUMED") && r.notReady.Stop() {
		r.ready.Store(true)
	}
	return !mayPanic(event, r.message.Bytes()), nil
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
	wait := r.interval + min(max(r.interval, time.Second), r.timeout)
	_ = r.socket.SetReadDeadline(time.Now().Add(wait)) // on a closed socket, the read fails anyway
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

// Close is the last call that discordgo makes on a connection.
func (r *relay) Close() error {
	r.end(errNoHello) // if it has not ended yet, Open has failed
	r.release()
	return nil
}

// The relay keeps its own deadlines.
func (*relay) SetDeadline(time.Time) error      { return nil }
func (*relay) SetReadDeadline(time.Time) error  { return nil }
func (*relay) SetWriteDeadline(time.Time) error { return nil }
