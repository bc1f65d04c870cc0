package export

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"tfgraph/internal/fixture"
	"tfgraph/report/anon"
	"tfgraph/report/costs"
)

func parsed(t *testing.T, recording, files string) *profile.Profile {
	t.Helper()
	all, err := costs.Of(fixture.Results(t, recording, files), anon.Real())
	if err != nil {
		t.Fatal(err)
	}
	var b bytes.Buffer
	if err := Pprof(&b, all); err != nil {
		t.Fatal(err)
	}
	p, err := profile.Parse(&b)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestProfileAddsUpToTheRunByModulePath(t *testing.T) {
	p := parsed(t, "outputs-20-tf0.12", "destroy.trace.log")
	var total int64
	for _, sample := range p.Sample {
		total += sample.Value[0]
	}
	if off := total - p.DurationNanos; p.DefaultSampleType != "measured" || total == 0 || max(off, -off) > 1e6 {
		t.Errorf("%s adds up to %d of %d", p.DefaultSampleType, total, p.DurationNanos)
	}
	hottest := p.Sample[0].Location
	if leaf, module := hottest[0].Line[0].Function.Name, hottest[1].Line[0].Function.Name; !strings.HasPrefix(leaf, module+".output.") {
		t.Errorf("the hottest stack is %s in %s", leaf, module)
	}
}

func TestProfileOfAGraphIsAForecastWithSources(t *testing.T) {
	p := parsed(t, "healthy-tf1.15", "graph-plan.dot config")
	located := slices.ContainsFunc(p.Function, func(f *profile.Function) bool { return f.Filename == "unit/main.tf" })
	if p.DefaultSampleType != "forecast" || !located {
		t.Errorf("%s", p)
	}
}

func TestTraceHasOneTrackPerSlot(t *testing.T) {
	var b bytes.Buffer
	if err := Trace(&b, fixture.Results(t, "parallelism-tf1.15", "apply.trace.log").Explanation.Runs, anon.Real()); err != nil {
		t.Fatal(err)
	}
	var trace struct{ TraceEvents []event }
	if err := json.Unmarshal(b.Bytes(), &trace); err != nil {
		t.Fatal(err)
	}
	slices.SortStableFunc(trace.TraceEvents, func(a, b event) int { return int(a.Start - b.Start) })
	slots, busyUntil := 0, map[int]int64{}
	for _, e := range trace.TraceEvents {
		if strings.HasPrefix(e.Args.Name, "slot ") {
			slots++
		}
		if e.Duration > 0 {
			if e.Start < busyUntil[e.Track] {
				t.Errorf("%s overlaps the event before it on track %d", e.Name, e.Track)
			}
			busyUntil[e.Track] = e.Start + e.Duration
		}
	}
	if slots != 10 {
		t.Errorf("%d slots, want 10", slots)
	}
}
