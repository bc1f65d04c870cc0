package reach

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"tfgraph/graphload/graph"
)

// Wider rows mean fewer passes over the edges, and narrower ones that more of them stay in cache.
const (
	blockWords = 32
	blockBits  = 64 * blockWords
)

// row has a bit for each node of the current block.
type row [blockWords]uint64

// plane marks the block's nodes that have one bit of their weight set. Weight vectors often
// agree within a block, so one plane can serve several.
type plane struct {
	mask row
	uses []planeUse
}

type planeUse struct{ vector, shift int }

// block finds which of blockBits targets each node reaches. Nodes that reach the same targets
// mostly share one row, so far from the block, where they all do, no bits are touched.
type block struct {
	planes []plane
	rows   []row // the first is empty
	// totals has, for each row in turn, the sum of each weight vector over it.
	totals  []int64
	vectors int
	rowOf   []int32
	parts   []int32 // scratch
}

// sumByBlocks works through the blocks. The two directions of a graph rarely take equally long,
// so whichever finishes first leaves its rows in idle, and the other starts a second worker on them.
func sumByBlocks(dag graph.Adjacency, weights [][]int64, idle chan []row) [][]int64 {
	n := dag.Len()
	sums := make([][]int64, len(weights))
	for i := range sums {
		sums[i] = make([]int64, n)
	}
	var taken atomic.Int64
	var adding sync.Mutex
	workOn := func(b *block) bool {
		low := int(taken.Add(blockBits)) - blockBits
		if low < n && b.find(dag, weights, low) {
			adding.Lock()
			defer adding.Unlock()
			b.addTo(sums, low)
		}
		return low < n
	}
	newBlock := func(rows []row) *block {
		if cap(rows) < n+2 {
			rows = make([]row, 1, n+2) // only those that get used are ever paged in
		}
		return &block{rows: rows[:1], vectors: len(weights), rowOf: make([]int32, n)}
	}
	drain := func(b *block) func() {
		return func() {
			for workOn(b) {
			}
		}
	}
	own := newBlock(nil)
	for workOn(own) {
		select {
		case rows := <-idle:
			Both(drain(newBlock(rows)), drain(own))
			return sums
		default:
		}
	}
	select {
	case idle <- own.rows:
	default:
	}
	return sums
}

// find fills rowOf for the block that starts at low. It returns false if no target has any weight.
func (b *block) find(dag graph.Adjacency, weights [][]int64, low int) bool {
	high := min(low+blockBits, dag.Len())
	if b.planes = planesOf(weights, low, high); len(b.planes) == 0 {
		return false
	}
	b.rows, b.totals = b.rows[:1], append(b.totals[:0], make([]int64, b.vectors)...)
	for v := low; v < len(b.rowOf); v++ {
		r := b.union(dag.Of(graph.Node(v)), graph.Node(low))
		if v < high {
			if int(r) < len(b.rows) {
				*b.spare() = b.rows[r]
			}
			b.spare()[(v-low)/64] |= 1 << ((v - low) % 64)
			r = int32(len(b.rows))
		}
		if int(r) == len(b.rows) {
			b.keepSpare()
		}
		b.rowOf[v] = r
	}
	return true
}

func (b *block) addTo(sums [][]int64, low int) {
	for i, sum := range sums {
		for v := low; v < len(sum); v++ {
			sum[v] += b.totals[int(b.rowOf[v])*b.vectors+i]
		}
	}
}

// spare is the row after the last, in which a new one is put together.
func (b *block) spare() *row { return &b.rows[:len(b.rows)+1][len(b.rows)] }

// union returns the index of a row with all that the successors reach. That may be the spare.
func (b *block) union(successors []graph.Node, low graph.Node) int32 {
	parts := slices.Grow(b.parts[:0], len(successors)+1)[:len(successors)+1]
	b.parts = parts
	count, previous := 0, int32(0)
	for i := len(successors) - 1; i >= 0 && successors[i] >= low; i-- {
		r := b.rowOf[successors[i]]
		parts[count] = r
		// Which rows are empty is too random to predict, so this is written to compile without a branch.
		step := 0
		if min(r, r^previous) != 0 {
			step = 1
		}
		count, previous = count+step, r
	}
	if count < 2 {
		return parts[0] * int32(count)
	}
	merged := b.spare()
	// Going across the rows a cache line at a time lets their misses overlap.
	for i := 0; i < blockWords; i += 8 {
		var w0, w1, w2, w3, w4, w5, w6, w7 uint64
		for _, r := range parts[:count] {
			s := (*[8]uint64)(b.rows[r][i:])
			w0, w1, w2, w3, w4, w5, w6, w7 = w0|s[0], w1|s[1], w2|s[2], w3|s[3], w4|s[4], w5|s[5], w6|s[6], w7|s[7]
		}
		d := (*[8]uint64)(merged[i:])
		d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7] = w0, w1, w2, w3, w4, w5, w6, w7
	}
	if last := len(b.rows) - 1; *merged == b.rows[last] {
		return int32(last)
	}
	return int32(len(b.rows))
}

func (b *block) keepSpare() {
	r := b.spare()
	b.rows = b.rows[:len(b.rows)+1]
	start := len(b.totals)
	b.totals = append(b.totals, make([]int64, b.vectors)...)
	for i := range b.planes {
		count := countCommon(r, &b.planes[i].mask)
		for _, use := range b.planes[i].uses {
			b.totals[start+use.vector] += count << use.shift
		}
	}
}

func countCommon(a, b *row) int64 {
	count := 0
	for i := 0; i < blockWords; i += 4 {
		x, y := (*[4]uint64)(a[i:]), (*[4]uint64)(b[i:])
		count += bits.OnesCount64(x[0]&y[0]) + bits.OnesCount64(x[1]&y[1]) + bits.OnesCount64(x[2]&y[2]) + bits.OnesCount64(x[3]&y[3])
	}
	return int64(count)
}

// planesOf splits the block's weights by bit, so that a weighted sum is a few population counts.
func planesOf(weights [][]int64, low, high int) []plane {
	var planes []plane
	for vector, weight := range weights {
		var used uint64
		for _, w := range weight[low:high] {
			used |= uint64(w)
		}
		for ; used != 0; used &= used - 1 {
			use := planeUse{vector, bits.TrailingZeros64(used)}
			var mask row
			for offset, w := range weight[low:high] {
				mask[offset/64] |= uint64(w>>use.shift&1) << (offset % 64)
			}
			i := slices.IndexFunc(planes, func(p plane) bool { return p.mask == mask })
			if i < 0 {
				i, planes = len(planes), append(planes, plane{mask: mask})
			}
			planes[i].uses = append(planes[i].uses, use)
		}
	}
	return planes
}
