package synth

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/hashicorp/go-hclog"
)

// logWriter writes records with the library that Terraform uses, on a clock of its own.
type logWriter struct {
	hclog.Logger
	now     time.Time
	written int64
	out     *bufio.Writer
	err     error
}

func (w *logWriter) Write(text []byte) (int, error) {
	w.written += int64(len(text))
	_, w.err = w.out.Write(text)
	return len(text), nil
}

func (w *logWriter) trace(format string, args ...any) {
	w.now = w.now.Add(20 * time.Microsecond)
	w.Trace(fmt.Sprintf(format, args...))
}

// WriteLog writes the TRACE log of an apply, as text or JSON. Like a real one it is mostly
// graph dumps, and more steps with dumps bring it up to minBytes.
func (s Spec) WriteLog(out io.Writer, minBytes int64, asJSON bool) error {
	if s.Shape == Cycles {
		return errors.New("a graph with cycles cannot be applied; choose another shape for a log")
	}
	w := &logWriter{now: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC), out: bufio.NewWriterSize(out, 64<<10)}
	w.Logger = hclog.New(&hclog.LoggerOptions{Output: w, Level: hclog.Trace, JSONFormat: asJSON, TimeFn: func() time.Time { return w.now }})
	w.Info("Terraform version: " + release)
	w.Info(`CLI args: []string{"terraform", "apply", "-auto-approve"}`)
	w.Info("backend/local: starting Apply operation")

	w.Debug("Building and walking plan graph for NormalMode")
	s.logBuild(w, s.dump(" (expand)"), minBytes)
	w.Debug("Starting graph walk: walkPlan")
	logRoot(w)
	w.Debug("Building and walking apply graph for NormalMode plan")
	s.logBuild(w, s.dump(""), 0)
	w.Debug("Starting graph walk: walkApply")
	s.logApply(w)
	logRoot(w)
	return errors.Join(w.err, w.out.Flush())
}

// dump is held in memory, because a record is one message.
func (s Spec) dump(resourceSuffix string) string {
	var text bytes.Buffer
	line := func(indent string, name []byte) {
		text.WriteString(indent)
		if block, expands := bytes.CutSuffix(name, []byte(" (expand)")); expands && bytes.Contains(name, []byte("null_resource")) {
			text.Write(block)
			text.WriteString(resourceSuffix)
		} else {
			text.Write(name)
		}
		text.WriteString(" - *terraform.node\n")
	}
	s.each(func(name []byte, dependencies [][]byte) {
		line("  ", name)
		for _, dependency := range dependencies {
			line("    ", dependency)
		}
	})
	return text.String() + "  ------"
}

func (s Spec) logBuild(w *logWriter, dump string, minBytes int64) {
	step := func(name string) {
		w.trace("Executing graph transform *terraform.%s", name)
		w.now = w.now.Add(time.Duration(s.Nodes) * time.Microsecond)
		w.trace("Completed graph transform *terraform.%s with new graph:\n%s", name, dump)
	}
	step("ConfigTransformer")
	for w.written < minBytes && w.err == nil {
		step("ReferenceTransformer")
	}
	step("TransitiveReductionTransformer")
}

func logRoot(w *logWriter) {
	w.trace(`vertex "root": starting visit (terraform.graphNodeRoot)`)
	w.trace(`vertex "root": visit complete`)
}

// logApply creates the resources one after another, which every shape's order allows.
func (s Spec) logApply(w *logWriter) {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	provider := w.Named("provider.terraform-provider-null_v3.2.4")
	for v := 0; v < s.Nodes && w.err == nil; v++ {
		if !s.isResource(v) {
			continue
		}
		address := s.appendAddress(nil, v)
		call := provider.With("tf_req_id", fmt.Sprintf("%032x", v), "tf_resource_type", "null_resource", "tf_rpc", "ApplyResourceChange")
		w.trace("vertex %q: starting visit (*terraform.NodeApplyableResourceInstance)", address)
		w.Debug(fmt.Sprintf("%s: applying the planned Create change", address))
		call.Trace("Received request")
		w.now = w.now.Add(time.Duration(1+random.IntN(20)) * time.Millisecond)
		call.Trace("Served request")
		w.trace("NodeAbstractResourceInstance.writeResourceInstanceState to workingState for %s", address)
		w.trace("statemgr.Filesystem: writing snapshot at terraform.tfstate")
		w.trace("vertex %q: visit complete", address)
	}
}
