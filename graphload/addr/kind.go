package addr

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is what a vertex stands for.
type Kind uint8

const (
	KindResource Kind = iota
	KindData
	KindEphemeral
	KindOutput
	KindLocal
	KindVariable
	KindModule
	KindProvider
	KindProvisioner
	KindCheck
	KindAction
	KindOther
	// KindBookkeeping vertices only hold the graph together; they are neither ranked nor counted.
	KindBookkeeping
)

var kindNames = []string{
	"resource", "data", "ephemeral", "output", "local", "variable", "module",
	"provider", "provisioner", "check", "action", "other", "bookkeeping",
}

// wordKinds maps the reserved first words of an address.
var wordKinds = map[string]Kind{
	"data": KindData, "ephemeral": KindEphemeral, "output": KindOutput, "local": KindLocal, "var": KindVariable,
	"provider": KindProvider, "provisioner": KindProvisioner, "check": KindCheck, "action": KindAction,
}

func (k Kind) String() string { return kindNames[k] }

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// ParseKind is the inverse of String for the kinds that are ranked.
func ParseKind(name string) (Kind, error) {
	ranked := kindNames[:KindBookkeeping]
	if i := slices.Index(ranked, name); i >= 0 {
		return Kind(i), nil
	}
	return 0, fmt.Errorf("unknown kind %q; the kinds are %s", name, strings.Join(ranked, ", "))
}

// IsResource covers managed, data and ephemeral resources.
func (k Kind) IsResource() bool { return k <= KindEphemeral }

// IsValue covers outputs, locals and variables.
func (k Kind) IsValue() bool { return k == KindOutput || k == KindLocal || k == KindVariable }

// HasType reports whether addresses of this kind hold a provider's type before the name.
func (k Kind) HasType() bool { return k.IsResource() || k == KindAction }
