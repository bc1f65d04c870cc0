package repro

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tfgraph/graphload/addr"
	"tfgraph/report/anon"
)

const (
	dataType = "null_data_source"
	// Smaller instances are about the size of the stand-ins anyway.
	minPadding = 256
	maxPadding = 1 << 20
)

// writer turns a shape into HCL. Every name that it writes is a pseudonym or its own.
type writer struct {
	*shape
	dialect dialect
	names   *anon.Names

	aliases      map[anon.ProviderConfig]string
	resourceType string
	usesNull     bool

	modules   map[*block]*module
	crossings map[crossing]string
	// sources maps a module's text to its directory, so that calls of the same module share one.
	sources map[string]string
	taken   map[string]bool
	written []File
}

// module is the text of one call's module, and of the call's arguments.
type module struct {
	variables, locals, resources, outputs, crossings, arguments strings.Builder

	calls   []*block
	crossed int
	// aliases has those of the resources in and below it, with "" for the default configuration.
	aliases map[string]bool
}

func newWriter(s *shape, d dialect, names *anon.Names) *writer {
	w := &writer{
		shape: s, dialect: d, names: names, aliases: s.aliases(names), resourceType: "terraform_data",
		modules: map[*block]*module{}, crossings: map[crossing]string{}, sources: map[string]string{}, taken: map[string]bool{},
	}
	if w.usesNull = !d.terraformData || len(w.aliases) > 0; w.usesNull {
		w.resourceType = "null_resource"
	}
	w.usesNull = w.usesNull || slices.ContainsFunc(s.blocks, func(b *block) bool { return b.Kind == addr.KindData })
	for _, b := range s.blocks {
		if b.Kind == addr.KindResource {
			for call := b.in; call != nil; call = call.in {
				w.module(call).aliases[w.aliases[b.provider]] = true
			}
			w.module(nil).aliases[w.aliases[b.provider]] = true
		}
	}
	return w
}

func (w *writer) module(call *block) *module {
	if w.modules[call] == nil {
		w.modules[call] = &module{aliases: map[string]bool{}}
	}
	return w.modules[call]
}

