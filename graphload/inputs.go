// Package graphload turns any mix of Terraform's outputs into one model. Inputs are
// recognised by content, so one file or pipe can hold several kinds.
package graphload

import (
	"cmp"
	"slices"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
	"tfgraph/graphload/state"
	"tfgraph/graphload/workdir"
)

// Inputs is all that was loaded.
type Inputs struct {
	// Files has the names that positions use, in the order given.
	Files []string
	// Graphs are those given as DOT. A log's graphs are in its runs.
	Graphs []Graph
	Runs   []*run.Run
	Plans  []*plan.Plan
	// State is nil if no input has one. A plan's outcome is preferred to a stored state.
	State *state.State
	// Config is nil unless a directory was given.
	Config *workdir.Config
	// Notices tell the user what had to be assumed or left out while reading.
	Notices []string

	// Override replaces the release that the inputs name.
	Override engine.Engine
}

// Graph is a graph and where it begins.
type Graph struct {
	*graph.Graph
	run.Position
}

// Engine is the release in hand: the override, else r's, else what the other inputs say. r may be nil.
func (in *Inputs) Engine(r *run.Run) engine.Engine {
	e := in.Override
	if r != nil {
		e = cmp.Or(e, r.Engine)
	}
	if e.Known() {
		return e
	}
	if in.Config != nil {
		e = in.Config.Engine
	}
	if in.State != nil {
		e = cmp.Or(e, in.State.Engine)
	}
	// A state, and a program's file name, can say Terraform when it is OpenTofu.
	if e.Known() && slices.ContainsFunc(in.Graphs, func(g Graph) bool { return g.OpenTofu() }) {
		e.Name = engine.OpenTofu
	}
	return e
}

// BestGraph returns the graph that tells most about the configuration, from the DOT
// inputs, r's log or the state. Its Graph is nil if there is none. r may be nil.
func (in *Inputs) BestGraph(r *run.Run) (Graph, error) {
	var best Graph
	consider := func(g *graph.Graph, at run.Position) {
		if g != nil && g.Size() > 0 && (best.Graph == nil || g.Form > best.Form) {
			best = Graph{g, at}
		}
	}
	for _, g := range in.Graphs {
		consider(g.Graph, g.Position)
	}
	if r != nil {
		// The plan graph is a better picture than the validate graph before it, unless it is incomplete.
		for _, complete := range []bool{true, false} {
			for _, phase := range slices.Backward(r.Phases) {
				if !phase.Walk && (phase.Finished || phase.Invalid != nil) == complete && (phase.Stage != run.StageOther || phase.Line == r.Phases[0].Line && !r.Command.Known) {
					consider(phase.Graph, phase.Position)
					consider(phase.References, phase.Position)
				}
			}
		}
	}
	if best.Graph != nil || in.State == nil || len(in.State.Resources) == 0 {
		return best, nil
	}
	g, err := in.State.Graph()
	return Graph{Graph: g}, err
}

// RivalGraphs counts the DOT inputs that are of the best form and differ, as those of several configurations do.
func (in *Inputs) RivalGraphs() int {
	type outline struct {
		nodes, edges int
		firstName    string
	}
	best, rivals := graph.FormUnknown, map[outline]bool{}
	for _, g := range in.Graphs {
		if g.Size() == 0 || g.Form < best {
			continue
		}
		if g.Form > best {
			best, rivals = g.Form, map[outline]bool{}
		}
		rivals[outline{g.Len(), g.Down.EdgeCount(), g.Name(0)}] = true
	}
	return len(rivals)
}
