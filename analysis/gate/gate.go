// Package gate judges a result against limits. The verdict depends only on counts, never on the machine.
package gate

import (
	"cmp"
	"errors"
	"slices"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/workdir"
)

// Limits are the gates to apply. A nil limit is not applied.
type Limits struct {
	FanIn *int
	// Scope narrows FanIn to some kinds or one module.
	Scope   hotspots.Query
	Seconds *float64
	// Growth is a fraction of Baseline's forecast.
	Growth   *float64
	Baseline *Baseline
}

// Any reports whether there is anything to judge.
func (l Limits) Any() bool { return l.FanIn != nil || l.Seconds != nil || l.Growth != nil }

// Limit names a gate, after its flag.
type Limit string

const (
	MaxFanIn   Limit = "max-fan-in"
	MaxSeconds Limit = "max-seconds"
	MaxGrowth  Limit = "max-growth"
)

// Violation is one thing over a limit.
type Violation struct {
	Limit Limit `json:"limit"`
	// Name is the node or module to look at first.
	Name    string          `json:"name"`
	Value   float64         `json:"value"`
	Max     float64         `json:"max"`
	Summary phrase.Text     `json:"summary"`
	Details []phrase.Text   `json:"details"`
	Source  *workdir.Source `json:"source,omitempty"`
}

// Judge returns the violations. If it finds none and the input cannot show some, it
// returns an error, so that a gate never passes for lack of evidence.
func Judge(r *hotspots.Result, limits Limits) ([]Violation, error) {
	violations := []Violation{}
	var blind error
	if limits.Growth != nil {
		grown, err := judgeGrowth(r, limits.Baseline, *limits.Growth)
		if err != nil {
			return nil, err
		}
		violations = append(violations, grown...)
	}
	if limits.Seconds != nil {
		violations = append(violations, judgeSeconds(r, *limits.Seconds)...)
	}
	if spots := r.Model.BlindSpots(); (limits.Growth != nil || limits.Seconds != nil) && len(spots) > 0 {
		blind = errors.New("the forecast cannot be judged. " + spots[0].String())
	}
	if limits.FanIn != nil {
		if !slices.ContainsFunc(gatedKinds, limits.Scope.HasKind) {
			return nil, errors.New("--max-fan-in applies to resources, data sources, outputs and modules, and --kind names none of them")
		}
		violations = append(violations, judgeFanIn(r, *limits.FanIn, limits.Scope)...)
		if limits.Scope.HasKind(addr.KindOutput) && !r.Graph.Form.ShowsValues() {
			blind = errors.New("--max-fan-in cannot be judged for outputs, which this graph does not show; pass `terraform graph -type=plan`, or narrow the gate with --kind resource,module")
		}
	}
	if len(violations) == 0 && blind != nil {
		return nil, blind
	}
	return violations, nil
}

var gatedKinds = []addr.Kind{addr.KindResource, addr.KindData, addr.KindOutput, addr.KindModule}

func judgeFanIn(r *hotspots.Result, limit int, scope hotspots.Query) []Violation {
	var violations []Violation
	check := func(f hotspots.Figures) {
		value, figure := f.FanIn, phrase.New("fan-in")
		if f.DestroyFanIn > value {
			value, figure = f.DestroyFanIn, phrase.New("destroy fan-in")
		}
		if value > limit {
			violations = append(violations, Violation{
				Limit: MaxFanIn, Name: f.Name, Value: float64(value), Max: float64(limit), Source: r.Source(f.Name),
				Summary: phrase.New("{} has a {} of {}, over the limit of {}.", phrase.Address(f.Name), figure, phrase.Count(value), phrase.Count(limit)),
			})
		}
	}
	scope.Order = hotspots.ByCost
	for _, n := range r.SelectNodes(scope) {
		if n.Kind != addr.KindModule && slices.Contains(gatedKinds, n.Kind) { // a module is judged whole, below
			check(n.Figures)
		}
	}
	if scope.HasKind(addr.KindModule) {
		for _, m := range r.SelectModules(scope) {
			check(m.Figures)
		}
	}
	slices.SortFunc(violations, func(a, b Violation) int { return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Name, b.Name)) })
	return violations
}

func judgeSeconds(r *hotspots.Result, limit float64) []Violation {
	f := r.Forecast
	if f.Seconds <= limit {
		return nil
	}
	v := Violation{
		Limit: MaxSeconds, Value: f.Seconds, Max: limit,
		Summary: phrase.New("A destroy is forecast at about {}, over the limit of {}.", phrase.Seconds(f.Seconds), phrase.Seconds(limit)),
		Details: []phrase.Text{phrase.New("{} of it goes to {}.", phrase.Seconds(f.Causes[0].Seconds), f.Causes[0].Summary)},
	}
	if len(r.Nodes) > 0 {
		v.Name, v.Source = r.Nodes[0].Name, r.Source(r.Nodes[0].Name)
	}
	return []Violation{v}
}
