// Package dot reads the output of `terraform graph`, in every form since 0.7, as a stream.
//
// It is not a general DOT parser. Terraform writes one statement per line, and 0.11 and 0.12
// leave the quotes inside names unescaped, so only the line's structure can delimit them.
package dot

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"tfgraph/graphload/graph"
	"tfgraph/graphload/source"
)

// Reader reads one graph, from its `digraph` line to the closing brace.
type Reader struct {
	builder  graph.Builder
	depth    int
	full     bool // names start with "[root] "
	labelled bool
	red      []graph.Edge

	lastFrom     []byte // edges come sorted, so most share their first name with the one before
	lastFromNode graph.Node

	lastEscaped, lastUnescaped []byte
}

// Opens reports whether line begins a graph.
func Opens(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.HasPrefix(line, []byte("digraph")) && bytes.IndexByte(line, '{') > 0
}

// ErrCutShort is returned by Graph when the closing brace never came.
var ErrCutShort = errors.New("the graph is cut short: its closing brace is missing")

// Read consumes lines of block until the graph closes, and returns what is left.
// After an error the returned block starts at the line at fault.
func (r *Reader) Read(block source.Block) (rest source.Block, closed bool, err error) {
	for len(block.Data) > 0 && !closed {
		line, next := source.CutLine(block.Data)
		if err := r.statement(line); err != nil {
			if next == nil {
				err = ErrCutShort
			}
			return block, false, err
		}
		block.Data, closed = next, r.depth <= 0
		block.Line++
	}
	return block, closed, nil
}

func (r *Reader) statement(line []byte) error {
	for len(line) > 0 && line[0] <= ' ' {
		line = line[1:]
	}
	for len(line) > 0 && (line[len(line)-1] <= ' ' || line[len(line)-1] == ';') {
		line = line[:len(line)-1]
	}
	switch {
	case len(line) == 0:
	case line[0] == '"':
		if err := r.nodeOrEdge(line); err != nil {
			return err
		}
		return r.builder.Err()
	case line[0] == '}':
		r.depth--
	case line[len(line)-1] == '{' && (Opens(line) && r.depth == 0 || bytes.HasPrefix(line, []byte("subgraph"))):
		r.depth++
	case Opens(line) && r.depth > 0:
		return ErrCutShort
	case Opens(line), bytes.Contains(line, []byte("->")) && !bytes.Contains(line, []byte(`="`)):
		return errors.New("this line is not as `terraform graph` writes it: one statement per line, with quoted names")
	}
	return nil // an attribute of the drawing, or a stray line from another stream
}

func (r *Reader) nodeOrEdge(line []byte) error {
	var from graph.Node
	rest, known := bytes.CutPrefix(line, r.lastFrom)
	if known && len(r.lastFrom) > 0 {
		from = r.lastFromNode
	} else {
		name, after, err := r.cutName(line)
		if err != nil {
			return err
		}
		from = r.builder.Node(name)
		var isEdge bool
		if rest, isEdge = bytes.CutPrefix(after, []byte(" -> ")); !isEdge {
			r.labelled = r.labelled || len(after) > 0
			return nil
		}
		r.lastFrom, r.lastFromNode = append(r.lastFrom[:0], line[:len(line)-len(rest)]...), from
	}
	name, attributes, err := r.cutName(rest)
	if err != nil {
		return err
	}
	if to := r.builder.Node(name); len(attributes) > 0 && bytes.Contains(attributes, []byte(`"red"`)) {
		r.red = append(r.red, graph.Edge{From: from, To: to})
	} else {
		r.builder.Edge(from, to)
	}
	return nil
}

var errName = errors.New("a node's name has no closing quote")

// cutName splits text after the quoted name that it starts with, and unescapes the name.
func (r *Reader) cutName(text []byte) (name, rest []byte, err error) {
	if len(text) < 2 || text[0] != '"' {
		return nil, nil, errName
	}
	end := 1 + bytes.IndexByte(text[1:], '"')
	if end == 0 {
		return nil, nil, errName
	}
	name = text[1:end]
	if before := text[end-1]; before == '[' || bytes.IndexByte(name, '\\') >= 0 {
		unescaped := before == '['
		if end = closingQuote(text, unescaped); end < 0 {
			return nil, nil, errName
		}
		if name = text[1:end]; !unescaped {
			name = r.unescape(text[:end+1])
		}
	}
	name, full := bytes.CutPrefix(name, []byte("[root] "))
	r.full = r.full || full
	return name, text[end+1:], nil
}

// closingQuote finds the end of the name that text starts with. Where the name was written
// unescaped, a quote after a bracket opens a key, which has escapes of its own.
func closingQuote(text []byte, unescaped bool) int {
	inKey := false
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] != '"':
		case inKey:
			inKey = false
		case unescaped && text[i-1] == '[':
			inKey = true
		default:
			return i
		}
	}
	return -1
}

// unescape remembers the last name, since most escaped ones are the same provider again.
func (r *Reader) unescape(quoted []byte) []byte {
	if !bytes.Equal(quoted, r.lastEscaped) {
		plain, err := strconv.Unquote(string(quoted))
		if err != nil {
			return quoted[1 : len(quoted)-1]
		}
		r.lastEscaped, r.lastUnescaped = append(r.lastEscaped[:0], quoted...), append(r.lastUnescaped[:0], plain...)
	}
	return r.lastUnescaped
}

// Graph returns what was read. notice is not empty if some edges had to be inferred.
func (r *Reader) Graph() (g *graph.Graph, notice string, err error) {
	if r.depth > 0 {
		return nil, "", ErrCutShort
	}
	form := graph.FormUnknown
	switch {
	case !r.full:
		form = graph.FormResources
	case !r.labelled: // releases before 0.8 had no other type, and no labels
		form = graph.FormPlan
	}
	g = r.builder.Build(form)
	g, kept := restoreCycles(g, r.red)
	if kept > 0 {
		notice = fmt.Sprintf("%d of the red cycle edges had to be taken as real, because -draw-cycles hides a real edge under a red one; "+
			"a TF_LOG=TRACE log of the failing plan shows the exact loop", kept)
	}
	return g, notice, nil
}
