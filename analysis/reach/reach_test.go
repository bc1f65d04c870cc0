package reach

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"

	"tfgraph/graphload/graph"
	"tfgraph/graphload/synth"
)

// search is the oracle: gonum's breadth-first search on gonum's own graph type.
func search(g *simple.DirectedGraph, weight []int64, starts ...graph.Node) (sum int64) {
	bfs := traverse.BreadthFirst{Visit: func(n gonum.Node) { sum += weight[n.ID()] }}
	for _, v := range starts {
		if !bfs.Visited(simple.Node(v)) {
			bfs.Walk(g, simple.Node(v), nil)
		}
	}
	return sum
}

func simpleGraph(a graph.Adjacency) *simple.DirectedGraph {
	g := simple.NewDirectedGraph()
	for v := range a.Len() {
		g.AddNode(simple.Node(v))
	}
	for e := range a.Edges {
		if e.From != e.To {
			g.SetEdge(simple.Edge{F: simple.Node(e.From), T: simple.Node(e.To)})
		}
	}
	return g
}

func randomEdges(random *rand.Rand, n, count int, backShare float64) graph.Adjacency {
	label := random.Perm(n)
	edges := make([]graph.Edge, count)
	for i := range edges {
		a, b := random.IntN(n), random.IntN(n)
		if (a < b) != (random.Float64() < backShare) {
			a, b = b, a
		}
		edges[i] = graph.Edge{From: graph.Node(label[a]), To: graph.Node(label[b])}
	}
	return graph.NewAdjacency(n, edges)
}

func randomWeights(random *rand.Rand, n int, limit int64) []int64 {
	weights := make([]int64, n)
	for v := range weights {
		weights[v] = random.Int64N(limit)
	}
	return weights
}

func TestTotalsEqualOneSearchPerNode(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 1 + random.IntN(60)
		down := randomEdges(random, n, random.IntN(4*n), []float64{0, 0.03, 0.5}[seed%3])
		weights := [][]int64{randomWeights(random, n, 2), randomWeights(random, n, 1000)}
		group := []graph.Node{graph.Node(random.IntN(n)), graph.Node(random.IntN(n))}

		downward, upward := New(graph.Directed{Down: down, Up: down.Reversed()})
		for direction, oracle := range map[*Direction]*simple.DirectedGraph{downward: simpleGraph(down), upward: simpleGraph(down.Reversed())} {
			for i, got := range direction.Totals([][]graph.Node{group}, weights...) {
				var want []int64
				for v := range graph.Node(n) {
					want = append(want, search(oracle, weights[i], v))
				}
				if want = append(want, search(oracle, weights[i], group...)); !slices.Equal(got, want) {
					t.Fatalf("seed %d: totals are %v, want %v", seed, got, want)
				}
			}
		}
	}
}

// Totals picks one method, so each is also held to the oracle on graphs of several blocks.
func TestBothMethodsOnLargerGraphs(t *testing.T) {
	for seed, degree := range []int{1, 2, 6} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		n := 2*blockBits + random.IntN(blockBits)
		edges := randomEdges(random, n, degree*n, 0.001)
		down, _ := New(graph.Directed{Down: edges, Up: edges.Reversed()})
		dag, oracle := down.dag, simpleGraph(down.dag)
		weights := [][]int64{randomWeights(random, dag.Len(), 2), randomWeights(random, dag.Len(), 50)}

		idle := make(chan []row, 1)
		blocks := sumByBlocks(dag, weights, idle)
		if helped := sumByBlocks(dag, weights, idle); !slices.Equal(helped[1], blocks[1]) {
			t.Fatalf("degree %d: a second worker changes the sums", degree)
		}
		intervals, _ := sumByIntervals(dag, weights, 1<<60)
		for i := range weights {
			if !slices.Equal(blocks[i], intervals[i]) {
				t.Fatalf("degree %d: the methods disagree", degree)
			}
			for range 50 {
				v := graph.Node(random.IntN(dag.Len()))
				if want := search(oracle, weights[i], v); blocks[i][v] != want {
					t.Fatalf("degree %d, node %d: total is %d, want %d", degree, v, blocks[i][v], want)
				}
			}
		}
	}
}

func TestModuleShapedGraphsTakeLinearEffort(t *testing.T) {
	effort := func(nodes int) int64 {
		g := synth.Spec{Shape: synth.Modules, Nodes: nodes, Degree: 3}.Graph()
		down, up := New(g.Gonum())
		ones := slices.Repeat([]int64{1}, g.Len())
		down.Totals(nil, ones)
		up.Totals(nil, ones)
		return down.Effort + up.Effort
	}
	if small, large := effort(3_000), effort(30_000); large > 11*small {
		t.Errorf("ten times the nodes take %d steps against %d", large, small)
	}
}

func BenchmarkFans(b *testing.B) {
	for _, spec := range []synth.Spec{
		{Shape: synth.Modules, Degree: 16}, {Shape: synth.Chain, Degree: 1}, {Shape: synth.Cycles, Degree: 3},
		{Shape: synth.Layers, Degree: 3}, {Shape: synth.Tangle, Degree: 3}, {Shape: synth.Tangle, Degree: 7},
	} {
		b.Run(fmt.Sprintf("shape=%s/degree=%d", spec.Shape, spec.Degree), func(b *testing.B) {
			spec.Nodes = 100_000
			g := spec.Graph()
			for b.Loop() {
				Fans(g)
			}
		})
	}
}
