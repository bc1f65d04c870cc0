//go:build e2e

package e2e

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfgraph/internal/lab"
)

// reproduce makes a repro of inputs and runs the commands of its README. The error is that of the traced one.
func reproduce(t *testing.T, original *lab.Workspace, engine string, args ...string) (w *lab.Workspace, log string, err error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "repro")
	if _, stderr, status := tfgraph(t, original, append([]string{"repro", "-o", dir}, args...)...); status != 0 {
		t.Fatal(stderr)
	}
	w, err = lab.NewWorkspace(dir, engine, nil)
	must(t, err)
	_, err = w.Run("fmt", "-check", "-recursive")
	must(t, err)
	readme, err := os.ReadFile(filepath.Join(dir, "README.md"))
	must(t, err)
	steps := regexp.MustCompile(`(?m)^(?:TF_LOG=\S+ \S+ )?(?:terraform|tofu) (.*)$`).FindAllStringSubmatch(string(readme), -1)
	for _, step := range steps[1 : len(steps)-1] { // the first is init
		_, err := w.Run(strings.Fields(step[1])...)
		must(t, err)
	}
	log, err = w.Trace(strings.Fields(steps[len(steps)-1][1])...)
	return w, log, err
}

// countedWork is what hotspots counts from a graph and its instances.
func countedWork(t *testing.T, w *lab.Workspace, inputs ...string) map[string]float64 {
	t.Helper()
	type result struct {
		Baseline struct{ Work map[string]float64 }
	}
	return ask[result](t, w, append([]string{"hotspots"}, inputs...)...).Baseline.Work
}

func TestReproShowsTheSameCause(t *testing.T) {
	destroy := []string{"destroy", "-auto-approve"}
	for _, c := range []struct {
		cause, engine string
		config        lab.Config
		command       []string
		work          func(f finding, counted map[string]float64) float64
	}{
		{"output-fan-in", legacy, lab.Services(24, 6, 6, 1), destroy,
			func(f finding, _ map[string]float64) float64 { return float64(f.Facts.Edges) }},
		{"instance-pairs", current, lab.Layers(true, 110, 110, 110), destroy,
			func(f finding, _ map[string]float64) float64 { return float64(f.Facts.Pairs) }},
		{"module-depends-on", openTofu, lab.Stages(14, 8, 16, true), []string{"plan"},
			func(_ finding, counted map[string]float64) float64 { return counted["depends_on_rewalks"] }},
	} {
		t.Run(c.cause, func(t *testing.T) {
			work := func(w *lab.Workspace, log string) float64 {
				f := ask[explanation](t, w, "explain", log).finding(c.cause)
				if f.ID == "" {
					t.Fatalf("explain does not find %s in %s", c.cause, log)
				}
				t.Logf("%.1f s in %s", f.Seconds, log)
				return c.work(f, countedWork(t, w, log))
			}
			original := workspace(t, c.engine, c.config)
			if slices.Equal(c.command, destroy) {
				must(t, original.Apply())
			}
			log, err := original.Trace(c.command...)
			must(t, err)
			want := work(original, log)

			again, log, err := reproduce(t, original, c.engine, log)
			must(t, err)
			got := work(again, log)
			t.Logf("work: %.0f in the original, %.0f in the repro", want, got)
			if want == 0 || math.Abs(got/want-1) > 0.25 {
				t.Error("that is not within 25%")
			}
		})
	}
}

func TestScaledReproStillShowsTheCause(t *testing.T) {
	recorded, err := filepath.Abs("../testdata/outputs-65-hang-tf0.12/destroy.trace.log.zst")
	must(t, err)
	w, log, err := reproduce(t, workspace(t, legacy, lab.Flat(1, 0)), legacy, recorded, "--scale", "0.35")
	must(t, err)
	if f := ask[explanation](t, w, "explain", log).finding("output-fan-in"); f.Facts.Edges == 0 {
		t.Error("explain does not find output-fan-in")
	}
}

// awkward has nested modules, an alias passed down both ways, a data source and a resource without instances.
func awkward(engine string) lab.Config {
	config := lab.Config{
		"main.tf": `
provider "null" {}
provider "null" { alias = "far" }
variable "seed" { default = "s" }
resource "null_resource" "base" {
  count    = 4
  triggers = { v = var.seed }
}
resource "null_resource" "none" { count = 0 }
data "null_data_source" "lookup" { inputs = { v = null_resource.base[0].id } }
locals { all = join("", concat(null_resource.none[*].id, [data.null_data_source.lookup.outputs.v])) }
module "outer" {
  source    = "./outer"
  providers = { null = null.far }
  input     = local.all
}
module "pair" {
  source    = "./pair"
  providers = { null = null, null.far = null.far }
}
resource "null_resource" "last" { depends_on = [module.outer] }
output "end" { value = module.outer.id }`,
		"pair/main.tf": `
provider "null" { alias = "far" }
resource "null_resource" "here" {}
resource "null_resource" "there" {
  provider = null.far
  triggers = { v = null_resource.here.id }
}`,
		"outer/main.tf": `
variable "input" {}
module "inner" {
  source = "../inner"
  input  = var.input
}
output "id" { value = module.inner.id }`,
		"inner/main.tf": `
variable "input" {}
resource "null_resource" "leaf" {
  for_each = toset(["a", "b c"])
  triggers = { v = var.input }
}
output "id" { value = null_resource.leaf["a"].id }`,
	}
	if engine != legacy {
		maps.Copy(config, lab.Config{"many.tf": `
module "many" {
  source     = "./outer"
  for_each   = toset(["x", "y", "z"])
  input      = module.outer.id
  depends_on = [null_resource.last]
}
output "many" { value = module.many }`})
	}
	return config
}

func TestReproKeepsTheShapeFromEachInput(t *testing.T) {
	for _, engine := range []string{legacy, current, openTofu} {
		original := workspace(t, engine, awkward(engine))
		must(t, original.Apply())
		graph, state, err := original.Snapshot(t.TempDir())
		must(t, err)
		log, err := original.Trace("destroy", "-auto-approve")
		must(t, err)
		want := countedWork(t, original, log)

		for name, inputs := range map[string][]string{"log": {log}, "graph and state": {graph, state}, "state": {state, "--engine", engine}} {
			t.Run(engine+"/"+name, func(t *testing.T) {
				w, log, err := reproduce(t, original, engine, inputs...)
				must(t, err)
				got := countedWork(t, w, log)
				units := []string{"instances", "pairs"}
				if name == "log" {
					units = append(units, "nodes", "dependency_walk")
				}
				for _, unit := range units {
					if math.Abs(got[unit]/want[unit]-1) > 0.25 {
						t.Errorf("%s: %.0f, and %.0f in the original", unit, got[unit], want[unit])
					}
				}
			})
		}
	}
}

func TestReproOfACycleHasTheCycle(t *testing.T) {
	recorded, err := filepath.Abs("../testdata/cycle-tf1.15/plan.trace.log")
	must(t, err)
	w, log, err := reproduce(t, workspace(t, current, lab.Flat(1, 0)), current, recorded)
	if err == nil || ask[explanation](t, w, "explain", log).finding("cycle").ID == "" {
		t.Errorf("the plan did not fail with a cycle: %v", err)
	}
}
