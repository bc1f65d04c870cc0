package explain

import (
	"slices"
	"strings"

	"tfgraph/analysis/phrase"
)

func findProviderCrash(c *runCase, f *Finding) bool {
	if len(c.Crashes) == 0 {
		return false
	}
	crash := c.Crashes[0]
	f.Severity, f.Basis, f.decisive = Problem, Untimed, true
	who := phrase.New("A provider")
	if crash.Provider != "" {
		who = phrase.New("The {} provider", phrase.Term{Kind: phrase.ProviderName, Name: crash.Provider})
	}
	for i := range c.Operations {
		if op := &c.Operations[i]; op.Failed && (crash.Provider == "" || op.UsesProvider(crash.Provider)) {
			f.Subjects, c.claimedOperations[op] = append(f.Subjects, op.Address), true
		}
	}
	for _, e := range c.Errors {
		if e.Address != "" && len(f.Subjects) == 0 {
			f.Subjects = append(f.Subjects, e.Address)
		}
	}
	f.Subjects = slices.Compact(f.Subjects)
	switch {
	case crash.NeverStarted:
		f.Summary = phrase.New("{} failed to start ({}).", who, phrase.Private(crash.Reason))
		f.advise(phrase.New("Run `{} init` again on this machine: the binary may be for another platform, damaged or not executable.", phrase.Binary(c.engine)))
	case len(f.Subjects) > 0:
		f.Summary = phrase.New("{} died ({}) while working on {}.", who, phrase.Private(crash.Reason), f.subjectList())
	default:
		f.Summary = phrase.New("{} died ({}).", who, phrase.Private(crash.Reason))
	}
	if len(f.Subjects) == 0 && crash.Provider != "" {
		f.Subjects = []string{"provider." + crash.Provider}
	}
	f.cite(crash.Position, phrase.New("the provider's end"))
	if len(c.Errors) > 0 && c.Errors[0].Position != crash.Position {
		f.cite(c.Errors[0].Position, phrase.New("the error that follows"))
	}
	if strings.Contains(crash.Reason, "killed") {
		f.advise(phrase.New("It was killed from outside, most often for lack of memory. Check the kernel's or the container's log; give the job more memory, or lower `-parallelism`."))
	} else if !crash.NeverStarted {
		f.advise(phrase.New("Upgrade the provider. If it still dies, report the stack trace in the console to the provider's maintainers."))
	}
	if c.Command.Applies() && !crash.NeverStarted {
		f.advise(phrase.New("Objects that it was creating may exist without being in the state. Look for them before you apply again."))
	}
	return true
}
