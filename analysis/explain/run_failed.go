package explain

import (
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
)

// RunFailed is the finding of last resort.
const RunFailed ID = "run-failed"

// findOtherFailure reports a failed run whose cause no other finding names.
func findOtherFailure(c *runCase, f *Finding) bool {
	if c.Outcome != run.Failed || c.hasDecisiveFinding() {
		return false
	}
	f.Severity, f.Basis, f.decisive = Problem, Untimed, true
	if len(c.Errors) == 0 {
		// A log with a part missing looks the same, so this alone is no alarm.
		f.Severity, f.Summary = Note, phrase.New("It stopped before its work was done, and the input does not say why.")
		if n := len(c.Prompts); n > 0 && c.Prompts[n-1].Variable == "" && c.LastPhase() != nil && c.LastPhase().Stage != run.StageApply {
			f.Summary = phrase.New("It stopped at the question for approval, so the answer was not yes.")
			f.advise(phrase.New("Nothing was changed. Run it again and type yes to go on."))
		} else {
			f.advise(phrase.New("Errors in the configuration, and some interrupts, are printed and not logged. Pass the run's console output too."))
		}
		f.cite(c.At(c.LastLine), phrase.New("the last line"))
		return true
	}
	for _, e := range c.Errors {
		if e.Address != "" && len(f.Subjects) < maxSubjects && !slices.Contains(f.Subjects, e.Address) {
			f.Subjects = append(f.Subjects, e.Address)
		}
		f.cite(e.Position, phrase.New("an error"))
	}
	first := c.Errors[0]
	message := phrase.New("The message is: {}", phrase.Private(first.Summary))
	if !first.Printed || slices.ContainsFunc(c.inquiry.Plans, func(p *plan.Plan) bool { return p.Reveals(first.Summary) }) {
		message = phrase.New("The message, which may hold secrets, is at line {}.", phrase.Line(first.Line))
	}
	if first.Summary == "" {
		message = phrase.New("This release does not log the message.")
	}
	if f.Summary = phrase.New("It failed with an error.").Then(message); first.Address != "" {
		f.Summary = phrase.New("It failed with an error from {}.", phrase.Address(first.Address)).Then(message)
	}
	if len(c.Errors) > 1 {
		f.detail(phrase.New("There are {} in all.", phrase.Plural(len(c.Errors), "error")))
	}
	f.advise(phrase.New("The failure is none of the kinds that tfgraph knows. Start from the first error; later ones often follow from it."))
	return true
}
