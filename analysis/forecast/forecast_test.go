package forecast_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/hotspots"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/synth"
	"tfgraph/internal/fixture"
)

func rank(t testing.TB, recording, files string) *hotspots.Result {
	t.Helper()
	r, err := fixture.Results(t, recording, files).Hotspots()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Edges are as counted in each case's log, and seconds as timed on the reference machine with logging off.
func TestAgainstRealDestroys(t *testing.T) {
	for _, c := range []struct {
		recording, graph string
		unit             forecast.Unit
		edges, seconds   float64
	}{
		{"outputs-20-tf0.12", "graph-default.dot", forecast.OutputEdges, 15_438, 6.5},
		{"outputs-32-tf0.12", "graph-default.dot", forecast.OutputEdges, 38_515, 22.2},
		{"outputs-65-hang-tf0.12", "graph-default.dot", forecast.Pairs, 75_855, 197.9},
		{"outputs-32-tf1.15", "graph-plan.dot", forecast.Pairs, 18_336, 5.4},
		{"outputs-32-tf1.15", "graph-default.dot", forecast.Pairs, 18_336, 5.4},
		{"outputs-32-tf1.15", "", forecast.Pairs, 18_336, 5.4},
		{"layers-tf1.5", "graph-default.dot", forecast.Pairs, 120_000, 11.9},
	} {
		m := rank(t, c.recording, c.graph+" terraform.tfstate").Model
		tolerance := 0.0
		if c.unit == forecast.OutputEdges {
			tolerance = 0.05
		}
		if got := m.Work[c.unit]; math.Abs(got-c.edges) > tolerance*c.edges {
			t.Errorf("%s %s: %v %s, want %v", c.recording, c.graph, got, c.unit, c.edges)
		}
		if ratio := m.Seconds() / c.seconds; ratio < 0.5 || ratio > 2 {
			t.Errorf("%s %s: %.1f s, measured %v", c.recording, c.graph, m.Seconds(), c.seconds)
		}
	}
}

func TestALogGivesTheSameCountsAsGraphAndState(t *testing.T) {
	for recording, graph := range map[string]string{"outputs-20-tf0.12": "graph-default.dot", "layers-tf1.9": "graph-plan.dot"} {
		logged, saved := rank(t, recording, "destroy.trace.log").Model.Work, rank(t, recording, graph+" terraform.tfstate").Model.Work
		for _, u := range []forecast.Unit{forecast.Instances, forecast.Pairs, forecast.OutputEdges} {
			if logged[u] != saved[u] {
				t.Errorf("%s: %v %s from the log, %v from graph and state", recording, logged[u], u, saved[u])
			}
		}
	}
}

func TestInstancesOfAModuleAreNotLinkedToEachOther(t *testing.T) {
	// Four instances of a module with 25 resources that read another 25, and 20 that read the module.
	for _, files := range []string{"graph-plan.dot terraform.tfstate", "destroy.trace.log"} {
		w := rank(t, "module-count-tf1.13", files).Model.Work
		if all := w[forecast.Pairs] + w[forecast.SkippedPairs]; all != 14_000 || w[forecast.SkippedPairs] < 7_000 || w[forecast.Reads] != 4*25*25 {
			t.Errorf("%s: %v pairs, %v of them skipped, and %v reads", files, all, w[forecast.SkippedPairs], w[forecast.Reads])
		}
	}
}

func TestAPlanGivesInstanceCounts(t *testing.T) {
	if m := rank(t, "aurora-zones-tf1.15", "graph-plan.dot plan1.show.json").Model; m.Work[forecast.Instances] != 6 || m.Census.Assumed != 0 {
		t.Errorf("%v instances, %d assumed", m.Work[forecast.Instances], m.Census.Assumed)
	}
}

func TestTopCuts(t *testing.T) {
	for _, c := range []struct {
		recording, files string
		kind             forecast.CutKind
		has, lacks       string
	}{
		// The last output of the module is read by the next call, so it has to stay in every call.
		{"outputs-20-tf0.12", "graph-default.dot terraform.tfstate", forecast.DeleteOutputs, "module.svc3.output.id2", "module.svc19.output.id5"},
		{"layers-tf1.5", "graph-default.dot terraform.tfstate", forecast.BreakReference, "null_resource.tier1", "null_resource.alone"},
		{"module-depends-on-tf1.7", "graph-plan.dot config", forecast.ReplaceDependsOn, "module.stage1", "module.stage0"},
	} {
		r := rank(t, c.recording, c.files)
		// Splitting the state is also priced, but with the other state's time added.
		cut := slices.DeleteFunc(slices.Clone(r.Cuts()), func(c forecast.Cut) bool { return c.Kind == forecast.SplitState })[0]
		if cut.Kind != c.kind || !slices.Contains(cut.Subjects, c.has) || slices.Contains(cut.Subjects, c.lacks) {
			t.Errorf("%s: the top cut is %s of %v", c.recording, cut.Kind, cut.Subjects)
		}
		if whatIf := r.Forecast.Seconds - r.Without(cut.Removal).Forecast.Seconds; math.Abs(whatIf-cut.Saving) > 0.01 {
			t.Errorf("%s: the cut saves %v, and doing without it %v", c.recording, cut.Saving, whatIf)
		}
	}
}

func TestEveryReleaseHasConstants(t *testing.T) {
	for _, name := range []string{"terraform@0.11.14", "terraform@0.15.5", "terraform@1.2.9", "terraform@1.12.0", "terraform@9.0.0", "opentofu@1.6.0", "opentofu@1.10.0", "opentofu@1.12.0"} {
		if e, err := engine.Parse(name); err != nil || forecast.RatesOf(e)[forecast.Instances] <= 0 {
			t.Errorf("%s has no price per instance (%v)", name, err)
		}
	}
}

func BenchmarkForecastAndCuts(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		g := synth.Spec{Shape: synth.Modules, Nodes: nodes, Degree: 3}.Graph()
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			for b.Loop() {
				forecast.New(g, nil, engine.New(engine.Terraform, "0.12.31"), nil).Cuts()
			}
		})
	}
}
