package graph

import (
	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
)

// Directed presents a pair of adjacencies as a gonum graph whose node IDs are the Node values.
type Directed struct{ Down, Up Adjacency }

var _ gonum.Directed = Directed{}

// Gonum returns the graph for gonum's algorithms.
func (g *Graph) Gonum() Directed { return Directed{Down: g.Down, Up: g.Up} }

func (d Directed) has(id int64) bool { return id >= 0 && id < int64(d.Down.Len()) }

// Node returns nil for an absent ID.
func (d Directed) Node(id int64) gonum.Node {
	if !d.has(id) {
		return nil
	}
	return simple.Node(id)
}

// Nodes yields all nodes in order.
func (d Directed) Nodes() gonum.Nodes {
	all := make([]Node, d.Down.Len())
	for v := range all {
		all[v] = Node(v)
	}
	return &nodeList{nodes: all}
}

// From yields the dependencies of id.
func (d Directed) From(id int64) gonum.Nodes { return d.neighbours(d.Down, id) }

// To yields the dependents of id.
func (d Directed) To(id int64) gonum.Nodes { return d.neighbours(d.Up, id) }

func (d Directed) neighbours(a Adjacency, id int64) gonum.Nodes {
	if !d.has(id) {
		return gonum.Empty
	}
	return &nodeList{nodes: a.Of(Node(id))}
}

// HasEdgeFromTo reports whether from waits directly for to.
func (d Directed) HasEdgeFromTo(from, to int64) bool {
	return d.has(from) && d.has(to) && d.Down.Has(Node(from), Node(to))
}

// HasEdgeBetween ignores direction.
func (d Directed) HasEdgeBetween(x, y int64) bool {
	return d.HasEdgeFromTo(x, y) || d.HasEdgeFromTo(y, x)
}

// Edge returns nil for an absent edge.
func (d Directed) Edge(from, to int64) gonum.Edge {
	if !d.HasEdgeFromTo(from, to) {
		return nil
	}
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

type nodeList struct {
	nodes []Node
	next  int
}

func (l *nodeList) Next() bool {
	l.next = min(l.next+1, len(l.nodes)+1)
	return l.next <= len(l.nodes)
}

func (l *nodeList) Len() int { return max(len(l.nodes)-l.next, 0) }

func (l *nodeList) Reset() { l.next = 0 }

func (l *nodeList) Node() gonum.Node {
	if l.next == 0 || l.next > len(l.nodes) {
		return nil
	}
	return simple.Node(l.nodes[l.next-1])
}
