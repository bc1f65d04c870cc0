package dot_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	gonumdot "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"tfgraph/graphload/dot"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/source"
	"tfgraph/internal/fixture"
)

func read(text []byte) (*graph.Graph, error) {
	var r dot.Reader
	if _, _, err := r.Read(source.Block{Data: text, Line: 1}); err != nil {
		return nil, err
	}
	g, _, err := r.Graph()
	return g, err
}

func mustRead(t *testing.T, text []byte) *graph.Graph {
	t.Helper()
	g, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// statements lists a graph's nodes and edges in order.
func statements(g *graph.Graph) []string {
	var list []string
	for v := range graph.Node(g.Len()) {
		list = append(list, g.Name(v))
	}
	for e := range g.Down.Edges {
		list = append(list, g.Name(e.From)+"\n"+g.Name(e.To))
	}
	slices.Sort(list)
	return list
}

func oracle(t *testing.T, list []string, stmts []ast.Stmt) []string {
	name := func(v ast.Vertex) string {
		plain, err := strconv.Unquote(v.(*ast.Node).ID)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimPrefix(plain, "[root] ")
	}
	for _, stmt := range stmts {
		switch s := stmt.(type) {
		case *ast.NodeStmt:
			list = append(list, name(s.Node))
		case *ast.EdgeStmt:
			list = append(list, name(s.From), name(s.To.Vertex), name(s.From)+"\n"+name(s.To.Vertex))
		case *ast.Subgraph:
			list = oracle(t, list, s.Stmts)
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func TestAgreesWithGonumAndTellsTheForm(t *testing.T) {
	for _, c := range []struct {
		recording, file string
		form            graph.Form
	}{
		{"healthy-tf0.11", "graph-default.dot", graph.FormPlan},
		{"healthy-tf0.11", "graph-plan-destroy.dot", graph.FormDestroy},
		{"outputs-20-tf0.12", "graph-default.dot", graph.FormPlan},
		{"healthy-tf0.13", "graph-default.dot", graph.FormPlan},
		{"healthy-tf0.13", "graph-plan-destroy.dot", graph.FormDestroy},
		{"healthy-tf1.5", "graph-plan-destroy.dot", graph.FormDestroy},
		{"healthy-tf1.15", "graph-default.dot", graph.FormResources},
		{"healthy-tf1.15", "graph-plan.dot", graph.FormPlan},
		{"healthy-tf1.15", "graph-plan-destroy.dot", graph.FormDestroy},
		{"healthy-tofu1.11", "graph-default.dot", graph.FormPlan},
		{"healthy-tofu1.11", "graph-plan-destroy.dot", graph.FormDestroy},
	} {
		t.Run(c.recording+"/"+c.file, func(t *testing.T) {
			text := fixture.Text(t, c.recording, c.file)
			parsed, err := gonumdot.ParseBytes(text)
			if err != nil {
				t.Fatal(err)
			}
			g := mustRead(t, text)
			if got, want := statements(g), oracle(t, nil, parsed.Graphs[0].Stmts); !slices.Equal(got, want) {
				t.Errorf("read %q, want %q", got, want)
			}
			if g.Form != c.form {
				t.Errorf("the form is %s, want %s", g.Form, c.form)
			}
		})
	}
}

func TestUnescapedKeysOfTerraform012(t *testing.T) {
	g := mustRead(t, fixture.Text(t, "healthy-tf0.12", "graph-plan-destroy.dot"))
	for _, key := range []string{`"x -> y"`, `"say \"hi\""`, `"c:\\d"`, `"a.b[0]"`, `"東京"`} {
		if v, ok := g.Find("null_resource.keyed[" + key + "]"); !ok || len(g.Down.Of(v)) == 0 {
			t.Errorf("the instance %s is missing, or has no edges", key)
		}
	}
}

func TestRedEdges(t *testing.T) {
	ring := func(lines string) []string {
		text := "digraph {\n" + strings.NewReplacer("a", `"[root] t.a"`, "b", `"[root] t.b"`, "c", `"[root] t.c"`, "!", ` [color = "red"]`, ";", "\n").Replace(lines) + "\n}\n"
		return statements(mustRead(t, []byte(text)))
	}
	want := ring("a -> b;b -> c;c -> a")
	if got := ring("a -> b;b -> c;c -> a;a -> c!;c -> b!"); !slices.Equal(got, want) {
		t.Errorf("false red edges were kept: %q", got)
	}
	if got := ring("a -> b!;b -> c;c -> a;b -> a!"); !slices.Equal(got, want) {
		t.Errorf("a real edge under a red one was not restored: %q", got)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(fixture.Text(f, "healthy-tf0.12", "graph-plan-destroy.dot"))
	f.Add(fixture.Text(f, "cycle-tf1.15", "graph-plan.dot"))
	f.Add(fixture.Text(f, "healthy-tf1.15", "graph-default.dot"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if g, err := read(text); err == nil && g.Down.EdgeCount() != g.Up.EdgeCount() {
			t.Fatal("the two directions differ")
		}
	})
}
