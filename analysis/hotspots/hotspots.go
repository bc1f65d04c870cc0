// Package hotspots ranks nodes and modules by the share of Terraform's work that they cause.
package hotspots

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/family"
	"tfgraph/analysis/forecast"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
	"tfgraph/graphload/workdir"
)

// ErrNoGraph is returned when no input has a graph, nor a state to make one from.
var ErrNoGraph = errors.New("the inputs hold no graph; add `terraform graph -type=plan > graph.dot`, a state, or a log recorded with TF_LOG=TRACE")

// Result is the ranking of one graph.
type Result struct {
	Graph *graph.Graph
	// Origin is where the graph begins. It is zero for a graph made from a state.
	Origin run.Position
	Engine engine.Engine
	Model  *forecast.Model
	// Run is the run whose time is ranked. If it is nil, seconds are those of the forecast.
	Run *explain.Run
	// Seconds is what shares are shares of.
	Seconds float64
	// Nodes and Modules have all that are counted, hottest first.
	Nodes   []Node
	Modules []Module

	Forecast forecast.Forecast
	// Cuts is computed when first called.
	Cuts func() []forecast.Cut
	// Before is the forecast without the removal, in a result from Without.
	Before *forecast.Forecast
	// Hints say which further input would sharpen the result, and how to get it.
	Hints []phrase.Text
}

// Figures are what nodes and modules have in common. A module's count distinct nodes outside it.
type Figures struct {
	Name string
	// FanIn counts the other nodes that reach this one, and FanOut those that it reaches.
	FanIn, FanOut int
	// DestroyFanIn is the fan-in once a destroy has reversed the edges and split resources into instances.
	DestroyFanIn int
	Instances    int
	Seconds      float64
}

// Node is a ranked node.
type Node struct {
	Figures
	ID   graph.Node
	Kind addr.Kind
	// Cause is what most of the node's seconds go to: a cause of the forecast, or OwnOperations.
	Cause forecast.CauseID

	forecast float64
}

// OwnOperations is the cause of time measured in a resource's own operations.
const OwnOperations forecast.CauseID = "operations"

// Module is a ranked module. Its figures include the modules in it.
type Module struct {
	Figures
	// Index is its place in Model.Modules.
	Index int
	Nodes int
	// OwnSeconds leaves out the modules in it.
	OwnSeconds float64
}

// ChooseGraph returns the best graph of the telling run, or failing that of another, and the run, which may be nil.
func ChooseGraph(in *graphload.Inputs, x *explain.Explanation) (graphload.Graph, *explain.Run, error) {
	for _, r := range slices.Concat([]*explain.Run{x.Telling}, x.Runs) {
		if g, err := in.BestGraph(r.Log()); err != nil || g.Graph != nil {
			return g, r, err
		}
	}
	if len(in.Graphs) > 0 {
		return graphload.Graph{}, nil, errors.New("the graph has no nodes; run `terraform graph -type=plan` in the directory that holds the configuration")
	}
	return graphload.Graph{}, nil, ErrNoGraph
}

// Rank uses the time measured in the graph's run, if there is enough of it to rank by.
func Rank(in *graphload.Inputs, x *explain.Explanation) (*Result, error) {
	g, r, err := ChooseGraph(in, x)
	if err != nil {
		return nil, err
	}
	s, e := in.State, in.Engine(r.Log())
	if s == nil && r != nil {
		s = explain.StateOf(r.Run)
	}
	if !e.Known() {
		e = engine.Unnamed(g.Legacy(), g.OpenTofu())
	}
	result := rank(forecast.New(g.Graph, s, e, in.Config), r)
	result.Origin = g.Position
	return result, nil
}

// Without ranks the graph as it would be after a removal. No run measured that graph, so it goes by the forecast.
func (r *Result) Without(removal forecast.Removal) *Result {
	after := rank(r.Model.Without(removal), nil)
	after.Origin, after.Before = r.Origin, cmp.Or(r.Before, &r.Forecast)
	return after
}

