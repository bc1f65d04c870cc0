// Package bench times tfgraph's all-node fan-in beside one gonum search per node.
package bench

import (
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/traverse"
	"gonum.org/v1/gonum/stat"

	"tfgraph/analysis/reach"
	"tfgraph/graphload/graph"
)

// Trial is the timing of both methods on one graph. Each finds the fan-in and fan-out of all nodes.
type Trial struct {
	Nodes   int    `json:"nodes"`
	Edges   int    `json:"edges"`
	Tfgraph Timing `json:"tfgraph"`
	Gonum   Timing `json:"gonum"`
	// Compared is the number of nodes that gonum searched from, and Disagreements those whose figures differed.
	Compared      int `json:"compared"`
	Disagreements int `json:"disagreements"`
}

// Timing is one method's cost.
type Timing struct {
	Seconds float64 `json:"seconds"`
	// AllocatedBytes is all that was allocated, which is more than was in use at any time.
	AllocatedBytes uint64 `json:"allocated_bytes"`
	// Sampled is set if both figures were scaled up from some of the nodes.
	Sampled bool `json:"sampled"`
}

// Series is the trials of one shape at growing sizes.
type Series struct {
	Name   string  `json:"name"`
	Trials []Trial `json:"trials"`
	// The exponents are those of time against nodes: 1 is linear. They are nil for a single size.
	TfgraphExponent *float64 `json:"tfgraph_exponent"`
	GonumExponent   *float64 `json:"gonum_exponent"`
}

// Measure gives gonum's searches about budget, taking nodes in a seeded random order.
func Measure(g *graph.Graph, budget time.Duration) Trial {
	t := Trial{Nodes: g.Size(), Edges: g.Down.EdgeCount()}
	var fanIn, fanOut []int64
	t.Tfgraph = timed(func() { fanIn, fanOut = reach.Fans(g) })

	order := rand.New(rand.NewPCG(1, 1)).Perm(g.Len())
	t.Gonum = timed(func() {
		start := time.Now()
		for _, v := range order {
			if t.Compared > 0 && time.Since(start) > budget {
				break
			}
			if g.Counted(graph.Node(v)) {
				if in, out := Search(g, graph.Node(v)); in != fanIn[v] || out != fanOut[v] {
					t.Disagreements++
				}
				t.Compared++
			}
		}
	})
	if t.Gonum.Sampled = t.Compared < t.Nodes; t.Gonum.Sampled {
		scale := float64(t.Nodes) / float64(t.Compared)
		t.Gonum.Seconds *= scale
		t.Gonum.AllocatedBytes = uint64(float64(t.Gonum.AllocatedBytes) * scale)
	}
	return t
}

// Search finds one node's fan-in and fan-out the plain way.
func Search(g *graph.Graph, v graph.Node) (fanIn, fanOut int64) {
	count := func(d graph.Directed) (reached int64) {
		search := traverse.DepthFirst{Visit: func(n gonum.Node) {
			if w := graph.Node(n.ID()); w != v && g.Counted(w) {
				reached++
			}
		}}
		search.Walk(d, d.Node(int64(v)), nil)
		return reached
	}
	return count(graph.Directed{Down: g.Up, Up: g.Down}), count(g.Gonum())
}

func timed(work func()) Timing {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	work()
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	return Timing{Seconds: took.Seconds(), AllocatedBytes: after.TotalAlloc - before.TotalAlloc}
}

// NewSeries fits the exponents.
func NewSeries(name string, trials []Trial) Series {
	exponent := func(timing func(Trial) Timing) *float64 {
		var sizes, times []float64
		for _, t := range trials {
			sizes, times = append(sizes, math.Log(float64(t.Nodes))), append(times, math.Log(timing(t).Seconds))
		}
		if _, slope := stat.LinearRegression(sizes, times, nil, false); !math.IsNaN(slope) && !math.IsInf(slope, 0) {
			return new(math.Round(slope*100) / 100)
		}
		return nil
	}
	return Series{
		Name: name, Trials: trials,
		TfgraphExponent: exponent(func(t Trial) Timing { return t.Tfgraph }), GonumExponent: exponent(func(t Trial) Timing { return t.Gonum }),
	}
}
