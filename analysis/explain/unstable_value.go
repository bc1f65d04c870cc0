package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/plan"
)

// Change is how an unstable value differs from one read to the next.
type Change string

const (
	Reordered Change = "reordered"
	Subset    Change = "subset"
	Other     Change = "other"
)

// origin is an attribute of an object that the plan leaves alone.
type origin struct{ address, attribute string }

// reading is what the plans show of an origin.
type reading struct {
	values  []plan.Value
	readers []*plan.Change // in the latest plan that has any
	latest  *plan.Plan
	// churned counts the plans in which it changed its readers.
	churned int
}

// findUnstableValues looks for attributes that nobody changes and that still change what reads them.
func findUnstableValues(s *inquiry) []Finding {
	readings := map[origin]*reading{}
	for _, p := range s.Plans {
		for o, seen := range readPlan(s, p) {
			r := cmp.Or(readings[o], &reading{})
			r.values, r.readers, r.latest = append(r.values, seen.values...), seen.readers, p
			r.churned++
			readings[o] = r
		}
	}
	var findings []Finding
	origins := slices.SortedFunc(maps.Keys(readings), func(a, b origin) int {
		return cmp.Or(len(readings[b].readers)-len(readings[a].readers), cmp.Compare(a.address, b.address), cmp.Compare(a.attribute, b.attribute))
	})
	for _, o := range origins {
		r := readings[o]
		var distinct []plan.Value
		for _, v := range r.values {
			if !slices.ContainsFunc(distinct, v.Equal) {
				distinct = append(distinct, v)
			}
		}
		// One change is ordinary drift, unless all that changed is the order.
		repeated := r.churned > 1 && len(distinct) > 2
		if change := classify(distinct); (change != Other || repeated) && len(distinct) > 1 && len(findings) < maxPlanFindings {
			findings = append(findings, describeUnstable(s, o, r, change, repeated))
		}
	}
	return findings
}

// readPlan finds the origins whose new value turns up in other objects' changes.
func readPlan(s *inquiry, p *plan.Plan) map[origin]*reading {
	changed := byAddress(p.Changes)
	untouched := func(address string) bool { return changed[address] == nil || changed[address].Action == plan.Keep }

	type passing struct {
		reader *plan.Change
		before plan.Value
	}
	passed := map[string][]passing{} // by the new value
	for i := range p.Changes {
		for _, a := range p.Changes[i].Attributes {
			if !changes(&p.Changes[i]) || a.Unknown && len(a.After.Leaves) != len(a.Before.Leaves) {
				continue
			}
			passed[identity(a.After)] = append(passed[identity(a.After)], passing{&p.Changes[i], a.Before})
			for j := 0; len(a.After.Leaves) > 1 && len(a.After.Leaves) == len(a.Before.Leaves) && j < len(a.After.Leaves); j++ {
				if after, before := a.After.Leaves[j], a.Before.Leaves[j]; after != before {
					passed[after] = append(passed[after], passing{&p.Changes[i], plan.Value{Leaves: []string{before}}})
				}
			}
		}
	}
	delete(passed, "")

	found := map[origin]*reading{}
	for _, drift := range p.Drift {
		for _, a := range drift.Attributes {
			if !untouched(drift.Address) || a.Before.Empty() || a.After.Empty() || len(s.Plans) == 1 && len(items(a.After)) < 2 {
				continue
			}
			r := &reading{values: []plan.Value{a.Before, a.After}}
			for _, pass := range passed[identity(a.After)] {
				r.readers = append(r.readers, pass.reader)
			}
			if len(r.readers) == 0 && (p.Printed || slices.Contains(p.Reads[drift.Address], a.Name)) {
				r.readers = readersOfDerived(s, p, drift.Address, a)
			}
			if len(r.readers) > 0 {
				found[origin{drift.Address, a.Name}] = r
			}
		}
	}
	// Data sources, and all objects before 0.15, have no drift; the old value then shows in the readers.
	for _, address := range slices.Sorted(maps.Keys(p.Objects)) {
		if !untouched(address) || p.MarksSensitive && changed[address] != nil {
			continue
		}
		for name, value := range p.Objects[address] {
			o := origin{address, name}
			if len(passed[identity(value)]) == 0 || found[o] != nil || !s.couldBeUnstable(o, value) {
				continue
			}
			d := s.dependentsOf(address)
			r := &reading{values: []plan.Value{value}}
			for _, pass := range passed[identity(value)] {
				if !pass.before.Empty() && (d == nil || d.has(pass.reader.Address)) {
					r.values, r.readers = append(r.values, pass.before), append(r.readers, pass.reader)
				}
			}
			if len(r.readers) > 0 {
				found[o] = r
			}
		}
	}
	return found
}

