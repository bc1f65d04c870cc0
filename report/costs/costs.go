// Package costs lists what each block costs under its module path, for flame graphs and profiles.
package costs

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"tfgraph/analysis"
	"tfgraph/analysis/forecast"
	"tfgraph/analysis/hotspots"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/workdir"
	"tfgraph/report/anon"
)

// Profile is the cost of every block.
type Profile struct {
	Samples []Sample
	// RunSeconds is the length of the measured run, or 0 if all is forecast.
	RunSeconds float64
	// HasForecast is false without a graph.
	HasForecast bool
}

// Sample is one node's cost.
type Sample struct {
	// Stack has the module calls from the root, then the block.
	Stack              []string
	Measured, Forecast float64
	Work               forecast.Work
	// Source is nil unless names are real and the configuration was given.
	Source *workdir.Source
}

// Of prices the graph's nodes, or without a graph the blocks that the telling run worked on.
func Of(results *analysis.Results, names *anon.Names) (Profile, error) {
	var p Profile
	hot, err := results.Hotspots()
	if r := results.Explanation.Telling; errors.Is(err, hotspots.ErrNoGraph) && r != nil {
		times := r.BlockTimes()
		for _, block := range slices.Sorted(maps.Keys(times)) {
			p.Samples = append(p.Samples, Sample{Stack: stack(addr.Parse(block), names), Measured: times[block].Seconds})
		}
		if p.RunSeconds = r.Duration.Seconds(); len(p.Samples) > 0 && p.RunSeconds > 0 {
			return p, nil
		}
	}
	if err != nil {
		return Profile{}, err
	}

	rates := forecast.RatesOf(hot.Engine)
	done := hot.Model.Work.DoneBy(hot.Engine)
	p = Profile{HasForecast: true, Samples: make([]Sample, len(hot.Nodes))}
	for i, n := range hot.Nodes {
		s := Sample{Stack: stack(hot.Graph.Address(n.ID), names), Work: hot.Model.WorkOf(n.ID)}
		for unit := range s.Work {
			s.Work[unit] = min(s.Work[unit], done[unit]) // none, if this release does no such work
		}
		if s.Forecast = s.Work.Seconds(rates); hot.Run != nil {
			s.Measured, p.RunSeconds = n.Seconds, hot.Seconds
		}
		if names.AreReal() {
			s.Source = hot.Source(n.Name)
		}
		p.Samples[i] = s
	}
	return p, nil
}

func stack(a addr.Address, names *anon.Names) []string {
	if a.Kind == addr.KindModule {
		return names.Calls(a.Module)
	}
	return append(names.Calls(a.Module), names.Local(a))
}

// Frame is a module or block, with the seconds of all that is in it.
type Frame struct {
	Name     string
	Seconds  float64
	children map[string]*Frame
}

// Tree sums the measured seconds, or failing those the forecast, up the module paths.
func (p Profile) Tree() *Frame {
	root := &Frame{}
	for _, s := range p.Samples {
		seconds := s.Forecast
		if p.RunSeconds > 0 {
			seconds = s.Measured
		}
		frame := root
		frame.Seconds += seconds
		for _, name := range s.Stack {
			frame = frame.child(name)
			frame.Seconds += seconds
		}
	}
	return root
}

func (f *Frame) child(name string) *Frame {
	if f.children == nil {
		f.children = map[string]*Frame{}
	}
	if f.children[name] == nil {
		f.children[name] = &Frame{Name: name}
	}
	return f.children[name]
}

// Children come costliest first.
func (f *Frame) Children() []*Frame {
	return slices.SortedFunc(maps.Values(f.children), func(a, b *Frame) int {
		return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(a.Name, b.Name))
	})
}
