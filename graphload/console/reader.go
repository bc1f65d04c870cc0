// Package console reads what Terraform prints for its user, plain or with -json.
package console

import (
	"time"

	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
)

// Reader reads the runs of one input, or of one unit in it.
type Reader struct {
	File, Unit string

	runs      []*session
	diff      diffReader
	plans     []*plan.Plan
	asked     string // the variable that the next prompt is for
	lastBlank int
}

// session is a run being read.
type session struct {
	run.Run
	open map[string]int // unfinished operations, by address
	// over is set once the run has printed its result; more work belongs to the next run.
	over    bool
	planned bool
}

// at returns the run that a line belongs to. A line that starts work also ends a run that is over.
func (r *Reader) at(line int, startsWork bool) *session {
	if n := len(r.runs); n == 0 || startsWork && r.runs[n-1].over {
		r.runs = append(r.runs, &session{
			Run:  run.Run{Position: run.Position{File: r.File, Line: line}, Unit: r.Unit, Tick: time.Second, Outcome: run.Unfinished},
			open: map[string]int{},
		})
	}
	s := r.runs[len(r.runs)-1]
	if n := len(s.Prompts); n > 0 && startsWork {
		s.Prompts[n-1].Answered = true
	}
	s.LastLine = line
	return s
}

func (s *session) position() run.Position { return s.At(s.LastLine) }

func (s *session) start(address string, action run.Action, stage run.Stage) {
	if stage == run.StageApply {
		s.Command.Name = "apply"
	}
	if last := s.LastPhase(); last == nil || last.Stage != stage && stage == run.StageApply {
		if last != nil {
			last.Finished = true
		}
		s.Phases = append(s.Phases, run.Phase{
			Span: run.Span{Start: s.Duration}, Position: s.position(), Stage: stage, Walk: true, FirstOperation: len(s.Operations),
		})
	}
	vertex := address
	if action == run.ActionDelete {
		vertex += " (destroy)"
	}
	op := run.NewOperation(s.position(), vertex, address)
	op.Action, op.Started, op.Called = action, s.Duration, s.Duration
	s.open[address] = len(s.Operations)
	s.Operations = append(s.Operations, op)
	s.LastPhase().OperationCount++
	s.LastPhase().End = s.Duration
}

// operation returns the instance's unfinished operation, or nil.
func (s *session) operation(address string) *run.Operation {
	if index, open := s.open[address]; open {
		return &s.Operations[index]
	}
	return nil
}

func (s *session) advance(to time.Duration) {
	if s.Duration = max(s.Duration, to); len(s.Phases) > 0 && !s.LastPhase().Finished {
		s.LastPhase().End = s.Duration
	}
}

func (s *session) end(address string, at time.Duration, failed bool) {
	if op := s.operation(address); op != nil {
		op.Returned, op.Done, op.Failed = at, at, failed
		delete(s.open, address)
	}
}

func (s *session) conclude(outcome run.Outcome) {
	for i := range s.Prompts {
		s.Prompts[i].Answered = true
	}
	if s.over = true; s.Outcome != run.Failed {
		s.Outcome = outcome
	}
	if last := s.LastPhase(); last != nil {
		last.Finished = true
	}
}

func (s *session) finishPlan() {
	if s.planned = true; s.Command.Name == "" {
		s.Command.Name = "plan"
	}
	if last := s.LastPhase(); last != nil {
		last.Finished = true
	}
}

// Runs returns the runs so far; reading can go on afterwards. Strays have errors and nothing else,
// which any program can print, so they only count beside the log of a run that may have failed.
func (r *Reader) Runs() (runs, strays []*run.Run) {
	for _, s := range r.runs {
		c := s.Clone()
		switch waiting := len(c.Prompts) > 0 && !c.Prompts[len(c.Prompts)-1].Answered; {
		case s.over, waiting:
		case s.planned && c.Command.Name == "plan": // it may have been about to apply
			c.Outcome = run.Completed
		}
		if len(c.Phases)+len(c.Prompts) > 0 || s.planned || c.Lock.Requested != nil || c.Engine.Known() || c.Command.Name != "" || s.hasTerraformError() {
			runs = append(runs, c)
		} else if len(c.Errors) > 0 {
			strays = append(strays, c)
		}
	}
	return runs, strays
}

// Plans returns the plans that were printed.
func (r *Reader) Plans() []*plan.Plan { return r.plans }

// Empty reports whether no line has been recognised.
func (r *Reader) Empty() bool { return len(r.runs) == 0 }
