package forecast

import (
	"math"

	"tfgraph/analysis/reach"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

type outputWork struct{ edges, sorts float64 }

// countOutputs prices DestroyOutputTransformer without simulating it.
//
// For each output, in random order, Terraform walks all that depends on it, sorting each
// visited node's k direct dependents, and adds a vertex that depends on them all. So a node
// that c outputs reach is sorted c times, with k, k+1, … dependents, whatever the order.
// Each added vertex is in turn visited by the later outputs whose dependents overlap.
func (m *Model) countOutputs() {
	n := m.Graph.Len()
	isOutput, copies, direct := make([]int64, 2*n), make([]int64, 2*n), make([]int64, n)
	for v := range graph.Node(n) {
		switch kind := m.Graph.Kind(v); {
		case !m.Has(v):
		case kind.IsValue():
			if copies[v] = 1; kind == addr.KindOutput {
				isOutput[v] = 1
			}
		case kind == addr.KindResource:
			copies[v], direct[v] = m.weights.Instances[v], m.Below.Instances[v]-m.weights.Instances[v]
		}
	}
	destroy := m.destroyGraph()
	for v := range graph.Node(n) {
		if m.Graph.Kind(v).IsValue() {
			for _, dependent := range destroy.Up.Of(v) {
				direct[v] += copies[dependent]
			}
		}
	}

	down, up := reach.New(destroy)
	visits := down.Totals(nil, isOutput)[0]
	perVisit := make([]int64, 2*n)
	for v := range n {
		if visits[v] > 0 {
			perVisit[v] = copies[v] * int64(math.Round(meanSort(float64(direct[v]), float64(visits[v]))))
		}
	}
	sums := up.Totals(nil, copies, perVisit)

	// An output overlaps at least the outputs that share its most visited dependent.
	// Added vertices pass overlap on, which one more round of the same bound accounts for.
	for v := range visits {
		visits[v] *= min(copies[v], 1)
	}
	overlap := up.Max(visits)
	for v := range overlap {
		overlap[v] *= isOutput[v]
	}
	passedOn := down.Max(overlap)
	for v := range passedOn {
		passedOn[v] *= min(copies[v], 1)
	}
	overlap = up.Max(passedOn)

	m.outputs = make([]outputWork, n)
	for v := range n {
		if isOutput[v] == 1 {
			others := float64(overlap[v] - 1)
			m.outputs[v] = outputWork{
				edges: float64(sums[0][v]) + others/2,
				sorts: float64(sums[1][v]) + math.Round(others*others/6*max(math.Log2(others+1)-1.2, 0)),
			}
		}
	}
	m.effort += down.Effort + up.Effort
}

// meanSort averages k·log₂(k+1) over visits values of k from first, by Simpson's rule.
func meanSort(first, visits float64) float64 {
	cost := func(k float64) float64 { return k * math.Log2(k+1) }
	last := first + visits - 1
	return (cost(first) + 4*cost((first+last)/2) + cost(last)) / 6
}

// destroyGraph is 0.12's apply graph for a destroy. Values keep their edges to each other,
// a resource waits for the values that read it, and for all that depends on it. Those last
// edges pass through a weightless second copy of the nodes between two resources.
func (m *Model) destroyGraph() graph.Directed {
	g, n := m.Graph, graph.Node(m.Graph.Len())
	link := func(v graph.Node) graph.Node {
		if g.Kind(v) == addr.KindResource {
			return v
		}
		return n + v
	}
	edges := make([]graph.Edge, 0, 2*g.Down.EdgeCount())
	for e := range g.Down.Edges {
		if !m.Has(e.From) || !m.Has(e.To) {
			continue
		}
		edges = append(edges, graph.Edge{From: link(e.To), To: link(e.From)})
		switch from, to := g.Kind(e.From), g.Kind(e.To); {
		case from.IsValue() && to.IsValue():
			edges = append(edges, e)
		case from.IsValue() && to == addr.KindResource:
			edges = append(edges, graph.Edge{From: e.To, To: e.From})
		}
	}
	down := graph.NewAdjacency(2*int(n), edges)
	return graph.Directed{Down: down, Up: down.Reversed()}
}
