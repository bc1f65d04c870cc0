package console

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
)

// event is the part of a -json record that matters here.
type event struct {
	Type      string `json:"type"`
	Terraform string `json:"terraform"`
	Tofu      string `json:"tofu"`
	Hook      struct {
		Resource struct {
			Addr string `json:"addr"`
		} `json:"resource"`
		Action run.Action `json:"action"`
	} `json:"hook"`
	Changes struct {
		Operation string `json:"operation"`
	} `json:"changes"`
	Diagnostic struct {
		Severity string `json:"severity"`
		Summary  string `json:"summary"`
		Detail   string `json:"detail"`
		Address  string `json:"address"`
	} `json:"diagnostic"`
}

// Event reads one record of -json output. A record that does not decode was cut short, and is dropped.
func (r *Reader) Event(rec *record.Record, number int) {
	var e event
	if json.Unmarshal(rec.JSON, &e) != nil {
		return
	}
	if n := len(r.runs); n > 0 && e.Type == "version" {
		r.runs[n-1].finishAtNextRun()
	}
	s := r.at(number, e.Type == "version")
	now := time.Unix(0, rec.Clock).Add(-rec.Zone).UTC()
	if s.Start.IsZero() {
		s.Start, s.Detail, s.Tick = now, run.JSONConsole, time.Millisecond
	}
	s.advance(now.Sub(s.Start))

	switch address := e.Hook.Resource.Addr; e.Type {
	case "version":
		s.Engine = cmp.Or(engine.New(engine.OpenTofu, e.Tofu), engine.New(engine.Terraform, e.Terraform))
	case "refresh_start":
		s.start(address, run.ActionRead, run.StagePlan)
	case "apply_start":
		s.startApply(address, e.Hook.Action)
	case "refresh_complete", "apply_complete", "apply_errored":
		s.end(address, s.Duration, e.Type == "apply_errored")
	case "provision_start":
		if op := s.operation(address); op != nil {
			op.Provisioning = s.Duration
		}
	case "state_lock_acquire":
		s.Lock.Requested = &run.Event{At: s.Duration, Position: s.position()}
	case "change_summary":
		if operation := e.Changes.Operation; operation == "apply" || operation == "destroy" {
			s.Command.Name = operation
			s.conclude(run.Completed)
		} else {
			s.finishPlan()
		}
	case "diagnostic":
		if e.Diagnostic.Severity == "error" {
			s.addError(e.Diagnostic.Summary, e.Diagnostic.Address)
			for line := range strings.SplitSeq(e.Diagnostic.Detail, "\n") {
				s.readErrorDetail(line, number)
			}
		}
	}
}

func (s *session) startApply(address string, action run.Action) {
	switch action {
	case run.ActionRead:
		if !s.planned {
			s.start(address, action, run.StagePlan)
			return
		}
	case run.ActionCreate, run.ActionUpdate, run.ActionDelete:
	default:
		action = run.ActionUpdate
	}
	s.start(address, action, run.StageApply)
}

func (s *session) finishAtNextRun() {
	if s.planned && s.Command.Name == "plan" {
		s.conclude(run.Completed)
	}
	s.over = true
}
