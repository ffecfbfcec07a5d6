package discord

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

func TestQueueTakesTurnsAndShedsFromTheGreediest(t *testing.T) {
	var busy sync.WaitGroup
	q := newQueue(t.Context(), queueLimits{capacity: 6, workers: 1, perMember: 1}, slog.New(slog.DiscardHandler), &busy)
	stuck, release := gate(t)
	q.add("first", &task{job: func(context.Context) { <-stuck }})
	var ran, shed []string
	for name := range strings.FieldsSeq("a1 a2 a3 a4 a5 b1 b2 c1") {
		q.add(ID(name[:1]), &task{
			subject: ID(name),
			job:     func(context.Context) { ran = append(ran, name) },
			shed:    func() { shed = append(shed, name) },
		})
	}
	release()
	busy.Wait()
	equal(t, "shed", fmt.Sprint(shed), "[a1 a2]")
	equal(t, "ran", fmt.Sprint(ran), "[b1 c1 a3 b2 a4 a5]")
}

func TestQueueKeepsItsPromises(t *testing.T) {
	const tasks = 2000
	limits := queueLimits{capacity: 50, workers: 5, perMember: 2}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		var (
			busy    sync.WaitGroup
			mu      sync.Mutex
			running = map[ID]int{}
			latest  = map[ID]int{}
			done    int
		)
		count := func(step int, names ...ID) {
			for _, name := range names {
				running[name] += step
			}
		}
		q := newQueue(t.Context(), limits, slog.New(slog.DiscardHandler), &busy)
		for i := range tasks {
			member, subject := ID(fmt.Sprint("m", random.IntN(4))), ID(fmt.Sprint("s", random.IntN(12)))
			finish := func(step int) {
				mu.Lock()
				defer mu.Unlock()
				count(step, "all", member, subject)
				done++
			}
			q.add(member, &task{subject: subject, shed: func() { finish(0) }, job: func(context.Context) {
				mu.Lock()
				count(1, "all", member, subject)
				if running["all"] > limits.workers || running[member] > limits.perMember || running[subject] > 1 || i < latest[subject] {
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
		equal(t, "tasks run or shed", done, tasks)
		equal(t, "left behind", len(q.members)+len(q.subjects)+len(q.turns)+q.waiting+q.working, 0)
	}
}
