// Package analysis turns loaded inputs into the results that every interface shows.
// Neither it nor its sub-packages do any I/O.
package analysis

import (
	"fmt"
	"sync"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/graphload"
	"tfgraph/graphload/graph"
)

// Results computes each result once. It is safe for concurrent use.
type Results struct {
	Inputs      *graphload.Inputs
	Explanation *explain.Explanation
	// Hotspots ranks the graph of the telling run. It fails with hotspots.ErrNoGraph if there is none.
	Hotspots func() (*hotspots.Result, error)
}

// Analyze examines all runs, or with only above 0 that run alone.
func Analyze(in *graphload.Inputs, only int) (*Results, error) {
	if only < 0 || only > len(in.Runs) {
		return nil, fmt.Errorf("there is no run %d; the inputs hold %d", only, len(in.Runs))
	}
	x := explain.Explain(in, only)
	return &Results{
		Inputs: in, Explanation: x,
		Hotspots: sync.OnceValues(func() (*hotspots.Result, error) { return hotspots.Rank(in, x) }),
	}, nil
}

// Graph returns the graph that Hotspots ranks, without ranking it.
func (r *Results) Graph() (*graph.Graph, error) {
	g, _, err := hotspots.ChooseGraph(r.Inputs, r.Explanation)
	return g.Graph, err
}
