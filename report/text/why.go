package text

import (
	"fmt"

	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/workdir"
)

// Why writes each chain downwards: every line waits for the next. config may be nil.
func (p *Page) Why(g *graph.Graph, answer paths.Answer, config *workdir.Config) {
	p.paragraph("", answer.Summary.String(), bold)
	for i, chain := range answer.Chains {
		title := "Shortest chain"
		if i > 0 {
			title = fmt.Sprint("Alternative ", i)
		}
		p.heading(title + phrase.New(", {}", phrase.Plural(len(chain)-1, "step")).String())
		lead := "    "
		for _, v := range chain {
			p.paragraph(lead, phrase.Printable(g.Name(v))+at(config.Locate(g.Address(v))), plain)
			lead = "  " + faint.Styled("→ ")
		}
	}
	if len(answer.Chains) > 0 && g.Form != graph.FormReferences {
		p.line("")
		p.paragraph("", "Terraform leaves out an edge when a longer chain implies it, so the configuration may also have more direct references.", faint)
	}
}
