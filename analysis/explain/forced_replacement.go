package explain

import (
	"slices"
	"strings"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/plan"
)

// findForcedReplacements looks for replacements that the service brought about and not the user:
// the refresh changed the attribute, or an earlier plan made the same replacement and it came back.
func findForcedReplacements(s *inquiry) []Finding {
	var findings []Finding
	seen := map[string]int{} // findings, by block and attribute
	for i, p := range slices.Backward(s.Plans) {
		drift := byAddress(p.Drift)
		var earlier map[string]*plan.Change
		if i > 0 {
			earlier = byAddress(s.Plans[i-1].Changes)
		}
		for j := range p.Changes {
			change := &p.Changes[j]
			if change.Action != plan.Replace || change.Requested {
				continue
			}
			a, recurs := forcedBy(change, drift[change.Address], earlier[change.Address])
			if a == nil {
				continue
			}
			key := addr.Block(change.Address) + " " + a.Name
			if k, known := seen[key]; known {
				if !slices.Contains(findings[k].Subjects, change.Address) {
					findings[k].Subjects = append(findings[k].Subjects, change.Address)
				}
			} else if len(findings) < maxPlanFindings {
				seen[key], findings = len(findings), append(findings, describeReplacement(s, p, change, a, recurs))
			}
		}
	}
	return findings
}

// forcedBy returns the attribute to blame, or nil. drift and earlier may be nil.
func forcedBy(change, drift, earlier *plan.Change) (culprit *plan.Attribute, recurs bool) {
	marked := slices.ContainsFunc(change.Attributes, func(a plan.Attribute) bool { return a.ForcesReplacement })
	for i := range change.Attributes {
		a := &change.Attributes[i]
		// Plans before 0.15 do not say what forces a replacement, so any configured attribute that differs may.
		if a.Unknown || !a.ForcesReplacement && (marked || a.After.Empty()) {
			continue
		}
		if earlier != nil && earlier.Action == plan.Replace && replacedSince(earlier, change) {
			if same := earlier.Attribute(a.Name); same != nil && !a.Before.Equal(a.After) && same.After.Equal(a.After) && same.Before.Equal(a.Before) {
				return a, true
			}
		}
		if drift != nil {
			// If the configuration differs from the old state too, the user changed it as well.
			if d := drift.Attribute(a.Name); d != nil && sameItems(d.Before.Leaves, a.After.Leaves) {
				return a, false
			}
		}
	}
	return nil, false
}

// replacedSince reports whether some computed attribute shows that the object is a new one.
func replacedSince(earlier, later *plan.Change) bool {
	return slices.ContainsFunc(later.Attributes, func(a plan.Attribute) bool {
		old := earlier.Attribute(a.Name)
		return a.Unknown && old != nil && !old.Before.Equal(a.Before)
	})
}

func sameItems(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func describeReplacement(s *inquiry, p *plan.Plan, change *plan.Change, a *plan.Attribute, recurs bool) Finding {
	attribute := phrase.Attribute{Resource: change.Address, Name: a.Name}
	f := Finding{Severity: Problem, Basis: Untimed, Subjects: []string{change.Address}, Facts: Facts{Attribute: a.Name}}
	f.Summary = phrase.New("{} is replaced because the service changed {}, which cannot be updated in place.", phrase.Address(change.Address), attribute)
	if recurs {
		f.Summary = f.Summary.Then(phrase.New("Applying will not help: it was replaced once already, and the difference came back."))
	} else {
		f.Summary = f.Summary.Then(phrase.New("Applying will not help if the service does the same to the new one."))
	}
	f.cite(change.Position, phrase.New("the plan"))
	switch {
	case a.Before.Empty() && a.After.Empty():
	case p.Shows(a.Before) && p.Shows(a.After):
		f.detail(phrase.New("Configured: {}. Real: {}.", showValue(a.After), showValue(a.Before)))
	default:
		f.detail(phrase.New("Configured: {}. Real: {}. They are not shown, as they may be sensitive.",
			phrase.Plural(len(a.After.Leaves), "value"), phrase.Plural(len(a.Before.Leaves), "value")))
	}
	if d := s.dependentsOf(change.Address); d != nil {
		var dragged []*plan.Change
		for i := range p.Changes {
			if c := &p.Changes[i]; d.has(c.Address) && followsOthers(c) {
				dragged = append(dragged, c)
			}
		}
		replaced, updated := splitByAction(dragged)
		if len(replaced) > 0 {
			f.detail(phrase.New("Destroyed and made again with it: {}.", phrase.List(phrase.Addresses(replaced), 30)))
		}
		if len(updated) > 0 {
			f.detail(phrase.New("Updated because of it: {}.", phrase.List(phrase.Addresses(updated), 30)))
		}
	}
	f.advise(
		phrase.New("Do not apply this plan. Set {} to the real value.", attribute),
		phrase.New("Or add `lifecycle { ignore_changes = [{}] }` to the resource.", attribute))
	return f
}

func showValue(v plan.Value) phrase.Arg {
	const maxLeaves, maxBytes = 8, 80
	if v.Empty() {
		return phrase.New("nothing")
	}
	var leaves []phrase.Arg
	for _, leaf := range v.Leaves {
		if len(leaf) > maxBytes {
			leaf = strings.ToValidUTF8(leaf[:maxBytes], "") + "…"
		}
		leaves = append(leaves, phrase.Private(leaf))
	}
	return phrase.List(leaves, maxLeaves)
}
