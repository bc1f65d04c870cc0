// Package state keeps what a state says about size and dependencies, and none of its values.
package state

import (
	"maps"
	"slices"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
)

// State is a summary of a state, or of the state that a plan would leave.
type State struct {
	Engine engine.Engine
	// Planned is set when the counts are those after a plan's changes.
	Planned bool
	// Partial is set if that plan failed or was limited to targets, so that it may lack new resources.
	Partial bool
	// Resources is keyed by block address, so it merges the instances of a module.
	Resources map[string]*Resource
}

// Resource sums up the instances of one block.
type Resource struct {
	Instances int
	// Copies is the number of module instances that have any, or 0 if unknown.
	Copies int
	// Bytes is the size of the attributes as compact JSON, or 0 if unknown.
	Bytes    int64
	Provider string
	// Dependencies are block addresses. Terraform stores them transitively.
	Dependencies []string
}

// Resource returns the summary of a block, adding it if need be.
func (s *State) Resource(block string) *Resource {
	if s.Resources == nil {
		s.Resources = map[string]*Resource{}
	}
	if s.Resources[block] == nil {
		s.Resources[block] = &Resource{}
	}
	return s.Resources[block]
}

// DependOn adds stored dependencies, which 0.12 writes with module keys.
func (r *Resource) DependOn(addresses []string) {
	if slices.Equal(addresses, r.Dependencies) { // as is usual for all but a block's first instance
		return
	}
	for _, address := range addresses {
		r.Dependencies = append(r.Dependencies, addr.Block(address))
	}
	slices.Sort(r.Dependencies)
	r.Dependencies = slices.Compact(r.Dependencies)
}

// Graph links the resources by their stored dependencies.
func (s *State) Graph() (*graph.Graph, error) {
	var b graph.Builder
	blocks := slices.Sorted(maps.Keys(s.Resources))
	for _, block := range blocks {
		b.Named(block)
	}
	for from, block := range blocks {
		for _, dependency := range s.Resources[block].Dependencies {
			if s.Resources[dependency] != nil && dependency != block {
				b.Edge(graph.Node(from), b.Named(dependency))
			}
		}
	}
	if b.Err() != nil {
		return nil, b.Err()
	}
	return b.Build(graph.FormState), nil
}