// inOrder sorts by pseudonym, r2 before r10, so that calls of one module give the same text.
func inOrder(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

func (w *writer) files() []File {
	labels := make([]string, len(w.blocks))
	for i, b := range w.blocks {
		labels[i] = w.names.Label(b.Address)
	}
	byLabel := func(a, b *block) int { return inOrder(labels[a.index], labels[b.index]) }
	for _, b := range w.blocks {
		slices.SortStableFunc(b.reads, func(x, y read) int { return byLabel(x.target, y.target) })
	}
	for _, b := range slices.SortedStableFunc(slices.Values(w.blocks), byLabel) {
		w.declare(b, labels[b.index])
	}
	w.add("main.tf", w.text(nil))
	format(w.written)
	slices.SortFunc(w.written, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return w.written
}

func (w *writer) add(path, text string) {
	w.written = append(w.written, File{path, []byte(strings.TrimSpace(text) + "\n")})
}

// expressions returns what a block reads. Modules are apart where the block can have depends_on.
func (w *writer) expressions(b *block) (values, dependsOn []string) {
	for _, r := range b.reads {
		switch direct := r.target.in == b.scope() && r.target.Kind != addr.KindOutput; {
		case direct && (r.dependsOn || r.target.Kind == addr.KindModule && (b.Kind == addr.KindResource || b.Kind == addr.KindData || b.Kind == addr.KindOutput)):
			dependsOn = append(dependsOn, w.address(r.target))
		case r.dependsOn:
			dependsOn = append(dependsOn, w.reference(b.scope(), r))
		default:
			values = append(values, w.reference(b.scope(), r))
		}
	}
	return values, dependsOn
}

func (w *writer) declare(b *block, label string) {
	m := w.module(b.in)
	values, dependsOn := w.expressions(b)
	switch b.Kind {
	case addr.KindVariable:
		w.variable(b.in, label, values)
	case addr.KindOutput:
		fmt.Fprintf(&m.outputs, "output %q {\nvalue = %s\n", label, w.dialect.combine(values))
		w.dependsOn(&m.outputs, dependsOn)
		m.outputs.WriteString("}\n\n")
	case addr.KindModule:
		m.calls = append(m.calls, b)
		w.callArguments(b, values, dependsOn)
	case addr.KindResource, addr.KindData:
		w.resource(b, label, values, dependsOn)
	default:
		fmt.Fprintf(&m.locals, "%s = %s\n", label, w.dialect.combine(values))
	}
}

func (w *writer) variable(call *block, name string, values []string) {
	m := w.module(call)
	fmt.Fprintf(&m.variables, "variable %q {\ndefault = \"x\"\n}\n\n", name)
	if len(values) > 0 {
		fmt.Fprintf(&m.arguments, "%s = %s\n", name, w.dialect.combine(values))
	}
}

func (w *writer) isCounted(call *block) bool {
	return w.dialect.moduleArguments && (call.counted || slices.ContainsFunc(call.reads, func(r read) bool { return !r.dependsOn }))
}

func (w *writer) callArguments(call *block, values, dependsOn []string) {
	arguments := &w.module(call).arguments
	switch {
	case !w.isCounted(call):
	case len(values) > 0: // a list's length is known before its elements are
		fmt.Fprintf(arguments, "count = %d + 0 * length(%s)\n", call.count, w.dialect.list(values))
	default:
		fmt.Fprintf(arguments, "count = %d\n", call.count)
	}
	if w.dialect.moduleArguments {
		w.dependsOn(arguments, dependsOn)
	}
}

func (w *writer) dependsOn(out *strings.Builder, targets []string) {
	if len(targets) == 0 {
		return
	}
	for i := range targets {
		targets[i] = w.dialect.keyword(targets[i])
	}
	fmt.Fprintf(out, "depends_on = %s\n", dialect{}.list(targets))
}

func (w *writer) resource(b *block, label string, values, dependsOn []string) {
	out := &w.module(b.in).resources
	keyword, resourceType, attribute := "resource", w.resourceType, "triggers"
	if b.Kind == addr.KindData {
		keyword, resourceType, attribute = "data", dataType, "inputs"
	} else if resourceType == "terraform_data" {
		attribute = "triggers_replace"
	}
	fmt.Fprintf(out, "%s %q %q {\n", keyword, resourceType, label)
	if b.counted {
		fmt.Fprintf(out, "count = %d\n", b.count)
	}
	if alias := w.aliases[b.provider]; alias != "" && b.Kind == addr.KindResource && w.mixesProviders(b.in) {
		fmt.Fprintf(out, "provider = %s\n", w.dialect.keyword("null."+alias))
	}
	w.dependsOn(out, dependsOn)

	var entries []string
	if len(values) > 0 {
		entries = append(entries, "reads = "+w.dialect.combine(values))
	}
	if b.bytes >= minPadding {
		entries = append(entries, "padding = "+w.dialect.expression(fmt.Sprintf(`format("%%0%dd", 0)`, roughly(min(b.bytes, maxPadding)))))
	}
	if b.replaced {
		entries = append(entries, "replaced = "+w.dialect.expression("timestamp()"))
	}
	if len(entries) > 0 {
		fmt.Fprintf(out, "%s = {\n%s\n}\n", attribute, strings.Join(entries, "\n"))
	}
	out.WriteString("}\n\n")
}

// roughly keeps four binary digits, so that a size does not give away the length of a secret.
func roughly(bytes int64) int64 {
	step := int64(1)
	for bytes/step >= 16 {
		step *= 2
	}
	return (bytes + step/2) / step * step
}

// text returns a module's source, and writes those of the modules that it calls.
func (w *writer) text(call *block) string {
	m := w.module(call)
	var out strings.Builder
	w.providerBlocks(&out, call)
	out.WriteString(m.variables.String())
	if m.locals.Len() > 0 {
		fmt.Fprintf(&out, "locals {\n%s}\n\n", m.locals.String())
	}
	out.WriteString(m.resources.String())
	for _, child := range m.calls {
		parent := "../"
		if call == nil {
			parent = "./modules/"
		}
		fmt.Fprintf(&out, "module %q {\nsource = %q\n%s", w.names.Label(child.Address), parent+w.source(child), w.module(child).arguments.String())
		w.passProviders(&out, child)
		out.WriteString("}\n\n")
	}
	return out.String() + m.outputs.String() + m.crossings.String()
}

func (w *writer) source(call *block) string {
	text := w.text(call)
	if w.sources[text] == "" {
		dir := w.names.Label(call.Address)
		if w.taken[dir] {
			dir = fmt.Sprintf("%s-%d", dir, len(w.sources))
		}
		w.sources[text], w.taken[dir] = dir, true
		w.add("modules/"+dir+"/main.tf", text)
	}
	return w.sources[text]
}
