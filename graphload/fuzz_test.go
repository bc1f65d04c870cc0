package graphload_test

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"testing"

	"tfgraph/analysis"
	"tfgraph/analysis/hotspots"
	"tfgraph/graphload/synth"
	"tfgraph/internal/fixture"
	"tfgraph/report/jsonout"
	"tfgraph/report/text"
)

// render puts a result through the writers, which must cope with whatever was loaded.
func render(t *testing.T, results *analysis.Results) {
	var document bytes.Buffer
	if err := jsonout.Explanation(&document, results.Explanation, 20); err != nil || !json.Valid(document.Bytes()) {
		t.Fatalf("%v: %s", err, &document)
	}
	page := text.NewPage(io.Discard, 80)
	page.Explanation(results.Explanation)
	if hot, err := results.Hotspots(); err == nil {
		page.Hotspots(hot, hotspots.Query{}, 10)
		if err := jsonout.Hotspots(io.Discard, hot, hotspots.Query{}, 0, nil); err != nil {
			t.Fatal(err)
		}
	}
}

func fuzzLoad(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		if results, err := load(t.Context(), saved); err == nil {
			render(t, results)
		}
	})
}

// essence keeps a log's first line of each kind and its last lines, so that a seed is small enough to mutate quickly.
func essence(log []byte) (kept []byte) {
	seen := map[string]bool{}
	variable := regexp.MustCompile(`\d+|"[^"@]*"|\S+\.\S+`)
	for line := range bytes.Lines(log) {
		kind := variable.ReplaceAll(line[:min(len(line), 110)], nil)
		if !seen[string(kind)] && len(line) < 400 && !bytes.Contains(line, []byte("sdk.framework")) {
			seen[string(kind)], kept = true, append(kept, line...)
		}
	}
	return kept
}

func FuzzLog(f *testing.F) {
	var seeds [][]byte
	for _, c := range [][2]string{
		{"provisioner-tf0.12", "apply.trace.log"}, {"cycle-tf1.15", "plan.trace.log"}, {"lock-http-tf1.15", "timeout.trace.log"},
		{"provider-crash-tofu1.11", "apply.trace.log"}, {"healthy-tf0.11", "destroy.trace.log"}, {"iam-conflict-tf0.12", "job-a.trace.log"},
	} {
		seeds = append(seeds, essence(fixture.Text(f, c[0], c[1])))
	}
	var small bytes.Buffer
	if err := (synth.Spec{Shape: synth.Chain, Nodes: 3, Degree: 1}).WriteLog(&small, 0, false); err != nil {
		f.Fatal(err)
	}
	fuzzLoad(f, append(seeds, small.Bytes())...)
}

func FuzzConsole(f *testing.F) {
	fuzzLoad(f, fixture.Text(f, "critical-path-tf1.15", "ui.console.txt"), fixture.Text(f, "provider-crash-tf1.15", "apply.console.txt"),
		fixture.Text(f, "lock-http-tf1.15", "timeout.console.txt"), fixture.Text(f, "msk-order-tf1.15", "plan1.console.txt"),
		slices.Concat(fixture.Text(f, "cycle-tf1.15", "graph-plan.dot"), fixture.Text(f, "cycle-tf1.15", "plan.console.txt")))
}

func FuzzDocument(f *testing.F) {
	fuzzLoad(f, fixture.Text(f, "critical-path-tf1.15", "terraform.tfstate"), fixture.Text(f, "msk-subset-tf0.12", "plan1.show.json"),
		fixture.Text(f, "msk-order-tf1.15", "plan1.show.json"))
}
