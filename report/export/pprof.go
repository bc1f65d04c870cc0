// Package export writes results for other tools: pprof profiles and Chrome trace events.
package export

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"tfgraph/analysis/forecast"
	"tfgraph/report/costs"
)

// measure is one sample type of the profile.
type measure struct {
	name, unit string
	of         func(*costs.Sample) float64
}

const nanoseconds = 1e9

func measures(p costs.Profile) []measure {
	var list []measure
	if p.RunSeconds > 0 {
		list = append(list, measure{"measured", "nanoseconds", func(s *costs.Sample) float64 { return s.Measured * nanoseconds }})
	}
	if p.HasForecast {
		list = append(list, measure{"forecast", "nanoseconds", func(s *costs.Sample) float64 { return s.Forecast * nanoseconds }})
		for _, unit := range []forecast.Unit{forecast.Nodes, forecast.Instances, forecast.Pairs, forecast.OutputEdges} {
			list = append(list, measure{unit.String(), "count", func(s *costs.Sample) float64 { return s.Work[unit] }})
		}
	}
	return list
}

// Pprof writes a profile whose stacks are module paths. Its default is measured time, or failing that the forecast.
func Pprof(out io.Writer, p costs.Profile) error {
	types := measures(p)
	result := &profile.Profile{
		DefaultSampleType: types[0].name,
		DurationNanos:     int64(p.RunSeconds * nanoseconds),
		// Without a mapping that has its functions, pprof looks for a binary to take them from.
		Mapping: []*profile.Mapping{{ID: 1, File: "tfgraph", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}},
	}
	for _, m := range types {
		result.SampleType = append(result.SampleType, &profile.ValueType{Type: m.name, Unit: m.unit})
	}

	locations := map[string]*profile.Location{}
	locate := func(name string) *profile.Location {
		if locations[name] == nil {
			id := uint64(len(locations) + 1)
			function := &profile.Function{ID: id, Name: name}
			locations[name] = &profile.Location{ID: id, Mapping: result.Mapping[0], Line: []profile.Line{{Function: function}}}
			result.Function, result.Location = append(result.Function, function), append(result.Location, locations[name])
		}
		return locations[name]
	}
	add := func(s *costs.Sample) {
		sample := &profile.Sample{}
		for _, m := range types {
			sample.Value = append(sample.Value, int64(math.Round(m.of(s))))
		}
		for depth := range slices.Backward(s.Stack) {
			sample.Location = append(sample.Location, locate(strings.Join(s.Stack[:depth+1], ".")))
		}
		if s.Source != nil {
			line := &sample.Location[0].Line[0]
			line.Function.Filename, line.Line = s.Source.File, int64(s.Source.Line)
		}
		result.Sample = append(result.Sample, sample)
	}
	rest := p.RunSeconds
	for i := range p.Samples {
		add(&p.Samples[i])
		rest -= p.Samples[i].Measured
	}
	if rest*nanoseconds >= 1 { // so that pprof's percentages are shares of the run
		add(&costs.Sample{Stack: []string{"not caused by one node"}, Measured: rest})
	}
	return result.Write(out)
}
