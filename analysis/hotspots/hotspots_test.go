package hotspots_test

import (
	"regexp"
	"testing"

	"tfgraph/analysis/bench"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/internal/fixture"
)

func TestHottest(t *testing.T) {
	for _, c := range []struct {
		recording, files, pattern string
		first                     int
	}{
		{"outputs-65-hang-tf0.12", "destroy.trace.log", `\.output\.`, 50},
		{"outputs-65-hang-tf0.12", "graph-default.dot terraform.tfstate", `\.output\.`, 50},
		{"layers-tf1.5", "graph-default.dot terraform.tfstate", "tier", 3},
		{"layers-tf1.9", "destroy.trace.log", "tier", 1},
		{"module-depends-on-tf1.7", "plan.trace.log", `^module\.stage\d+ \(expand\)`, 5},
		{"critical-path-tf1.15", "apply.trace.log", "side|step1", 2},
	} {
		r, err := fixture.Results(t, c.recording, c.files).Hotspots()
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range r.Nodes[:c.first] {
			if !regexp.MustCompile(c.pattern).MatchString(n.Name) {
				t.Errorf("%s %s: %s is among the %d hottest", c.recording, c.files, n.Name, c.first)
			}
		}
	}
}

func TestFiguresEqualAPlainSearch(t *testing.T) {
	for _, c := range [][2]string{{"outputs-20-tf0.12", "graph-default.dot"}, {"cycle-tf1.15", "graph-plan.dot"}, {"module-depends-on-tf1.7", "graph-plan.dot"}} {
		r, err := fixture.Results(t, c[0], c[1]).Hotspots()
		if err != nil {
			t.Fatal(err)
		}
		g := r.Graph
		for _, n := range r.Nodes {
			if in, out := bench.Search(g, n.ID); int64(n.FanIn) != in || int64(n.FanOut) != out || n.DestroyFanIn != n.FanOut {
				t.Errorf("%s has %+v, want fan-in %d and fan-out %d", n.Name, n.Figures, in, out)
			}
		}
		for _, m := range r.Modules {
			var inside []graph.Node
			for v := range graph.Node(g.Len()) {
				if g.Counted(v) && addr.InModule(g.Address(v).Module, m.Name) {
					inside = append(inside, v)
				}
			}
			outside := func(a graph.Adjacency) int {
				count := -len(inside)
				for v, reached := range a.Reachable(inside...) {
					if reached && g.Counted(graph.Node(v)) {
						count++
					}
				}
				return count
			}
			if m.FanIn != outside(g.Up) || m.FanOut != outside(g.Down) {
				t.Errorf("%s has %+v, want fan-in %d and fan-out %d", m.Name, m.Figures, outside(g.Up), outside(g.Down))
			}
		}
	}
}

func TestDestroyFanInCountsInstances(t *testing.T) {
	r, err := fixture.Results(t, "layers-tf1.5", "graph-default.dot terraform.tfstate").Hotspots()
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range r.Nodes {
		const belowTier2 = 200 + 200 + 1 // and the provider
		if n.Name == "null_resource.tier2 (expand)" && n.DestroyFanIn == belowTier2 && n.FanIn == 0 {
			return
		}
	}
	t.Errorf("got %+v", r.Nodes)
}
