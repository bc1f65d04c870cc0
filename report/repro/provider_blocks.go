package repro

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// mixesProviders reports whether a module has to name aliases. One that uses a single configuration gets it as its default.
func (w *writer) mixesProviders(call *block) bool {
	return call == nil || len(w.module(call).aliases) > 1
}

func (w *writer) aliasesOf(call *block) []string {
	var providers []string
	for _, alias := range slices.Sorted(maps.Keys(w.module(call).aliases)) {
		if alias != "" {
			providers = append(providers, "null."+alias)
		}
	}
	return providers
}

// passProviders writes a call's providers argument, if inheriting the default will not do.
func (w *writer) passProviders(out *strings.Builder, call *block) {
	aliases := w.aliasesOf(call)
	if len(aliases) == 0 || !w.mixesProviders(call.in) {
		return
	}
	pass := func(name, provider string) {
		fmt.Fprintf(out, "%s = %s\n", w.dialect.keyword(name), w.dialect.keyword(provider))
	}
	out.WriteString("providers = {\n")
	if w.mixesProviders(call) {
		for _, provider := range append([]string{"null"}, aliases...) {
			pass(provider, provider)
		}
	} else {
		pass("null", aliases[0])
	}
	out.WriteString("}\n")
}

func (w *writer) providerBlocks(out *strings.Builder, call *block) {
	var aliases []string
	if w.mixesProviders(call) {
		aliases = w.aliasesOf(call)
	}
	declared := call != nil && w.dialect.declaresAliases && len(aliases) > 0
	if w.dialect.sources && (len(w.aliases) > 0 || w.usesNull && call == nil) {
		out.WriteString("terraform {\nrequired_providers {\nnull = {\nsource = \"hashicorp/null\"\n")
		if declared {
			fmt.Fprintf(out, "configuration_aliases = %s\n", w.dialect.list(aliases))
		}
		out.WriteString("}\n}\n}\n\n")
	}
	if len(aliases) == 0 || declared {
		return
	}
	if call == nil {
		out.WriteString("provider \"null\" {}\n\n")
	}
	for _, provider := range aliases {
		fmt.Fprintf(out, "provider \"null\" {\nalias = %q\n}\n\n", strings.TrimPrefix(provider, "null."))
	}
}
