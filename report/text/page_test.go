package text

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"tfgraph/analysis/hotspots"
	"tfgraph/internal/fixture"
)

func TestOutputFitsTheTerminal(t *testing.T) {
	for _, c := range [][2]string{{"outputs-20-tf0.12", "destroy.trace.log config"}, {"parallelism-tf1.15", "apply.trace.log"}, {"healthy-tofu1.11", "graph-plan-destroy.dot"}} {
		results := fixture.Results(t, c[0], c[1])
		hot, err := results.Hotspots()
		if err != nil {
			t.Fatal(err)
		}
		for _, width := range []int{70, 80, 160} {
			var out strings.Builder
			page := NewPage(&out, width)
			page.Explanation(results.Explanation)
			page.Hotspots(hot, hotspots.Query{Order: hotspots.ByCost}, 10)
			page.Flush()
			for line := range strings.Lines(out.String()) {
				if ansi.StringWidth(line) > width {
					t.Errorf("%s at %d columns: %q", c[0], width, ansi.Strip(line))
				}
			}
		}
	}
}

func TestWrapAndShortenRespectWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ab. 東京"))).Draw(t, "text")
		width := rapid.IntRange(2, 20).Draw(t, "width")
		lines := Wrap(text, width)
		for _, line := range append(lines, Shorten(text, width)) {
			if ansi.StringWidth(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if got, want := strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(text, " ", ""); got != want {
			t.Fatalf("wrapping changed %q to %q", want, got)
		}
	})
}
