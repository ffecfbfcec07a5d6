package jobqueue

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestQueueTakesTurnsAndDropsFromTheBusiest(t *testing.T) {
	var busy sync.WaitGroup
	q := New(t.Context(), Limits{Capacity: 6, Workers: 1, PerOwner: 1}, slog.New(slog.DiscardHandler), &busy)
	stuck := make(chan struct{})
	q.Add(Task{Owner: "first", Run: func(context.Context) { <-stuck }})
	var ran, dropped []string
	for name := range strings.FieldsSeq("a1 a2 a3 a4 a5 b1 b2 c1") {
		q.Add(Task{
			Owner: name[:1], Subject: name,
			Run:     func(context.Context) { ran = append(ran, name) },
			Dropped: func() { dropped = append(dropped, name) },
		})
	}
	close(stuck)
	busy.Wait()
	equal(t, "dropped", fmt.Sprint(dropped), "[a1 a2]")
	equal(t, "ran", fmt.Sprint(ran), "[b1 c1 a3 b2 a4 a5]")
}

func TestQueueKeepsItsPromises(t *testing.T) {
	const tasks = 2000
	limits := Limits{Capacity: 50, Workers: 5, PerOwner: 2}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		var (
			busy    sync.WaitGroup
			mu      sync.Mutex
			running = map[string]int{}
			latest  = map[string]int{}
			done    int
		)
		count := func(step int, names ...string) {
			for _, name := range names {
				running[name] += step
			}
		}
		q := New(t.Context(), limits, slog.New(slog.DiscardHandler), &busy)
		for i := range tasks {
			member, subject := fmt.Sprint("m", random.IntN(4)), fmt.Sprint("s", random.IntN(12))
			finish := func(step int) {
				mu.Lock()
				defer mu.Unlock()
				count(step, "all", member, subject)
				done++
			}
			q.Add(Task{Owner: member, Subject: subject, Dropped: func() { finish(0) }, Run: func(context.Context) {
				mu.Lock()
				count(1, "all", member, subject)
				if running["all"] > limits.Workers || running[member] > limits.PerOwner || running[subject] > 1 || i < latest[subject] {
					t.Errorf("seed %d: task %d ran after %d, beside %v", seed, i, latest[subject], running)
				}
				latest[subject] = i
				mu.Unlock()
				runtime.Gosched()
				finish(-1)
			}})
			if random.IntN(10) == 0 {
				runtime.Gosched()
			}
		}
		busy.Wait()
		equal(t, "tasks run or dropped", done, tasks)
		equal(t, "left behind", len(q.owners)+len(q.subjects)+len(q.turns)+q.waiting+q.running, 0)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
