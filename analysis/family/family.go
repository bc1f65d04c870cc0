// Package family indexes a graph's modules and finds those that are calls of the same source.
package family

import (
	"hash/fnv"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/workdir"
)

// Root is the index of the root module.
const Root = 0

// Module is a module call, without instance keys.
type Module struct {
	Name string
	// Parent is an index below the module's own.
	Parent int
	// Family is the index of the first module with the same source. Without a
	// configuration, modules that declare the same names are taken to have one source.
	Family int
	// Nodes has its counted nodes, and not those of the modules in it.
	Nodes []graph.Node
}

// Index is a graph's modules.
type Index struct {
	Modules []Module
	// Of gives each node's module.
	Of []int32

	graph *graph.Graph
}

// New indexes g. config may be nil.
func New(g *graph.Graph, config *workdir.Config) *Index {
	x := &Index{Modules: []Module{{}}, Of: make([]int32, g.Len()), graph: g}
	byName := map[string]int{"": Root}
	var find func(name string) int
	find = func(name string) int {
		i, known := byName[name]
		if !known {
			parent := find(addr.ParentModule(name))
			i, x.Modules = len(x.Modules), append(x.Modules, Module{Name: name, Parent: parent})
			byName[name] = i
		}
		return i
	}

	signatures := map[int]uint64{}
	hash, scratch := fnv.New64a(), []byte(nil)
	for v := range graph.Node(g.Len()) {
		if !g.Counted(v) {
			continue
		}
		a := g.Address(v)
		i := find(a.Module)
		x.Of[v], x.Modules[i].Nodes = int32(i), append(x.Modules[i].Nodes, v)
		if i != Root && a.Kind != addr.KindModule {
			hash.Reset()
			scratch = append(scratch[:0], a.Local()...)
			hash.Write(scratch)
			signatures[i] += hash.Sum64() // a sum, since nodes come in any order
		}
	}

	type source struct {
		origin    string
		signature uint64
	}
	first := map[source]int{}
	for i := Root + 1; i < len(x.Modules); i++ {
		key := source{signature: signatures[i]}
		if call, ok := config.Call(x.Modules[i].Name); ok {
			key = source{origin: call.Origin}
		}
		if _, seen := first[key]; !seen || key == (source{}) {
			first[key] = i
		}
		x.Modules[i].Family = first[key]
	}
	return x
}

// Key is the same for the nodes that one block of source code gives, in all calls and instances.
type Key struct {
	Family int
	Local  string
}

// Key returns v's key.
func (x *Index) Key(v graph.Node) Key {
	return Key{Family: x.Modules[x.Of[v]].Family, Local: x.graph.Address(v).Local()}
}

// Subtrees returns, for each module but the root, all the nodes in and below it.
func (x *Index) Subtrees() [][]graph.Node {
	all := make([][]graph.Node, len(x.Modules))
	for i := len(x.Modules) - 1; i > Root; i-- {
		m := x.Modules[i]
		if all[i] == nil {
			all[i] = m.Nodes
		} else {
			all[i] = append(all[i], m.Nodes...)
		}
		if m.Parent != Root {
			all[m.Parent] = append(all[m.Parent], all[i]...)
		}
	}
	return all[Root+1:]
}

// SumUp adds each module's value to those of the modules above it, in place.
func SumUp[N int | int64 | float64](x *Index, values []N) {
	for i := len(x.Modules) - 1; i > Root; i-- {
		values[x.Modules[i].Parent] += values[i]
	}
}
