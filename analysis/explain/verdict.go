package explain

import (
	"cmp"
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
)

func verdict(s *inquiry, x *Explanation) phrase.Text {
	r := x.Telling
	findings := x.Of(r)
	if len(findings) > 0 && findings[0].Severity == Problem {
		top := findings[0]
		switch {
		case r == nil || top.Run == 0 || r.Progress == nil:
			return top.Summary
		case !top.decisive:
			return whereItStopped(r).Then(top.Summary)
		case len(r.Interrupts) > 0:
			return phrase.New("It was interrupted after {}.", phrase.Duration(r.Interrupts[0].At)).Then(top.Summary)
		case r.examined.open() != nil && !r.LastPhase().Walk:
			return phrase.New("Not deadlocked.").Then(top.Summary).Then(timeLeft(r.Progress))
		}
		return top.Summary
	}

	var text phrase.Text
	switch {
	case r == nil && len(s.Plans) > 0:
		return phrase.New("No problem found in {}: nothing is replaced or churned by the service's own changes.", phrase.Plural(len(s.Plans), "plan"))
	case r == nil && len(s.Graphs) > 0:
		return phrase.New("The graph has no cycle. The inputs hold no run to explain.")
	case r == nil:
		return phrase.New("The inputs hold no run to explain.")
	case r.Progress != nil:
		text = whereItStopped(r)
	case r.Outcome == run.Failed:
		text = phrase.New("The {} did not finish.", phrase.Command(r.Command))
	case mostlyUnexplained(r):
		text = phrase.New("No cause found: this {} leaves {} of {} unexplained.",
			detail(r.Detail), phrase.Duration(r.Account[timeline.Unexplained]), phrase.Duration(r.Duration)).Then(longestSilence(r))
	case r.Outcome == run.Completed && len(findings) > 0:
		return findings[0].Summary.Then(phrase.New("The {} completed, and that is too little to call a problem.", phrase.Command(r.Command)))
	case r.Outcome == run.Completed && r.Detail == run.PlainConsole:
		text = phrase.New("No problem found: the {} completed.", phrase.Command(r.Command))
	case r.Outcome == run.Completed && r.Duration < r.Tick:
		text = phrase.New("No problem found: the {} completed within a second.", phrase.Command(r.Command))
	case r.Outcome == run.Completed:
		text = phrase.New("No problem found: the {} completed in {}.", phrase.Command(r.Command), phrase.Duration(r.Duration))
	default:
		text = phrase.New("No problem found in {}; the input does not show how the {} ended.", phrase.Duration(r.Duration), phrase.Command(r.Command))
	}
	if len(findings) > 0 {
		text = text.Then(findings[0].Summary)
	}
	return text.Then(unsettledReplacement(s))
}

func longestSilence(r *Run) phrase.Text {
	if len(r.Silences) == 0 {
		return phrase.Text{}
	}
	silence := slices.MaxFunc(r.Silences, func(a, b run.Silence) int { return cmp.Compare(a.Duration(), b.Duration()) })
	text := phrase.New("The longest silence, {}, follows line {}", phrase.Duration(silence.Duration()), phrase.Line(silence.Line))
	for _, op := range slices.Backward(r.Operations) {
		if op.Called != run.Unknown && op.Called <= silence.Start && !op.Finished() {
			return phrase.New("{}; the last operation to start before it was {}.", text, phrase.Address(op.Address))
		}
	}
	return phrase.New("{}.", text)
}

// unsettledReplacement mentions a replacement that the user and the service could equally have caused.
func unsettledReplacement(s *inquiry) phrase.Text {
	if len(s.Plans) == 0 {
		return phrase.Text{}
	}
	p := s.Plans[len(s.Plans)-1]
	for _, c := range p.Changes {
		i := slices.IndexFunc(c.Attributes, func(a plan.Attribute) bool { return a.ForcesReplacement && !a.Unknown })
		if p.Printed && c.Action == plan.Replace && !c.Requested && i >= 0 {
			return phrase.New("It replaces {} because of {}; a printed plan does not show whether you or the service changed that.",
				phrase.Address(c.Address), phrase.Attribute{Resource: c.Address, Name: c.Attributes[i].Name})
		}
	}
	return phrase.Text{}
}

