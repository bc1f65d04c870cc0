package explain

import (
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

// findPrompt reports only a prompt that was never answered; the account of time shows the others.
func findPrompt(c *runCase, f *Finding) bool {
	if len(c.Prompts) == 0 || c.Outcome != run.Unfinished || c.CutShort || len(c.Interrupts) > 0 {
		return false
	}
	prompt := c.Prompts[len(c.Prompts)-1]
	if prompt.Answered {
		return false
	}
	f.decisive = true
	if c.weigh(f, prompt.Duration(), Measured); prompt.Duration() == 0 {
		f.Basis = Untimed
	}
	f.cite(prompt.Position, phrase.New("the question"))
	if prompt.Variable != "" {
		f.Subjects = []string{prompt.Variable}
		f.Summary = phrase.New("It asked for a value for {}, and has had no answer.", phrase.Address(prompt.Variable))
		f.advise(phrase.New("Give the value with `-var`, a .tfvars file or a TF_VAR_ environment variable."))
	} else {
		f.Summary = phrase.New("It asked for approval, and has had no answer.")
		f.advise(phrase.New("Type yes where it runs. In automation, apply a saved plan or pass `-auto-approve`."))
	}
	f.advise(phrase.New("Pass `-input=false` wherever nobody is watching, so that it fails at once instead of waiting."))
	if c.Lock.Acquired != nil {
		f.detail(phrase.New("It holds the state lock while it waits."))
	}
	return true
}
