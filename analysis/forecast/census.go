package forecast

import (
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/state"
)

// assumedInstanceBytes stands in where the input has no sizes.
const assumedInstanceBytes = 100

// Census gives each resource's instances to one of its nodes.
type Census struct {
	Instances []int32
	Bytes     []int64
	// Copies is how many instances of its module a resource's instances are spread over. It is 0 or 1 for one.
	Copies []int32
	// HasState is false if every count was assumed, and HasSizes if every size was.
	HasState, HasSizes bool
	// Planned and Partial are the state's.
	Planned, Partial bool
	// Assumed counts the resources that only the graph has; Dropped, those that only the state has.
	Assumed, Dropped int
	// Providers has each node's provider configuration, where the state names it.
	Providers map[graph.Node]string
}

func takeCensus(g *graph.Graph, s *state.State) *Census {
	c := &Census{Instances: make([]int32, g.Len()), Bytes: make([]int64, g.Len()), Copies: make([]int32, g.Len()), Providers: map[graph.Node]string{}}
	if s == nil {
		s = &state.State{}
	}
	c.HasState, c.Planned, c.Partial = len(s.Resources) > 0 || s.Planned, s.Planned, s.Partial
	for _, r := range s.Resources {
		c.HasSizes = c.HasSizes || r.Bytes > 0
	}
	matched := map[*state.Resource]bool{}
	for _, v := range representatives(g) {
		a := g.Address(v)
		r := s.Resources[a.Block()]
		instances, each := 1, int64(assumedInstanceBytes)
		switch {
		case r != nil:
			matched[r], c.Providers[v] = true, r.Provider
			if r.Bytes > 0 {
				each = r.Bytes / int64(r.Instances)
			}
			if !a.Keyed() {
				instances, c.Copies[v] = r.Instances, int32(r.Copies)
			}
		case s.Planned && !s.Partial && a.Kind == addr.KindResource, a.Kind == addr.KindEphemeral:
			instances = 0 // a plan lists all that will exist
		case a.Kind == addr.KindResource && !a.Keyed():
			c.Assumed++
		}
		c.Instances[v], c.Bytes[v] = int32(instances), int64(instances)*each
	}
	for block, r := range s.Resources {
		if !matched[r] && r.Instances > 0 && addr.Parse(block).Kind == addr.KindResource {
			c.Dropped++
		}
	}
	return c
}

// representatives picks one node per resource, or per instance where the graph has instances.
func representatives(g *graph.Graph) []graph.Node {
	ofInstances := g.Form == graph.FormApply || g.Form == graph.FormDestroy
	type object struct{ module, local, key string }
	seen := map[object]bool{}
	var nodes []graph.Node
	for v := range graph.Node(g.Len()) {
		if !g.Kind(v).IsResource() {
			continue
		}
		a := g.Address(v)
		if ofInstances && a.Expands() || !ofInstances && (a.Keyed() || a.Suffix != "" && !a.Expands()) {
			continue // the latter are orphans and deposed objects, which the next apply removes
		}
		if key := (object{a.ModuleInstance, a.Local(), a.Key}); !seen[key] {
			seen[key], nodes = true, append(nodes, v)
		}
	}
	return nodes
}
