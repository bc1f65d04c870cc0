package run

import (
	"strings"
	"time"

	"tfgraph/graphload/addr"
)

// Action is what an operation does to its object.
type Action string

const (
	ActionNone   Action = ""
	ActionCreate Action = "create"
	ActionUpdate Action = "update"
	ActionDelete Action = "delete"
	ActionRead   Action = "read"
)

// Operation is the visit of one resource instance. Any of its times can be Unknown.
// In order: its dependencies are done at Ready, it has a slot at Started, the provider works
// from Called to Returned, and the state is saved by Done.
type Operation struct {
	Position
	// Vertex is the node's name in the walked graph; Address has no suffix.
	Vertex, Address string
	Action          Action

	Ready, Started, Called, Returned, Done time.Duration
	// Provisioning is when its first provisioner began.
	Provisioning time.Duration
	Failed       bool
}

// NewOperation returns an operation with no known times.
func NewOperation(at Position, vertex, address string) Operation {
	return Operation{
		Position: at, Vertex: vertex, Address: address,
		Ready: Unknown, Started: Unknown, Called: Unknown, Returned: Unknown, Done: Unknown, Provisioning: Unknown,
	}
}

// Finished reports whether the input shows the operation's end.
func (o *Operation) Finished() bool { return o.Done != Unknown }

// UsesProvider goes by the convention that a resource's type starts with its provider's name.
func (o *Operation) UsesProvider(name string) bool {
	family, _, _ := strings.Cut(name, "-") // google-beta serves google_ types
	prefix, _, _ := strings.Cut(addr.Parse(o.Address).Type, "_")
	return prefix == family
}

// Slot is when the operation held a slot. end stands in for an end that was not seen.
func (o *Operation) Slot(end time.Duration) Span {
	done := firstKnown(o.Done, end)
	return Span{firstKnown(o.Started, o.Called, done), done}
}

// Work is when a provider or provisioner worked for it.
func (o *Operation) Work(end time.Duration) Span {
	returned := firstKnown(o.Returned, o.Done, end)
	return Span{firstKnown(o.Called, returned), returned}
}

// Queue is when it was ready and had no slot.
func (o *Operation) Queue(end time.Duration) Span {
	started := o.Slot(end).Start
	return Span{firstKnown(o.Ready, started), started}
}

// Saving is when its result was being written to the state.
func (o *Operation) Saving(end time.Duration) Span {
	done := firstKnown(o.Done, end)
	if o.Action == ActionNone || o.Action == ActionRead {
		return Span{done, done}
	}
	return Span{firstKnown(o.Returned, done), done}
}

func firstKnown(times ...time.Duration) time.Duration {
	for _, t := range times {
		if t != Unknown {
			return t
		}
	}
	return Unknown
}

// Call is one request to a provider, as the provider logged it. End is Unknown if it never returned.
type Call struct {
	Span
	Line                  int
	ID, RPC, ResourceType string
}

// RetryKind says why a request was made again.
type RetryKind uint8

const (
	// Throttled covers all that a client library retries by itself: rate limits, server and network errors.
	Throttled RetryKind = iota
	// Conflict is a write that lost to a concurrent one.
	Conflict
	// Refused is an error that the client library does not retry, though the provider may.
	Refused
	// Exhausted marks that the client library gave up.
	Exhausted
)

// Retry is one failed attempt of a provider's request to its service.
type Retry struct {
	Event
	Kind RetryKind
	// Provider is the plugin's short name. JSON logs leave it out for structured records.
	Provider string
	// CallID and ResourceType are empty where the provider does not log them.
	CallID, ResourceType string
	// Request names the service's method, and Code its error, where logged.
	Request, Code string
	// Attempt is the client library's own count, or 0. It rises by one within a series.
	Attempt int
	// Sleep is the announced pause. If it is zero the line was logged after the pause, or without one.
	Sleep time.Duration
}
