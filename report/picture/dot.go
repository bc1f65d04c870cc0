package picture

import (
	"fmt"
	"strings"
)

// Graphviz reads HTML entities and backslash codes even inside quotes.
func quoteDOT(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`).Replace(text) + `"`
}

// DOT writes the picture for Graphviz.
func (p *Picture) DOT() string {
	var b strings.Builder
	fmt.Fprintf(&b, "digraph tfgraph {\n  graph [fontname=Helvetica, fontsize=10, label=%s]\n", quoteDOT(strings.ReplaceAll(p.Caption, ". ", ".\n")))
	b.WriteString("  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11]\n  edge [color=\"#667080\"]\n")
	for i, n := range p.Nodes {
		border := 1
		if n.Focused {
			border = 3
		}
		fmt.Fprintf(&b, "  n%d [label=%s, fillcolor=%q, penwidth=%d]\n", i, quoteDOT(strings.Join(n.Lines(), "\n")), n.Fill(), border)
	}
	for _, e := range p.Edges {
		style := ""
		if e.Indirect {
			style = " [style=dashed]"
		}
		fmt.Fprintf(&b, "  n%d -> n%d%s\n", e.From, e.To, style)
	}
	return b.String() + "}\n"
}
