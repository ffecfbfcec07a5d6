package discord

import (
	"hash/maphash"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxRecentMessages = 8192
	// An update of an unknown message is its edit if that is no older than this.
	recentEdit = 5 * time.Minute
)

// recentMessages remembers the latest messages, since Discord may deliver an event
// twice. The events of one message come from one shard, and so one at a time.
type recentMessages struct{ *lru.Cache[ID, messageVersion] }

// A messageVersion is what is remembered of a message.
type messageVersion struct {
	author  ID
	digest  uint64 // of its text and files
	edited  int64  // in Unix microseconds; 0 if never
	deleted bool
}

// NewCache returns a map by id that holds the size entries used last.
func NewCache[V any](size int) *lru.Cache[ID, V] { return newCache[ID, V](size) }

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // it fails only for a size below 1
	return cache
}

var hashSeed = maphash.MakeSeed()

func digest(m *Message) uint64 {
	sum := maphash.String(hashSeed, m.Content)
	for _, a := range m.Attachments {
		// Not the URL, which is signed afresh.
		sum = maphash.Comparable(hashSeed, [...]any{sum, a.ID, a.Spoiler})
	}
	return sum
}

// created reports whether a message is new.
func (r recentMessages) created(m *Message) bool {
	repeat, _ := r.ContainsOrAdd(m.ID, messageVersion{author: m.Author, digest: m.digest})
	return !repeat
}

// updated reports whether an update may have changed a message's text or files,
// and sets m.Change, and m.Author if the update left it out.
func (r recentMessages) updated(m *Message, edited *time.Time) bool {
	now := messageVersion{author: m.Author, digest: m.digest}
	if edited != nil {
		now.edited = edited.UnixMicro()
	}
	last, known := r.Get(m.ID)
	if partial := m.Author == ""; partial {
		now.edited = max(now.edited, last.edited)
	}
	switch {
	case !known && (now.edited == 0 || m.Author == ""):
		return false
	case !known && time.Since(*edited) > recentEdit:
		m.Change = Touched
	case !known:
		m.Change = Edited
	case last.deleted || now.edited < last.edited:
		return false // a late repeat
	default:
		m.Change, m.Author, now.author = Edited, last.author, last.author
	}
	r.Add(m.ID, now)
	return !known || now.digest != last.digest
}

// deleted reports whether a deletion is new.
func (r recentMessages) deleted(message ID) bool {
	repeat := r.wasDeleted(message)
	r.Add(message, messageVersion{deleted: true})
	return !repeat
}

func (r recentMessages) wasDeleted(message ID) bool {
	last, _ := r.Peek(message)
	return last.deleted
}

// IsCurrent reports whether a message is not known to have been edited or deleted since.
func (c *Client) IsCurrent(m Message) bool {
	last, known := c.recent.Peek(m.ID)
	return !known || !last.deleted && last.digest == m.digest
}
