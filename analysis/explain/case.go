package explain

import (
	"slices"
	"sync"
	"time"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
	"tfgraph/graphload/state"
)

// Time is material if it is a tenth of the run and more than noise. It is a problem from
// problemTime on; less than that is not worth anyone's afternoon.
const (
	materialShare = 0.1
	materialTime  = 500 * time.Millisecond
	problemTime   = 12 * time.Second
)

// runCase is one run under examination.
type runCase struct {
	*run.Run
	inquiry *inquiry
	number  int
	engine  engine.Engine
	ledger  *timeline.Ledger
	// blocks is the graph of the configuration, or nil.
	blocks  func() *graph.Graph
	model   func() *forecast.Model
	retried func() []retried

	schedules map[*run.Phase]*timeline.Schedule
	findings  []Finding

	claimedSteps      map[*run.Step]bool
	claimedOperations map[*run.Operation]bool
	// claimedWalks are bound by something other than providers; claimedEvaluation, by a known kind of evaluation.
	claimedWalks, claimedEvaluation map[*run.Phase]bool
}

func newRunCase(s *inquiry, r *run.Run, number int) *runCase {
	c := &runCase{
		Run: r, inquiry: s, number: number, engine: s.Engine(r), ledger: timeline.NewLedger(r),
		schedules:    map[*run.Phase]*timeline.Schedule{},
		claimedSteps: map[*run.Step]bool{}, claimedOperations: map[*run.Operation]bool{},
		claimedWalks: map[*run.Phase]bool{}, claimedEvaluation: map[*run.Phase]bool{},
	}
	c.blocks = sync.OnceValue(func() *graph.Graph {
		g, _ := s.BestGraph(r) // a state too large for a graph only costs the findings that need one
		return g.Graph
	})
	c.model = sync.OnceValue(func() *forecast.Model {
		if c.blocks() == nil {
			return nil
		}
		return forecast.New(c.blocks(), StateOf(r), c.engine, s.Config)
	})
	c.retried = sync.OnceValue(c.gatherRetries)
	return c
}

// StateOf counts the instances that a run visited. It returns nil unless the run
// is known to have visited all of them, as a finished refresh or plan does.
func StateOf(r *run.Run) *state.State {
	for i := range r.Phases {
		p := &r.Phases[i]
		if r.Detail != run.Trace || !p.Walk || !p.Finished || p.OperationCount == 0 || p.Stage == run.StageApply ||
			p.Stage == run.StageRefresh && !r.Command.Destroy {
			continue
		}
		s, seen := &state.State{Planned: true}, map[string]bool{}
		for _, op := range r.OperationsOf(p) {
			a := addr.Parse(op.Address)
			if copied := a.ModuleInstance + " " + a.Local(); !seen[copied] {
				seen[copied] = true
				s.Resource(a.Block()).Copies++
			}
			if !seen[op.Address] {
				seen[op.Address] = true
				s.Resource(a.Block()).Instances++
			}
		}
		return s
	}
	return nil
}

func (c *runCase) add(f Finding) { c.findings = append(c.findings, f) }

func (c *runCase) hasDecisiveFinding() bool {
	return slices.ContainsFunc(c.findings, func(f Finding) bool { return f.decisive })
}

func (c *runCase) material(d time.Duration) bool {
	return d >= max(materialTime, 2*c.Tick) && d.Seconds() >= materialShare*c.Duration.Seconds()
}

// weigh gives a finding its time and the severity that goes with it, and reports whether that is material.
func (c *runCase) weigh(f *Finding, d time.Duration, basis Basis) bool {
	f.took(d, basis)
	if f.Severity = Note; d >= problemTime || f.decisive {
		f.Severity = Problem
	}
	return c.material(d) || f.decisive
}

// shareOfRun says "79 s of 88 s".
func (c *runCase) shareOfRun(d time.Duration) phrase.Text {
	return phrase.New("{} of {}", phrase.Duration(d), phrase.Duration(c.Duration))
}

func (c *runCase) phases(walks bool) []*run.Phase {
	var phases []*run.Phase
	for i := range c.Phases {
		if c.Phases[i].Walk == walks {
			phases = append(phases, &c.Phases[i])
		}
	}
	return phases
}

func (c *runCase) builds() []*run.Phase { return c.phases(false) }
func (c *runCase) walks() []*run.Phase  { return c.phases(true) }

// open returns the phase in which an unfinished run's input ends, or nil.
func (c *runCase) open() *run.Phase {
	if p := c.LastPhase(); c.Outcome == run.Unfinished && p != nil && !p.Finished {
		return p
	}
	return nil
}

func (c *runCase) schedule(walk *run.Phase) *timeline.Schedule {
	s, known := c.schedules[walk]
	if !known {
		s = timeline.NewSchedule(c.Run, walk, c.blocks())
		c.schedules[walk] = s
	}
	return s
}

// upgrade advises a newer release, if it lacks a costly trait that this one has.
func (c *runCase) upgrade(f *Finding, has func(engine.Traits) bool, advice phrase.Text) {
	if has(c.engine.Traits()) && !has(c.engine.Latest().Traits()) {
		f.advise(advice)
	}
}
