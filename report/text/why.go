package text

import (
	"fmt"
	"strings"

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
		lead, folded := "    ", len(chain) > maxUnfolded
		for len(chain) > 0 {
			line, used := phrase.Printable(g.Name(chain[0]))+at(config.Locate(g.Address(chain[0]))), 1
			if folded {
				line, used = foldModule(g, chain, line)
			}
			p.paragraph(lead, line, plain)
			lead, chain = "  "+faint.Styled("→ "), chain[used:]
		}
	}
	if len(answer.Chains) > 0 && g.Form != graph.FormReferences {
		p.line("")
		p.paragraph("", "Terraform leaves out an edge when a longer chain implies it, so the configuration may also have more direct references.", faint)
	}
}

const maxUnfolded = 25

// foldModule adds to the line of a chain's first node those that follow in the same module.
func foldModule(g *graph.Graph, chain paths.Chain, first string) (line string, used int) {
	module := g.Address(chain[0]).Module
	for used < len(chain) && g.Address(chain[used]).Module == module {
		used++
	}
	if module == "" || used < 3 {
		return first, 1
	}
	return fmt.Sprintf("%s → (%d more) → %s", first, used-2, phrase.Printable(strings.TrimPrefix(g.Name(chain[used-1]), module+"."))), used
}
