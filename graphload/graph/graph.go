// Package graph stores a dependency graph in flat arrays and offers it to gonum.
// An edge A → B means that A waits for B.
package graph

import (
	"fmt"
	"sync"

	"tfgraph/graphload/addr"
)

// Limits on one graph, far above any real configuration.
const (
	MaxNodes       = 5_000_000
	MaxEdges       = 50_000_000
	MaxNameBytes   = 64 << 10
	MaxModuleDepth = 200
)

// Graph is immutable.
type Graph struct {
	Form Form
	// Down leads from each node to its dependencies, Up to its dependents.
	Down, Up Adjacency

	names []string
	kinds []addr.Kind
	index func() map[string]Node
}

// Len is the number of nodes, bookkeeping included.
func (g *Graph) Len() int { return len(g.names) }

// Name is Terraform's name for v.
func (g *Graph) Name(v Node) string { return g.names[v] }

// Kind is Address(v).Kind.
func (g *Graph) Kind(v Node) addr.Kind { return g.kinds[v] }

// Address parses v's name.
func (g *Graph) Address(v Node) addr.Address { return addr.Parse(g.names[v]) }

// Counted reports whether v takes part in rankings and figures.
func (g *Graph) Counted(v Node) bool { return g.kinds[v] != addr.KindBookkeeping }

// Count is the number of nodes of one kind.
func (g *Graph) Count(kind addr.Kind) int {
	count := 0
	for _, k := range g.kinds {
		if k == kind {
			count++
		}
	}
	return count
}

// Size is the number of counted nodes.
func (g *Graph) Size() int { return g.Len() - g.Count(addr.KindBookkeeping) }

// Find looks a node up by its exact name.
func (g *Graph) Find(name string) (Node, bool) {
	v, ok := g.index()[name]
	return v, ok
}

// WithEdges returns a graph of the same nodes and other edges.
func (g *Graph) WithEdges(down Adjacency) *Graph {
	changed := *g
	changed.Down, changed.Up = down, down.Reversed()
	return &changed
}

// Builder collects nodes and edges. The zero value is ready to use.
type Builder struct {
	names []string
	kinds []addr.Kind
	index map[string]Node
	edges []Edge
	err   error
}

// Node returns the node with this name, adding it if need be. It keeps no reference to name.
func (b *Builder) Node(name []byte) Node {
	if v, ok := b.index[string(name)]; ok {
		return v
	}
	return b.add(string(name))
}

// Named is Node for a string.
func (b *Builder) Named(name string) Node {
	if v, ok := b.index[name]; ok {
		return v
	}
	return b.add(name)
}

func (b *Builder) add(name string) Node {
	address := addr.Parse(name)
	switch {
	case len(b.names) >= MaxNodes:
		b.err = fmt.Errorf("the graph has more than %d nodes, which is tfgraph's limit", MaxNodes)
	case len(name) > MaxNameBytes:
		b.err = fmt.Errorf("a node's name is longer than %d bytes, which is tfgraph's limit", MaxNameBytes)
	case tooDeep(address.Module):
		b.err = fmt.Errorf("modules nest more than %d deep, which is tfgraph's limit", MaxModuleDepth)
	}
	if b.err != nil {
		return 0
	}
	if b.index == nil {
		b.index = map[string]Node{}
	}
	v := Node(len(b.names))
	b.index[name] = v
	b.names, b.kinds = append(b.names, name), append(b.kinds, address.Kind)
	return v
}

func tooDeep(module string) bool {
	if len(module) < MaxModuleDepth*len("module.a") {
		return false
	}
	for range MaxModuleDepth {
		module = addr.ParentModule(module)
	}
	return module != ""
}

// Edge records that from waits for to.
func (b *Builder) Edge(from, to Node) {
	if len(b.edges) >= MaxEdges {
		b.err = fmt.Errorf("the graph has more than %d edges, which is tfgraph's limit", MaxEdges)
	}
	if b.err == nil {
		b.edges = append(b.edges, Edge{from, to})
	}
}

// Len is the number of nodes so far.
func (b *Builder) Len() int { return len(b.names) }

// Err reports the first limit that was passed.
func (b *Builder) Err() error { return b.err }

// Build returns the graph so far. With FormUnknown it tells the form from the names.
func (b *Builder) Build(form Form) *Graph {
	g := &Graph{Form: form, names: b.names, kinds: b.kinds}
	// Most commands never look a name up, so the index is not kept but made again on demand.
	g.index = sync.OnceValue(func() map[string]Node {
		index := make(map[string]Node, len(g.names))
		for v, name := range g.names {
			index[name] = Node(v)
		}
		return index
	})
	g.Down = NewAdjacency(len(b.names), b.edges)
	g.Up = g.Down.Reversed()
	if form == FormUnknown {
		g.Form = g.inferForm()
	}
	return g
}
