package text

import (
	"fmt"
	"strings"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/gate"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/workdir"
)

// Hotspots writes the ranking, the forecast and the cuts. top limits each list, or with 0 unfolds everything.
func (p *Page) Hotspots(r *hotspots.Result, q hotspots.Query, top int) {
	p.paragraph("", r.Verdict().String(), bold)
	basis := "forecast"
	if r.Run != nil {
		basis = "measured"
	}
	nodes, modules := r.SelectNodes(q), r.SelectModules(q)
	p.heading(fmt.Sprintf("Nodes by %s (%s; %s in the %s graph)", q.Order, basis, phrase.FormatCount(len(r.Nodes)), r.Graph.Form))
	p.nodeTable(r, nodes, q.Order, top)
	if len(modules) > 0 {
		p.heading(fmt.Sprintf("Modules by %s (%s in all)", q.Order, phrase.FormatCount(len(r.Modules))))
		p.moduleTable(r, modules, q.Order, top)
	}
	p.forecast(r.Forecast)
	if cuts := r.Cuts(); len(cuts) > 0 {
		p.heading("What to cut (each saving is for that cut alone)")
		for _, cut := range cuts {
			p.paragraph(green.Styled(fmt.Sprintf("  %10s  ", "−"+phrase.FormatSeconds(cut.Saving))), cut.Summary.String()+at(cut.Source), plain)
		}
	}
	p.hints(r.Hints)
}

var figureHeader = []string{"share", "time", "fan-in", "fan-out", "destroy", ""}

func figureCells(r *hotspots.Result, f hotspots.Figures, name string) []string {
	seconds := phrase.FormatSeconds(f.Seconds)
	if r.Run == nil {
		seconds = "~" + strings.TrimPrefix(seconds, "<")
	}
	return []string{
		phrase.FormatPercent(r.Share(f.Seconds)), seconds,
		phrase.FormatCount(f.FanIn), phrase.FormatCount(f.FanOut), phrase.FormatCount(f.DestroyFanIn), cyan.Styled(phrase.Printable(name)),
	}
}

func (p *Page) nodeTable(r *hotspots.Result, nodes []hotspots.Node, order hotspots.Order, top int) {
	if len(nodes) == 0 {
		p.paragraph("  ", "No node matches.", plain)
	}
	t := table{header: figureHeader}
	if top == 0 {
		for _, n := range nodes {
			t.add("", figureCells(r, n.Figures, n.Name)...)
		}
		p.table(t)
		return
	}
	for _, group := range hotspots.Top(r.FoldNodes(nodes, order), top) {
		first := group.Members[0]
		name, note := first.Name, r.Reason(first).String()
		switch a := r.Graph.Address(first.ID); {
		case group.Calls > 1 && a.Local() != "":
			name, note = fmt.Sprintf("%s, in %d calls", a.Local(), group.Calls), "most in "+phrase.Printable("module."+addr.Parse(a.Module).Name)+": "+note
		case group.Calls > 1:
			name = fmt.Sprintf("%s and %d more calls", a.Module, group.Calls-1)
		case len(group.Members) > 1:
			name = fmt.Sprintf("%s, %d nodes", a.Block(), len(group.Members))
		}
		t.add(note+at(r.Source(first.Name)), figureCells(r, group.Figures, name)...)
	}
	p.table(t)
}

func (p *Page) moduleTable(r *hotspots.Result, modules []hotspots.Module, order hotspots.Order, top int) {
	t := table{header: figureHeader}
	if top == 0 {
		for _, m := range modules {
			t.add("", figureCells(r, m.Figures, m.Name)...)
		}
		p.table(t)
		return
	}
	for _, group := range hotspots.Top(r.FoldModules(modules, order), top) {
		name, note := group.Name, r.ModuleReason(group.Members[0]).String()
		if group.Calls > 1 {
			name = fmt.Sprintf("%s and %d more calls", name, group.Calls-1)
			var next []string
			for _, m := range hotspots.Top(group.Members[1:], 3) {
				next = append(next, addr.Parse(m.Name).Name)
			}
			note += "; then come " + phrase.List(phrase.Addresses(next), 3).String()
		}
		t.add(note+at(r.Source(group.Name)), figureCells(r, group.Figures, name)...)
	}
	p.table(t)
}

func (p *Page) forecast(f forecast.Forecast) {
	p.heading(fmt.Sprintf("Destroy forecast: about %s (an estimate of Terraform's own time, without providers)", phrase.FormatSeconds(f.Seconds)))
	for _, cause := range f.Causes {
		if cause.Seconds >= f.Seconds/100 {
			p.paragraph(fmt.Sprintf("  %10s  ", "~"+phrase.FormatSeconds(cause.Seconds)), cause.Summary.String(), plain)
		}
	}
	if f.Upgrade != nil {
		p.paragraph("  ", fmt.Sprintf("On %s it would be about %s.", f.Upgrade.Engine, phrase.FormatSeconds(f.Upgrade.Seconds)), plain)
	}
	p.paragraphs("  ", f.Assumptions, faint)
	for _, warning := range f.Warnings {
		p.paragraph("  "+yellow.Styled("Warning: "), warning.Summary.String(), plain)
	}
}

// Gate writes the verdict of the limits. top limits the list, unless it is 0.
func (p *Page) Gate(r *hotspots.Result, violations []gate.Violation, top int) {
	p.line("")
	if len(violations) == 0 {
		p.paragraph("", "The gate passed.", green)
		if assumed := r.Model.Census.Assumed; assumed > 0 {
			p.paragraph("  ", phrase.New("It took {} to have one instance each. Pass a plan's JSON for the real counts.", phrase.Plural(assumed, "resource")).String(), yellow)
		}
		return
	}
	p.paragraph("", "The gate failed.", red)
	shown := hotspots.Top(violations, top)
	for _, v := range shown {
		p.paragraph("  "+red.Styled("✗ "), v.Summary.String()+at(v.Source), plain)
		p.paragraphs("    ", v.Details, plain)
	}
	if hidden := len(violations) - len(shown); hidden > 0 {
		p.paragraph("  ", fmt.Sprintf("And %s more; --top 0 lists them all.", phrase.FormatCount(hidden)), faint)
	}
}

func at(source *workdir.Source) string {
	if source == nil {
		return ""
	}
	return fmt.Sprintf(" (%s:%d)", phrase.Printable(source.File), source.Line)
}
