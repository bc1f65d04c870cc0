package timeline

import (
	"slices"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

// Schedule is one walk's operations, hung on the graph that orders them.
type Schedule struct {
	Operations []run.Operation
	end        time.Duration

	// order leads from each node to those that it waits for, and only to lower numbers.
	order graph.Adjacency
	at    [][]int // each node's operations
	nodes []graph.Node
}

// NewSchedule uses the walk's own graph, or else blocks, a graph of the configuration.
// It returns nil if neither is there, or the input does not time operations.
func NewSchedule(r *run.Run, walk *run.Phase, blocks *graph.Graph) *Schedule {
	s := &Schedule{Operations: r.OperationsOf(walk), end: walk.End}
	if !r.TimesOperations() || len(s.Operations) == 0 {
		return nil
	}
	var down graph.Adjacency
	switch {
	case walk.Graph != nil && (walk.Graph.Form != graph.FormApply || r.Detail == run.Trace || blocks == nil):
		down, s.nodes = walk.Graph.Down, placeByName(walk.Graph, s.Operations)
	case blocks != nil && blocks.Form >= graph.FormState:
		down, s.nodes = withDestroyCopy(blocks, s.Operations)
	case blocks != nil:
		down, s.nodes = blocks.Down, placeByName(blocks, s.Operations)
	default:
		return nil
	}
	// The extra node, which waits for nothing, takes the operations that the graph lacks.
	extra := graph.Node(down.Len())
	down = down.Extended([][]graph.Node{nil})
	rank, count := graph.Directed{Down: down, Up: down.Reversed()}.Components()
	s.order, s.at = down.Merged(rank, count), make([][]int, count)
	for i, v := range s.nodes {
		if v < 0 {
			v = extra
		}
		s.nodes[i] = rank[v]
		s.at[rank[v]] = append(s.at[rank[v]], i)
	}
	return s
}

// placeByName finds each operation's vertex, or else its block's: a plan's instances are in sub-graphs.
func placeByName(g *graph.Graph, ops []run.Operation) []graph.Node {
	nodes := make([]graph.Node, len(ops))
	for i := range ops {
		v, found := g.Find(ops[i].Vertex)
		if !found {
			v = blockNode(g, ops[i].Address)
		}
		nodes[i] = v
	}
	return nodes
}

func blockNode(g *graph.Graph, address string) graph.Node {
	block := addr.Block(address)
	for _, name := range []string{block + " (expand)", block} {
		if v, found := g.Find(name); found {
			return v
		}
	}
	return -1
}

// withDestroyCopy doubles a graph of blocks. Deletes go on the copy, whose edges are
// reversed, and a block's other operations wait for its deletes.
func withDestroyCopy(g *graph.Graph, ops []run.Operation) (graph.Adjacency, []graph.Node) {
	n := graph.Node(g.Len())
	var edges []graph.Edge
	for e := range g.Down.Edges {
		edges = append(edges, e, graph.Edge{From: n + e.To, To: n + e.From})
	}
	nodes := make([]graph.Node, len(ops))
	for i := range ops {
		if nodes[i] = blockNode(g, ops[i].Address); nodes[i] >= 0 && ops[i].Action == run.ActionDelete {
			edges = append(edges, graph.Edge{From: nodes[i], To: n + nodes[i]})
			nodes[i] += n
		}
	}
	return graph.NewAdjacency(2*int(n), edges), nodes
}

// CriticalPath returns, in order, the chain of operations whose own times add up to most.
// No number of slots makes the walk shorter than that.
func (s *Schedule) CriticalPath() []*run.Operation {
	type link struct {
		length   time.Duration
		previous graph.Node
		longest  int
	}
	links := make([]link, s.order.Len())
	var last graph.Node
	for v := range graph.Node(len(links)) {
		l := link{previous: -1, longest: -1}
		for _, w := range s.order.Of(v) {
			if l.previous < 0 || links[w].length > l.length {
				l.length, l.previous = links[w].length, w
			}
		}
		var own time.Duration
		for _, i := range s.at[v] {
			// The extra nanosecond makes instant operations count, so that a path passes through them.
			if op := &s.Operations[i]; op.Started != run.Unknown && op.Slot(s.end).Duration()+1 > own {
				own, l.longest = op.Slot(s.end).Duration()+1, i
			}
		}
		l.length += own
		if links[v] = l; l.length > links[last].length {
			last = v
		}
	}
	var path []*run.Operation
	for v := last; v >= 0; v = links[v].previous {
		if i := links[v].longest; i >= 0 {
			path = append(path, &s.Operations[i])
		}
	}
	slices.Reverse(path)
	return path
}