func mostlyUnexplained(r *Run) bool {
	unexplained := r.Account[timeline.Unexplained]
	return unexplained >= problemTime && 2*unexplained >= r.Duration
}

func whereItStopped(r *Run) phrase.Text {
	how := phrase.New("The input ends after {}", phrase.Duration(r.Duration))
	switch {
	case len(r.Interrupts) > 0:
		how = phrase.New("It was interrupted after {}", phrase.Duration(r.Interrupts[0].At))
	case r.CutShort:
		how = phrase.New("The file is cut short after {}", phrase.Duration(r.Duration))
	case r.Detail == run.PlainConsole && len(r.Progress.Running) == 0 && r.Progress.Working:
		return phrase.New("The console ends with no operation under way. Terraform prints nothing while it builds graphs, so only a log can show what it was doing.")
	case r.Detail == run.PlainConsole:
		how = phrase.New("The console ends")
	}
	return phrase.New("{}, when the {} was {}.", how, phrase.Command(r.Command), r.Progress.Activity).Then(timeLeft(r.Progress))
}

func timeLeft(p *Progress) phrase.Text {
	if p.Left <= 0 {
		return phrase.Text{}
	}
	return phrase.New("That had about {} to go.", phrase.Duration(p.Left))
}

func detail(d run.Detail) phrase.Text {
	return [...]phrase.Text{
		run.PlainConsole: phrase.New("console"), run.JSONConsole: phrase.New("console"),
		run.Info: phrase.New("INFO log"), run.Debug: phrase.New("DEBUG log"), run.Trace: phrase.New("log"),
	}[d]
}

// recordTrace gives the command that records the best input. r may be nil.
func recordTrace(r *run.Run, e engine.Engine) phrase.Text {
	var command phrase.Arg = phrase.New("COMMAND")
	if r != nil && r.Command.Name != "" {
		command = phrase.Command(r.Command)
	}
	return phrase.New("Record a full log: `TF_LOG=TRACE TF_LOG_PATH=run.log {} {}`, with your usual arguments.", phrase.Binary(e), command)
}

func hints(s *inquiry, x *Explanation) []phrase.Text {
	list := []phrase.Text{}
	add := func(when bool, text phrase.Text) {
		if when {
			list = append(list, text)
		}
	}
	e := s.Engine(nil)
	if r := x.Telling; r != nil {
		e = r.Release
		add(r.Detail < run.Trace, phrase.New("This {} does not time graph steps or waits.", detail(r.Detail)).Then(recordTrace(r.Run, e)))
		add(!r.TimesOperations() && len(r.Operations) > 0, phrase.New("Pass the run's console output too: it says how long each operation took."))
		add(r.TimesOperations() && r.Account[timeline.Providers] > 0 && len(r.CriticalPath) == 0,
			phrase.New("For the critical path, pass the graph too: `{} graph -type=plan > graph.dot`.", phrase.Binary(e)))
		add(r.Detail.IsLog() && r.Console == "" && (r.Outcome == run.Failed || r.Lock.Awaited()),
			phrase.New("Pass the run's console output too: errors, and the holder of a lock, are printed there."))
	} else if len(s.Plans) == 0 && len(x.Findings) == 0 {
		list = append(list, recordTrace(nil, e), phrase.New("To find what is costly without running anything, use `tfgraph hotspots`."))
	}
	if len(s.Plans) == 0 {
		return list
	}
	last := s.Plans[len(s.Plans)-1]
	explained := slices.ContainsFunc(x.Findings, func(f Finding) bool { return f.Facts.Attribute != "" && f.Severity == Problem })
	churns := slices.ContainsFunc(last.Changes, func(c plan.Change) bool { return changes(&c) })
	add(churns && !explained && last.Printed, phrase.New(
		"A printed plan hides most drift. To learn whether the service causes these changes, pass `{} show -json PLAN > plan.json`.", phrase.Binary(e)))
	add(churns && !explained && len(s.Plans) == 1 && !last.Printed, phrase.New("If these changes come back after every apply, pass two successive plans together."))
	return list
}
