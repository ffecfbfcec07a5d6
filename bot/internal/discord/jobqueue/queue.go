// Package jobqueue runs tasks on a bounded number of goroutines, fairly: owners
// take turns, no owner holds more than a few workers, and a full queue drops
// from the owner who has the most. Tasks about one subject run in order.
package jobqueue

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Limits bound a [Queue].
type Limits struct {
	Name     string // for the log
	Capacity int    // waiting tasks
	Workers  int
	PerOwner int // workers that one owner may hold
}

// A Task is a piece of work.
type Task struct {
	Owner   string // whose turn it takes
	Slow    bool   // the owner's slow tasks have turns and workers of their own
	Subject string
	Run     func(context.Context)
	Dropped func() // if set, called instead of Run when the queue is full
}

type ownerKey struct {
	id   string
	slow bool
}

func (t *Task) ownerKey() ownerKey { return ownerKey{t.Owner, t.Slow} }

// A Queue is safe for concurrent use. Its workers start on demand.
type Queue struct {
	limits  Limits
	log     *slog.Logger
	logFull rate.Sometimes
	run     func(*Task)
	workers *sync.WaitGroup

	mu       sync.Mutex
	owners   map[ownerKey]*owner
	turns    []*owner // those with waiting tasks, the next first
	subjects map[string][]*Task
	waiting  int
	running  int
}

type owner struct {
	waiting []*Task
	running int
}

// New returns a queue that counts its workers in workers. Tasks get ctx, and
// are skipped once it has ended.
func New(ctx context.Context, limits Limits, log *slog.Logger, workers *sync.WaitGroup) *Queue {
	return &Queue{
		limits: limits, log: log, logFull: rate.Sometimes{Interval: time.Minute}, workers: workers,
		owners: map[ownerKey]*owner{}, subjects: map[string][]*Task{},
		run: func(t *Task) {
			defer RecoverAndLog(log, limits.Name)
			if ctx.Err() == nil {
				t.Run(ctx)
			}
		},
	}
}

// Add queues a task without blocking. If that overfills the queue, it drops the
// oldest task of the owner who has the most, and returns false.
func (q *Queue) Add(t Task) bool {
	dropped := q.enqueue(&t)
	if dropped == nil {
		return true
	}
	q.logFull.Do(func() {
		q.log.Warn("a queue is full; dropping work of whoever has the most", "queue", q.limits.Name, "owner", dropped.Owner)
	})
	if dropped.Dropped != nil {
		dropped.Dropped()
	}
	return false
}

func (q *Queue) enqueue(t *Task) (dropped *Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	o := q.owners[t.ownerKey()]
	if o == nil {
		o = new(owner)
		q.owners[t.ownerKey()] = o
	}
	if len(o.waiting) == 0 {
		q.turns = append(q.turns, o)
	}
	o.waiting = append(o.waiting, t)
	q.subjects[t.Subject] = append(q.subjects[t.Subject], t)
	if q.waiting++; q.waiting > q.limits.Capacity {
		busiest := slices.MaxFunc(q.turns, func(a, b *owner) int { return len(a.waiting) - len(b.waiting) })
		dropped = q.take(busiest, 0)
		q.forget(dropped)
	}
	q.startAll()
	return dropped
}

// startAll starts each task that can run now, in the order of the owners' turns.
func (q *Queue) startAll() {
	firstOfItsSubject := func(t *Task) bool { return q.subjects[t.Subject][0] == t }
	canRun := func(o *owner) bool {
		return o.running < q.limits.PerOwner && slices.ContainsFunc(o.waiting, firstOfItsSubject)
	}
	for q.running < q.limits.Workers {
		next := slices.IndexFunc(q.turns, canRun)
		if next < 0 {
			return
		}
		q.start(q.turns[next], slices.IndexFunc(q.turns[next].waiting, firstOfItsSubject))
	}
}

// start gives one of an owner's waiting tasks a worker.
func (q *Queue) start(o *owner, i int) {
	t := q.take(o, i)
	o.running++
	q.running++
	q.workers.Go(func() {
		q.run(t)
		q.mu.Lock()
		defer q.mu.Unlock()
		o.running--
		q.running--
		q.forget(t)
		q.startAll()
	})
}

// Has reports whether a task about a subject is waiting or running.
func (q *Queue) Has(subject string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.subjects[subject]) > 0
}

// StartNow starts a subject's first task, if that is still waiting, whatever the
// limits on workers. It is for a task that a running one has to wait for.
func (q *Queue) StartNow(subject string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	tasks := q.subjects[subject]
	if len(tasks) == 0 {
		return
	}
	o := q.owners[tasks[0].ownerKey()]
	if i := slices.Index(o.waiting, tasks[0]); i >= 0 {
		q.start(o, i)
	}
}

// take removes a waiting task, and moves its owner to the last turn.
func (q *Queue) take(o *owner, i int) *Task {
	t := o.waiting[i]
	o.waiting = slices.Delete(o.waiting, i, i+1)
	q.waiting--
	q.turns = slices.DeleteFunc(q.turns, func(other *owner) bool { return other == o })
	if len(o.waiting) > 0 {
		q.turns = append(q.turns, o)
	}
	return t
}

// forget cleans up after a task that has run or been dropped.
func (q *Queue) forget(t *Task) {
	if rest := slices.DeleteFunc(q.subjects[t.Subject], func(other *Task) bool { return other == t }); len(rest) > 0 {
		q.subjects[t.Subject] = rest
	} else {
		delete(q.subjects, t.Subject)
	}
	if o := q.owners[t.ownerKey()]; o.running == 0 && len(o.waiting) == 0 {
		delete(q.owners, t.ownerKey())
	}
}

// RecoverAndLog, when deferred, stops a panic and logs it. The panic's value is
// shown only if the runtime made it, since any other may quote a message.
func RecoverAndLog(log *slog.Logger, during string) {
	value := recover()
	if value == nil {
		return
	}
	cause := fmt.Sprintf("%T", value)
	if err, ok := value.(runtime.Error); ok {
		cause = err.Error()
	}
	log.Error("recovered from a panic", "during", during, "cause", cause, "stack", string(debug.Stack()))
}
