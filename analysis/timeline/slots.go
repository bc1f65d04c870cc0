package timeline

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

// Replay returns how long the providers' work would take with a number of slots,
// if each operation took as long as it did and ready ones were served in turn.
func (s *Schedule) Replay(slots int) time.Duration {
	n := s.order.Len()
	dependents := s.order.Reversed()
	blockers, unfinished := make([]int, n), make([]int, n)
	var ready []graph.Node
	var queue []int
	for v := range graph.Node(n) {
		if blockers[v], unfinished[v] = len(s.order.Of(v)), len(s.at[v]); blockers[v] == 0 {
			ready = append(ready, v)
		}
	}
	release := func(v graph.Node) {
		for _, w := range dependents.Of(v) {
			if blockers[w]--; blockers[w] == 0 {
				ready = append(ready, w)
			}
		}
	}
	var running endings
	for now := time.Duration(0); ; {
		for ; len(ready) > 0; ready = ready[1:] {
			if queue = append(queue, s.at[ready[0]]...); len(s.at[ready[0]]) == 0 {
				release(ready[0])
			}
		}
		for ; len(queue) > 0 && len(running) < slots; queue = queue[1:] {
			heap.Push(&running, ending{now + s.Operations[queue[0]].Work(s.end).Duration(), queue[0]})
		}
		if len(running) == 0 {
			return now
		}
		next := heap.Pop(&running).(ending)
		now = next.at
		v := s.nodes[next.index]
		if unfinished[v]--; unfinished[v] == 0 {
			release(v)
		}
	}
}

// Lanes gives each operation the lowest slot that was free when it started, or -1 if it never did.
func Lanes(ops []run.Operation, end time.Duration) (lanes []int, count int) {
	lanes = make([]int, len(ops))
	var started []int
	for i := range ops {
		if lanes[i] = -1; ops[i].Started != run.Unknown {
			started = append(started, i)
		}
	}
	slices.SortStableFunc(started, func(a, b int) int {
		return cmp.Or(cmp.Compare(ops[a].Started, ops[b].Started), cmp.Compare(ops[a].Slot(end).End, ops[b].Slot(end).End))
	})
	var busy, free endings
	for _, i := range started {
		span := ops[i].Slot(end)
		for len(busy) > 0 && busy[0].at <= span.Start {
			heap.Push(&free, ending{index: heap.Pop(&busy).(ending).index})
		}
		if len(free) > 0 {
			lanes[i] = heap.Pop(&free).(ending).index
		} else {
			lanes[i] = count
			count++
		}
		heap.Push(&busy, ending{span.End, lanes[i]})
	}
	return lanes, count
}

// Usage returns the mean number of busy slots in each of some equal parts of window.
func Usage(ops []run.Operation, window run.Span, parts int) []float64 {
	usage := make([]float64, parts)
	width := window.Duration().Seconds() / float64(parts)
	for i := range ops {
		span := ops[i].Slot(window.End)
		if span.Duration() == 0 || width == 0 {
			continue
		}
		from, to := (span.Start-window.Start).Seconds()/width, (span.End-window.Start).Seconds()/width
		for part := max(int(from), 0); part < parts && float64(part) < to; part++ {
			usage[part] += min(to, float64(part+1)) - max(from, float64(part))
		}
	}
	return usage
}

type ending struct {
	at    time.Duration
	index int
}

// endings is a heap with the earliest on top.
type endings []ending

func (h endings) Len() int { return len(h) }
func (h endings) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].index < h[j].index
}
func (h endings) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *endings) Push(x any)   { *h = append(*h, x.(ending)) }
func (h *endings) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
