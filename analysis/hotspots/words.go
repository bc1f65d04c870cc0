package hotspots

import (
	"tfgraph/analysis/forecast"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// A destroy forecast below this has no hot spot worth anyone's time.
const quickSeconds = 2

// Verdict is the one sentence that says what matters.
func (r *Result) Verdict() phrase.Text {
	f := r.Forecast
	if r.Before != nil {
		return phrase.New("With that removed, a destroy is forecast at about {} instead of {}, a saving of {}.",
			phrase.Seconds(f.Seconds), phrase.Seconds(r.Before.Seconds), phrase.Seconds(max(r.Before.Seconds-f.Seconds, 0)))
	}
	if r.Run == nil && f.Seconds < quickSeconds || len(r.Nodes) == 0 {
		return phrase.New("Nothing is hot: a destroy of these {} is forecast at about {} of Terraform's own time.",
			phrase.Plural(len(r.Nodes), "node"), phrase.Seconds(f.Seconds))
	}

	seconds := map[forecast.CauseID]float64{}
	cause := f.Causes[0].ID
	if r.Run != nil {
		for _, n := range r.Nodes {
			if seconds[n.Cause] += n.Seconds; seconds[n.Cause] > seconds[cause] {
				cause = n.Cause
			}
		}
	}
	hottest := r.Nodes[0]
	for _, n := range r.Nodes {
		if n.Cause == cause {
			hottest = n
			break
		}
	}
	subject := phrase.New("{}", phrase.Address(r.Graph.Address(hottest.ID).Block()))
	if r.Run != nil {
		return phrase.New("{} of this {} run went to {}; the hottest node is {}.",
			phrase.Seconds(seconds[cause]), phrase.Seconds(r.Seconds), measuredActivity(cause), subject)
	}
	return phrase.New("A destroy is forecast at about {} of Terraform's own time, {} of it {}; the hottest node for that is {}.",
		phrase.Seconds(f.Seconds), phrase.Percent(f.Causes[0].Seconds/f.Seconds), f.Causes[0].Summary, subject)
}

func measuredActivity(cause forecast.CauseID) phrase.Text {
	switch cause {
	case forecast.OutputFanIn:
		return phrase.New("linking outputs to their dependents")
	case forecast.InstancePairs:
		return phrase.New("linking pairs of instances")
	case forecast.ModuleDependsOn:
		return phrase.New("following depends_on on modules")
	case forecast.InstanceReferences:
		return phrase.New("references between large resources")
	case forecast.CrossProviderChecks:
		return phrase.New("cycle checks between provider configurations")
	}
	return phrase.New("operations on resources")
}

// Reason says in plain words why a node costs what it does.
func (r *Result) Reason(n Node) phrase.Text {
	m := r.Model
	work, instances := m.WorkOf(n.ID), phrase.Plural(n.Instances, "instance")
	switch n.Cause {
	case forecast.OutputFanIn:
		if edges := int64(work[forecast.OutputEdges]); edges > 0 {
			return phrase.New("a destroy adds about {} for it", phrase.Plural(edges, "edge"))
		}
		return phrase.New("a destroy links it to all its dependents")
	case forecast.InstancePairs:
		return phrase.New("its {} are in {}", instances, phrase.Plural(int64(2*(work[forecast.Pairs]+work[forecast.SkippedPairs])), "pair"))
	case forecast.CrossProviderChecks:
		return phrase.New("its {} are linked across provider configurations", instances)
	case forecast.ModuleDependsOn:
		return phrase.New("its depends_on makes it wait for {}", phrase.Plural(n.FanOut, "node"))
	case forecast.InstanceReferences:
		return phrase.New("its {} each read a whole resource", instances)
	case forecast.StateWrites:
		if rates := forecast.RatesOf(r.Engine); work[forecast.WrittenLinks]*rates[forecast.WrittenLinks] < work.SecondsOf(n.Cause, rates)/2 {
			return phrase.New("each write of the state holds its {}", instances)
		}
		if own := m.Own(); m.Above.Instances[n.ID]-own.Instances[n.ID] > m.Below.Blocks[n.ID] {
			return phrase.New("the state stores it as a dependency of {}", phrase.Plural(m.Above.Instances[n.ID]-own.Instances[n.ID], "instance"))
		}
		return phrase.New("the state stores all {} that it depends on", phrase.Plural(m.Below.Blocks[n.ID]-1, "resource"))
	case forecast.PerInstance:
		return phrase.New("{} to refresh and plan", instances)
	case OwnOperations:
		return phrase.New("time in its own operations")
	}
	if n.FanOut > n.FanIn {
		return phrase.New("waits for {}", phrase.Plural(n.FanOut, "node"))
	}
	return phrase.New("needed by {}", phrase.Plural(n.FanIn, "node"))
}

// ModuleReason says what makes up most of a module's cost.
func (r *Result) ModuleReason(m Module) phrase.Text {
	modules := r.Model.Modules
	seconds := map[addr.Kind]float64{}
	counts := map[addr.Kind]int{}
	kind := addr.KindResource
	for _, n := range r.Nodes {
		if i := int(modules.Of[n.ID]); i == m.Index || i > m.Index && addr.InModule(modules.Modules[i].Name, m.Name) {
			counts[n.Kind]++
			if seconds[n.Kind] += n.Seconds; seconds[n.Kind] > seconds[kind] {
				kind = n.Kind
			}
		}
	}
	switch kind {
	case addr.KindModule:
		return phrase.New("mostly its depends_on")
	case addr.KindResource:
		if m.Instances == 1 {
			return phrase.New("mostly its one resource")
		}
		return phrase.New("mostly its {}", phrase.Plural(m.Instances, "instance"))
	case addr.KindOutput:
		return phrase.New("mostly its {}", phrase.Plural(counts[kind], "output"))
	}
	return phrase.New("mostly its {} {} nodes", phrase.Count(counts[kind]), phrase.Kind(kind))
}

func (r *Result) hints() []phrase.Text {
	list := []phrase.Text{}
	add := func(when bool, text phrase.Text) {
		if when {
			list = append(list, text)
		}
	}
	binary, form := phrase.Binary(r.Engine), r.Graph.Form
	add(form == graph.FormResources, phrase.New(
		"This is the simplified graph, without outputs, locals or variables. `{} graph -type=plan > graph.dot` shows them.", binary))
	add(form != graph.FormResources && !form.ShowsValues(), phrase.New(
		"This graph lacks some of the configuration. Add `{} graph -type=plan > graph.dot` for all outputs, locals and variables.", binary))
	askedTerraform := r.Model.Config != nil && r.Model.Config.Engine.Known()
	add(!r.Model.Census.HasState && !askedTerraform, phrase.New("Add `{} state pull > state.json` for instance counts and sizes.", binary))
	add(r.Model.Config == nil, phrase.New("Add the configuration's directory for source positions."))
	return list
}
