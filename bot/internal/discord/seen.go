package discord

import (
	"hash/maphash"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxSeenMessages     = 8192
	maxSeenInteractions = 4096
	// An update of an unseen message is its edit if that is no older than this.
	recentEdit = 5 * time.Minute
)

// seen remembers the latest events, since Discord may deliver one twice. The
// events of one message come from one shard, and so one at a time.
type seen struct {
	messages     *lru.Cache[key, sighting]
	interactions *lru.Cache[key, struct{}]
}

// A sighting is the last known form of a message.
type sighting struct {
	author  ID
	digest  uint64 // of its text and files
	edited  int64  // in Unix microseconds; 0 if never
	deleted bool
}

func newSeen() *seen {
	return &seen{newCache[key, sighting](maxSeenMessages), newCache[key, struct{}](maxSeenInteractions)}
}

func digest(m *Message) uint64 {
	sum := maphash.String(keySeed, m.Content)
	for _, a := range m.Attachments {
		// Not the URL, which is signed afresh.
		sum = maphash.Comparable(keySeed, struct {
			sum     uint64
			id      ID
			spoiler bool
		}{sum, a.ID, a.Spoiler})
	}
	return sum
}

// created reports whether a message is new.
func (s *seen) created(m *Message) bool {
	repeat, _ := s.messages.ContainsOrAdd(m.ID.key(), sighting{author: m.Author, digest: digest(m)})
	return !repeat
}

// updated reports whether an update may have changed a message's text or files,
// and sets m.Change, and m.Author if the update left it out.
func (s *seen) updated(m *Message, editedTimestamp string) bool {
	now := sighting{author: m.Author, digest: digest(m)}
	edited, err := time.Parse(time.RFC3339, editedTimestamp)
	if err == nil {
		now.edited = edited.UnixMicro()
	}
	last, known := s.messages.Get(m.ID.key())
	if partial := m.Author == ""; partial {
		now.edited = max(now.edited, last.edited)
	}
	switch {
	case !known && (now.edited == 0 || m.Author == ""):
		return false
	case !known && time.Since(edited) > recentEdit:
		m.Change = Touched
	case !known:
		m.Change = Edited
	case last.deleted || now.edited < last.edited:
		return false // a late repeat
	default:
		m.Change, m.Author, now.author = Edited, last.author, last.author
	}
	s.messages.Add(m.ID.key(), now)
	return !known || now.digest != last.digest
}

// deleted reports whether a deletion is news.
func (s *seen) deleted(message ID) bool {
	repeat := s.wasDeleted(message)
	s.messages.Add(message.key(), sighting{deleted: true})
	return !repeat
}

func (s *seen) wasDeleted(message ID) bool {
	last, _ := s.messages.Peek(message.key())
	return last.deleted
}

// interacted reports whether an interaction is new.
func (s *seen) interacted(id ID) bool {
	repeat, _ := s.interactions.ContainsOrAdd(id.key(), struct{}{})
	return !repeat
}
