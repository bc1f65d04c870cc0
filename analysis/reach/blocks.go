package reach

import (
	"math/bits"

	"tfgraph/graphload/graph"
)

// A row fills one cache line.
const (
	blockWords = 8
	blockBits  = 64 * blockWords
)

// row has a bit for each node of the current block.
type row [blockWords]uint64

// Most rows reach none of a block or all of it, and then their bits are never touched.
const (
	reachesNone uint8 = iota
	reachesSome
	reachesAll
)

// plane marks the block's nodes that have one bit set in one weight vector.
type plane struct {
	mask  row
	shift int
	sum   []int64
	total int64
}

// sumByBlocks finds, for 512 targets at a time, which of them each node reaches.
func sumByBlocks(dag graph.Adjacency, weights [][]int64) [][]int64 {
	n := dag.Len()
	sums := make([][]int64, len(weights))
	for i := range sums {
		sums[i] = make([]int64, n)
	}
	rows, coverage := make([]row, n), make([]uint8, n)
	for low := 0; low < n; low += blockBits {
		high := min(low+blockBits, n)
		planes := planesOf(weights, sums, low, high)
		for v := low; v < n && len(planes) > 0; v++ {
			r := &rows[v]
			coverage[v] = gather(r, dag.Of(graph.Node(v)), rows, coverage, graph.Node(low))
			if v < high {
				if coverage[v] == reachesNone {
					*r = row{}
				}
				r[(v-low)/64] |= 1 << ((v - low) % 64)
				coverage[v] = reachesSome
			}
			switch coverage[v] {
			case reachesSome:
				for i := range planes {
					planes[i].sum[v] += countCommon(r, &planes[i].mask) << planes[i].shift
				}
			case reachesAll:
				for i := range planes {
					planes[i].sum[v] += planes[i].total
				}
			}
		}
	}
	return sums
}

// gather sets r to the union of the successors' rows, unless that is none or all of the block.
func gather(r *row, successors []graph.Node, rows []row, coverage []uint8, low graph.Node) uint8 {
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64
	for i := len(successors) - 1; i >= 0 && successors[i] >= low; i-- {
		switch coverage[successors[i]] {
		case reachesAll:
			return reachesAll
		case reachesSome:
			s := &rows[successors[i]]
			w0, w1, w2, w3, w4, w5, w6, w7 = w0|s[0], w1|s[1], w2|s[2], w3|s[3], w4|s[4], w5|s[5], w6|s[6], w7|s[7]
		}
	}
	switch {
	case w0|w1|w2|w3|w4|w5|w6|w7 == 0:
		return reachesNone
	case ^(w0 & w1 & w2 & w3 & w4 & w5 & w6 & w7) == 0:
		return reachesAll
	}
	r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7] = w0, w1, w2, w3, w4, w5, w6, w7
	return reachesSome
}

func countCommon(a, b *row) int64 {
	return int64(bits.OnesCount64(a[0]&b[0]) + bits.OnesCount64(a[1]&b[1]) + bits.OnesCount64(a[2]&b[2]) + bits.OnesCount64(a[3]&b[3]) +
		bits.OnesCount64(a[4]&b[4]) + bits.OnesCount64(a[5]&b[5]) + bits.OnesCount64(a[6]&b[6]) + bits.OnesCount64(a[7]&b[7]))
}

// planesOf splits the block's weights by bit, so that a weighted sum is a few population counts.
func planesOf(weights, sums [][]int64, low, high int) []plane {
	var planes []plane
	for i, weight := range weights {
		var used uint64
		for _, w := range weight[low:high] {
			used |= uint64(w)
		}
		for ; used != 0; used &= used - 1 {
			p := plane{shift: bits.TrailingZeros64(used), sum: sums[i]}
			for offset, w := range weight[low:high] {
				p.mask[offset/64] |= uint64(w>>p.shift&1) << (offset % 64)
			}
			p.total = countCommon(&p.mask, &p.mask) << p.shift
			planes = append(planes, p)
		}
	}
	return planes
}
