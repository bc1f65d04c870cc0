package reach

import (
	"slices"

	"tfgraph/graphload/graph"
)

// interval is a half-open range of positions, packed so that intervals sort by their start.
type interval uint64

func newInterval(start, end int32) interval { return interval(start)<<32 | interval(end) }
func (i interval) start() int32             { return int32(i >> 32) }
func (i interval) end() int32               { return int32(i) }

// sumByIntervals follows Agrawal, Borgida and Jagadish, "Efficient management of transitive
// relationships in large data and knowledge bases" (1989). Nodes are laid out along a spanning
// forest so that each subtree is one interval; a node's reach is the union of its own interval and
// its successors'. It gives up, returning nil, once it has handled more than budget intervals.
func sumByIntervals(dag graph.Adjacency, weights [][]int64, budget int64) (sums [][]int64, effort int64) {
	n := dag.Len()
	position, size := layOut(dag)
	starts := make([]int, n+1)
	all := make([]interval, 0, 2*n)
	var gathered []interval
	for v := range graph.Node(n) {
		own := newInterval(position[v], position[v]+size[v])
		gathered = append(gathered[:0], own)
		// Fragments only multiply, so a start that is far over its share of the budget will not recover.
		allowed := budget/8 + int64(float64(budget)*float64(v)/float64(n))
		for _, w := range dag.Of(v) {
			reached := all[starts[w]:starts[w+1]]
			effort += int64(len(reached))
			for _, i := range reached {
				if i.start() < own.start() || i.end() > own.end() {
					gathered = append(gathered, i)
				}
			}
			if effort > allowed {
				return nil, effort
			}
		}
		if len(all)+len(gathered) > cap(all) {
			all = slices.Grow(all, len(all)+len(gathered)) // append grows large slices too slowly
		}
		all = appendUnion(all, gathered)
		starts[v+1] = len(all)
	}

	before := make([]int64, n+1)
	for _, weight := range weights {
		for v, w := range weight {
			before[position[v]+1] = w
		}
		for p := range n {
			before[p+1] += before[p]
		}
		sum := make([]int64, n)
		for v := range n {
			for _, i := range all[starts[v]:starts[v+1]] {
				sum[v] += before[i.end()] - before[i.start()]
			}
		}
		sums = append(sums, sum)
	}
	return sums, effort
}

// layOut hangs each node below its deepest predecessor, which stands in for the
// one that most nodes reach, and returns each subtree's first position and size.
func layOut(dag graph.Adjacency) (position, size []int32) {
	n := graph.Node(dag.Len())
	parent, depth := make([]graph.Node, n), make([]int32, n)
	for v := n - 1; v >= 0; v-- {
		for _, w := range dag.Of(v) {
			if depth[v] >= depth[w] {
				parent[w], depth[w] = v, depth[v]+1
			}
		}
	}
	size = make([]int32, n)
	for v := range n {
		if size[v]++; depth[v] > 0 {
			size[parent[v]] += size[v]
		}
	}
	position = make([]int32, n)
	nextChild, nextRoot := make([]int32, n), int32(0)
	for v := n - 1; v >= 0; v-- {
		next := &nextRoot
		if depth[v] > 0 {
			next = &nextChild[parent[v]]
		}
		position[v], nextChild[v] = *next, *next+1
		*next += size[v]
	}
	return position, size
}

func appendUnion(dst, intervals []interval) []interval {
	slices.Sort(intervals)
	current := intervals[0]
	for _, next := range intervals[1:] {
		if next.start() > current.end() {
			dst, current = append(dst, current), next
		} else if next.end() > current.end() {
			current = newInterval(current.start(), next.end())
		}
	}
	return append(dst, current)
}
