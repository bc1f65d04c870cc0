package forecast

import (
	"cmp"
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/workdir"
)

// CutKind is the sort of change that a cut asks for.
type CutKind string

const (
	DeleteOutputs    CutKind = "delete-outputs"
	ReplaceDependsOn CutKind = "replace-depends-on"
	BreakReference   CutKind = "break-reference"
	SplitState       CutKind = "split-state"
)

// Cut is a change to the configuration and what it would save. Savings are for each cut alone.
type Cut struct {
	Kind    CutKind     `json:"kind"`
	Summary phrase.Text `json:"summary"`
	// Subjects are the blocks to change; for a reference, the reader and then what it reads.
	Subjects []string        `json:"subjects"`
	Source   *workdir.Source `json:"source,omitempty"`
	Saving   float64         `json:"saves_seconds"`
	Removal  Removal         `json:"-"`

	// promise is a cheap guess at the saving, which decides what is worth pricing.
	promise float64
}

const (
	maxCuts = 4
	// Pricing a cut counts all the work again, so large graphs get fewer tries.
	cutEffortBudget = 60_000_000
	minCutSeconds   = 0.3
	minCutShare     = 0.05
)

// Cuts returns the few changes that save most, at most one of each kind but for outputs.
func (m *Model) Cuts() []Cut {
	cuts := []Cut{}
	total := m.Seconds()
	threshold := max(minCutSeconds, minCutShare*total)
	if total < 1 || m.Graph.Form < graph.FormState { // instance graphs do not show what to edit
		return cuts
	}
	rates := RatesOf(m.Engine)
	cost := make([]float64, m.Graph.Len())
	for v := range cost {
		work := m.WorkOf(graph.Node(v))
		cost[v] = work.Seconds(rates)
	}
	candidates := slices.Concat(m.outputCuts(cost), m.dependsOnCuts(rates), m.referenceCuts(rates), m.splitCuts(cost))
	slices.SortStableFunc(candidates, func(a, b Cut) int { return cmp.Compare(b.promise, a.promise) })

	for _, cut := range candidates[:min(len(candidates), int(max(1, cutEffortBudget/m.effort)))] {
		if cut.promise < threshold/2 {
			break
		}
		after := m.SecondsWithout(cut.Removal)
		if cut.Kind == SplitState { // what moves still has to be destroyed
			after += m.SecondsWithout(m.allBut(cut.Removal.Nodes))
		}
		if cut.Saving = phrase.Round(total - after); cut.Saving >= threshold {
			cuts = append(cuts, cut)
		}
	}
	slices.SortStableFunc(cuts, func(a, b Cut) int { return cmp.Compare(b.Saving, a.Saving) })
	seen := map[CutKind]bool{}
	cuts = slices.DeleteFunc(cuts, func(c Cut) bool {
		repeat := seen[c.Kind] && c.Kind != DeleteOutputs
		seen[c.Kind] = true
		return repeat
	})
	return cuts[:min(len(cuts), maxCuts)]
}

func (m *Model) allBut(kept []graph.Node) Removal {
	keep := make([]bool, m.Graph.Len())
	for _, v := range kept {
		keep[v] = true
	}
	var removal Removal
	for v := range graph.Node(len(keep)) {
		if !keep[v] {
			removal.Nodes = append(removal.Nodes, v)
		}
	}
	return removal
}

func (m *Model) block(v graph.Node) string { return m.Graph.Address(v).Block() }

// best keeps the limit cuts of most promise, earlier ones first among equals.
func best(cuts []Cut, next Cut, limit int) []Cut {
	at := len(cuts)
	for at > 0 && cuts[at-1].promise < next.promise {
		at--
	}
	cuts = slices.Insert(cuts, at, next)
	return cuts[:min(len(cuts), limit)]
}
