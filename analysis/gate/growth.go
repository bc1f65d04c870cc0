package gate

import (
	"cmp"
	"errors"
	"slices"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// minGrowthSeconds keeps a small configuration from failing over a large percentage of nothing.
const minGrowthSeconds = 1

// Seconds prices the baseline for the release in hand.
func (baseline *Baseline) Seconds(r *hotspots.Result) float64 {
	return phrase.Round(baseline.Work.Seconds(forecast.RatesOf(r.Engine)))
}

func judgeGrowth(r *hotspots.Result, baseline *Baseline, limit float64) ([]Violation, error) {
	before, after := baseline.Seconds(r), r.Forecast.Seconds
	grew := after > before*(1+limit) && after-before > minGrowthSeconds
	// An input that shows less than the baseline's can hide growth; one that shows more can fake it.
	switch m := r.Model; {
	case baseline.HasState && !m.Census.HasState && !grew:
		return nil, errors.New("growth cannot be judged: the baseline has instance counts and these inputs have none; add the state or the plan's JSON, or check the workspace")
	case !baseline.HasState && m.Census.HasState && grew:
		return nil, errors.New("growth cannot be judged: the baseline has no instance counts and these inputs do; make it again with a state or a plan's JSON")
	case baseline.ShowsValues != m.Graph.Form.ShowsValues() && baseline.ShowsValues != grew:
		return nil, errors.New("growth cannot be judged: one side's graph shows outputs and the other's does not; use `terraform graph -type=plan` for both")
	case !grew:
		return nil, nil
	}

	v := Violation{Limit: MaxGrowth, Value: phrase.Round((after/before - 1) * 100), Max: phrase.Round(limit * 100)}
	v.Summary = phrase.New("The destroy forecast grew by {}, from {} to {}, over the limit of {}.",
		phrase.Percent(after/before-1), phrase.Seconds(before), phrase.Seconds(after), phrase.Percent(limit))
	for _, cause := range r.Forecast.Causes {
		was := baseline.Work.SecondsOf(cause.ID, forecast.RatesOf(r.Engine))
		if cause.Seconds-was >= (after-before)/10 {
			v.Details = append(v.Details, phrase.New("From {} to {}: {}.", phrase.Seconds(was), phrase.Seconds(cause.Seconds), cause.Summary))
		}
	}
	old, err := baseline.blocks()
	if err != nil {
		return nil, err
	}
	describeChanges(r, old, &v)
	v.Source = r.Source(v.Name)
	return []Violation{v}, nil
}

// describeChanges adds what is new, the costliest first.
func describeChanges(r *hotspots.Result, old blocks, v *Violation) {
	const shown = 5
	now, blockOf := blocksOf(r.Model)
	seconds := make([]float64, len(now.names))
	for _, n := range r.Nodes {
		seconds[blockOf[n.ID]] += n.Seconds
	}
	order := make([]graph.Node, len(now.names))
	for i := range order {
		order[i] = graph.Node(i)
	}
	slices.SortStableFunc(order, func(a, b graph.Node) int { return cmp.Compare(seconds[b], seconds[a]) })

	was, oldModules := map[string]graph.Node{}, map[string]bool{"": true}
	for i, name := range old.names {
		was[name] = graph.Node(i)
		for module := addr.Parse(name).Module; !oldModules[module]; module = addr.ParentModule(module) {
			oldModules[module] = true
		}
	}
	var modules, added, grown, edges []phrase.Arg
	newModules := map[string]bool{}
	for _, i := range order {
		name := now.names[i]
		j, existed := was[name]
		count := len(modules) + len(added) + len(grown) + len(edges)
		switch module := outermostNew(addr.Parse(name).Module, oldModules); {
		case module != "":
			if name = module; !newModules[module] {
				newModules[module], modules = true, append(modules, phrase.Address(module))
			}
		case !existed:
			added = append(added, phrase.Address(name))
		default:
			if now.instances[i] > old.instances[j] {
				grown = append(grown, phrase.New("{} ({} to {})", phrase.Address(name), phrase.Count(old.instances[j]), phrase.Count(now.instances[i])))
			}
			for _, target := range now.down.Of(i) {
				if k, known := was[now.names[target]]; known && !old.down.Has(j, k) {
					edges = append(edges, phrase.New("{} → {}", phrase.Address(name), phrase.Address(now.names[target])))
				}
			}
		}
		if count == 0 && len(modules)+len(added)+len(grown)+len(edges) > 0 {
			v.Name = name
		}
	}
	list := func(heading phrase.Text, items []phrase.Arg) {
		if len(items) > 0 {
			v.Details = append(v.Details, phrase.New("{}: {}.", heading, phrase.List(items, shown)))
		}
	}
	list(phrase.New("New modules"), modules)
	list(phrase.New("New nodes"), added)
	list(phrase.New("More instances"), grown)
	list(phrase.New("New edges between existing nodes"), edges)
}

// outermostNew returns the highest module on a path that the baseline lacks, or "".
func outermostNew(module string, old map[string]bool) (outermost string) {
	for ; !old[module]; module = addr.ParentModule(module) {
		outermost = module
	}
	return outermost
}
