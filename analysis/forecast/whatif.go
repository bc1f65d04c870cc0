package forecast

import (
	"fmt"
	"slices"
	"strings"

	"tfgraph/analysis/paths"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// Removal is a set of nodes and edges to do without.
type Removal struct {
	Nodes []graph.Node
	Edges []graph.Edge
}

// ParseRemoval reads names of nodes or modules, and edges written `A -> B`.
func ParseRemoval(g *graph.Graph, specs []string) (Removal, error) {
	var removal Removal
	for _, spec := range specs {
		var ends [][]graph.Node
		names := addr.Split(spec, "->")
		for _, name := range names {
			nodes, err := paths.Resolve(g, strings.TrimSpace(name))
			if err != nil {
				return Removal{}, err
			}
			ends = append(ends, nodes)
		}
		switch len(ends) {
		case 1:
			removal.Nodes = append(removal.Nodes, ends[0]...)
		case 2:
			edges := edgesBetween(g, ends[0], ends[1])
			if len(edges) == 0 {
				return Removal{}, fmt.Errorf("the graph has no direct edge %q; `tfgraph why` shows the chain between the two, and any edge of it can be removed", spec)
			}
			removal.Edges = append(removal.Edges, edges...)
		default:
			return Removal{}, fmt.Errorf("%q is neither a node nor an edge of the form 'A -> B'", spec)
		}
	}
	return removal, nil
}

func edgesBetween(g *graph.Graph, from, to []graph.Node) []graph.Edge {
	var edges []graph.Edge
	for _, v := range from {
		for _, w := range g.Down.Of(v) {
			if _, found := slices.BinarySearch(to, w); found {
				edges = append(edges, graph.Edge{From: v, To: w})
			}
		}
	}
	return edges
}

// Without returns the model as it would be after a removal. Nodes keep their numbers.
func (m *Model) Without(r Removal) *Model { return m.without(r, m.Modules.Subtrees()) }

// SecondsWithout is Without(r).Seconds() without the figures for modules.
func (m *Model) SecondsWithout(r Removal) float64 { return m.without(r, nil).Seconds() }

func (m *Model) without(r Removal, groups [][]graph.Node) *Model {
	after := *m
	gone := make([]bool, m.Graph.Len())
	after.weights = Totals{slices.Clone(m.weights.Nodes), slices.Clone(m.weights.Instances), slices.Clone(m.weights.Blocks)}
	for _, v := range r.Nodes {
		gone[v], after.weights.Nodes[v], after.weights.Instances[v], after.weights.Blocks[v] = true, 0, 0, 0
	}
	cut, cutFrom := map[graph.Edge]bool{}, make([]bool, m.Graph.Len())
	for _, e := range r.Edges {
		cut[e], cutFrom[e.From] = true, true
	}
	after.Graph = m.Graph.WithEdges(m.Graph.Down.Filter(func(e graph.Edge) bool {
		return !gone[e.From] && !gone[e.To] && !(cutFrom[e.From] && cut[e])
	}))
	after.count(groups)
	return &after
}
