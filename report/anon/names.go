// Package anon decides what of the user's text may leave the machine. Text passes only if it
// is on an allow-list; all else becomes a numbered pseudonym, which unlike a hash no dictionary reverses.
package anon

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tfgraph/analysis"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
)

// series is a sequence of pseudonyms: its letter, then a number.
type series struct{ letter, meaning string }

var (
	moduleSeries    = series{"m", "module"}
	keySeries       = series{"k", "key"}
	typeSeries      = series{"t", "type"}
	attributeSeries = series{"attr", "attribute"}
	providerSeries  = series{"p", "provider"}
	aliasSeries     = series{"a", "alias"}
	otherSeries     = series{"node", "node"}

	kindSeries = map[addr.Kind]series{
		addr.KindResource: {"r", "resource"}, addr.KindData: {"d", "data source"}, addr.KindEphemeral: {"e", "ephemeral resource"},
		addr.KindOutput: {"o", "output"}, addr.KindLocal: {"l", "local value"}, addr.KindVariable: {"v", "variable"},
		addr.KindCheck: {"c", "check"}, addr.KindAction: {"act", "action"},
	}
)

// numbering counts distinct texts from 1.
type numbering map[string]int

func (seen numbering) of(text string) int {
	if seen[text] == 0 {
		seen[text] = len(seen) + 1
	}
	return seen[text]
}

// Names is the phrase.Voice of whatever is shared. It is not safe for concurrent use.
type Names struct {
	real   bool
	given  map[series]numbering
	hidden numbering
}

// Real keeps addresses, and still no values, messages, paths, hosts or users.
func Real() *Names { return &Names{real: true, hidden: numbering{}} }

// Pseudonyms numbers the graph's names, hottest first, so that all that is made from the same inputs agrees.
// A name has one pseudonym wherever it occurs, which keeps the calls of one module alike.
func Pseudonyms(results *analysis.Results) *Names {
	n := &Names{given: map[series]numbering{}, hidden: numbering{}}
	if hot, err := results.Hotspots(); err == nil {
		for _, m := range hot.Modules {
			n.Address(m.Name)
		}
		for _, node := range hot.Nodes {
			n.Local(hot.Graph.Address(node.ID))
		}
	}
	return n
}

// AreReal reports whether addresses are left as they are.
func (n *Names) AreReal() bool { return n.real }

func (n *Names) pseudonym(s series, name string) string {
	if n.real {
		return phrase.Printable(name)
	}
	if n.given[s] == nil {
		n.given[s] = numbering{}
	}
	return s.letter + strconv.Itoa(n.given[s].of(name))
}

// Words are tfgraph's own.
func (n *Names) Words(text string) string { return text }

// Address rebuilds a name from its parts, so that nothing unparsed is carried over.
func (n *Names) Address(address string) string {
	a := addr.Parse(address)
	parts := n.Calls(a.ModuleInstance)
	if a.Kind != addr.KindModule {
		parts = append(parts, n.Local(a)+n.key(a.Key))
	}
	return strings.Join(parts, ".") + publicSuffix(a.Suffix)
}

// Calls returns the steps of a module's path, such as module.m1[0] and module.m2.
func (n *Names) Calls(module string) []string {
	var calls []string
	for i, part := range addr.Split(module, ".") {
		if i%2 == 1 {
			name, _, _ := strings.Cut(part, "[")
			calls = append(calls, "module."+n.pseudonym(moduleSeries, name)+n.key(part[len(name):]))
		}
	}
	return calls
}

// Local is the address inside its module, without key or suffix.
func (n *Names) Local(a addr.Address) string {
	switch {
	case a.Kind == addr.KindModule:
		return "module." + n.Label(a)
	case a.Kind == addr.KindProvider, a.Kind == addr.KindBookkeeping && strings.HasPrefix(a.Local(), "provider"):
		return "provider." + n.Provider(ParseProvider(a))
	case a.Local() == "root", slices.Contains([]string{"provisioner.local-exec", "provisioner.remote-exec", "provisioner.file"}, a.Local()):
		return a.Local()
	case a.Kind == addr.KindResource:
		return n.resourceType(a.Type) + "." + n.Label(a)
	case a.Kind.HasType():
		return a.Kind.String() + "." + n.resourceType(a.Type) + "." + n.Label(a)
	case a.Kind == addr.KindVariable:
		return "var." + n.Label(a)
	case kindSeries[a.Kind] != series{}:
		return a.Kind.String() + "." + n.Label(a)
	}
	return n.pseudonym(otherSeries, a.Local())
}

// Label is a block's own name. Two types with one name get two pseudonyms, so a label needs no type to be unique.
func (n *Names) Label(a addr.Address) string {
	switch {
	case a.Kind == addr.KindModule:
		return n.pseudonym(moduleSeries, a.Name)
	case a.Kind.HasType() && !n.real:
		return n.pseudonym(kindSeries[a.Kind], a.Type+"."+a.Name)
	}
	return n.pseudonym(kindSeries[a.Kind], a.Name)
}

func (n *Names) resourceType(name string) string {
	if n.real || public().hasType(name) {
		return phrase.Printable(name)
	}
	if provider, _, _ := strings.Cut(name, "_"); public().providers[provider] {
		return provider + "_" + n.pseudonym(typeSeries, name)
	}
	return n.pseudonym(typeSeries, name)
}

// key keeps the index of a count. The keys of for_each are quoted, even if they are numbers.
func (n *Names) key(key string) string {
	const indexBits = 20
	if index, err := strconv.ParseUint(strings.Trim(key, "[]"), 10, indexBits); err == nil {
		return fmt.Sprintf("[%d]", index)
	}
	if n.real || key == "" {
		return phrase.Printable(key)
	}
	return `["` + n.pseudonym(keySeries, key) + `"]`
}

// Attribute keeps a name made of common words, on a resource whose type is kept.
func (n *Names) Attribute(resource, name string) string {
	if public().hasType(addr.Parse(resource).Type) && public().hasWords(name) {
		return name
	}
	return n.pseudonym(attributeSeries, name)
}

// Term keeps well-known providers, graph steps and error codes.
func (n *Names) Term(kind phrase.TermKind, name string) string {
	switch {
	case kind == phrase.ProviderName:
		return n.Provider(ProviderConfig{Name: name})
	case kind == phrase.StepName && public().steps[strings.TrimSuffix(name, "Transformer")],
		kind == phrase.ErrorCode && public().errors[strings.TrimSuffix(name, "Exception")]:
		return name
	}
	return n.Private(name)
}

// Private shows only whether two texts are the same. Not even the map has them.
func (n *Names) Private(text string) string { return fmt.Sprintf("<hidden %d>", n.hidden.of(text)) }

// WriteMap writes the way back: a line of pseudonym, kind and real name, parted by tabs, for each one given so far.
func (n *Names) WriteMap(out io.Writer) error {
	w := bufio.NewWriter(out)
	for _, s := range slices.SortedFunc(maps.Keys(n.given), func(a, b series) int { return strings.Compare(a.letter, b.letter) }) {
		names := make([]string, len(n.given[s]))
		for name, number := range n.given[s] {
			names[number-1] = name
		}
		for i, name := range names {
			fmt.Fprintf(w, "%s%d\t%s\t%s\n", s.letter, i+1, s.meaning, phrase.Printable(name))
		}
	}
	return w.Flush()
}
