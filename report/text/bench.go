package text

import (
	"fmt"

	"tfgraph/analysis/bench"
	"tfgraph/analysis/phrase"
)

// Bench writes one series of timings.
func (p *Page) Bench(s bench.Series) {
	p.paragraph("", phrase.Printable(s.Name), bold)
	t := table{header: []string{"nodes", "edges", "tfgraph", "allocated", "gonum", "faster", "agreement"}}
	for _, trial := range s.Trials {
		mark := ""
		if trial.Gonum.Sampled {
			mark = "~"
		}
		agreement := fmt.Sprintf("%s of %[1]s", phrase.FormatCount(trial.Compared))
		if trial.Disagreements > 0 {
			agreement = red.Styled(fmt.Sprintf("%d DIFFER", trial.Disagreements))
		}
		t.add("", phrase.FormatCount(trial.Nodes), phrase.FormatCount(trial.Edges),
			phrase.FormatSeconds(trial.Tfgraph.Seconds), fmt.Sprintf("%.1f MB", float64(trial.Tfgraph.AllocatedBytes)/1e6),
			mark+phrase.FormatSeconds(trial.Gonum.Seconds), mark+phrase.FormatCount(int64(trial.Gonum.Seconds/trial.Tfgraph.Seconds))+"×", agreement)
	}
	p.table(t)
	if s.TfgraphExponent != nil && s.GonumExponent != nil {
		p.paragraph("  ", fmt.Sprintf("Time grows as nodes^%.2f for tfgraph, and nodes^%.2f for gonum.", *s.TfgraphExponent, *s.GonumExponent), faint)
	}
	p.line("")
}

// BenchLegend explains the tables.
func (p *Page) BenchLegend() {
	p.paragraph("", "Each method finds the fan-in and fan-out of every node; gonum does it with two searches per node. "+
		"~ marks a time scaled up from the nodes that were compared.", faint)
}
