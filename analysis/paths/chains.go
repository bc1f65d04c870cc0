package paths

import (
	"slices"

	"tfgraph/graphload/graph"
)

// Chain is a path in which each node waits for the next.
type Chain []graph.Node

// Names returns the chain's node names.
func (c Chain) Names(g *graph.Graph) []string {
	names := make([]string, len(c))
	for i, v := range c {
		names[i] = g.Name(v)
	}
	return names
}

// Chains returns up to limit chains from any of from to any of to, shortest first.
// Each alternative avoids one more edge of the chains before it, so it differs where that matters.
func Chains(g *graph.Graph, from, to []graph.Node, limit int) []Chain {
	const maxSearches = 64
	isTarget := make([]bool, g.Len())
	for _, v := range to {
		isTarget[v] = true
	}
	starts := slices.DeleteFunc(slices.Clone(from), func(v graph.Node) bool { return isTarget[v] })
	if len(starts) == 0 { // a node depends on itself only through a cycle
		starts = from
	}
	var chains []Chain
	queue := [][]graph.Edge{nil}
	for searches := 0; len(queue) > 0 && searches < maxSearches && len(chains) < 2*limit; searches++ {
		avoided := queue[0]
		queue = queue[1:]
		chain := shortest(g, starts, func(v graph.Node) bool { return isTarget[v] }, func(e graph.Edge) bool { return !slices.Contains(avoided, e) })
		if chain == nil || slices.ContainsFunc(chains, func(c Chain) bool { return slices.Equal(c, chain) }) {
			continue
		}
		chains = append(chains, chain)
		for i, v := range chain[:len(chain)-1] {
			if forks := i == 0 || len(g.Down.Of(v)) > 1; forks && len(queue) < maxSearches {
				queue = append(queue, append(slices.Clone(avoided), graph.Edge{From: v, To: chain[i+1]}))
			}
		}
	}
	slices.SortStableFunc(chains, func(a, b Chain) int { return len(a) - len(b) })
	return chains[:min(len(chains), limit)]
}

// shortest searches breadth first, so it returns a chain of at least one edge, or nil.
// gonum's searches take one start and keep their state in maps, which is too slow at a million nodes.
func shortest(g *graph.Graph, starts []graph.Node, isTarget func(graph.Node) bool, usable func(graph.Edge) bool) Chain {
	const unseen, start = 0, -1
	previous := make([]graph.Node, g.Len()) // the predecessor plus one
	queue := slices.Clone(starts)
	for _, v := range starts {
		previous[v] = start
	}
	for i := 0; i < len(queue); i++ {
		v := queue[i]
		for _, w := range g.Down.Of(v) {
			switch {
			case !usable(graph.Edge{From: v, To: w}):
			case isTarget(w):
				chain := Chain{w, v}
				for ; previous[v] != start; v = previous[v] - 1 {
					chain = append(chain, previous[v]-1)
				}
				slices.Reverse(chain)
				return chain
			case previous[w] == unseen:
				previous[w], queue = v+1, append(queue, w)
			}
		}
	}
	return nil
}
