package discordtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// A Request is an entry of the REST log.
type Request struct {
	Time   time.Time
	Route  Route
	Path   string // without /api/v9 or /api/v10
	Header http.Header
	JSON   string // the body, or a multipart body's payload_json
	Status int    // 0 until it is answered, and if the answer is lost
	Code   int    // Discord's error code
}

// A call is a request being served.
type call struct {
	*Request
	http    *http.Request
	version int
	uploads []upload
}

type response struct {
	status      int
	code        int
	contentType string // JSON if empty
	header      map[string]string
	body        []byte
}

var (
	noContent          = response{status: http.StatusNoContent}
	notFound           = errorResponse(http.StatusNotFound, 0, "404: Not Found")
	unauthorized       = errorResponse(http.StatusUnauthorized, 0, "401: Unauthorized")
	unknownChannel     = errorResponse(http.StatusNotFound, 10003, "Unknown Channel")
	unknownGuild       = errorResponse(http.StatusNotFound, 10004, "Unknown Guild")
	unknownMember      = errorResponse(http.StatusNotFound, 10007, "Unknown Member")
	unknownMessage     = errorResponse(http.StatusNotFound, 10008, "Unknown Message")
	missingAccess      = errorResponse(http.StatusForbidden, 50001, "Missing Access")
	missingPermissions = errorResponse(http.StatusForbidden, 50013, "Missing Permissions")
)

func success(body any) response { return response{status: http.StatusOK, body: encode(body)} }

func errorResponse(status, code int, message string) response {
	return response{status: status, code: code, body: encode(object{"code": code, "message": message})}
}

func invalidField(name, rule, message string) response {
	faults := object{"_errors": []object{{"code": rule, "message": message}}}
	body := object{"code": 50035, "message": "Invalid Form Body", "errors": object{name: faults}}
	return response{status: http.StatusBadRequest, code: 50035, body: encode(body)}
}

func (d *Discord) serve(w http.ResponseWriter, r *http.Request) {
	if websocket.IsWebSocketUpgrade(r) {
		d.serveGateway(w, r)
		return
	}
	d.abortIfUnreachable()
	if version := apiVersion(r); version != 0 {
		r.URL = &url.URL{Path: strings.TrimPrefix(r.URL.Path, "/api/v"+strconv.Itoa(version)), RawQuery: r.URL.RawQuery}
	}
	d.routes.ServeHTTP(w, r)
}

// apiVersion returns 9 or 10, or 0 for a request outside the API.
func apiVersion(r *http.Request) int {
	switch {
	case strings.HasPrefix(r.RequestURI, "/api/v9/"):
		return 9
	case strings.HasPrefix(r.RequestURI, "/api/v10/"):
		return 10
	}
	return 0
}

func (d *Discord) serveRoute(w http.ResponseWriter, r *http.Request, route Route, h handler) {
	c := &call{Request: &Request{Time: time.Now(), Route: route, Path: r.URL.Path, Header: r.Header}, http: r, version: apiVersion(r)}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client gave up halfway
	}
	unreadable := c.readBody(body)
	if (c.version == 0) != (route == Download) {
		h = d.noSuchRoute
	}
	fault := d.logRequest(c)
	answer := fault.run(d, c, func() response {
		defer d.lock()()
		if unreadable != nil {
			return d.malformed(c, unreadable)
		}
		return h(c)
	})
	d.logResponse(c, answer)
	answer.write(w)
}

// logRequest logs a request and returns the fault that is planned for it.
func (d *Discord) logRequest(c *call) Fault {
	defer d.lock()()
	if !d.forgetful {
		d.requests = append(d.requests, c.Request)
	}
	for _, f := range d.faults {
		if (f.route == AnyRoute || f.route == c.Route) && countDown(&f.times) {
			return f.Fault
		}
	}
	return noFault
}

func (d *Discord) logResponse(c *call, answer response) {
	defer d.lock()()
	c.Status, c.Code = answer.status, answer.code
	switch answer.status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		d.invalid++
	}
}

func (r response) write(w http.ResponseWriter) {
	if r.body != nil {
		w.Header().Set("Content-Type", cmp.Or(r.contentType, "application/json"))
		w.Header().Set("Content-Length", strconv.Itoa(len(r.body)))
	}
	for name, value := range r.header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(r.status)
	w.Write(r.body)
}

func (d *Discord) asBot(h handler) handler {
	return func(c *call) response {
		if d.revoked || c.Header.Get("Authorization") != "Bot "+d.Token {
			return unauthorized
		}
		return h(c)
	}
}

func (d *Discord) noSuchRoute(c *call) response {
	d.reportViolation(c, "the fake has no such route")
	return notFound
}

// malformed refuses a request that no bot should ever send, and fails the test.
func (d *Discord) malformed(c *call, why error) response {
	d.reportViolation(c, why.Error())
	switch why {
	case errEmptyMessage:
		return errorResponse(http.StatusBadRequest, 50006, "Cannot send an empty message")
	case errTooLarge:
		return errorResponse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	}
	return invalidField("body", "REFUSED_BY_THE_FAKE", why.Error())
}

func (d *Discord) reportViolation(c *call, why string) {
	d.violations = append(d.violations, fmt.Sprintf("%s %s: %s", c.http.Method, c.Path, why))
}

func (c *call) decode(into any) error { return json.Unmarshal([]byte(c.JSON), into) }

// Requests returns the log of one route, or of [AnyRoute], oldest first.
func (d *Discord) Requests(route Route) []Request {
	defer d.lock()()
	log := mapSlice(d.requests, func(r *Request) Request { return *r })
	return slices.DeleteFunc(log, func(r Request) bool { return route != AnyRoute && r.Route != route })
}

// InvalidRequests counts the answers of 401, 403 and 429, for too many of which
// Discord blocks an address.
func (d *Discord) InvalidRequests() int {
	defer d.lock()()
	return d.invalid
}

// TakeViolations returns what was malformed in the bot's requests so far. What
// is taken no longer fails the test.
func (d *Discord) TakeViolations() []string {
	unlock := d.lock()
	violations := d.violations
	unchecked := mapSlice(d.requests[d.specChecked:], func(r *Request) Request { return *r })
	d.violations, d.specChecked = nil, len(d.requests)
	unlock()
	// The slow check comes this late so that it delays none of the bot's answers.
	return append(violations, checkAgainstSpec(unchecked)...)
}
