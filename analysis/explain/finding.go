package explain

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

// ID names a kind of finding.
type ID string

// Severity says whether a finding calls for action.
type Severity string

const (
	Problem Severity = "problem"
	Note    Severity = "note"
)

// Basis says how a finding's seconds were obtained.
type Basis string

const (
	Measured Basis = "measured"
	// Estimated seconds are a share of measured time, or rest on a model.
	Estimated Basis = "estimated"
	// Untimed findings have 0 seconds because the input has no time for them.
	Untimed Basis = "unknown"
)

// Finding is one cause of a slow, stuck, failed or never converging run.
type Finding struct {
	ID       ID       `json:"id"`
	Severity Severity `json:"severity"`
	// Run counts from 1. It is 0 for findings about plans, graphs or several runs.
	Run     int     `json:"run"`
	Seconds float64 `json:"seconds"`
	Basis   Basis   `json:"basis"`
	// Subjects are addresses, most to blame first.
	Subjects []string      `json:"subjects"`
	Facts    Facts         `json:"facts"`
	Summary  phrase.Text   `json:"summary"`
	Details  []phrase.Text `json:"details"`
	Advice   []phrase.Text `json:"advice"`
	Evidence []Evidence    `json:"evidence"`

	// Costs spreads the seconds over blocks, for findings about Terraform's own work.
	Costs []Cost `json:"-"`
	// decisive is set when this is why the run failed or never ended.
	decisive bool
}

// Facts are a finding's figures. Attribute, Holder and Step are text from the input.
type Facts struct {
	Edges     int       `json:"edges,omitzero"`
	Pairs     int       `json:"pairs,omitzero"`
	Nodes     int       `json:"nodes,omitzero"`
	Reads     int       `json:"reads,omitzero"`
	Writes    int       `json:"writes,omitzero"`
	Attempts  int       `json:"attempts,omitzero"`
	Gaps      []float64 `json:"gaps,omitzero"`
	Exhausted bool      `json:"exhausted,omitzero"`
	Runs      int       `json:"runs,omitzero"`
	// Parallelism is the suggested number of slots, and SecondsAtParallelism the walk's time with it.
	Parallelism          int     `json:"parallelism,omitzero"`
	SecondsAtParallelism float64 `json:"seconds_at_parallelism,omitzero"`
	LockTimeout          float64 `json:"lock_timeout,omitzero"`
	Holder               string  `json:"holder,omitzero"`
	Step                 string  `json:"step,omitzero"`
	Attribute            string  `json:"attribute,omitzero"`
	Change               Change  `json:"change,omitzero"`
}

// Evidence is a line that shows a finding.
type Evidence struct {
	run.Position
	Shows phrase.Text `json:"shows"`
}

// Cost is time that one block caused.
type Cost struct {
	Block   string
	Seconds float64
}

func (f *Finding) took(d time.Duration, basis Basis) {
	f.Seconds, f.Basis = phrase.Round(d.Seconds()), basis
}

func (f *Finding) advise(advice ...phrase.Text) { f.Advice = append(f.Advice, advice...) }

func (f *Finding) detail(text phrase.Text) { f.Details = append(f.Details, text) }

func (f *Finding) cite(at run.Position, shows phrase.Text) {
	const maxEvidence = 6
	if len(f.Evidence) < maxEvidence {
		f.Evidence = append(f.Evidence, Evidence{at, shows})
	}
}

const maxSubjects = 20

// blame spreads the finding's seconds over blocks by weight, and names the material ones as subjects.
func (f *Finding) blame(weights map[string]float64) {
	const materialShare = 0.2
	for block, weight := range weights {
		if weight > 0 {
			f.Costs = append(f.Costs, Cost{block, weight})
		}
	}
	slices.SortFunc(f.Costs, func(a, b Cost) int { return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(a.Block, b.Block)) })
	var total float64
	for i, cost := range f.Costs {
		if total += cost.Seconds; i < maxSubjects && cost.Seconds >= materialShare*f.Costs[0].Seconds {
			f.Subjects = append(f.Subjects, cost.Block)
		}
	}
	for i := range f.Costs {
		f.Costs[i].Seconds *= f.Seconds / total
	}
}

func (f *Finding) subjectList() phrase.Text { return phrase.List(phrase.Addresses(f.Subjects), 3) }

func compareImportance(a, b Finding) int {
	rank := func(f Finding) int {
		switch {
		case f.Severity == Note:
			return 2
		case f.decisive:
			return 0
		}
		return 1
	}
	// Among equals, a finding about several runs explains those about each.
	return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Seconds, a.Seconds), min(a.Run, 1)-min(b.Run, 1))
}