func rank(m *forecast.Model, measured *explain.Run) *Result {
	r := &Result{Graph: m.Graph, Engine: m.Engine, Model: m, Seconds: m.Seconds(), Forecast: m.Forecast(), Cuts: sync.OnceValue(m.Cuts)}
	g, own, rates := m.Graph, m.Own(), forecast.RatesOf(m.Engine)
	r.Nodes = make([]Node, 0, g.Len())
	for v := range graph.Node(g.Len()) {
		if !m.Has(v) {
			continue
		}
		work := m.WorkOf(v)
		seconds := work.Seconds(rates)
		r.Nodes = append(r.Nodes, Node{
			ID: v, Kind: g.Kind(v), Cause: work.MainCause(rates), forecast: seconds,
			Figures: r.figures(g.Name(v), int(v), ownWeights{1, own.Instances[v], own.Blocks[v]}, seconds),
		})
		r.Nodes[len(r.Nodes)-1].Instances = int(m.Census.Instances[v])
	}
	if measured != nil {
		r.measure(measured)
	}
	r.rankModules()
	slices.SortFunc(r.Nodes, func(a, b Node) int {
		switch {
		case a.Seconds != b.Seconds:
			return cmp.Compare(b.Seconds, a.Seconds)
		case a.forecast != b.forecast:
			return cmp.Compare(b.forecast, a.forecast)
		case (a.Kind == addr.KindProvider) != (b.Kind == addr.KindProvider): // raw fan-in always crowns providers
			return cmp.Compare(boolean(a.Kind == addr.KindProvider), boolean(b.Kind == addr.KindProvider))
		case a.FanIn != b.FanIn:
			return b.FanIn - a.FanIn
		}
		return cmp.Compare(a.Name, b.Name)
	})
	r.Hints = r.hints()
	return r
}

func boolean(b bool) int {
	if b {
		return 1
	}
	return 0
}

type ownWeights struct{ nodes, instances, blocks int64 }

// figures reads entry i of the model's totals, less what the node or module itself adds to them.
func (r *Result) figures(name string, i int, own ownWeights, seconds float64) Figures {
	m := r.Model
	f := Figures{Name: name, Seconds: seconds, FanIn: int(m.Above.Nodes[i] - own.nodes), FanOut: int(m.Below.Nodes[i] - own.nodes)}
	side, fan := m.Below, f.FanOut
	if r.Graph.Form == graph.FormDestroy { // already reversed
		side, fan = m.Above, f.FanIn
	}
	f.DestroyFanIn = fan + int(side.Instances[i]-own.instances-(side.Blocks[i]-own.blocks))
	return f
}

// measure replaces the forecast's seconds, unless the run was too quick for its clock to rank anything.
func (r *Result) measure(measured *explain.Run) {
	times := measured.BlockTimes()
	seconds := make([]explain.BlockTime, len(r.Nodes))
	var total float64
	for _, i := range r.blockOrder() {
		block := r.Graph.Address(r.Nodes[i].ID).Block()
		seconds[i] = times[block]
		total += seconds[i].Seconds
		delete(times, block)
	}
	if total < max(0.5, 2*measured.Tick.Seconds()) {
		return
	}
	r.Run, r.Seconds = measured, max(measured.Duration.Seconds(), total)
	for i, t := range seconds {
		if r.Nodes[i].Seconds = t.Seconds; t.Seconds > 0 {
			r.Nodes[i].Cause = cmp.Or(forecast.CauseID(t.Cause), OwnOperations)
		}
	}
}

// blockOrder lists the nodes so that, of several for one block, the one that stands for it comes first.
func (r *Result) blockOrder() []int {
	var first, rest []int
	for i, n := range r.Nodes {
		if n.Instances > 0 || n.Kind == addr.KindOutput || n.Kind == addr.KindModule && r.Graph.Address(n.ID).Expands() {
			first = append(first, i)
		} else {
			rest = append(rest, i)
		}
	}
	return append(first, rest...)
}

func (r *Result) rankModules() {
	index, own := r.Model.Modules, r.Model.Own()
	count := len(index.Modules)
	nodes, instances, blocks, seconds := make([]int64, count), make([]int64, count), make([]int64, count), make([]float64, count)
	for _, n := range r.Nodes {
		i := index.Of[n.ID]
		nodes[i]++
		instances[i] += own.Instances[n.ID]
		blocks[i] += own.Blocks[n.ID]
		seconds[i] += n.Seconds
	}
	ownSeconds := slices.Clone(seconds)
	family.SumUp(index, nodes)
	family.SumUp(index, instances)
	family.SumUp(index, blocks)
	family.SumUp(index, seconds)

	r.Modules = make([]Module, 0, count)
	for i := family.Root + 1; i < count; i++ {
		if nodes[i] > 0 {
			f := r.figures(index.Modules[i].Name, r.Graph.Len()+i-1, ownWeights{nodes[i], instances[i], blocks[i]}, seconds[i])
			f.Instances = int(instances[i])
			r.Modules = append(r.Modules, Module{Figures: f, Index: i, Nodes: int(nodes[i]), OwnSeconds: ownSeconds[i]})
		}
	}
	slices.SortFunc(r.Modules, func(a, b Module) int {
		return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), b.FanIn-a.FanIn, cmp.Compare(a.Name, b.Name))
	})
}

// Share is the fraction of the run or forecast that some seconds are.
func (r *Result) Share(seconds float64) float64 { return seconds / r.Seconds }

// Source returns where a node or module is declared, or nil.
func (r *Result) Source(name string) *workdir.Source { return r.Model.Config.Locate(addr.Parse(name)) }
