package picture

import (
	"math/big"
	"slices"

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
	for from, v := range s.chosen {
		reached := &below[component[v]]
		var implied big.Int
		for i, w := range s.chosen {
			if reached.Bit(i) == 1 {
				implied.Or(&implied, &below[component[w]])
			}
		}
		for to, w := range s.chosen {
			direct := s.Graph.Down.Has(v, w)
			// Of a loop's members, one is enough to point at.
			if direct || reached.Bit(to) == 1 && implied.Bit(to) == 0 && slices.Index(members[component[w]], to) == 0 {
				edges = append(edges, Edge{From: from, To: to, Indirect: !direct})
			}
		}
	}
	return edges
}
