package forecast

import (
	"tfgraph/analysis/family"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

type dependsOnWork struct{ inherited, walks, rewalks float64 }

// DependsOnEdges returns the edges by which a whole module waits for something.
// The graph cannot tell depends_on from a count or for_each that reads a resource, so
// without the configuration only an edge to the end of another module counts.
func (m *Model) DependsOnEdges() []graph.Edge {
	var edges []graph.Edge
	g := m.Graph
	for v := range graph.Node(g.Len()) {
		if g.Kind(v) != addr.KindModule || !g.Address(v).Expands() {
			continue
		}
		call, configured := m.Config.Call(g.Address(v).Module)
		for _, w := range g.Down.Of(v) {
			toModule := g.Kind(w) == addr.KindModule && g.Address(w).Suffix == "close"
			if !configured && toModule || call.DependsOn != nil && (toModule || g.Kind(w).IsResource()) {
				edges = append(edges, graph.Edge{From: v, To: w})
			}
		}
	}
	return edges
}

// DataSources counts the data blocks in and below each module.
func (m *Model) DataSources() []int {
	counts := make([]int, len(m.Modules.Modules))
	for v := range graph.Node(m.Graph.Len()) {
		if m.Graph.Kind(v) == addr.KindData && m.Has(v) {
			counts[m.Modules.Of[v]]++
		}
	}
	family.SumUp(m.Modules, counts)
	return counts
}

// countDependsOn prices attachDataResourceDependsOnTransformer. Each data source walks all
// that its module waits for, and then goes through the dependencies of each resource that it found.
func (m *Model) countDependsOn() {
	m.dependsOn = map[graph.Node]dependsOnWork{}
	dataSources := m.DataSources()
	edges := m.DependsOnEdges()
	m.countInherited(edges)
	var rewalks []int64
	for _, e := range edges {
		readers := float64(dataSources[m.Modules.Of[e.From]])
		if readers == 0 {
			continue
		}
		if rewalks == nil {
			walk := make([]int64, m.Graph.Len())
			for v := range graph.Node(len(walk)) {
				if m.Graph.Kind(v).IsResource() && m.Has(v) {
					walk[v] = m.Below.Nodes[v]
				}
			}
			rewalks = m.down.Totals(nil, walk)[0]
		}
		work := m.dependsOn[e.From]
		work.walks += readers * float64(m.Below.Nodes[e.To])
		work.rewalks += readers * float64(rewalks[e.To])
		m.dependsOn[e.From] = work
	}
}

// countInherited charges a module for the nodes that its depends_on puts below each of its
// resources. Of several that apply to a resource, the one with most nodes is charged.
func (m *Model) countInherited(edges []graph.Edge) {
	modules := m.Modules.Modules
	m.inherited = make([]int64, len(modules))
	charged := make([]graph.Node, len(modules))
	for _, e := range edges {
		if i := m.Modules.Of[e.From]; m.Below.Nodes[e.To] > m.inherited[i] {
			m.inherited[i], charged[i] = m.Below.Nodes[e.To], e.From
		}
	}
	for i, module := range modules {
		if m.inherited[module.Parent] > m.inherited[i] {
			m.inherited[i], charged[i] = m.inherited[module.Parent], charged[module.Parent]
		}
		for _, v := range module.Nodes {
			if m.inherited[i] > 0 && m.Graph.Kind(v).IsResource() && m.Has(v) {
				work := m.dependsOn[charged[i]]
				work.inherited += float64(m.inherited[i])
				m.dependsOn[charged[i]] = work
			}
		}
	}
}
