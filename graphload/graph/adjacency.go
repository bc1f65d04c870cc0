package graph

import "slices"

// Node indexes the nodes of one graph, from 0.
type Node = int32

// Edge says that From waits for To.
type Edge struct{ From, To Node }

// Adjacency holds each node's successors, sorted and distinct, in two flat arrays.
type Adjacency struct {
	starts  []int32
	targets []Node
}

// NewAdjacency indexes edges over n nodes, dropping duplicates.
func NewAdjacency(n int, edges []Edge) Adjacency {
	a := Adjacency{starts: make([]int32, n+1), targets: make([]Node, len(edges))}
	for _, e := range edges {
		a.starts[e.From]++
	}
	accumulate(a.starts)
	for _, e := range slices.Backward(edges) {
		a.starts[e.From]--
		a.targets[a.starts[e.From]] = e.To
	}
	return a.normalised()
}

// normalised sorts each row and closes the gaps that its duplicates leave.
func (a Adjacency) normalised() Adjacency {
	kept, n := 0, a.Len()
	for v := range n {
		row := a.Of(Node(v))
		slices.Sort(row)
		a.starts[v] = int32(kept)
		kept += copy(a.targets[kept:], slices.Compact(row))
	}
	a.starts[n], a.targets = int32(kept), a.targets[:kept]
	return a
}

func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

// Len is the number of nodes.
func (a Adjacency) Len() int { return max(len(a.starts)-1, 0) }

// EdgeCount is the number of edges.
func (a Adjacency) EdgeCount() int { return len(a.targets) }

// Of returns v's successors. The caller must not change them.
func (a Adjacency) Of(v Node) []Node { return a.targets[a.starts[v]:a.starts[v+1]] }

// Has reports whether the edge exists.
func (a Adjacency) Has(from, to Node) bool {
	_, found := slices.BinarySearch(a.Of(from), to)
	return found
}

// Edges yields every edge, ordered by From and then To.
func (a Adjacency) Edges(yield func(Edge) bool) {
	for v := range Node(a.Len()) {
		for _, w := range a.Of(v) {
			if !yield(Edge{v, w}) {
				return
			}
		}
	}
}

// Reversed turns every edge round.
func (a Adjacency) Reversed() Adjacency {
	r := Adjacency{starts: make([]int32, a.Len()+1), targets: make([]Node, len(a.targets))}
	for _, w := range a.targets {
		r.starts[w]++
	}
	accumulate(r.starts)
	for v := Node(a.Len()) - 1; v >= 0; v-- {
		for _, w := range a.Of(v) {
			r.starts[w]--
			r.targets[r.starts[w]] = v
		}
	}
	return r
}

// Filter keeps the edges for which keep is true.
func (a Adjacency) Filter(keep func(Edge) bool) Adjacency {
	f := Adjacency{starts: make([]int32, 1, len(a.starts)+1), targets: make([]Node, 0, len(a.targets))}
	for v := range Node(a.Len()) {
		for _, w := range a.Of(v) {
			if keep(Edge{v, w}) {
				f.targets = append(f.targets, w)
			}
		}
		f.starts = append(f.starts, int32(len(f.targets)))
	}
	return f
}

// Merged renumbers node v as number[v], of count. Edges between nodes of one number are dropped.
func (a Adjacency) Merged(number []Node, count int) Adjacency {
	m := Adjacency{starts: make([]int32, count+1)}
	for e := range a.Edges {
		if number[e.From] != number[e.To] {
			m.starts[number[e.From]]++
		}
	}
	accumulate(m.starts)
	m.targets = make([]Node, m.starts[count])
	for v := Node(a.Len()) - 1; v >= 0; v-- {
		for _, w := range slices.Backward(a.Of(v)) {
			if from := number[v]; from != number[w] {
				m.starts[from]--
				m.targets[m.starts[from]] = number[w]
			}
		}
	}
	return m.normalised()
}

// Extended appends one node per row, with the row's sorted nodes as its successors.
func (a Adjacency) Extended(rows [][]Node) Adjacency {
	added := 0
	for _, row := range rows {
		added += len(row)
	}
	e := Adjacency{
		starts:  append(make([]int32, 0, len(a.starts)+len(rows)), a.starts...),
		targets: append(make([]Node, 0, len(a.targets)+added), a.targets...),
	}
	for _, row := range rows {
		e.targets = append(e.targets, row...)
		e.starts = append(e.starts, int32(len(e.targets)))
	}
	return e
}

// Reachable marks the starts and all that they lead to.
func (a Adjacency) Reachable(starts ...Node) []bool {
	seen := make([]bool, a.Len())
	stack := slices.Clone(starts)
	for _, v := range starts {
		seen[v] = true
	}
	for len(stack) > 0 {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, w := range a.Of(v) {
			if !seen[w] {
				seen[w] = true
				stack = append(stack, w)
			}
		}
	}
	return seen
}
