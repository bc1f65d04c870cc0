// Package reach sums weights over everything that each node reaches, exactly, for all nodes at once.
//
// Cycles are condensed first. Two methods then share the work. Graphs as Terraform makes them
// are close to trees, so each node's reach fits in a few intervals and the cost is about linear.
// When the intervals fragment, blocks of bits take over at a cost of nodes × edges / 64.
package reach

import (
	"slices"

	"tfgraph/graphload/graph"
)

// Direction is one way through a graph.
type Direction struct {
	// rank numbers each node's component so that every edge of dag leads to a lower rank.
	rank []int32
	dag  graph.Adjacency
	idle chan []row // shared with the other direction
	// Effort counts the steps taken by Totals so far. Unlike time, it is the same on every machine.
	Effort int64
}

// New returns the directions towards dependencies and towards dependents.
func New(g graph.Directed) (down, up *Direction) {
	rank, count := g.Components()
	reversed := make([]int32, len(rank))
	for v, r := range rank {
		reversed[v] = int32(count) - 1 - r
	}
	Both(func() { down = condense(g.Down, rank, count) }, func() { up = condense(g.Up, reversed, count) })
	down.idle = make(chan []row, 1)
	up.idle = down.idle
	return down, up
}

// Both runs two functions side by side. A panic in either comes up in the caller, which may have to survive it.
func Both(first, second func()) {
	fault := make(chan any, 1)
	go func() {
		defer func() { fault <- recover() }()
		first()
	}()
	second()
	if value := <-fault; value != nil {
		panic(value)
	}
}

func condense(a graph.Adjacency, rank []int32, count int) *Direction {
	return &Direction{rank: rank, dag: a.Merged(rank, count)}
}

// Totals sums each weight vector over the nodes that each node reaches, itself included.
// After the nodes, the result has an entry per group: the sum over all that any member reaches.
// Weights must not be negative.
func (d *Direction) Totals(groups [][]graph.Node, weights ...[]int64) [][]int64 {
	dag := d.dag
	if len(groups) > 0 {
		rows := make([][]graph.Node, len(groups))
		for i, members := range groups {
			rows[i] = make([]graph.Node, len(members))
			for j, v := range members {
				rows[i][j] = d.rank[v]
			}
			slices.Sort(rows[i])
		}
		dag = dag.Extended(rows)
	}

	var merged [][]int64
	slot := make([]int, len(weights)) // equal vectors are summed once
	for i, vector := range weights {
		if same := slices.IndexFunc(weights[:i], func(w []int64) bool { return slices.Equal(w, vector) }); same >= 0 {
			slot[i] = slot[same]
			continue
		}
		byRank := make([]int64, dag.Len())
		for v, weight := range vector {
			byRank[d.rank[v]] += weight
		}
		slot[i], merged = len(merged), append(merged, byRank)
	}

	size := int64(dag.Len() + dag.EdgeCount())
	blockEffort := size * int64(dag.Len()/blockBits+1) * 2
	// An interval costs about ten edges of a block, so giving up here wastes a small part of what the blocks take.
	sums, effort := sumByIntervals(dag, merged, max(2*size, blockEffort/200))
	if d.Effort += 10 * (effort + size); sums == nil {
		sums = sumByBlocks(dag, merged, d.idle)
		d.Effort += blockEffort
	}

	for i, byRank := range sums {
		byNode := make([]int64, len(d.rank), len(d.rank)+len(groups))
		for v, r := range d.rank {
			byNode[v] = byRank[r]
		}
		sums[i] = append(byNode, byRank[d.dag.Len():]...)
	}
	totals := make([][]int64, len(weights))
	for i := range totals {
		totals[i] = sums[slot[i]]
	}
	return totals
}

// Max returns the largest value among the nodes that each node reaches, itself included.
func (d *Direction) Max(values []int64) []int64 {
	byRank := make([]int64, d.dag.Len())
	for v, value := range values {
		byRank[d.rank[v]] = max(byRank[d.rank[v]], value)
	}
	for e := range d.dag.Edges {
		byRank[e.From] = max(byRank[e.From], byRank[e.To])
	}
	byNode := make([]int64, len(values))
	for v, r := range d.rank {
		byNode[v] = byRank[r]
	}
	return byNode
}

// Fans returns, for every node, how many other counted nodes reach it and how many it reaches.
func Fans(g *graph.Graph) (fanIn, fanOut []int64) {
	counted := make([]int64, g.Len())
	for v := range counted {
		if g.Counted(graph.Node(v)) {
			counted[v] = 1
		}
	}
	down, up := New(g.Gonum())
	Both(func() { fanIn = up.Totals(nil, counted)[0] }, func() { fanOut = down.Totals(nil, counted)[0] })
	for v, own := range counted {
		fanIn[v] -= own
		fanOut[v] -= own
	}
	return fanIn, fanOut
}
