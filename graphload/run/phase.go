package run

import (
	"time"

	"tfgraph/graphload/graph"
)

// Stage is the purpose of a graph.
type Stage string

const (
	StageOther       Stage = "setup"
	StageValidate    Stage = "validate"
	StageRefresh     Stage = "refresh"
	StagePlan        Stage = "plan"
	StageDestroyPlan Stage = "destroy plan"
	StageApplyCheck  Stage = "apply check" // built to look for errors and never walked
	StageApply       Stage = "apply"
)

// Phase is the building or the walking of one graph.
type Phase struct {
	Span
	Position
	Stage    Stage
	Walk     bool
	Finished bool
	// Graph is the graph as last dumped, which a walk shares with its build. It is nil
	// below TRACE, and for finished graphs that no analysis needs.
	Graph *graph.Graph

	// The rest of a build.

	Steps []Step
	// References has the direct references between vertices, which Graph loses to transitive reduction.
	References *graph.Graph
	// Invalid is where Terraform rejected Graph, which then has a cycle.
	Invalid *Position
	// Pairs counts the links between destroyed instances, and CrossProviderPairs
	// the links of any kind between provider configurations.
	Pairs, CrossProviderPairs int
	// ReferenceBytes is the size of the logged reference lists.
	ReferenceBytes int
	Blocks         []BlockLinks
	Outputs        []OutputLinks

	// The rest of a walk.

	FirstOperation, OperationCount int
	// Visiting lists the vertices that were started and not finished when the input ended.
	Visiting []Visit
	// Waits maps each waiting vertex to the one it last said it waited for.
	Waits map[string]string
}

// Name describes the phase to users.
func (p *Phase) Name() string {
	if p.Walk {
		return string(p.Stage) + " walk"
	}
	return string(p.Stage) + " graph"
}

// Step is one graph transformer. It lasts until the next starts, so it includes the dump after it.
type Step struct {
	Span
	Line int
	// Name is the Go type without its package, such as DestroyEdgeTransformer.
	Name string
}

// BlockLinks counts the destroy links that have an instance of one resource at either end.
type BlockLinks struct {
	Block                     string
	Pairs, CrossProviderPairs int
}

// OutputLinks is the linking of one output's destroy vertex in 0.11 and 0.12.
type OutputLinks struct {
	Output string
	At     time.Duration
	Line   int
	// Edges counts all links. Dependents leaves out those to other outputs' destroy
	// vertices, which only reflect Terraform's random order.
	Edges, Dependents int
}

// Visit is a vertex that the walk has started.
type Visit struct {
	Event
	Name string
}
