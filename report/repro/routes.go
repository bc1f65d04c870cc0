package repro

import (
	"fmt"

	"tfgraph/graphload/addr"
)

// crossing is a reference that enters or leaves a module.
type crossing struct {
	module, target *block
	whole          bool
}

// reference is the expression for what r reads, in the module that scope calls. Where the input lacks
// the variables and outputs between two modules, as a state does, it adds some.
func (w *writer) reference(scope *block, r read) string {
	target, child := r.target, scope.callTowards(r.target)
	switch {
	case target.Kind == addr.KindOutput && target.in.in == scope:
		return w.output(target.in, w.names.Label(target.Address))
	case target.in == scope && target.Kind != addr.KindOutput:
		return w.value(r)
	case child != nil:
		return w.output(child, w.cross(child, r, func(name string) {
			value := w.dialect.expression(w.reference(child, r))
			fmt.Fprintf(&w.module(child).crossings, "output %q {\nvalue = %s\n}\n\n", name, value)
		}))
	}
	return "var." + w.cross(scope, r, func(name string) { w.variable(scope, name, []string{w.reference(scope.in, r)}) })
}

func (w *writer) cross(module *block, r read, declare func(name string)) string {
	key := crossing{module, r.target, r.whole}
	if w.crossings[key] == "" {
		m := w.module(module)
		m.crossed++
		w.crossings[key] = fmt.Sprint("via", m.crossed)
		declare(w.crossings[key])
	}
	return w.crossings[key]
}

func (w *writer) output(call *block, name string) string {
	if w.isCounted(call) {
		return w.address(call) + "[0]." + name
	}
	return w.address(call) + "." + name
}

// value is a string that depends on a block of the same module.
func (w *writer) value(r read) string {
	target, address := r.target, w.address(r.target)
	switch {
	case target.Kind == addr.KindModule:
		return "length(" + w.dialect.list([]string{address}) + ")"
	case target.Kind != addr.KindResource && target.Kind != addr.KindData:
		return address
	case !target.counted:
		return address + ".id"
	case target.count == 0:
		return `join("", ` + w.dialect.all(address) + ")"
	case r.whole:
		return "element(" + w.dialect.all(address) + ", 0)"
	}
	return w.dialect.first(address)
}

// address names a block inside its module.
func (w *writer) address(b *block) string {
	label := w.names.Label(b.Address)
	switch b.Kind {
	case addr.KindResource:
		return w.resourceType + "." + label
	case addr.KindData:
		return "data." + dataType + "." + label
	case addr.KindModule:
		return "module." + label
	case addr.KindVariable:
		return "var." + label
	}
	return "local." + label // an ephemeral resource has no state either
}
