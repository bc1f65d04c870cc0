package timeline

import (
	"cmp"
	"path"
	"slices"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

// Owners ties retries to operations. Providers log no address, so it goes by type and time.
type Owners struct {
	run     *run.Run
	calls   map[string]run.Call
	byStart []*run.Operation
	longest time.Duration
}

// NewOwners indexes r.
func NewOwners(r *run.Run) *Owners {
	o := &Owners{run: r, calls: map[string]run.Call{}}
	for _, call := range r.Calls {
		o.calls[call.ID] = call
	}
	for i := range r.Operations {
		if op := &r.Operations[i]; op.Called != run.Unknown {
			o.byStart, o.longest = append(o.byStart, op), max(o.longest, op.Work(r.Duration).Duration())
		}
	}
	slices.SortStableFunc(o.byStart, func(a, b *run.Operation) int { return cmp.Compare(a.Called, b.Called) })
	return o
}

// Of returns the operations that s can belong to, the likeliest first: one if the log settles it.
func (o *Owners) Of(s *Series) []*run.Operation {
	candidates, first := o.underway(s), s.Retries[0]
	end := s.End
	call, called := o.calls[first.CallID]
	if called && call.End != run.Unknown {
		end = call.End
	}
	miss := func(op *run.Operation) time.Duration { return (op.Work(o.run.Duration).End - end).Abs() }
	slices.SortStableFunc(candidates, func(a, b *run.Operation) int { return cmp.Compare(miss(a), miss(b)) })
	// After a throttled request goes through, its operation may poll for minutes, so another can end closer.
	// A URL that ends in a resource's name is only a hint, and just sets the order.
	if first.Kind == run.Throttled && !called && len(candidates) > 0 && !candidates[0].Failed {
		if named := slices.IndexFunc(candidates, func(op *run.Operation) bool { return path.Base(first.Request) == addr.Parse(op.Address).Name }); named > 0 {
			candidates[0], candidates[named] = candidates[named], candidates[0]
		}
		return candidates
	}
	if further := slices.IndexFunc(candidates, func(op *run.Operation) bool { return miss(op) > miss(candidates[0]) }); further >= 0 {
		return candidates[:further]
	}
	return candidates
}

// underway returns the operations of the right type that ran throughout s, in order of their start.
func (o *Owners) underway(s *Series) []*run.Operation {
	r, first, last := o.run, s.Retries[0], s.Last()
	slack := r.Tick
	if r.TimedByConsole {
		slack = 2 * time.Second
	}
	// Below TRACE no operation is seen to end, so only those that started last are candidates.
	const maxCandidates, maxUntimed = 64, 200
	started, _ := slices.BinarySearchFunc(o.byStart, first.At+slack+1, func(op *run.Operation, t time.Duration) int { return cmp.Compare(op.Called, t) })
	var candidates []*run.Operation
	for i, op := range slices.Backward(o.byStart[:started]) {
		if op.Called < first.At-o.longest-slack || len(candidates) == maxCandidates || !r.TimesOperations() && started-i > maxUntimed {
			break
		}
		switch {
		case op.Work(r.Duration).End+slack < last.At:
		case first.ResourceType != "" && addr.Parse(op.Address).Type != first.ResourceType:
		case first.ResourceType == "" && first.Provider != "" && !op.UsesProvider(first.Provider):
		default:
			candidates = append(candidates, op)
		}
	}
	slices.Reverse(candidates)
	return candidates
}
