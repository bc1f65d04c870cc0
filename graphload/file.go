package graphload

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tfgraph/graphload/console"
	"tfgraph/graphload/document"
	"tfgraph/graphload/dot"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
	"tfgraph/graphload/source"
	"tfgraph/graphload/state"
	"tfgraph/graphload/tflog"
)

// MaxPreambleBytes is how much other text may come before Terraform's.
const MaxPreambleBytes = 32 << 20

// file collects what one input holds.
type file struct {
	name    string
	units   []*unit
	byName  map[string]*unit
	graphs  []Graph
	states  []placedState
	plans   []*plan.Plan
	notices []string
	// skipped is the first document that was passed over. It is the fault if the file holds nothing else.
	skipped error
	// hasText is set by anything but white space, and hasProse by any line that is not a log record.
	hasText, hasProse bool
	recognised        bool
	bytes             int
}

type placedState struct {
	*state.State
	line int
}

// unit routes the lines of one program to the reader for their kind.
// Lines go to the log reader, which hands back those that are not its own.
type unit struct {
	*file
	log     tflog.Reader
	console console.Reader

	// At most one of dot and document is open, from line opened.
	dot      *dot.Reader
	document *documentPipe
	opened   int
	lastLine int
}

func newFile(name string) *file { return &file{name: name, byName: map[string]*unit{}} }

func (f *file) consume(block source.Block) error {
	f.hasText = f.hasText || len(bytes.TrimSpace(block.Data)) > 0
	f.bytes += len(block.Data)
	u := f.byName[block.Unit]
	if u == nil {
		u = &unit{file: f, log: tflog.Reader{File: f.name, Unit: block.Unit}, console: console.Reader{File: f.name, Unit: block.Unit}}
		f.units, f.byName[block.Unit] = append(f.units, u), u
	}
	for len(block.Data) > 0 {
		var closed bool
		var err error
		switch {
		case u.dot != nil:
			block, closed, err = u.dot.Read(block)
			err = withGraphRemedy(err)
		case u.document != nil:
			block, closed = u.document.write(block)
		default:
			block, err = u.log.Read(block, u)
		}
		if err == nil && closed {
			err = u.close(block.Line - 1)
		}
		if err != nil {
			return locate(err, f.name, block.Line)
		}
		u.lastLine = block.Line - 1
	}
	f.recognised = f.recognised || len(f.graphs)+len(f.states) > 0 || u.dot != nil || u.document != nil || !u.log.Empty() || !u.console.Empty()
	if !f.recognised && f.bytes > MaxPreambleBytes {
		return fmt.Errorf("its first %d MiB, which is tfgraph's limit, hold nothing that Terraform wrote; %s", MaxPreambleBytes>>20, usableInputs)
	}
	return nil
}

// Text implements tflog.Others.
func (u *unit) Text(line, following []byte, number int) bool {
	switch {
	case dot.Opens(line):
		u.dot, u.opened = &dot.Reader{}, number
	case opensDocument(line, following, !u.hasProse && u.log.Empty()):
		u.document, u.opened = openDocument(run.Position{File: u.name, Line: number}), number
	default:
		u.hasProse = u.hasProse || len(bytes.TrimSpace(line)) > 0
		u.console.Text(line, number)
		return true
	}
	u.hasProse = true
	return false
}

// Event implements tflog.Others.
func (u *unit) Event(r *record.Record, number int) {
	u.hasProse = true
	u.console.Event(r, number)
}

// close ends the open graph or document.
func (u *unit) close(line int) error {
	reader, pipe := u.dot, u.document
	u.dot, u.document = nil, nil
	if pipe != nil {
		switch result := pipe.close(); {
		case result.err == nil:
			if u.states = append(u.states, placedState{result.state, u.opened}); result.plan != nil {
				u.plans = append(u.plans, result.plan)
			}
		case errors.Is(result.err, document.ErrOtherJSON) || !u.log.Empty():
			u.skipped = cmp.Or(u.skipped, error(&Error{File: u.name, Line: u.opened, Err: result.err}))
		default:
			return &Error{File: u.name, Line: u.opened, Err: result.err}
		}
	}
	if reader != nil {
		g, notice, err := reader.Graph()
		if err != nil {
			return &Error{File: u.name, Line: line, Err: withGraphRemedy(err)}
		}
		if u.graphs = append(u.graphs, Graph{g, run.Position{File: u.name, Line: u.opened}}); notice != "" {
			u.notices = append(u.notices, u.name+": "+notice)
		}
	}
	return nil
}

func withGraphRemedy(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; save it again with `terraform graph -type=plan > graph.dot`", err)
}

const usableInputs = "tfgraph reads `terraform graph -type=plan > graph.dot`, a log from `TF_LOG=TRACE TF_LOG_PATH=run.log terraform …`, " +
	"console output, a state, and `terraform show -json`"

// ErrEmpty is returned for an input without any text.
var ErrEmpty = errors.New("it is empty, so the command that made it may have failed; " + usableInputs)

// finish closes what is open at the end of the input.
func (f *file) finish() error {
	for _, u := range f.units {
		if err := u.close(u.lastLine); err != nil {
			return err
		}
	}
	return nil
}

// check refuses a file that added nothing to in.
func (f *file) check(in *Inputs) error {
	if len(f.graphs)+len(f.states) > 0 || slices.ContainsFunc(in.Runs, func(r *run.Run) bool { return r.File == f.name || r.Console == f.name }) {
		return nil
	}
	if f.skipped != nil {
		return f.skipped
	}
	for _, u := range f.units {
		if _, strays := u.console.Runs(); len(strays) > 0 {
			e := strays[0].Errors[0]
			return &Error{File: f.name, Line: e.Line, Err: fmt.Errorf(
				"this is an error message (%q) and not a graph, log or state; fix that, then save `terraform graph -type=plan > graph.dot`", e.Summary)}
		}
	}
	if ext := filepath.Ext(f.name); ext == ".tf" || ext == ".tofu" {
		return &Error{File: f.name, Err: errors.New("this is one file of a configuration; pass its directory")}
	}
	if !f.hasText {
		return &Error{File: f.name, Err: ErrEmpty}
	}
	return &Error{File: f.name, Err: errors.New("it holds nothing that Terraform wrote; " + usableInputs)}
}

// abandon stops any decoder that is still waiting for input.
func (f *file) abandon() {
	for _, u := range f.units {
		if u.document != nil {
			u.document.close()
		}
	}
}
