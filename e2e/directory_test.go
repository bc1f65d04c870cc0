//go:build e2e

package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tfgraph/internal/lab"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var text []byte
			text, err = os.ReadFile(path)
			files[path] = string(text)
		}
		return err
	}))
	return files
}

func TestDirectoryInput(t *testing.T) {
	for _, engine := range []string{legacy, current, openTofu} {
		t.Run(engine, func(t *testing.T) {
			config := lab.Layers(true, 20, 30)
			config["variables.tf"] = `variable "never_set" {}`
			w := workspace(t, engine, config)

			if r := ask[ranking](t, w, "hotspots"); len(r.Hotspots) == 0 {
				t.Error("before the first apply there are no nodes")
			}
			_, err := w.Run("apply", "-auto-approve", "-var", "never_set=1")
			must(t, err)

			before := contents(t, w.Dir)
			r := ask[ranking](t, w, "hotspots")
			if !maps.Equal(before, contents(t, w.Dir)) {
				t.Error("the directory changed")
			}
			if got := r.Engine.Name + "@" + r.Engine.Version; got != engine {
				t.Errorf("the release is %s", got)
			}
			if top := r.Hotspots[0]; !strings.HasPrefix(top.Name, "null_resource.layer1") || top.Source.File != "main.tf" || top.Source.Line != 5 {
				t.Errorf("the hottest node is %+v", top)
			}
			pairs := 0
			for _, cause := range r.Forecast.Causes {
				if cause.ID == "instance-pairs" {
					pairs = cause.Edges
				}
			}
			if pairs != 20*30 {
				t.Errorf("%d pairs, want %d", pairs, 20*30)
			}

			must(t, w.Write(lab.Config{"broken.tf": `module "absent" { source = "./absent" }`}))
			if _, stderr, status := tfgraph(t, w, "hotspots"); status != 2 || !strings.Contains(stderr, "Module not installed") {
				t.Errorf("a broken configuration gives status %d and: %s", status, stderr)
			}
		})
	}
}

func TestDirectoryInputFollowsTheSelectedWorkspace(t *testing.T) {
	w := workspace(t, current, lab.Layers(true, 3, 4))
	for _, args := range [][]string{{"workspace", "new", "staging"}, {"apply", "-auto-approve"}, {"workspace", "select", "default"}} {
		_, err := w.Run(args...)
		must(t, err)
	}
	cmd := command(w, "hotspots")
	cmd.Env = append(cmd.Env, "TF_WORKSPACE=staging")
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "planning 7 instances") {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestGateTripsOnAChangeThatIsNotYetApplied(t *testing.T) {
	w := workspace(t, current, lab.Layers(true, 150))
	must(t, w.Apply())
	baseline, _, _ := tfgraph(t, w, "hotspots", "--format", "json")
	must(t, w.Write(lab.Config{"baseline.json": baseline}))
	gate := []string{"hotspots", ".", "--baseline", "baseline.json", "--max-growth", "20%"}
	if stdout, _, status := tfgraph(t, w, gate...); status != 0 {
		t.Fatalf("an unchanged configuration fails: %s", stdout)
	}

	must(t, w.Write(lab.Layers(true, 150, 300)))
	_, err := w.Run("plan", "-out=change.plan")
	must(t, err)
	plan, err := w.Run("show", "-json", "change.plan")
	must(t, err)
	must(t, w.Write(lab.Config{"plan.json": string(plan)}))
	if stdout, _, status := tfgraph(t, w, append(gate, "plan.json")...); status != 1 || !strings.Contains(stdout, "New nodes: null_resource.layer1") {
		t.Errorf("the change gives status %d and:\n%s", status, stdout)
	}
}
