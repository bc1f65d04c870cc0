// Package tflog reads TF_LOG output, text or JSON, from Terraform 0.11 on and OpenTofu.
// It keeps what happened and the graphs that analysis needs, never the lines.
package tflog

import (
	"bytes"
	"cmp"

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
	next     *runReader // has only its release so far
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
		for len(line) > 0 && line[len(line)-1] == ' ' {
			line = line[:len(line)-1]
		}
		switch isRecord := r.parser.Parse(line, &rec); {
		case isRecord && bytes.HasSuffix(rec.Module, []byte(".ui")):
			others.Event(&rec, block.Line)
		case isRecord:
			r.record(&rec, block.Line, next != nil)
		case !others.Text(line, next, block.Line):
			return block, nil
		case len(line) > 0 && r.startsLate(line, &rec):
			r.record(&rec, block.Line, next != nil)
		case r.current != nil && next == nil && len(line) > 0: // part of a record, or other text
			r.current.CutShort = (line[0] <= '9' || line[0] == '{') && !contains(line, prompt)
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

const prompt = "Enter a value:"

// startsLate finds the record that follows a prompt on its line, when both share a file.
func (r *Reader) startsLate(line []byte, rec *record.Record) bool {
	_, after, prompted := bytes.Cut(line[:min(len(line), 256)], []byte(prompt+" "))
	return prompted && r.parser.Parse(line[min(len(line), 256)-len(after):], rec)
}

func (r *Reader) record(rec *record.Record, line int, terminated bool) {
	if r.current == nil {
		r.current = r.newRun(line)
	} else if rec.Level == record.Info && r.divert(rec, line) {
		return
	}
	// OpenTofu writes the first kind before the line that opens its run.
	if has(rec.Message, "OpenTelemetry") || r.current.foreign(rec) {
		return
	}
	r.current.advance(rec, line)
	if r.dump.startsAt(rec, r.current.ownsDump(rec.Message)) {
		rec.Message, _, _ = bytes.Cut(rec.Message, []byte(`\n`))
	}
	r.parser.Unescape(rec)
	r.current.read(rec)
	r.current.CutShort = !terminated && !r.current.looksWhole(rec)
}

// looksWhole tells a last line that only lost its newline, as in pasting, from one that was cut.
// It knows the lines on which a run can hang; after any other, the difference does not matter.
func (r *runReader) looksWhole(rec *record.Record) bool {
	if rec.JSON != nil {
		return bytes.HasSuffix(rec.JSON, []byte("}"))
	}
	for _, lead := range []string{"asking for input: ", " is waiting for ", ", waiting for: "} {
		if _, rest, ok := cutQuoted(after(rec.Message, lead)); ok && len(rest) == 0 {
			return true
		}
	}
	return len(r.lockTries.named) > 1 && r.Lock.Acquired == nil
}

func (r *Reader) newRun(line int) *runReader {
	return newRunReader(run.Position{File: r.File, Line: line}, r.Unit, &r.dump)
}

// divert handles the lines that open a run, and reports whether it took rec. Up to 0.14, Terraform
// starts itself as a plugin for each provisioner, and that process opens its part of the log in
// the same way; there a run only ends the one before it once its arguments are known.
func (r *Reader) divert(rec *record.Record, line int) bool {
	switch message := rec.Message; {
	case has(message, "Terraform version: "), has(message, "OpenTofu version: "):
		r.next = r.newRun(line)
		r.next.advance(rec, line)
		if r.next.read(rec); rec.Zoned {
			r.switchRun(line)
		}
		return true
	case r.next != nil && has(message, "Go runtime"):
		return true
	case !has(message, "CLI "):
	case contains(message, "internal-plugin"):
		r.next = nil
		return true
	case r.next != nil || has(message, "CLI args: ") && r.current.Command.Known:
		r.switchRun(line)
	}
	return false
}

func (r *Reader) switchRun(line int) {
	if r.current.recognised() {
		r.finished = append(r.finished, r.current.finish())
	}
	r.current, r.next = cmp.Or(r.next, r.newRun(line)), nil
	r.dump.forget()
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
