package console

import (
	"bytes"
	"regexp"
	"strings"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

var (
	progressLine = regexp.MustCompile(`^([\w-]+\..*?)(?: \(deposed[^)]*\))?: ` +
		`(Creating|Destroying|Modifying|Reading|Refreshing state|Still \w+|\w+ complete|Provisioning with)(?:\.\.\.| after | ')(.*)`)
	elapsed     = regexp.MustCompile(`(?:^|[\[( ])((?:\d+h)?(?:\d+m)?\d+s)(?:$| [\[(]| elapsed)`)
	startedVerb = map[string]run.Action{"Creating": run.ActionCreate, "Destroying": run.ActionDelete, "Modifying": run.ActionUpdate, "Reading": run.ActionRead}
)

// maxLineBytes is as much of a line as can matter; longer ones hold values.
const maxLineBytes = 16 << 10

// Text reads one line of plain output.
func (r *Reader) Text(raw []byte, number int) {
	if len(raw) == 0 {
		r.lastBlank = number
	}
	if len(raw) == 0 || bytes.HasPrefix(raw, []byte("  |")) { // a field of a log record
		return
	}
	line := strings.TrimRight(string(raw[:min(len(raw), maxLineBytes)]), " ")
	if r.readDiff(line, number) {
		return
	}
	line, framed := strings.CutPrefix(line, "│ ")
	// Terraform sets its errors apart. Those of a CI system, such as a cancelled job's, are not the run's.
	if !r.readError(line, number, framed || r.lastBlank == number-1) && !r.readProgress(line, number) {
		r.readStatus(line, number)
	}
}

// readProgress keeps a clock from the durations that operations report: when a line says
// that one has run for so long, at least that much has passed since it started.
func (r *Reader) readProgress(line string, number int) bool {
	if strings.HasPrefix(line, " ") || !strings.Contains(line, ": ") {
		return false
	}
	m := progressLine.FindStringSubmatch(line)
	if m == nil {
		return false
	}
	parsed, verb := addr.Parse(m[1]), m[2]
	if !parsed.Kind.IsResource() || parsed.Suffix != "" {
		return false
	}
	address := parsed.Instance()
	action, starts := startedVerb[verb]
	s := r.at(number, starts || verb == "Refreshing state")
	switch op := s.operation(address); {
	case starts && action == run.ActionRead && !s.planned:
		s.start(address, action, run.StagePlan)
	case starts:
		s.start(address, action, run.StageApply)
	case verb == "Refreshing state": // no line marks its end
		s.start(address, run.ActionNone, run.StagePlan)
		s.end(address, s.Duration, false)
	case op == nil:
	case verb == "Provisioning with":
		op.Provisioning = s.Duration
	default:
		var took time.Duration
		if times := elapsed.FindAllStringSubmatch(m[3], -1); times != nil && strings.HasPrefix(verb, "Still") {
			took, _ = time.ParseDuration(times[len(times)-1][1]) // the pattern admits only durations
		} else if times != nil {
			took, _ = time.ParseDuration(times[0][1])
		}
		s.advance(op.Called + took)
		if strings.HasSuffix(verb, "complete") {
			s.end(address, op.Called+took, false)
		}
	}
	return true
}

func (r *Reader) readStatus(line string, number int) {
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(line, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case starts("Acquiring state lock."):
		s := r.at(number, true)
		s.Lock.Requested = &run.Event{Position: s.position()}
	case starts("Releasing state lock."):
		s := r.at(number, false)
		if s.Lock.Acquired = s.Lock.Requested; len(s.Phases) == 0 && !s.planned && !s.over {
			s.conclude(run.Undetermined)
		}
	case starts("Plan: ") && strings.Contains(line, " to add"):
		r.at(number, true).finishPlan()
	case starts("No changes. "):
		r.at(number, false).finishPlan()
	case starts("Apply complete!", "Destroy complete!"):
		s := r.at(number, false)
		s.Command.Name = strings.ToLower(line[:strings.IndexByte(line, ' ')])
		s.conclude(run.Completed)
	case starts("Saved the plan to: ", "This plan was saved to: ", "Note: You didn't "):
		r.at(number, false).conclude(run.Completed)
	case starts("Apply cancelled.", "Destroy cancelled."):
		s := r.at(number, false)
		s.conclude(run.Failed)
	case starts("Interrupt received."):
		s := r.at(number, false)
		s.Interrupts = append(s.Interrupts, run.Event{At: s.Duration, Position: s.position()})
	case starts("  Enter a value:"):
		s := r.at(number, true)
		s.Prompts = append(s.Prompts, run.Prompt{Span: run.Span{Start: s.Duration, End: s.Duration}, Position: s.position(), Variable: r.asked})
		r.asked = ""
	case starts("var.") && !strings.Contains(line, " "):
		r.asked = line
	}
}
