package graph

import (
	"slices"

	"gonum.org/v1/gonum/graph/topo"
)

// Components numbers the strongly connected components so that every edge leads to the
// same number or a lower one. It returns each node's number and how many there are.
func (d Directed) Components() (component []int32, count int) {
	n := d.Down.Len()
	component = make([]int32, n)
	placed := make([]bool, n)

	// gonum's search keeps maps, so it gets only what is left once the acyclic ends are peeled off.
	sinks := peel(d.Down, d.Up, placed)
	for _, v := range sinks {
		component[v] = int32(count)
		count++
	}
	if count == n {
		return component, count
	}
	sources := peel(d.Up, d.Down, placed)
	core, nodes := d.induced(placed)
	for _, members := range topo.TarjanSCC(core) { // dependencies come first
		for _, member := range members {
			component[nodes[member.ID()]] = int32(count)
		}
		count++
	}
	for _, v := range slices.Backward(sources) {
		component[v] = int32(count)
		count++
	}
	return component, count
}

// peel places, and returns in order, the nodes whose successors in out are all placed.
func peel(out, in Adjacency, placed []bool) []Node {
	waiting := make([]int32, out.Len())
	order := make([]Node, 0, out.Len())
	for v := range Node(out.Len()) {
		if placed[v] {
			continue
		}
		// Earlier peeling ran the other way, so no successor of an unplaced node is placed yet.
		if waiting[v] = int32(len(out.Of(v))); waiting[v] == 0 {
			order = append(order, v)
		}
	}
	for i := 0; i < len(order); i++ {
		placed[order[i]] = true
		for _, w := range in.Of(order[i]) {
			if waiting[w]--; waiting[w] == 0 {
				order = append(order, w)
			}
		}
	}
	return order
}

// induced returns the graph of the nodes not left out, renumbered, and their old numbers.
func (d Directed) induced(leftOut []bool) (Directed, []Node) {
	var nodes []Node
	renumbered := make([]Node, len(leftOut))
	for v, out := range leftOut {
		if !out {
			renumbered[v] = Node(len(nodes))
			nodes = append(nodes, Node(v))
		}
	}
	var edges []Edge
	for _, v := range nodes {
		for _, w := range d.Down.Of(v) {
			if !leftOut[w] {
				edges = append(edges, Edge{renumbered[v], renumbered[w]})
			}
		}
	}
	down := NewAdjacency(len(nodes), edges)
	return Directed{Down: down, Up: down.Reversed()}, nodes
}
