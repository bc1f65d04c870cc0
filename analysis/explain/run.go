package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

// Run is a run with its account.
type Run struct {
	*run.Run
	// Number counts from 1 over all inputs.
	Number int
	// Release is the run's own, or what other inputs or the user said.
	Release engine.Engine
	Account timeline.Account
	// CriticalPath is that of the last walk. It is empty if the input lacks the times or the graph.
	CriticalPath []*run.Operation
	// Progress is nil unless the run is unfinished.
	Progress *Progress

	examined *runCase
}

// Progress is what an unfinished run was doing when its input ended.
type Progress struct {
	// Activity reads like "linking outputs, 259 of 396".
	Activity phrase.Text
	// Working is false if the run waits for a person or another run.
	Working bool
	Since   time.Duration
	// Total is 0 where progress cannot be counted.
	Done, Total int
	// Left is an estimate for this activity alone, or run.Unknown.
	Left time.Duration
	// Running has the addresses being worked on, and Waiting those that wait for the oldest of them.
	Running, Waiting []string
}

func (c *runCase) summarise() *Run {
	r := &Run{Run: c.Run, Number: c.number, Release: c.engine, Account: c.ledger.Account(run.Span{End: c.Duration}), examined: c}
	if schedule := r.schedule(); schedule != nil {
		r.CriticalPath = schedule.CriticalPath()
	}
	if c.Outcome == run.Unfinished {
		r.Progress = c.progress()
	}
	return r
}

// Log returns the run as it was loaded. It is nil for a nil Run.
func (r *Run) Log() *run.Run {
	if r == nil {
		return nil
	}
	return r.Run
}

// LastWalk returns the last walk that has operations, or nil.
func (r *Run) LastWalk() *run.Phase {
	for i := len(r.Phases) - 1; i >= 0; i-- {
		if r.Phases[i].OperationCount > 0 {
			return &r.Phases[i]
		}
	}
	return nil
}

func (r *Run) schedule() *timeline.Schedule {
	if walk := r.LastWalk(); walk != nil {
		return r.examined.schedule(walk)
	}
	return nil
}

// WalkTimeAt estimates the last walk's time with another number of slots. ok is false without a critical path.
func (r *Run) WalkTimeAt(slots int) (took time.Duration, ok bool) {
	schedule := r.schedule()
	if schedule == nil {
		return 0, false
	}
	return max(r.LastWalk().Duration()-schedule.Replay(r.Command.Slots()), 0) + schedule.Replay(slots), true
}

// BlockTime is the measured time that a block caused.
type BlockTime struct {
	Seconds float64
	// Cause is the finding that accounts for most of it, or empty for the block's own operations.
	Cause ID
	most  float64
}

// BlockTimes spreads the run's time over blocks: graph steps as their findings do, and each
// walk by how long its operations held a slot.
func (r *Run) BlockTimes() map[string]BlockTime {
	times := map[string]BlockTime{}
	add := func(block string, seconds float64, cause ID) {
		t := times[block]
		if t.Seconds += seconds; seconds > t.most {
			t.most, t.Cause = seconds, cause
		}
		times[block] = t
	}
	for _, f := range r.examined.findings {
		for _, cost := range f.Costs {
			add(cost.Block, cost.Seconds, f.ID)
		}
	}
	if !r.TimesOperations() {
		return times
	}
	operating := map[string]float64{}
	for _, walk := range r.examined.walks() {
		ops := r.OperationsOf(walk)
		held := func(op *run.Operation) float64 {
			// Within one tick of the clock, a duration is chance.
			if d := op.Slot(walk.End).Duration(); d > r.Tick {
				return d.Seconds()
			}
			return r.Tick.Seconds() / 10
		}
		var total float64
		for i := range ops {
			total += held(&ops[i])
		}
		// Operations account for the walk only as far as they fill it.
		scale := walk.Duration().Seconds() / max(total, walk.Duration().Seconds(), 1e-9)
		for i := range ops {
			operating[addr.Block(ops[i].Address)] += held(&ops[i]) * scale
		}
	}
	for block, seconds := range operating {
		add(block, seconds, "")
	}
	return times
}
