package forecast

import (
	"math"

	"tfgraph/analysis/family"
	"tfgraph/analysis/reach"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/state"
	"tfgraph/graphload/workdir"
)

// Model is a graph with its instances, and the work of destroying them.
//
// Dependencies come from the graph and counts from the state. Applying a configuration stores
// exactly the graph's dependencies, so this is the state after the change.
type Model struct {
	Graph   *graph.Graph
	Engine  engine.Engine
	Config  *workdir.Config
	Modules *family.Index
	Census  *Census
	Work    Work
	// Below and Above total what each node reaches and what reaches it, itself included.
	// In a Model from New they go on with each module but the root.
	Below, Above Totals

	weights Totals // each node's own
	down    *reach.Direction
	objects float64 // managed instances, each of which costs a write of the state
	effort  int64
	// moduleInstances has the managed instances of each module, without those in it.
	moduleInstances []int64
	outputs         []outputWork
	dependsOn       map[graph.Node]dependsOnWork
	inherited       []int64 // by module: the nodes that depends_on puts below each of its resources
}

// Totals are sums over sets of nodes.
type Totals struct {
	// Nodes counts what is ranked; Instances, managed instances; Blocks, the resources that have any.
	Nodes, Instances, Blocks []int64
}

// New counts the work. s and config may be nil.
func New(g *graph.Graph, s *state.State, e engine.Engine, config *workdir.Config) *Model {
	m := &Model{Graph: g, Engine: e, Config: config}
	reach.Both(func() { m.Modules = family.New(g, config) }, func() { m.Census = takeCensus(g, s) })
	m.weights = Totals{make([]int64, g.Len()), make([]int64, g.Len()), make([]int64, g.Len())}
	for v := range graph.Node(g.Len()) {
		if g.Counted(v) {
			m.weights.Nodes[v] = 1
		}
		if g.Kind(v) == addr.KindResource {
			m.weights.Instances[v] = int64(m.Census.Instances[v])
			m.weights.Blocks[v] = min(m.weights.Instances[v], 1)
		}
	}
	m.count(m.Modules.Subtrees())
	return m
}

// Has reports whether v is counted and was not removed.
func (m *Model) Has(v graph.Node) bool { return m.weights.Nodes[v] > 0 }

// Own returns each node's own weights.
func (m *Model) Own() Totals { return m.weights }

func (m *Model) count(groups [][]graph.Node) {
	down, up := reach.New(m.Graph.Gonum())
	totals := func(d *reach.Direction) Totals {
		sums := d.Totals(groups, m.weights.Nodes, m.weights.Instances, m.weights.Blocks)
		return Totals{sums[0], sums[1], sums[2]}
	}
	reach.Both(func() { m.Below = totals(down) }, func() { m.Above = totals(up) })
	m.down, m.objects, m.outputs = down, 0, nil
	m.moduleInstances = make([]int64, len(m.Modules.Modules))
	for v, instances := range m.weights.Instances {
		m.objects += float64(instances)
		m.moduleInstances[m.Modules.Of[v]] += instances
	}
	m.countDependsOn()
	m.effort = down.Effort + up.Effort
	if m.Engine.Traits().LinksOutputs {
		m.countOutputs()
	}

	m.Work = Work{Starts: 1}
	for v := range graph.Node(m.Graph.Len()) {
		share := m.WorkOf(v)
		for u := range share {
			m.Work[u] += share[u]
		}
	}
	pairs := math.Round(m.Work[Pairs] + m.Work[SkippedPairs])
	for u := range m.Work {
		m.Work[u] = math.Round(m.Work[u])
	}
	m.Work[SkippedPairs] = pairs - m.Work[Pairs] // the sum is exact, though the split is not
}

// WorkOf is the share of the work that v causes. Work between two nodes is split evenly.
func (m *Model) WorkOf(v graph.Node) (w Work) {
	if !m.Has(v) {
		return w
	}
	w[Nodes], w[ModuleScans] = 1, float64(len(m.Modules.Modules)-1)
	switch kind := m.Graph.Kind(v); {
	case kind.IsResource():
		w[DependencyWalk] = float64(max(m.Below.Nodes[v]-1-m.inherited[m.Modules.Of[v]], 0))
		w[Instances] = float64(m.Census.Instances[v])
		w[Reads] = float64(m.reads(v))

		own := m.weights.Instances[v]
		n, below, above := float64(own), float64(m.Below.Instances[v]-own), float64(m.Above.Instances[v]-own)
		linkedBelow, linkedAbove := m.linked(v, below), m.linked(v, above)
		w[Pairs], w[Triples] = n*(linkedBelow+linkedAbove)/2, n*linkedBelow*linkedAbove
		w[SkippedPairs] = n*(below+above)/2 - w[Pairs]

		// The state shrinks to nothing, so a write has half of it on average.
		writes := m.objects / 2
		w[WrittenBytes], w[WrittenInstances] = writes*float64(m.Census.Bytes[v]), writes*w[Instances]
		blocks := m.weights.Blocks[v]
		w[WrittenLinks] = writes * (n*float64(m.Below.Blocks[v]-blocks) + float64(blocks)*above) / 2
	case kind == addr.KindOutput && m.outputs != nil:
		w[OutputEdges], w[OutputSorts] = m.outputs[v].edges, m.outputs[v].sorts
	case kind == addr.KindModule:
		own := m.dependsOn[v]
		w[InheritedWalk], w[DependsOnWalks], w[DependsOnRewalks] = own.inherited, own.walks, own.rewalks
	}
	return w
}

// linked takes from some instances that v reaches, or that reach it, those in the other instances of
// its module. Which of them are in its module is not known, so as many are taken to be as can.
func (m *Model) linked(v graph.Node, instances float64) float64 {
	copies := float64(max(m.Census.Copies[v], 1))
	inModule := min(instances, float64(m.moduleInstances[m.Modules.Of[v]]-m.weights.Instances[v]))
	return instances - inModule + inModule/copies
}

// reads counts the instances that v's instances decode: reading one instance evaluates its whole resource.
func (m *Model) reads(v graph.Node) (count int64) {
	if m.Graph.Form < graph.FormResources { // other forms do not show what reads what
		return 0
	}
	for _, w := range m.Graph.Down.Of(v) {
		count += int64(m.Census.Instances[v]) * int64(m.Census.Instances[w])
	}
	return count / int64(max(m.Census.Copies[v], 1)) // a reference stays within its module's instance
}
