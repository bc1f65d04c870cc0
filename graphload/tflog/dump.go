package tflog

import (
	"bytes"
	"fmt"

	"tfgraph/graphload/graph"
	"tfgraph/graphload/record"
	"tfgraph/graphload/source"
)

// MaxDumpBytes limits one graph dump.
const MaxDumpBytes = 1 << 30

// maxRuleBytes is room for the line of dashes and stray spaces. No vertex with its type is as short.
const maxRuleBytes = 14

// dump passes over the graph dumps that make up most of a log. It holds the text of the
// latest one, unparsed, because only the end of a build shows that it was the last.
type dump struct {
	open bool
	keep bool // it belongs to a top-level build
	// ruled dumps end in a line of dashes; the others, at a blank line or the next record.
	ruled    bool
	cutShort bool

	reading, latest []byte
	escaped         bool // latest is the inside of a JSON string
	err             error
}

// startsAt reports whether rec announces a dump, and prepares to read it.
func (d *dump) startsAt(rec *record.Record, keep bool) bool {
	message := rec.Message
	if len(message) == 0 || message[0] != 'C' && message[0] != '(' && message[0] != 'G' && message[0] != 'D' {
		return false
	}
	var body []byte
	if rec.JSON != nil {
		message, body, _ = bytes.Cut(message, []byte(`\n`))
	}
	if !bytes.HasSuffix(message, []byte(":")) {
		return false
	}
	switch message = bytes.TrimPrefix(message, []byte(nestedStep)); {
	case has(message, "Completed graph transform"):
		d.ruled = true
	case has(message, "Graph after step"), has(message, invalidGraph):
		d.ruled = false
	case has(message, "DestroyEdgeTransformer: "): // 0.12's temporary graph
		d.ruled, keep = false, false
	default:
		return false
	}
	if rec.JSON == nil {
		d.open, d.keep, d.reading = true, keep, d.reading[:0]
	} else if keep {
		d.latest, d.escaped = append(d.latest[:0], body...), true
	}
	return true
}

// read consumes the dump's lines in block and returns the rest.
func (d *dump) read(block source.Block) source.Block {
	data, at, complete := block.Data, 0, false
	for at < len(data) && d.open {
		length := bytes.IndexByte(data[at:], '\n')
		switch first := data[at]; {
		case first-'0' < 10: // the next record; no name starts with a digit
			d.open, complete = false, !d.ruled
			continue
		case length < 0:
			d.cutShort = true
			return source.Block{}
		case length <= maxRuleBytes && len(bytes.TrimSpace(data[at:at+length])) == 0:
			complete = !d.ruled && (at > 0 || len(d.reading) > 0)
			d.open = !complete
		case length <= maxRuleBytes && contains(data[at:at+length], "------"):
			d.open, complete = false, true
		}
		at += length + 1
		block.Line++
	}
	if d.keep {
		if len(d.reading)+at > MaxDumpBytes {
			d.err = fmt.Errorf("a graph dump is larger than %d MiB, which is tfgraph's limit", MaxDumpBytes>>20)
			return source.Block{Line: block.Line}
		}
		if d.reading = append(d.reading, data[:at]...); complete {
			d.latest, d.reading, d.escaped = d.reading, d.latest, false
		}
	}
	block.Data = data[at:]
	return block
}

func (d *dump) forget() { d.latest, d.keep = d.latest[:0], false }

// graph parses the latest dump. It returns nil if there is none.
func (d *dump) graph(form graph.Form, typed bool) (*graph.Graph, error) {
	text := d.latest
	if d.open && d.keep && !typed { // a cycle's dump can be the last thing in a log
		text = d.reading
	} else if d.escaped {
		text = record.AppendUnescaped(nil, text)
	}
	var b graph.Builder
	var vertex graph.Node
	for vertexIndent := -1; len(text) > 0; {
		var line []byte
		line, text = source.CutLine(text)
		indent := 0
		for indent < len(line) && line[indent] == ' ' {
			indent++
		}
		name := bytes.TrimRight(line[indent:], " ")
		if typed {
			name = withoutGoType(name)
		}
		if len(name) == 0 {
			continue
		}
		if vertexIndent < 0 {
			vertexIndent = indent
		}
		if node := b.Node(name); indent == vertexIndent {
			vertex = node
		} else {
			b.Edge(vertex, node)
		}
	}
	if b.Len() == 0 || b.Err() != nil {
		return nil, b.Err()
	}
	return b.Build(form), nil
}

// withoutGoType cuts NAME - GOTYPE. It returns nil for a line of another form.
func withoutGoType(line []byte) []byte {
	space := bytes.LastIndexByte(line, ' ')
	if space < 2 || line[space-1] != '-' || line[space-2] != ' ' {
		return nil
	}
	return line[:space-2]
}
