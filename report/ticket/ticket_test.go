package ticket

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tfgraph/analysis"
	"tfgraph/internal/fixture"
	"tfgraph/report/anon"
)

func render(t *testing.T, results *analysis.Results, names *anon.Names) (markdown, html string) {
	t.Helper()
	report, err := Build(results, names)
	if err != nil {
		t.Fatal(err)
	}
	var m, h strings.Builder
	if err := report.Markdown(&m); err != nil {
		t.Fatal(err)
	}
	if err := report.HTML(&h); err != nil {
		t.Fatal(err)
	}
	return m.String(), h.String()
}

func TestReportTellsAMaintainerEnough(t *testing.T) {
	for _, c := range []struct {
		recording, files string
		markdown, html   []string
	}{
		{"outputs-20-tf0.12", "destroy.trace.log",
			[]string{"**Release:** Terraform 0.12.31", "`null 2.1.2`", "#### `output-fan-in`", "Edges: ", "terraform plan -destroy", "| apply graph |",
				"`DestroyOutputTransformer`", "`module.m1` and 19 like it", "```mermaid\nflowchart", "### What was left out"},
			[]string{"output-fan-in", "Time by module", `<b class="build"`, "<svg"}},
		{"aurora-zones-tf1.15", "plan1.show.json graph-plan.dot",
			[]string{"Terraform 1.15.5", "`aws_rds_cluster.r", "Attribute: `availability_zones`", "Time: _unknown_", "`<hidden 1>`"},
			[]string{`<i class="unknown">`, "&lt;hidden 1&gt;"}},
		{"critical-path-tf1.15", "apply.trace.log",
			[]string{"`linux_amd64`", "### Critical path", "Ranked by the measured time"}, []string{"slot 4", "time_sleep.r1[2] create"}},
		{"outputs-32-tf1.15", "graph-plan.dot",
			[]string{"**Release:** _unknown_", "Ranked by a forecast", "| _≈ ", "instances not counted"}, []string{`<i class="estimated">`}},
		{"cycle-tf1.15", "graph-plan.dot", []string{"`cycle`", "stroke-width:3px"}, []string{"node focused"}},
		{"aws-blocked-delete-tf1.15", "destroy.console.txt", []string{"A console has no clock", "The inputs hold no graph"}, []string{"Time by module"}},
	} {
		t.Run(c.recording, func(t *testing.T) {
			results := fixture.Results(t, c.recording, c.files)
			markdown, html := render(t, results, anon.Pseudonyms(results))
			for text, wanted := range map[string][]string{markdown: c.markdown, html: c.html} {
				for _, want := range wanted {
					if !strings.Contains(text, want) {
						t.Errorf("no %q in\n%s", want, text)
					}
				}
			}
			if found := regexp.MustCompile(`(?i)<script|<link|src=|href=|@import|url\([^#]|https?:|ZgotmplZ|NaN`).FindString(html); found != "" {
				t.Errorf("the HTML has %q", found)
			}
			if again, _ := render(t, results, anon.Pseudonyms(results)); again != markdown {
				t.Error("a second report differs")
			}
		})
	}
}

func TestMarkdownFitsAnIssue(t *testing.T) {
	var console strings.Builder
	for i := range 300 {
		address := fmt.Sprintf(`null_resource.a%d["%s"]`, i, strings.Repeat("東|`", 700))
		fmt.Fprintf(&console, "%s: Creating...\n%[1]s: Creation complete after 9m0s [id=1]\n\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n", address)
	}
	markdown, _ := render(t, fixture.Analyze(t, fixture.Save(t, "console", []byte(console.String()))), anon.Real())
	if len(markdown) >= MaxMarkdown || !strings.Contains(markdown, "of 300 findings fit. In all there are 300 × `slow-operation`") ||
		!strings.Contains(markdown, "### What was left out") {
		t.Errorf("%d bytes:\n%.2000s", len(markdown), markdown)
	}
}

func TestTimelineMergesWhatIsTooNarrowToSee(t *testing.T) {
	var console strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&console, "null_resource.a[%d]: Creating...\nnull_resource.a[%[1]d]: Creation complete after 1s [id=1]\n", i)
	}
	_, html := render(t, fixture.Analyze(t, fixture.Save(t, "console", []byte(console.String()))), anon.Real())
	if !strings.Contains(html, `title="3,000 short ones"`) {
		t.Errorf("the timeline has %d bars", strings.Count(html, `<b class="work"`))
	}
}

func TestSaveOverwritesNothing(t *testing.T) {
	dir, results := t.TempDir(), fixture.Results(t, "healthy-tf1.15", "destroy.trace.log")
	want, _ := render(t, results, anon.Pseudonyms(results))
	for _, name := range []string{"tfgraph-report.md", "tfgraph-report-2.md"} {
		path, err := Save(t.Context(), results, dir)
		if text, _ := os.ReadFile(path); err != nil || path != filepath.Join(dir, name) || string(text) != want {
			t.Errorf("Save gave %s, %v", path, err)
		}
	}
}
