// Package forecast predicts how long Terraform itself takes to destroy a configuration,
// by counting the work that a release would do and pricing it with fitted constants.
package forecast

import (
	"encoding/json"
	"math"

	"tfgraph/graphload/engine"
)

// Unit is one kind of work that can be counted.
type Unit int

const (
	Starts Unit = iota
	Nodes
	ModuleScans    // modules × nodes, in ModuleExpansionTransformer
	DependencyWalk // nodes below each resource, in AttachDependenciesTransformer
	Instances
	Pairs        // instances × the instances they transitively depend on
	SkippedPairs // those that lie in different instances of one module, and get no edge
	Triples      // chains of three instances, which transitive reduction must visit
	Reads        // instances × the instances of each resource that they read directly
	OutputEdges
	OutputSorts      // k·log₂(k+1) for each visit to a node with k dependents
	WrittenBytes     // attribute bytes, summed over all writes of the state
	WrittenInstances // instances, likewise
	WrittenLinks     // stored dependencies, likewise
	InheritedWalk    // the part of DependencyWalk that a module's depends_on gives its resources
	DependsOnWalks   // nodes below a module's depends_on, per data source in the module
	DependsOnRewalks // the same again for each resource among them
	UnitCount
)

// CauseID names a reason for a slow destroy. Those that explain also finds have the same name there.
type CauseID string

const (
	OutputFanIn        CauseID = "output-fan-in"
	InstancePairs      CauseID = "instance-pairs"
	StateWrites        CauseID = "state-writes"
	ModuleDependsOn    CauseID = "module-depends-on"
	InstanceReferences CauseID = "instance-references"
	PerNode            CauseID = "nodes"
	PerInstance        CauseID = "instances"
)

// units gives each unit its cause, and its name in baselines. A name never changes its meaning.
var units = [UnitCount]struct {
	name  string
	cause CauseID
}{
	Starts:           {"starts", PerNode},
	Nodes:            {"nodes", PerNode},
	ModuleScans:      {"module_scans", PerNode},
	DependencyWalk:   {"dependency_walk", PerNode},
	Instances:        {"instances", PerInstance},
	Pairs:            {"pairs", InstancePairs},
	SkippedPairs:     {"skipped_pairs", InstancePairs},
	Triples:          {"triples", InstancePairs},
	Reads:            {"reads", InstanceReferences},
	OutputEdges:      {"output_edges", OutputFanIn},
	OutputSorts:      {"output_sorts", OutputFanIn},
	WrittenBytes:     {"written_bytes", StateWrites},
	WrittenInstances: {"written_instances", StateWrites},
	WrittenLinks:     {"written_links", StateWrites},
	InheritedWalk:    {"inherited_walk", ModuleDependsOn},
	DependsOnWalks:   {"depends_on_walks", ModuleDependsOn},
	DependsOnRewalks: {"depends_on_rewalks", ModuleDependsOn},
}

func (u Unit) String() string { return units[u].name }

// Work is an amount of each unit.
type Work [UnitCount]float64

// Rates is the seconds that each unit takes.
type Rates [UnitCount]float64

// DoneBy leaves out the work that a release does not do.
func (w Work) DoneBy(e engine.Engine) Work {
	if !e.Traits().LinksOutputs {
		w[OutputEdges], w[OutputSorts] = 0, 0
	}
	return w
}

// RatesOf returns the fitted constants that stand for a release.
func RatesOf(e engine.Engine) *Rates {
	rates := Rates(Work(fitted[e.Traits().PricedAs.ID()]).DoneBy(e))
	return &rates
}

// Seconds prices all the work.
func (w *Work) Seconds(rates *Rates) float64 {
	var seconds float64
	for u := range w {
		seconds += float64(w[u] * rates[u]) // the conversion forbids fusing, which differs between processors
	}
	return seconds
}

// SecondsOf prices the work of one cause.
func (w *Work) SecondsOf(cause CauseID, rates *Rates) float64 {
	var only Work
	for u := range w {
		if units[u].cause == cause {
			only[u] = w[u]
		}
	}
	return only.Seconds(rates)
}

// MainCause is the cause that takes longest.
func (w *Work) MainCause(rates *Rates) CauseID {
	main, most, sum := PerNode, 0.0, 0.0
	for u := range UnitCount { // the units of a cause are adjacent
		if u > 0 && units[u].cause != units[u-1].cause {
			sum = 0
		}
		if sum += w[u] * rates[u]; sum > most {
			main, most = units[u].cause, sum
		}
	}
	return main
}

// MarshalJSON writes whole counts by name.
func (w Work) MarshalJSON() ([]byte, error) {
	named := map[string]float64{}
	for u := range UnitCount {
		named[u.String()] = math.Round(w[u])
	}
	return json.Marshal(named)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (w *Work) UnmarshalJSON(text []byte) error {
	var named map[string]float64
	err := json.Unmarshal(text, &named)
	for u := range UnitCount {
		w[u] = named[u.String()]
	}
	return err
}
