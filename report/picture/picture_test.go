package picture

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/formats/dot"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/paths"
	"tfgraph/graphload/graph"
	"tfgraph/internal/fixture"
	"tfgraph/report/anon"
)

// ranked makes a graph of local values from edges such as "ab", for a → b.
func ranked(t *testing.T, edges string) *hotspots.Result {
	t.Helper()
	text := "digraph {\n\tsubgraph \"root\" {\n"
	for edge := range strings.FieldsSeq(edges) {
		text += fmt.Sprintf("\t\t\"[root] local.%c\" -> \"[root] local.%c\"\n", edge[0], edge[1])
	}
	r, err := fixture.Analyze(t, fixture.Save(t, "graph.dot", []byte(text+"\t}\n}\n"))).Hotspots()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func nodes(t *testing.T, r *hotspots.Result, letters string) (found []graph.Node) {
	t.Helper()
	for _, letter := range letters {
		more, err := paths.Resolve(r.Graph, "local."+string(letter))
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, more...)
	}
	return found
}

func edgesOf(p *Picture) string {
	var edges []string
	for _, e := range p.Edges {
		arrow := ">"
		if e.Indirect {
			arrow = "~"
		}
		edges = append(edges, strings.ReplaceAll(p.Nodes[e.From].Name+arrow+p.Nodes[e.To].Name, "local.", ""))
	}
	slices.Sort(edges)
	return strings.Join(edges, " ")
}

func TestAroundGoesUpAndDownButNotSideways(t *testing.T) {
	r := ranked(t, "ab bc cd de xd")
	for depth, want := range []string{"", "b>c c>d", "a>b b>c c>d d>e"} {
		if got := edgesOf(Around(r, anon.Real(), 30, nodes(t, r, "c"), depth)); got != want {
			t.Errorf("depth %d gives %q, want %q", depth, got, want)
		}
	}
}

func TestHiddenChainsBecomeOneDashedEdge(t *testing.T) {
	r := ranked(t, "ab bc cd de")
	p := Hottest(r, anon.Real(), 3, nodes(t, r, "ace"))
	if got := edgesOf(p); got != "a~c c~e" || !strings.HasPrefix(p.Caption, "3 of 5 nodes") {
		t.Errorf("%q; %s", got, p.Caption)
	}
}

func TestLayoutKeepsBoxesApartAndOnThePage(t *testing.T) {
	for _, edges := range []string{"ab bc ca cd", "ab ac ad bd cd ae ef fd", "az bz cz dz ez fz gz hz iz jz kz lz mz nz oz"} {
		p := Hottest(ranked(t, edges), anon.Real(), 30, nil)
		l := p.Layout()
		for i, a := range l.Boxes {
			if a.X < 0 || a.X+a.Width > l.Width || a.Y+a.Height > l.Height {
				t.Errorf("%s: %s is off the page", edges, a.Name)
			}
			for _, b := range l.Boxes[:i] {
				if a.Y == b.Y && a.X < b.X+b.Width && b.X < a.X+a.Width {
					t.Errorf("%s: %s covers %s", edges, a.Name, b.Name)
				}
			}
		}
		if len(l.Lines) != len(strings.Fields(edges)) {
			t.Errorf("%s: %d lines", edges, len(l.Lines))
		}
	}
}

func TestDOTWithAwkwardKeysParses(t *testing.T) {
	r, err := fixture.Results(t, "healthy-tf1.5", "graph-plan-destroy.dot").Hotspots()
	if err != nil {
		t.Fatal(err)
	}
	text := Hottest(r, anon.Real(), 30, nil).DOT()
	if _, err := dot.ParseString(text); err != nil || !strings.Contains(text, `[\"say \\\"hi\\\"\"]`) || !strings.Contains(text, "<b>&amp;") {
		t.Errorf("%v in\n%s", err, text)
	}
}
