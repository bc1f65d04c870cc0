package graphload

import (
	"bytes"
	"io"

	"tfgraph/graphload/document"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
	"tfgraph/graphload/source"
	"tfgraph/graphload/state"
)

// opensDocument reports whether a JSON document begins at line. Amid other text it must
// name its version early on, as Terraform's do; an input's first line needs no such proof.
func opensDocument(line, following []byte, first bool) bool {
	line = bytes.TrimLeft(line, " \t")
	if len(line) == 0 || line[0] != '{' || bytes.HasPrefix(line, []byte(`{"@`)) {
		return false
	}
	const lookahead = 100
	head := line[:min(len(line), lookahead)]
	if len(bytes.TrimSpace(head)) == 1 {
		head = following[:min(len(following), lookahead)]
	}
	if bytes.Contains(head, []byte(`"terraform_version"`)) || bytes.Contains(head, []byte(`"format_version"`)) {
		return true
	}
	return first && !bytes.Contains(line, []byte(`"@timestamp"`))
}

// documentPipe streams lines into a decoder on another goroutine, so that a large state is never held whole.
type documentPipe struct {
	writer  *io.PipeWriter
	results chan documentResult
}

type documentResult struct {
	state *state.State
	plan  *plan.Plan
	err   error
}

func openDocument(at run.Position) *documentPipe {
	reader, writer := io.Pipe()
	p := &documentPipe{writer: writer, results: make(chan documentResult, 1)}
	go func() {
		var result documentResult
		result.state, result.plan, result.err = document.Read(reader, at)
		reader.Close()
		p.results <- result
	}()
	return p
}

// write passes on block up to the first place where the document can end: after a line
// that closes at the left margin, or after a document on one line. It returns the rest.
func (p *documentPipe) write(block source.Block) (rest source.Block, closed bool) {
	length := len(block.Data)
	if line, next := source.CutLine(block.Data); bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) && (line[0] == '{' || line[0] == '}') {
		length, closed = length-len(next), true
	} else if end := bytes.Index(block.Data, []byte("\n}")); end >= 0 {
		length = end + 1
	}
	_, err := p.writer.Write(block.Data[:length])
	block.Line += bytes.Count(block.Data[:length], []byte{'\n'})
	block.Data = block.Data[length:]
	return block, closed || err != nil // an error only means that the decoder has stopped
}

func (p *documentPipe) close() documentResult {
	p.writer.Close()
	return <-p.results
}
