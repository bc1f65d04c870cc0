package forecast

import (
	"cmp"
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
)

// Forecast is Terraform's own time for a destroy: logging off, instant providers, the local
// backend, on the reference machine. The counts are exact or close; the seconds are an estimate.
type Forecast struct {
	Seconds float64 `json:"seconds"`
	// Causes come costliest first.
	Causes []Cause `json:"causes"`
	// PricedAs is the release whose constants were used.
	PricedAs engine.Engine `json:"priced_as"`
	// Upgrade is nil unless the newest release would be clearly faster.
	Upgrade     *Upgrade      `json:"upgrade"`
	Assumptions []phrase.Text `json:"assumptions"`
	Warnings    []Warning     `json:"warnings"`
}

// Cause is one part of the forecast.
type Cause struct {
	ID CauseID `json:"id"`
	// Edges is the number of edges that the cause adds to a graph, or 0 if it adds none.
	Edges   int64       `json:"edges"`
	Seconds float64     `json:"seconds"`
	Summary phrase.Text `json:"summary"`
}

// Upgrade is the forecast for another release.
type Upgrade struct {
	Engine  engine.Engine `json:"engine"`
	Seconds float64       `json:"seconds"`
}

// Seconds prices the model's work for its release.
func (m *Model) Seconds() float64 { return m.Work.Seconds(RatesOf(m.Engine)) }

// Forecast prices the work and says what it rests on.
func (m *Model) Forecast() Forecast {
	f := Forecast{
		Seconds: phrase.Round(m.Seconds()), Causes: m.Work.Causes(m.Engine), PricedAs: m.Engine.Traits().PricedAs,
		Assumptions: m.assumptions(), Warnings: m.warnings(),
	}
	latest := m.Engine.Latest()
	if seconds := m.Work.Seconds(RatesOf(latest)); seconds < 0.75*f.Seconds && f.Seconds-seconds >= 1 {
		f.Upgrade = &Upgrade{Engine: latest, Seconds: phrase.Round(seconds)}
	}
	return f
}

// Causes lists the causes that have any work, costliest first.
func (w Work) Causes(e engine.Engine) []Cause {
	w = w.DoneBy(e)
	count := func(u Unit) int64 { return int64(w[u]) }
	var causes []Cause
	add := func(id CauseID, amount, edges int64, summary phrase.Text) {
		if amount > 0 {
			causes = append(causes, Cause{ID: id, Edges: edges, Seconds: phrase.Round(w.SecondsOf(id, RatesOf(e))), Summary: summary})
		}
	}
	add(OutputFanIn, count(OutputEdges), count(OutputEdges),
		phrase.New("linking outputs to their dependents with about {}", phrase.Plural(count(OutputEdges), "edge")))
	pairs := count(Pairs) + count(SkippedPairs)
	add(InstancePairs, pairs, pairs, phrase.New("linking {} of instances", phrase.Plural(pairs, "pair")))
	add(StateWrites, count(WrittenInstances), 0, phrase.New("rewriting the state after each instance"))
	add(ModuleDependsOn, count(InheritedWalk), 0, phrase.New("following depends_on on modules for each resource in them"))
	add(InstanceReferences, count(Reads), 0, phrase.New("decoding {} for references to whole resources", phrase.Plural(count(Reads), "instance")))
	add(PerInstance, count(Instances), 0, phrase.New("refreshing and planning {}", phrase.Plural(count(Instances), "instance")))
	add(PerNode, 1, 0, phrase.New("starting up, and building graphs of {}", phrase.Plural(count(Nodes), "node")))
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Seconds, a.Seconds) })
	return causes
}

// BlindSpots lists the costs that the inputs cannot show, and so could hide from a gate.
func (m *Model) BlindSpots() []phrase.Text {
	var spots []phrase.Text
	form, hasModules := m.Graph.Form, len(m.Modules.Modules) > 1
	addGraph := phrase.New("Add `{} graph -type=plan`.", phrase.Binary(m.Engine))
	switch {
	case form.ShowsValues():
	case m.Engine.Traits().LinksOutputs:
		spots = append(spots, phrase.New("This graph has no outputs, and on this release outputs are the main cost.").Then(addGraph))
	case form == graph.FormState && m.Census.Planned && hasModules:
		spots = append(spots, phrase.New("A plan does not show how new resources depend on other modules.").Then(addGraph))
	case hasModules && m.Graph.Count(addr.KindData) > 0:
		spots = append(spots, phrase.New("This graph does not show depends_on on modules, which is costly for their data sources.").Then(addGraph))
	}
	if m.Census.Partial {
		spots = append(spots, phrase.New("The plan failed or was limited to targets, so it lacks instance counts. Make a full plan."))
	}
	return spots
}

func (m *Model) assumptions() []phrase.Text {
	list := []phrase.Text{}
	add := func(when bool, text phrase.Text) {
		if when {
			list = append(list, text)
		}
	}
	c, pricedAs := m.Census, m.Engine.Traits().PricedAs
	add(!m.Engine.Known(), phrase.New("The input does not name its release, so it is priced as {}. Set `--engine` to change that.", phrase.Release(pricedAs)))
	add(m.Engine.Known() && m.Engine != pricedAs, phrase.New("It uses the constants fitted to {}.", phrase.Release(pricedAs)))
	add(!c.HasState && c.Assumed > 0, phrase.New("Without a state, each resource counts as one instance."))
	add(c.HasState && c.Assumed > 0, phrase.New("Counted as one instance each: {} that only the graph has.", phrase.Plural(c.Assumed, "resource")))
	add(c.Dropped > 0, phrase.New("Left out as already removed: {} that only the state has.", phrase.Plural(c.Dropped, "resource")))
	add(!c.HasSizes && m.objects > 0, phrase.New("Instances are taken to be small ({} bytes).", phrase.Count(assumedInstanceBytes)))
	return append(list, m.BlindSpots()...)
}
