package gate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"tfgraph/analysis/forecast"
	"tfgraph/graphload/graph"
)

// BaselineVersion is the format that this release writes. Every earlier one must stay readable.
const BaselineVersion = 1

// Baseline is what a later run is compared with. It holds counts and not seconds, so both sides
// are priced alike whatever the constants, and block addresses but no key or value from a state.
type Baseline struct {
	Version int `json:"version"`
	// ShowsValues and HasState say what the inputs showed. Like can only be compared with like.
	ShowsValues bool          `json:"shows_values"`
	HasState    bool          `json:"has_state"`
	Work        forecast.Work `json:"work"`
	// Blocks has a line per block: its address, a colon, its instances, and the indexes of the blocks that it waits for.
	Blocks []string `json:"blocks"`
}

// blocks is a graph reduced to configuration blocks.
type blocks struct {
	names     []string
	instances []int
	down      graph.Adjacency
}

// blocksOf also returns each node's block; bookkeeping and removed nodes have the number after the last.
func blocksOf(m *forecast.Model) (b blocks, blockOf []graph.Node) {
	g := m.Graph
	index := make(map[string]graph.Node, g.Len())
	blockOf = make([]graph.Node, g.Len())
	for v := range graph.Node(g.Len()) {
		if !m.Has(v) {
			continue
		}
		name := g.Address(v).Block()
		i, seen := index[name]
		if !seen {
			i, index[name] = graph.Node(len(b.names)), graph.Node(len(b.names))
			b.names, b.instances = append(b.names, name), append(b.instances, 0)
		}
		blockOf[v] = i
		b.instances[i] += int(m.Census.Instances[v])
	}
	none := graph.Node(len(b.names))
	for v := range graph.Node(g.Len()) {
		if !m.Has(v) {
			blockOf[v] = none
		}
	}
	b.down = g.Down.Merged(blockOf, len(b.names)+1).Filter(func(e graph.Edge) bool { return e.From != none && e.To != none })
	return b, blockOf
}

// NewBaseline records a model.
func NewBaseline(m *forecast.Model) *Baseline {
	b, _ := blocksOf(m)
	baseline := &Baseline{
		Version: BaselineVersion, ShowsValues: m.Graph.Form.ShowsValues(), HasState: m.Census.HasState,
		Work: m.Work, Blocks: make([]string, len(b.names)),
	}
	var line []byte
	for i, name := range b.names {
		line = strconv.AppendInt(append(append(line[:0], name...), ':'), int64(b.instances[i]), 10)
		for _, target := range b.down.Of(graph.Node(i)) {
			line = strconv.AppendInt(append(line, ' '), int64(target), 10)
		}
		baseline.Blocks[i] = string(line)
	}
	return baseline
}

var errNotBaseline = errors.New("this is not a baseline; make one with `tfgraph hotspots --format json > baseline.json`")

// ReadBaseline reads the output of `hotspots --format json`.
func ReadBaseline(text []byte) (*Baseline, error) {
	var document struct {
		Baseline *Baseline `json:"baseline"`
	}
	if err := json.Unmarshal(text, &document); err != nil || document.Baseline == nil || document.Baseline.Work[forecast.Starts] == 0 {
		return nil, errNotBaseline
	}
	if v := document.Baseline.Version; v > BaselineVersion {
		return nil, fmt.Errorf("this baseline has format %d, from a newer tfgraph; upgrade, or make it again", v)
	}
	_, err := document.Baseline.blocks()
	return document.Baseline, err
}

func (baseline *Baseline) blocks() (blocks, error) {
	var b blocks
	var edges []graph.Edge
	for i, line := range baseline.Blocks {
		colon := strings.LastIndexByte(line, ':')
		numbers := strings.Fields(line[colon+1:])
		if colon < 0 || len(numbers) == 0 {
			return b, errNotBaseline
		}
		for j, field := range numbers {
			switch n, err := strconv.Atoi(field); {
			case err != nil || n < 0 || j > 0 && n >= len(baseline.Blocks):
				return b, errNotBaseline
			case j == 0:
				b.names, b.instances = append(b.names, line[:colon]), append(b.instances, n)
			default:
				edges = append(edges, graph.Edge{From: graph.Node(i), To: graph.Node(n)})
			}
		}
	}
	b.down = graph.NewAdjacency(len(b.names), edges)
	return b, nil
}
