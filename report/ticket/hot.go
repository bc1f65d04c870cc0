package ticket

import (
	"slices"
	"strings"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/report/picture"
)

const (
	maxHot     = 10
	maxPicture = 12
)

func (b *builder) graphSummary() Sentence {
	instances := phrase.New("instances not counted")
	if census := b.hot.Model.Census; census.HasState {
		total := 0
		for _, n := range census.Instances {
			total += int(n)
		}
		instances = phrase.New("{}", phrase.Plural(total, "instance"))
	}
	g, edges := b.hot.Graph, 0
	for e := range g.Down.Edges {
		if g.Counted(e.From) && g.Counted(e.To) {
			edges++
		}
	}
	return append(words(g.Form.String()+" graph: "), b.say(phrase.New("{}, {}, {}, {}", phrase.Plural(len(b.hot.Nodes), "node"),
		phrase.Plural(edges, "edge"), phrase.Plural(len(b.hot.Modules), "module call"), instances))...)
}

func hotTable(first string) Table {
	return Table{Columns: []Column{{first, false}, {"Time", true}, {"Share", true}, {"Fan-in", true}, {"Fan-out", true}, {"Destroy fan-in", true}, {"Why", false}}}
}

func (b *builder) addHot(t *Table, f hotspots.Figures, members int, reason phrase.Text) {
	name := phrase.New("{}", phrase.Address(strings.TrimSuffix(f.Name, " (expand)")))
	if members > 1 {
		name = phrase.New("{} and {} like it", name, phrase.Count(members-1))
	}
	seconds := words(phrase.FormatSeconds(f.Seconds))
	if b.hot.Run == nil {
		seconds = estimated(f.Seconds)
	}
	t.add(b.say(name), seconds, words(phrase.FormatPercent(b.hot.Share(f.Seconds))), count(f.FanIn), count(f.FanOut), count(f.DestroyFanIn), b.say(reason))
}

func (b *builder) hotNodes() {
	t := hotTable("Node")
	for _, group := range hotspots.Top(b.hot.FoldNodes(b.hot.Nodes, hotspots.ByCost), maxHot) {
		b.addHot(&t, group.Figures, len(group.Members), b.hot.Reason(group.Members[0]))
	}
	basis := "Ranked by a forecast of a destroy, since no run measured them."
	if b.hot.Run != nil {
		basis = "Ranked by the measured time that each caused."
	}
	b.section(Section{Title: "Hot nodes", Table: t, Intro: words(basis + " Fan-in counts all that depends on a node and fan-out all that it depends on. " +
		"A block that repeats has one row, with the sum of its times and its highest counts.")})
}

func (b *builder) hotModules() {
	t := hotTable("Module")
	for _, group := range hotspots.Top(b.hot.FoldModules(b.hot.Modules, hotspots.ByCost), maxHot) {
		b.addHot(&t, group.Figures, group.Calls, b.hot.ModuleReason(group.Members[0]))
		if group.Calls > 1 && len(t.Rows) == 1 { // the sum alone would not say which calls to look at
			for _, m := range hotspots.Top(group.Members, 3) {
				b.addHot(&t, m.Figures, 1, phrase.New("one of the calls above"))
			}
		}
	}
	b.section(Section{Title: "Hot modules", Table: t})
}

func (b *builder) picture() {
	var loop []graph.Node
	for _, f := range b.x.Findings {
		if f.ID != "cycle" {
			continue
		}
		for _, name := range f.Subjects {
			v, found := b.hot.Graph.Find(name)
			if !found {
				v, found = b.hot.Graph.Find(name + " (expand)")
			}
			if found && b.hot.Graph.Counted(v) {
				loop = append(loop, v)
			}
		}
	}
	p := picture.Hottest(b.hot, b.names, maxPicture, loop)
	intro := p.Caption
	if len(loop) > 0 {
		intro += " The cycle has thick borders."
	}
	b.section(Section{Title: "The hot part of the graph", Intro: words(intro), Picture: p})
}

func (b *builder) forecast() {
	f := b.hot.Forecast
	if f.Seconds < 1 && len(f.Warnings) == 0 && len(b.Findings) > 0 { // it would only distract from them
		return
	}
	s := Section{
		Title: "Destroy forecast", Table: Table{Columns: []Column{{"Work", false}, {"Time", true}}},
		Intro: slices.Concat(estimated(f.Seconds), words(" of Terraform's own time, with logging off and instant providers. The counts are exact or close; the seconds are an estimate.")),
	}
	for _, cause := range f.Causes {
		if cause.Seconds >= f.Seconds/100 {
			s.Table.add(b.say(cause.Summary), estimated(cause.Seconds))
		}
	}
	if f.Upgrade != nil {
		s.Points = append(s.Points, slices.Concat(words("On "+f.Upgrade.Engine.String()+": "), estimated(f.Upgrade.Seconds), words(".")))
	}
	for _, cut := range b.hot.Cuts() {
		s.Points = append(s.Points, slices.Concat(words("To save "), estimated(cut.Saving), words(": "), b.say(cut.Summary)))
	}
	for _, warning := range f.Warnings {
		s.Points = append(s.Points, b.say(warning.Summary))
	}
	s.Points = append(s.Points, b.sayAll(f.Assumptions)...)
	b.section(s)
}
