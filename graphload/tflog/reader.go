// Package tflog reads TF_LOG output, text or JSON, from Terraform 0.11 on and OpenTofu.
// It keeps what happened and the graphs that analysis needs, never the lines.
package tflog

import (
	"bytes"

	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
	"tfgraph/graphload/source"
)

// Others receives the lines that are not part of the log.
type Others interface {
	// Text gets a line and what follows it. Returning false stops Read before that line.
	Text(line, following []byte, number int) bool
	// Event gets a record of the -json console.
	Event(r *record.Record, number int)
}

// Reader reads the runs of one input, or of one unit in it.
type Reader struct {
	File, Unit string

	parser   record.Parser
	dump     dump
	current  *runReader
	finished []*run.Run
	err      error
}

// Read consumes block until others stops it, and returns what is left.
func (r *Reader) Read(block source.Block, others Others) (source.Block, error) {
	var rec record.Record
	for len(block.Data) > 0 && r.err == nil {
		if r.dump.open {
			if block = r.dump.read(block); len(block.Data) == 0 {
				break
			}
		}
		line, next := source.CutLine(block.Data)
		switch isRecord := r.parser.Parse(line, &rec); {
		case isRecord && bytes.HasSuffix(rec.Module, []byte(".ui")):
			others.Event(&rec, block.Line)
		case isRecord:
			r.record(&rec, block.Line, next != nil)
		case !others.Text(line, next, block.Line):
			return block, nil
		case r.current != nil && next == nil:
			r.current.CutShort = true
		case len(line) > 0 && r.startsLate(line, &rec):
			r.record(&rec, block.Line, true)
		}
		if r.current != nil && r.current.err != nil {
			r.err = r.current.err
			break
		}
		block.Data = next
		block.Line++
	}
	if r.err == nil {
		r.err = r.dump.err
	}
	return block, r.err
}

// startsLate finds the record that follows a prompt on its line, when both share a file.
func (r *Reader) startsLate(line []byte, rec *record.Record) bool {
	_, after, prompted := bytes.Cut(line[:min(len(line), 256)], []byte("Enter a value: "))
	return prompted && r.parser.Parse(line[min(len(line), 256)-len(after):], rec)
}

func (r *Reader) record(rec *record.Record, line int, whole bool) {
	if !whole && r.current != nil {
		r.current.CutShort = true // half a message can read as another one
		return
	}
	if r.current == nil || rec.Level == record.Info && r.current.endsAt(rec.Message) {
		if r.current != nil && r.current.recognised() {
			r.finished = append(r.finished, r.current.finish())
		}
		r.current = newRunReader(run.Position{File: r.File, Line: line}, r.Unit, &r.dump)
	}
	r.current.advance(rec, line)
	if r.dump.startsAt(rec, r.current.building()) {
		rec.Message, _, _ = bytes.Cut(rec.Message, []byte(`\n`))
	}
	r.parser.Unescape(rec)
	r.current.read(rec)
}

// Runs returns the runs so far. Reading can go on afterwards.
func (r *Reader) Runs() []*run.Run {
	runs := make([]*run.Run, 0, len(r.finished)+1)
	for _, finished := range r.finished {
		runs = append(runs, finished.Clone())
	}
	if r.current != nil && r.current.recognised() {
		r.current.CutShort = r.current.CutShort || r.dump.cutShort
		runs = append(runs, r.current.finish())
	}
	return runs
}

// Empty reports whether no record of Terraform's has been read. Other programs log in the same format.
func (r *Reader) Empty() bool {
	return len(r.finished) == 0 && (r.current == nil || !r.current.recognised())
}
