package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

const (
	// minStuckTime is just under the five seconds after which Terraform first logs a wait.
	minStuckTime = 4 * time.Second
	// A file cut in mid-line shows nothing about how the run ended, so it takes longer to conclude anything.
	minStuckTimeIfCut = 60 * time.Second
)

func findStuckOperation(c *runCase, f *Finding) bool {
	if c.Outcome != run.Unfinished || c.hasDecisiveFinding() {
		return false
	}
	f.decisive = true
	if launch := c.pendingLaunch(); launch != nil && !c.CutShort {
		return stuckLaunch(c, f, launch)
	}
	walk := c.open()
	if walk == nil || !walk.Walk {
		return false
	}
	threshold := minStuckTime
	if c.CutShort {
		threshold = minStuckTimeIfCut
	}
	// While other operations keep finishing, the run is busy and not stuck.
	var lastFinish time.Duration
	for _, op := range c.OperationsOf(walk) {
		lastFinish = max(lastFinish, op.Done)
	}
	if c.Duration-lastFinish < threshold/2 {
		return false
	}
	var worst blocker
	for _, b := range c.blockers(walk) {
		if c.Duration-b.since < threshold || c.claimedOperations[b.operation] {
			continue
		}
		if len(f.Subjects) == 0 {
			worst = b
		}
		f.Subjects = append(f.Subjects, b.address)
		f.cite(b.at, phrase.New("{} starts, and never finishes", phrase.Address(b.address)))
	}
	if len(f.Subjects) == 0 {
		return false
	}
	c.weigh(f, c.Duration-worst.since, Measured)
	f.Summary = phrase.New("It had been {} for {} when the input ends", worst.activity(), phrase.Duration(c.Duration-worst.since))
	if len(worst.waiting) > 0 {
		f.Summary = phrase.New("{}, and {} had to wait.", f.Summary, phrase.List(phrase.Addresses(worst.waiting), 3))
	} else {
		f.Summary = phrase.New("{}.", f.Summary)
	}
	switch op := worst.operation; {
	case op == nil:
		f.advise(phrase.New("Check that the provider can reach its endpoints and credentials from this machine; it checks them when it is configured."))
	case op.Provisioning != run.Unknown:
		f.advise(phrase.New("Run the provisioner's command by hand. It may wait for input, for a host that is unreachable, or for a child process that holds its output open."))
	default:
		f.advise(
			phrase.New("Look at the object in the service's own console: the provider is waiting for it, not Terraform."),
			phrase.New("Set a `timeouts` block on the resource, if it has one, so that the run fails with the service's reason."))
	}
	f.advise(phrase.New("To stop the run, press Ctrl-C once and wait. A second one abandons the state."))
	return true
}

func (c *runCase) pendingLaunch() *run.Launch {
	for i := range c.Launches {
		launch := &c.Launches[i]
		if last := c.LastPhase(); launch.Ready || launch.Provider == "" || last != nil && last.Line > launch.Line {
			continue
		}
		// Outside a walk nothing is logged meanwhile, so the log cannot show how long it has been.
		if c.Duration-launch.Start >= minStuckTime || c.open() == nil && i == len(c.Launches)-1 {
			return launch
		}
	}
	return nil
}

func stuckLaunch(c *runCase, f *Finding, launch *run.Launch) bool {
	provider := phrase.Term{Kind: phrase.ProviderName, Name: launch.Provider}
	if c.weigh(f, c.Duration-launch.Start, Measured); c.Duration-launch.Start < time.Second {
		f.took(0, Untimed)
	}
	f.Subjects = []string{addr.KindProvider.String() + "." + launch.Provider}
	f.Summary = phrase.New("The {} provider was started and had not answered when the log ends.", provider)
	f.cite(launch.Position, phrase.New("the provider is started"))
	f.advise(
		phrase.New("Run the provider's binary by hand: it should at once say that it is a plugin. A virus scanner or an emulator for another processor can hold it up."),
		phrase.New("Check that the temporary directory is writable and that local sockets are allowed."))
	return true
}
