package explain

import (
	"tfgraph/analysis/forecast"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/engine"
)

func findModuleDependsOn(c *runCase, f *Finding) bool {
	var set stepSet
	for _, build := range c.builds() {
		c.gather(&set, build, named("ResourceDependsOnTransformer", "attachDataResourceDependenciesTransformer", "AttachDependenciesTransformer"))
	}
	if !c.material(set.total) || c.model() == nil {
		return false
	}
	m := c.model()
	dataSources, rates := m.DataSources(), forecast.RatesOf(c.engine)
	weights, readers := map[string]float64{}, 0
	for _, e := range m.DependsOnEdges() {
		index := m.Modules.Of[e.From]
		name := m.Modules.Modules[index].Name
		if _, counted := weights[name]; !counted {
			work := m.WorkOf(e.From)
			weights[name], readers = work.Seconds(rates), readers+dataSources[index]
		}
	}
	if len(weights) == 0 || !c.claimSteps(f, set, 0) {
		return false
	}
	f.blame(weights)
	f.Summary = phrase.New("{} went to following depends_on on {}: everything in such a module waits for all that is before it. The costliest are {}.",
		c.shareOfRun(set.total), phrase.Plural(len(weights), "module"), f.subjectList())
	f.advise(phrase.New("Replace depends_on on the module with a reference: pass one output of the earlier module to just the resources that need it."))
	if readers > 0 {
		f.detail(phrase.New("Those modules hold {}, and each works out the whole list again.", phrase.Plural(readers, "data source")))
		f.advise(phrase.New("Or move the data sources out of those modules and pass their results in as variables."))
		c.upgrade(f, func(t engine.Traits) bool { return t.RewalksDependsOn }, phrase.New("Upgrading to Terraform 1.9 or later shortens the step, but does not remove it."))
	}
	return true
}
