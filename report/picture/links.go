package picture

import (
	"math/big"

	"tfgraph/graphload/graph"
)

// links returns the edges between chosen nodes, and an indirect one for each chain that those do not imply.
// One pass over the components, dependencies first, finds the chosen nodes that each one reaches.
func (s *selection) links() []Edge {
	component, count := s.Graph.Gonum().Components()
	condensed := s.Graph.Down.Merged(component, count)
	members := make([][]int, count)
	for i, v := range s.chosen {
		members[component[v]] = append(members[component[v]], i)
	}
	below := make([]big.Int, count)
	for c := range graph.Node(count) {
		for _, d := range condensed.Of(c) {
			below[c].Or(&below[c], &below[d])
			for _, i := range members[d] {
				below[c].SetBit(&below[c], i, 1)
			}
		}
	}

	var edges []Edge
	linked := map[graph.Edge]bool{}
	for from, v := range s.chosen {
		for to, w := range s.chosen {
			if s.Graph.Down.Has(v, w) {
				edges, linked[graph.Edge{From: component[v], To: component[w]}] = append(edges, Edge{From: from, To: to}), true
			}
		}
	}
	for from, v := range s.chosen {
		reached := &below[component[v]]
		var implied big.Int
		for i, w := range s.chosen {
			if reached.Bit(i) == 1 {
				implied.Or(&implied, &below[component[w]])
			}
		}
		for to, w := range s.chosen {
			if link := (graph.Edge{From: component[v], To: component[w]}); reached.Bit(to) == 1 && implied.Bit(to) == 0 && !linked[link] {
				edges, linked[link] = append(edges, Edge{From: from, To: to, Indirect: true}), true
			}
		}
	}
	return edges
}
