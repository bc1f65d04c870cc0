package anon

import (
	"path"
	"strings"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

// ProviderConfig is a provider's address taken apart. Source is empty before Terraform 0.13.
type ProviderConfig struct{ Source, Name, Alias string }

// ParseProvider reads provider.aws.east or provider["host/namespace/aws"].east.
func ParseProvider(a addr.Address) ProviderConfig {
	var p ProviderConfig
	if rest, sourced := strings.CutPrefix(a.Local(), `provider["`); sourced {
		p.Source, rest, _ = strings.Cut(rest, `"]`)
		p.Name, p.Alias = path.Base(p.Source), strings.TrimPrefix(rest, ".")
	} else {
		p.Name, p.Alias, _ = strings.Cut(a.Name, ".")
	}
	return p
}

// Provider writes aws or aws.a1. Even with real names it leaves out the source, which names a host.
func (n *Names) Provider(p ProviderConfig) string {
	name := p.Name
	if !public().providers[name] || p.Source != "" && !public().hasSource(p.Source) {
		name = n.pseudonym(providerSeries, name)
	}
	if p.Alias == "" {
		return name
	}
	return name + "." + n.pseudonym(aliasSeries, p.Alias)
}

// Plugin writes a provider and, if the provider may be named, the numbers of its version.
func (n *Names) Plugin(p run.Provider) string {
	name := n.Provider(ProviderConfig{Name: p.Name})
	if numbers := versionNumbers().FindStringSubmatch(p.Version); numbers != nil && name == p.Name {
		return name + " " + numbers[1]
	}
	return name
}
