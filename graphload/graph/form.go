package graph

import (
	"strings"

	"tfgraph/graphload/addr"
)

// Form says what a graph's nodes stand for and what it leaves out.
// A later form tells more about the configuration than an earlier one.
type Form uint8

const (
	FormUnknown Form = iota
	// FormDestroy has resource instances, with edges in the order of deletion.
	FormDestroy
	// FormApply has the instances that one apply changes.
	FormApply
	// FormState has resources, linked by the dependencies stored in a state.
	FormState
	// FormResources has resource blocks only: what `terraform graph` prints since 1.7.
	FormResources
	// FormReferences has every block and its references, but no edges to providers or modules.
	FormReferences
	// FormPlan has every block.
	FormPlan
)

func (f Form) String() string {
	return [...]string{"unknown", "destroy", "apply", "state", "resources-only", "references", "plan"}[f]
}

// MarshalText writes the form's name.
func (f Form) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// ShowsValues reports whether every output, local and variable of the configuration is a node.
func (f Form) ShowsValues() bool { return f >= FormReferences }

// Legacy reports whether providers are named as before Terraform 0.13.
func (g *Graph) Legacy() bool { return g.hasProvider("provider.") }

// OpenTofu reports whether a provider comes from OpenTofu's registry.
func (g *Graph) OpenTofu() bool { return g.hasProvider(`provider["registry.opentofu.org/`) }

func (g *Graph) hasProvider(prefix string) bool {
	for v, kind := range g.kinds {
		if kind == addr.KindProvider && strings.HasPrefix(g.Address(Node(v)).Local(), prefix) {
			return true
		}
	}
	return false
}

// inferForm tells the full forms of `terraform graph -type=…` apart, since DOT does not name its type.
func (g *Graph) inferForm() Form {
	var blocks, objects, destroyed, values, closers int
	var keyed, prepared, countBoundary bool
	for v, name := range g.names {
		switch kind := g.kinds[v]; {
		case kind == addr.KindBookkeeping && name != "root":
			closers++
			countBoundary = countBoundary || strings.HasPrefix(name, "meta.")
		case kind.IsValue():
			values++
		case kind == addr.KindResource && strings.HasSuffix(name, " (expand)"):
			blocks++
		case kind == addr.KindResource:
			switch a := addr.Parse(name); {
			case a.Destroys():
				destroyed++
			case a.Expands():
				prepared = true
			case a.Suffix == "":
				objects++
				keyed = keyed || a.Keyed()
			}
		}
	}
	switch {
	case destroyed > 0 && objects == 0:
		return FormDestroy
	case destroyed > 0, prepared, blocks > 0 && objects > 0:
		return FormApply
	case blocks > 0 || objects == 0:
		return FormPlan
	case g.Legacy() && (countBoundary || values > 0 || closers > 0) && !keyed:
		return FormPlan
	case g.Legacy() && countBoundary:
		return FormApply
	case g.Count(addr.KindProvider) == 0 && !keyed:
		return FormPlan
	}
	return FormDestroy // up to 1.9 its vertices are plain instances
}