// couldBeUnstable passes over the many values that a change merely happens to equal:
// an unstable one is a list, or differs between plans.
func (s *inquiry) couldBeUnstable(o origin, value plan.Value) bool {
	return len(items(value)) > 1 && isList(value) || slices.ContainsFunc(s.Plans, func(p *plan.Plan) bool {
		other, known := p.Objects[o.address][o.attribute]
		return known && !other.Equal(value)
	})
}

// readersOfDerived finds readers that use the value's items in another form, such as a template.
func readersOfDerived(s *inquiry, p *plan.Plan, address string, drifted plan.Attribute) []*plan.Change {
	d := s.dependentsOf(address)
	var readers []*plan.Change
	for i := range p.Changes {
		c := &p.Changes[i]
		uses := func(a plan.Attribute) bool {
			return slices.ContainsFunc(items(drifted.After), func(item string) bool { return strings.Contains(identity(a.After), item) })
		}
		if changes(c) && (d == nil || d.has(c.Address)) && slices.ContainsFunc(c.Attributes, uses) {
			readers = append(readers, c)
		}
	}
	return readers
}

func identity(v plan.Value) string { return strings.Join(v.Leaves, "\x00") }

// items splits a list, or a string that holds one.
func items(v plan.Value) []string {
	if len(v.Leaves) != 1 {
		return v.Leaves
	}
	return strings.FieldsFunc(v.Leaves[0], func(r rune) bool { return strings.ContainsRune(",; \n[]\"", r) })
}

func classify(values []plan.Value) Change {
	first := items(values[0])
	reordered, sameSize, overlapping := true, true, false
	for _, v := range values[1:] {
		next := items(v)
		reordered, sameSize = reordered && sameItems(first, next), sameSize && len(next) == len(first)
		overlapping = overlapping || slices.ContainsFunc(next, func(item string) bool { return slices.Contains(first, item) })
	}
	switch {
	case len(first) < 2 || !sameSize:
		return Other
	case reordered:
		return Reordered
	case (overlapping || len(values) > 2) && isList(values[0]):
		return Subset
	}
	return Other
}

// isList tells a list from prose or a document, whose words also overlap from one version to the next.
func isList(v plan.Value) bool {
	return v.List || len(v.Leaves) == 1 && strings.ContainsAny(v.Leaves[0], ",;") && !strings.ContainsAny(v.Leaves[0], "{\n")
}

func describeUnstable(s *inquiry, o origin, r *reading, change Change, repeated bool) Finding {
	attribute := phrase.Attribute{Resource: o.address, Name: o.attribute}
	f := Finding{Severity: Problem, Basis: Untimed, Subjects: []string{o.address}, Facts: Facts{Attribute: o.attribute, Change: change}}
	f.cite(r.latest.Position, phrase.New("the plan"))

	d := s.dependentsOf(o.address)
	var churned []*plan.Change
	for i := range r.latest.Changes {
		c := &r.latest.Changes[i]
		// With a changing subset, even a sorted copy changes.
		if slices.Contains(r.readers, c) || d != nil && d.has(c.Address) && (followsOthers(c) || changes(c) && usesItems(c, r.values)) {
			churned = append(churned, c)
		}
	}
	size := phrase.Plural(len(items(r.values[0])), "item")
	var how phrase.Text
	switch change {
	case Reordered:
		how = phrase.New("comes back with the same {} in another order", size)
		f.advise(phrase.New("Sort it once, in a local value, and use only that: `sort(…)` for a list, `join(\",\", sort(split(\",\", …)))` for a string. That cures it."))
	case Subset:
		how = phrase.New("comes back as a different {} of a larger set", size)
		f.advise(phrase.New("Sorting will not cure it. Put a stable name in between, such as a DNS record, or give the readers the whole set from another source."))
	default:
		how = phrase.New("differs at each read")
		f.advise(phrase.New("Sorting will not cure it. Use a stable attribute instead, or keep the first value in a resource that ignores later changes."))
	}
	f.advise(phrase.New("Where a stale value does no harm, add the reading argument to `ignore_changes` in each reader."))
	f.Summary = phrase.New("{} of {} {}. That changes {} although nobody edited them.", attribute, phrase.Address(o.address), how, phrase.Plural(len(churned), "dependent"))
	if change == Subset && !repeated {
		f.Severity = Note
		f.detail(phrase.New("This was seen once, so it may be a real change. A second plan would settle it."))
	}
	for _, c := range churned[:min(len(churned), 10)] {
		verb, way := phrase.New("Updated"), phrase.New("{}", phrase.Address(c.Address))
		if c.Action == plan.Replace {
			verb = phrase.New("Replaced")
		}
		if d != nil && d.has(c.Address) {
			way = d.chain(c.Address)
		}
		f.detail(phrase.New("{}: {}", verb, way))
	}
	return f
}

func usesItems(c *plan.Change, values []plan.Value) bool {
	return slices.ContainsFunc(c.Attributes, func(a plan.Attribute) bool {
		return slices.ContainsFunc(values, func(v plan.Value) bool { return len(items(v)) > 1 && sameItems(items(a.After), items(v)) })
	})
}
