package paths

import (
	"cmp"
	"slices"

	"tfgraph/graphload/graph"
)

// Cycle is a set of nodes that all wait for each other.
type Cycle struct {
	Members []graph.Node
	// Loop is a shortest chain among them that ends where it starts.
	Loop Chain
}

// Limits on the search, so that a graph made of cycles does not take quadratic time.
const (
	maxCycles       = 20
	loopSearchSteps = 20_000_000
)

// Cycles returns the graph's cycles, the largest first.
func Cycles(g *graph.Graph) []Cycle {
	component, _ := g.Gonum().Components()
	members := map[int32][]graph.Node{}
	for e := range g.Down.Edges {
		if c := component[e.From]; c == component[e.To] && (len(members[c]) == 0 || members[c][len(members[c])-1] != e.From) {
			members[c] = append(members[c], e.From)
		}
	}
	byName := func(a, b graph.Node) int { return cmp.Compare(g.Name(a), g.Name(b)) }
	var cycles []Cycle
	for _, nodes := range members {
		slices.SortFunc(nodes, byName)
		cycles = append(cycles, Cycle{Members: nodes})
	}
	slices.SortFunc(cycles, func(a, b Cycle) int { return cmp.Or(len(b.Members)-len(a.Members), byName(a.Members[0], b.Members[0])) })
	cycles = cycles[:min(len(cycles), maxCycles)]
	for i := range cycles {
		c := &cycles[i]
		searches := max(1, loopSearchSteps/len(cycles)/(g.Len()+g.Down.EdgeCount()))
		for _, v := range c.Members[:min(searches, len(c.Members))] {
			loop := shortest(g, []graph.Node{v},
				func(w graph.Node) bool { return w == v },
				func(e graph.Edge) bool { return component[e.To] == component[v] })
			if c.Loop == nil || len(loop) < len(c.Loop) {
				c.Loop = loop
			}
		}
	}
	return cycles
}
