// Package explain says why a run was slow, is stuck, failed, or never converges.
// Each kind of finding has a file of its own and a line in the list of detectors.
package explain

import (
	"slices"
	"sync"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/graph"
)

// detector looks for one kind of finding.
type detector interface {
	id() ID
	detect(s *inquiry) []Finding
}

// perRun examines each run alone, and reports whether it filled in the finding.
type perRun struct {
	ID
	examine func(c *runCase, f *Finding) bool
}

// overall examines plans, graphs or several runs together.
type overall struct {
	ID
	examine func(s *inquiry) []Finding
}

// detectors run in order. One that names a mechanism claims its steps and operations,
// which leaves the general ones further down only the time that is still unaccounted for.
var detectors = []detector{
	overall{"cycle", findCycles},
	perRun{"provider-crash", findProviderCrash},
	perRun{"waiting-for-input", findPrompt},
	perRun{"state-lock", findStateLock},
	overall{"forced-replacement", findForcedReplacements},
	overall{"unstable-value", findUnstableValues},
	perRun{"output-fan-in", findOutputFanIn},
	perRun{"cross-provider-checks", findCrossProviderChecks},
	perRun{"module-depends-on", findModuleDependsOn},
	perRun{"instance-pairs", findInstancePairs},
	perRun{"state-writes", findStateWrites},
	perRun{"instance-references", findInstanceReferences},
	perRun{"blocked-delete", findBlockedDelete},
	perRun{"provider-retries", findProviderRetries},
	overall{"lockstep-retries", findLockstepRetries},
	perRun{"slow-graph-step", findSlowGraphStep},
	perRun{"large-graph", findLargeGraph},
	perRun{"stuck-operation", findStuckOperation},
	perRun{"parallelism-limit", findParallelismLimit},
	perRun{"slow-operation", findSlowOperation},
	perRun{RunFailed, findOtherFailure},
}

func (id ID) id() ID { return id }

// IDs lists every kind of finding.
func IDs() []ID {
	ids := make([]ID, len(detectors))
	for i, d := range detectors {
		ids[i] = d.id()
	}
	return ids
}

func (d perRun) detect(s *inquiry) []Finding {
	var findings []Finding
	for _, c := range s.cases {
		if f := (Finding{Run: c.number}); d.examine(c, &f) {
			findings = append(findings, f)
		}
	}
	return findings
}

func (d overall) detect(s *inquiry) []Finding { return d.examine(s) }

// inquiry is all that the detectors can look at.
type inquiry struct {
	*graphload.Inputs
	cases []*runCase

	planGraph func() *graph.Graph
	// The instances of a block are asked about one after another.
	lastAsked      string
	lastDependents *dependents
}

// Explanation is the answer for a set of inputs.
type Explanation struct {
	// Verdict is the answer in a sentence or two.
	Verdict phrase.Text
	Runs    []*Run
	// Telling is the run that the verdict is about: the chosen one, or else
	// the one with the most important finding. It is nil without runs.
	Telling *Run
	// Findings come most important first.
	Findings []Finding
	// Hints say which further input would sharpen the answer, and how to get it.
	Hints []phrase.Text
}

// Explain examines the inputs. If only is above 0, the result has just that run and its findings.
func Explain(in *graphload.Inputs, only int) *Explanation {
	s := &inquiry{Inputs: in}
	s.planGraph = sync.OnceValue(s.choosePlanGraph)
	for i, r := range in.Runs {
		s.cases = append(s.cases, newRunCase(s, r, i+1))
	}
	x := &Explanation{Findings: []Finding{}}
	for _, d := range detectors {
		for _, f := range d.detect(s) {
			if f.ID = d.id(); f.Run > 0 {
				s.cases[f.Run-1].add(f)
			}
			if only == 0 || f.Run == 0 || f.Run == only {
				x.Findings = append(x.Findings, f)
			}
		}
	}
	slices.SortStableFunc(x.Findings, compareImportance)
	for _, c := range s.cases {
		if only == 0 || c.number == only {
			x.Runs = append(x.Runs, c.summarise())
		}
	}
	x.Telling = tellingRun(x)
	x.Verdict, x.Hints = verdict(s, x), hints(s, x)
	return x
}

// Of returns the findings about one run and those about no run in particular.
func (x *Explanation) Of(r *Run) []Finding {
	return slices.DeleteFunc(slices.Clone(x.Findings), func(f Finding) bool { return f.Run != 0 && (r == nil || f.Run != r.Number) })
}

func tellingRun(x *Explanation) *Run {
	number := 0
	if i := slices.IndexFunc(x.Findings, func(f Finding) bool { return f.Run > 0 && f.Severity == Problem }); i >= 0 {
		number = x.Findings[i].Run
	}
	var telling *Run
	for _, r := range x.Runs {
		if r.Number == number {
			return r
		}
		if telling == nil || r.Duration >= telling.Duration {
			telling = r
		}
	}
	return telling
}
