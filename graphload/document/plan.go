package document

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
	"tfgraph/graphload/state"
)

// plannedState is the state as the plan would leave it. A plan that leaves nothing is a
// destroy, and then the state to forecast is the one before it.
func (d *document) plannedState() *state.State {
	s := &state.State{Planned: true, Partial: d.Errored || d.Complete != nil && !*d.Complete}
	d.PlannedValues.addTo(s)
	destroys := len(s.Resources) == 0
	covered := map[string]bool{}
	for _, c := range d.ResourceChanges {
		if c != nil {
			covered[c.Address], covered[c.PreviousAddress] = true, true
		}
	}
	planned := maps.Clone(s.Resources)
	d.eachPriorResource(func(address string, prior *tfjson.StateResource) {
		block := addr.Block(address)
		// What a plan does not mention stays as it is: data sources already read, and all outside its targets.
		if destroys || !covered[address] && (planned[block] == nil || prior.Mode != tfjson.DataResourceMode && s.Partial) {
			s.Resource(block).Provider = prior.ProviderName
			s.Resource(block).Instances++
		}
		if r := s.Resources[block]; r != nil {
			r.DependOn(prior.DependsOn)
		}
	})
	if d.Configuration != nil {
		addReferences(s, "", d.Configuration.RootModule)
	}
	return s
}

// addReferences gives new resources their direct references to others in the same module.
func addReferences(s *state.State, path string, module *tfjson.ConfigModule) {
	if module == nil {
		return
	}
	for _, resource := range module.Resources {
		if resource == nil || s.Resources[path+resource.Address] == nil {
			continue
		}
		targets := slices.Clone(resource.DependsOn)
		for _, expression := range resource.Expressions {
			targets = appendReferences(targets, expression)
		}
		for i, target := range targets {
			targets[i] = path + addr.Block(target)
		}
		s.Resources[path+resource.Address].DependOn(slices.DeleteFunc(targets, func(t string) bool { return s.Resources[t] == nil }))
	}
	for name, call := range module.ModuleCalls {
		if call != nil {
			addReferences(s, path+"module."+name+".", call.Module)
		}
	}
}

func appendReferences(targets []string, e *tfjson.Expression) []string {
	if e == nil || e.ExpressionData == nil {
		return targets
	}
	for _, block := range e.NestedBlocks {
		for _, nested := range block {
			targets = appendReferences(targets, nested)
		}
	}
	return append(targets, e.References...)
}

func (d *document) eachPriorResource(visit func(address string, r *tfjson.StateResource)) {
	if d.PriorState == nil || d.PriorState.Values == nil {
		return
	}
	for modules := []*tfjson.StateModule{d.PriorState.Values.RootModule}; len(modules) > 0; modules = modules[1:] {
		if module := modules[0]; module != nil {
			modules = append(modules, module.ChildModules...)
			for _, r := range module.Resources {
				if r != nil {
					visit(priorAddress(module, r), r)
				}
			}
		}
	}
}

// priorAddress adds the module and key, which 0.12 leaves out.
func priorAddress(module *tfjson.StateModule, r *tfjson.StateResource) string {
	address := r.Address
	if module.Address != "" && !strings.HasPrefix(address, "module.") {
		address = module.Address + "." + address
	}
	if key, err := json.Marshal(r.Index); r.Index != nil && err == nil && !strings.HasSuffix(address, "]") {
		address += "[" + string(key) + "]"
	}
	return address
}

func (d *document) plan(at run.Position) *plan.Plan {
	p := &plan.Plan{Position: at, Objects: map[string]plan.Object{}, Reads: map[string][]string{}}
	p.Time, _ = time.Parse(time.RFC3339, d.Timestamp) // without one, plans keep the order given
	secrets := d.secrets()
	p.Secrets = secrets.list()
	d.eachPriorResource(func(address string, r *tfjson.StateResource) {
		object := plan.Object{}
		for name, value := range r.AttributeValues {
			object[name] = secrets.value(value)
		}
		p.Objects[address] = object
	})
	convert := func(changes []*tfjson.ResourceChange) (converted []plan.Change) {
		for _, c := range changes {
			if c != nil && c.Change != nil && c.DeposedKey == "" {
				p.MarksSensitive = p.MarksSensitive || c.Change.BeforeSensitive != nil
				converted = append(converted, convertChange(c, at, secrets))
			}
		}
		return converted
	}
	p.Changes, p.Drift = convert(d.ResourceChanges), convert(d.ResourceDrift)
	for _, read := range d.RelevantAttributes {
		var name string
		if len(read.Attribute) > 0 && json.Unmarshal(read.Attribute[0], &name) == nil {
			p.Reads[read.Resource] = append(p.Reads[read.Resource], name)
		}
	}
	return p
}

func convertChange(c *tfjson.ResourceChange, at run.Position, secrets secretSet) plan.Change {
	change := plan.Change{Position: at, Address: c.Address}
	switch actions := c.Change.Actions; {
	case actions.Replace():
		change.Action = plan.Replace
		change.Requested = c.ActionReason != "" && c.ActionReason != "replace_because_cannot_update"
	case actions.Update():
		change.Action = plan.Update
	case actions.Create():
		change.Action = plan.Create
		return change
	case actions.Delete():
		change.Action = plan.Delete
		return change
	default:
		return change
	}
	before, after, unknown := fields(c.Change.Before), fields(c.Change.After), fields(c.Change.AfterUnknown)
	for _, name := range sortedKeys(before, after) {
		a := plan.Attribute{Name: name, Before: secrets.value(before[name]), After: secrets.value(after[name]), Unknown: anyTrue(unknown[name])}
		a.ForcesReplacement = slices.ContainsFunc(c.Change.ReplacePaths, func(path jsonValue) bool {
			steps, _ := path.([]jsonValue)
			return len(steps) > 0 && steps[0] == name
		})
		if a.Unknown || a.ForcesReplacement || !a.Before.Equal(a.After) {
			change.Attributes = append(change.Attributes, a)
		}
	}
	return change
}

// resourceChanges decodes with encoding/json, whose rules terraform-json's struct tags rely on.
type resourceChanges []*tfjson.ResourceChange

func (c *resourceChanges) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, (*[]*tfjson.ResourceChange)(c))
}
