// Package plan models the changes of a plan, from `terraform show -json` or the console.
package plan

import (
	"slices"
	"strings"
	"time"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

// Plan holds values from the user's infrastructure. None may be printed unless Shows allows it.
type Plan struct {
	run.Position
	Engine engine.Engine
	Time   time.Time
	// Printed is set for a plan read from the console, which shows only part of the drift and values.
	Printed bool
	// MarksSensitive is false for releases whose JSON does not say which values are sensitive.
	MarksSensitive bool

	// Changes has what the plan would do, and Drift what the refresh found changed.
	Changes, Drift []Change
	// Objects has each instance's attributes as refreshed, by address.
	Objects map[string]Object
	// Reads lists, by instance address, the attributes on which some planned change depends.
	Reads map[string][]string
	// Secrets are the values that the plan marks sensitive.
	Secrets []string
}

// Shows reports whether v may be printed: the plan has sensitivity marks, and v holds no marked value.
func (p *Plan) Shows(v Value) bool {
	return p.MarksSensitive && !v.Sensitive && !slices.ContainsFunc(v.Leaves, p.Reveals)
}

// Reveals reports whether text holds a sensitive value.
func (p *Plan) Reveals(text string) bool {
	return slices.ContainsFunc(p.Secrets, func(secret string) bool { return strings.Contains(text, secret) })
}

// Object maps attribute names to values.
type Object map[string]Value

// Action is what happens to an object.
type Action uint8

const (
	Keep Action = iota
	Create
	Update
	Replace
	Delete
)

// Change is one instance's change.
type Change struct {
	run.Position
	Address string
	Action  Action
	// Requested is set for a replacement that was asked for: by -replace, taint or replace_triggered_by.
	Requested bool
	// Attributes has those that differ.
	Attributes []Attribute
}

// Attribute is a top-level attribute that differs.
type Attribute struct {
	Name          string
	Before, After Value
	// Unknown is set if After is, in part or whole, known only after the apply.
	Unknown           bool
	ForcesReplacement bool
}

// Attribute returns nil if the attribute does not differ.
func (c *Change) Attribute(name string) *Attribute {
	if i := slices.IndexFunc(c.Attributes, func(a Attribute) bool { return a.Name == name }); i >= 0 {
		return &c.Attributes[i]
	}
	return nil
}

// Value is an attribute's value, flattened. Null, empty and absent values all have no leaves.
type Value struct {
	// Leaves are its strings, numbers and booleans, in order.
	Leaves []string
	// List is set for a list or set of scalars.
	List      bool
	Sensitive bool
}

// Equal compares the leaves.
func (v Value) Equal(w Value) bool { return slices.Equal(v.Leaves, w.Leaves) }

// Empty reports whether the value is null or holds nothing.
func (v Value) Empty() bool { return len(v.Leaves) == 0 }
