package discord

import (
	"context"
	"log/slog"
	"slices"
	"sync"
)

// queueLimits bound a [queue].
type queueLimits struct {
	name      string
	capacity  int // waiting tasks
	workers   int
	perMember int // workers that one member may hold
}

// A queue runs tasks on a bounded number of goroutines. Members take turns, and
// the tasks about one subject run in order.
type queue struct {
	queueLimits
	log    *slog.Logger
	runJob func(Job)
	busy   *sync.WaitGroup // counts the workers

	mu       sync.Mutex
	members  map[ID]*member
	turns    []*member // those with waiting tasks, the next first
	subjects map[ID][]*task
	waiting  int
	working  int
	full     hush
}

type member struct {
	id      ID
	waiting []*task
	running int
}

type task struct {
	subject ID
	job     Job
	shed    func() // if set, called in place of a job that is dropped
	member  *member
}

// newQueue returns a queue whose jobs get ctx.
func newQueue(ctx context.Context, limits queueLimits, log *slog.Logger, busy *sync.WaitGroup) *queue {
	return &queue{
		queueLimits: limits, log: log, busy: busy,
		members: map[ID]*member{}, subjects: map[ID][]*task{},
		runJob: func(job Job) {
			defer survive(log, limits.name)
			if ctx.Err() == nil {
				job(ctx)
			}
		},
	}
}

// add queues a task for a member. It never blocks: a full queue drops the
// oldest task of the member who has the most.
func (q *queue) add(owner ID, t *task) {
	if dropped := q.enqueue(owner, t); dropped != nil && dropped.shed != nil {
		dropped.shed()
	}
}

func (q *queue) enqueue(owner ID, t *task) (dropped *task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	m := q.members[owner]
	if m == nil {
		m = &member{id: owner}
		q.members[owner] = m
	}
	if len(m.waiting) == 0 {
		q.turns = append(q.turns, m)
	}
	t.member, m.waiting = m, append(m.waiting, t)
	q.subjects[t.subject] = append(q.subjects[t.subject], t)
	if q.waiting++; q.waiting > q.capacity {
		dropped = q.shed()
	}
	q.hire()
	return dropped
}

func (q *queue) shed() *task {
	greediest := slices.MaxFunc(q.turns, func(a, b *member) int { return len(a.waiting) - len(b.waiting) })
	if q.full.first() {
		q.log.Warn("a queue is full; dropping work of whoever has the most", "queue", q.name, "member", greediest.id)
	}
	t := q.take(slices.Index(q.turns, greediest), 0)
	q.forget(t)
	return t
}

// hire starts a worker for each task that can run now.
func (q *queue) hire() {
	for q.working < q.workers {
		t := q.next()
		if t == nil {
			return
		}
		q.working++
		q.busy.Go(func() {
			for t != nil {
				q.runJob(t.job)
				t = q.finish(t)
			}
		})
	}
}

// finish returns the worker's next task, or nil to dismiss it.
func (q *queue) finish(done *task) *task {
	q.mu.Lock()
	defer q.mu.Unlock()
	done.member.running--
	q.forget(done)
	t := q.next()
	if t == nil {
		q.working--
	}
	q.hire()
	return t
}

// next takes the first task that can run, of the first member who has one.
func (q *queue) next() *task {
	for turn, m := range q.turns {
		if m.running >= q.perMember {
			continue
		}
		if i := slices.IndexFunc(m.waiting, func(t *task) bool { return q.subjects[t.subject][0] == t }); i >= 0 {
			m.running++
			return q.take(turn, i)
		}
	}
	return nil
}

// take removes a waiting task, and sends its member to the back of the line.
func (q *queue) take(turn, i int) *task {
	m := q.turns[turn]
	t := m.waiting[i]
	m.waiting = slices.Delete(m.waiting, i, i+1)
	q.waiting--
	q.turns = slices.Delete(q.turns, turn, turn+1)
	if len(m.waiting) > 0 {
		q.turns = append(q.turns, m)
	}
	return t
}

// forget clears up after a task that has run or been dropped.
func (q *queue) forget(t *task) {
	if rest := slices.DeleteFunc(q.subjects[t.subject], func(other *task) bool { return other == t }); len(rest) > 0 {
		q.subjects[t.subject] = rest
	} else {
		delete(q.subjects, t.subject)
	}
	if m := t.member; m.running == 0 && len(m.waiting) == 0 {
		delete(q.members, m.id)
	}
}
