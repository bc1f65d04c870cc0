// Package synth makes large Terraform-shaped graphs, states and logs. A node's edges follow
// from the seed and its number alone, so nothing has to be held in memory.
package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"tfgraph/graphload/graph"
)

// Shape is a kind of graph.
type Shape string

const (
	// Modules calls one module with outputs many times; each call reads the calls just before it.
	Modules Shape = "modules"
	// Layers has √n layers; each node reads random nodes of the layer below.
	Layers Shape = "layers"
	// Chain is as deep as it is large.
	Chain Shape = "chain"
	// Fan has a few hubs that every other node reads.
	Fan Shape = "fan"
	// Tangle has each node read random earlier ones, which leaves no structure to exploit.
	Tangle Shape = "tangle"
	// Cycles is a tangle of nearby nodes, with a ring through every ringSize of them.
	Cycles Shape = "cycles"
)

// Shapes lists them all.
var Shapes = []Shape{Modules, Layers, Chain, Fan, Tangle, Cycles}

// Limits on a Spec.
const (
	MaxNodes  = 4_000_000
	MaxDegree = 64
)

// Spec determines a graph.
type Spec struct {
	Shape Shape
	Nodes int
	// Degree is how many others a node, or a module call, reads. A chain ignores it.
	Degree int
	Seed   uint64
}

// Validate reports what is wrong with a spec.
func (s Spec) Validate() error {
	switch {
	case !slices.Contains(Shapes, s.Shape):
		return fmt.Errorf("unknown shape %q; the shapes are %v", s.Shape, Shapes)
	case s.Nodes < 1 || s.Nodes > MaxNodes:
		return fmt.Errorf("the number of nodes must be from 1 to %d", MaxNodes)
	case s.Degree < 1 || s.Degree > MaxDegree || s.Nodes*s.Degree > graph.MaxEdges/2:
		return fmt.Errorf("the degree must be from 1 to %d, and give at most %d edges", MaxDegree, graph.MaxEdges/2)
	}
	return nil
}

// A module call has a variable, a local, and a chain of resources with an output each.
const (
	callResources = 6
	firstResource = 2
	firstOutput   = firstResource + callResources
	callNodes     = firstOutput + callResources

	// Other shapes put this many resources in each module.
	groupSize = 50
	ringSize  = 1000
)

func (s Spec) isResource(v int) bool {
	return s.Shape != Modules || v%callNodes >= firstResource && v%callNodes < firstOutput
}

// appendModule appends the address of v's module.
func (s Spec) appendModule(dst []byte, v int) []byte {
	if s.Shape == Modules {
		return strconv.AppendInt(append(dst, "module.service"...), int64(v/callNodes), 10)
	}
	return strconv.AppendInt(append(dst, "module.group"...), int64(v/groupSize), 10)
}

// resourceNumber tells v from the other resources of its module.
func (s Spec) resourceNumber(v int) int {
	if s.Shape == Modules {
		return v%callNodes - firstResource
	}
	return v % groupSize
}

func (s Spec) appendAddress(dst []byte, v int) []byte {
	dst = s.appendModule(dst, v)
	switch place := v % callNodes; {
	case s.isResource(v):
		return strconv.AppendInt(append(dst, ".null_resource.r"...), int64(s.resourceNumber(v)), 10)
	case place == 0:
		return append(dst, ".var.upstream"...)
	case place < firstResource:
		return append(dst, ".local.seed"...)
	default:
		return strconv.AppendInt(append(dst, ".output.id"...), int64(place-firstOutput), 10)
	}
}

// appendReads appends the nodes that v waits for, sorted and distinct.
func (s Spec) appendReads(dst []int, v int) []int {
	start := len(dst)
	random := rand.NewPCG(s.Seed, uint64(v))
	pick := func(low, high int) {
		for i := 0; i < s.Degree && low < high; i++ {
			dst = append(dst, low+int(random.Uint64()%uint64(high-low)))
		}
	}
	switch s.Shape {
	case Modules:
		dst = s.appendCallReads(dst, v)
	case Layers:
		width := int(math.Ceil(math.Sqrt(float64(s.Nodes))))
		layerStart := v / width * width
		pick(max(layerStart-width, 0), layerStart)
	case Chain:
		pick(max(v-1, 0), v)
	case Fan:
		for hub := 0; hub < s.Degree && v >= s.Degree; hub++ {
			dst = append(dst, hub)
		}
	case Tangle:
		pick(0, v)
	case Cycles:
		pick(max(v-ringSize/10, 0), v)
		if v%ringSize > 0 {
			dst = append(dst, v-1)
		} else if last := min(v+ringSize/2, s.Nodes-1); last > v {
			dst = append(dst, last)
		}
	}
	slices.Sort(dst[start:])
	return dst[:start+len(slices.Compact(dst[start:]))]
}

func (s Spec) appendCallReads(dst []int, v int) []int {
	switch place := v % callNodes; {
	case place == 0:
		for back := 1; back <= min(s.Degree, v/callNodes); back++ {
			dst = append(dst, v-(back-1)*callNodes-1) // that call's last output
		}
		return dst
	case place < firstOutput:
		return append(dst, v-1)
	default:
		return append(dst, v-callResources)
	}
}

// The vertices that every graph has beside the spec's nodes.
const (
	provider      = `provider["registry.terraform.io/hashicorp/null"]`
	providerClose = provider + " (close)"
	root          = "root"
)

// each calls visit with every vertex and those that it waits for, as in a plan graph before
// reduction: each resource has an edge to the provider. The names last only for the call.
func (s Spec) each(visit func(name []byte, dependencies [][]byte)) {
	var text []byte
	var reads []int
	var dependencies [][]byte
	name := func(v int) []byte {
		start := len(text)
		text = append(s.appendAddress(text, v), " (expand)"...)
		return text[start:]
	}
	for v := range s.Nodes {
		text, dependencies, reads = text[:0], dependencies[:0], s.appendReads(reads[:0], v)
		for _, w := range reads {
			dependencies = append(dependencies, name(w))
		}
		if s.isResource(v) {
			dependencies = append(dependencies, []byte(provider))
		}
		visit(name(v), dependencies)
	}
	visit([]byte(provider), nil)
	visit([]byte(providerClose), [][]byte{[]byte(provider), name(s.Nodes - 1)})
	visit([]byte(root), [][]byte{[]byte(providerClose)})
}

// Graph builds the graph in memory.
func (s Spec) Graph() *graph.Graph {
	var b graph.Builder
	s.each(func(name []byte, dependencies [][]byte) {
		from := b.Node(name)
		for _, dependency := range dependencies {
			b.Edge(from, b.Node(dependency))
		}
	})
	return b.Build(graph.FormPlan)
}
