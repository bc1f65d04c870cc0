//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tfgraph/internal/lab"
)

type ranking struct {
	Engine   struct{ Name, Version string }
	Hotspots []struct {
		Name   string
		Source struct {
			File string
			Line int
		}
	}
	Forecast struct {
		Seconds float64
		Causes  []struct {
			ID    string
			Edges int
		}
	}
	Cuts []cut
}

type cut struct {
	Kind     string
	Subjects []string
	Saving   float64 `json:"saves_seconds"`
}

// edit rewrites one file of a configuration.
func edit(t *testing.T, w *lab.Workspace, name, pattern, replacement string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(w.Dir, name))
	must(t, err)
	changed := regexp.MustCompile(pattern).ReplaceAllString(string(text), replacement)
	if changed == string(text) {
		t.Fatalf("%s has no match for %s", name, pattern)
	}
	must(t, w.Write(lab.Config{name: changed}))
}

// destroys times a destroy with logging off and traces another. The null provider keeps
// nothing outside the state, so restoring the state undoes a destroy.
func destroys(t *testing.T, w *lab.Workspace) (seconds float64, x explanation) {
	t.Helper()
	state, err := os.ReadFile(filepath.Join(w.Dir, "terraform.tfstate"))
	must(t, err)
	took, err := w.TimeDestroy()
	must(t, err)
	must(t, w.Write(lab.Config{"terraform.tfstate": string(state)}))
	log, err := w.Trace("destroy", "-auto-approve")
	must(t, err)
	return took.Seconds(), ask[explanation](t, w, "explain", log)
}

// The savings are logged and not asserted, because they depend on the machine's load.
func TestMakingTheTopCutRemovesItsCause(t *testing.T) {
	for _, c := range []struct {
		cause, engine, kind string
		config              lab.Config
		apply               func(t *testing.T, w *lab.Workspace, top cut)
	}{
		{"output-fan-in", legacy, "delete-outputs", lab.Services(22, 4, 12, 1), func(t *testing.T, w *lab.Workspace, top cut) {
			for _, subject := range top.Subjects {
				if name, first := strings.CutPrefix(subject, "module.service0.output."); first {
					edit(t, w, "service/main.tf", `output "`+name+`" .*\n`, "")
				}
			}
		}},
		{"instance-pairs", current, "break-reference", lab.Layers(true, 130, 130, 130, 130), func(t *testing.T, w *lab.Workspace, top cut) {
			edit(t, w, "main.tf", regexp.QuoteMeta(top.Subjects[1]+"[0].id"), `"fixed"`)
		}},
		{"module-depends-on", openTofu, "replace-depends-on", lab.Stages(24, 4, 14, true), func(t *testing.T, w *lab.Workspace, _ cut) {
			edit(t, w, "main.tf", `  depends_on = .*\n`, "")
		}},
	} {
		t.Run(c.cause, func(t *testing.T) {
			w := workspace(t, c.engine, c.config)
			must(t, w.Apply())
			r := ask[ranking](t, w, "hotspots")
			if len(r.Cuts) == 0 || r.Cuts[0].Kind != c.kind {
				t.Fatalf("the cuts are %+v, want %s first", r.Cuts, c.kind)
			}
			secondsBefore, before := destroys(t, w)
			c.apply(t, w, r.Cuts[0])
			must(t, w.Apply())
			secondsAfter, after := destroys(t, w)

			was, is := before.finding(c.cause), after.finding(c.cause)
			t.Logf("destroy %.1f s → %.1f s; predicted saving %.1f s, real %.1f s; the cause %.1f s → %.1f s (0 is too little to report)",
				secondsBefore, secondsAfter, r.Cuts[0].Saving, secondsBefore-secondsAfter, was.Seconds, is.Seconds)
			if was.ID == "" {
				t.Fatalf("before the cut the findings are %+v", before.Findings)
			}
			if work := func(f finding) int { return max(f.Facts.Edges+f.Facts.Pairs, 1) }; is.ID != "" && 2*work(is) > work(was) {
				t.Errorf("the cause's work went from %+v to %+v", was.Facts, is.Facts)
			}
			for _, cause := range r.Forecast.Causes {
				if logged := was.Facts.Edges + was.Facts.Pairs; cause.ID == c.cause && (cause.Edges < logged*85/100 || cause.Edges > logged*115/100) {
					t.Errorf("the forecast has %d edges, and the log %d", cause.Edges, logged)
				}
			}
		})
	}
}
