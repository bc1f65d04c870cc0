package dot

import (
	"slices"

	"tfgraph/graphload/graph"
)

// redSearchSteps bounds the work of telling real red edges from false ones.
const redSearchSteps = 30_000_000

// restoreCycles adds the red edges that a graph's cycles cannot do without.
//
// -draw-cycles joins the members of a cycle in arbitrary order with red edges, most of them
// false. Since 1.11 a red edge also replaces an identical real one, so dropping them all could
// open the cycle. Every red edge joins nodes that do reach each other, so reachability is exact
// whichever are kept.
func restoreCycles(g *graph.Graph, red []graph.Edge) (restored *graph.Graph, kept int) {
	if len(red) == 0 {
		return g, 0
	}
	component, _ := g.Gonum().Components()
	red = slices.DeleteFunc(red, func(e graph.Edge) bool { return e.From != e.To && component[e.From] == component[e.To] })
	down := graph.NewAdjacency(g.Len(), append(slices.Collect(g.Down.Edges), red...))
	kept = len(red)
	for _, candidate := range red[:min(len(red), redSearchSteps/(down.Len()+down.EdgeCount()))] {
		if candidate.From == candidate.To || g.Down.Has(candidate.From, candidate.To) {
			kept--
			continue
		}
		without := down.Filter(func(e graph.Edge) bool { return e != candidate })
		if without.Reachable(candidate.From)[candidate.To] {
			down = without
			kept--
		}
	}
	return g.WithEdges(down), kept
}
