package tflog

import (
	"bytes"
	"regexp"
	"slices"

	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
)

// pluginCount follows provider processes, whose exits are all that ends a walk below TRACE.
type pluginCount struct {
	running       int
	stoppedInWalk bool
	lastExit      int // a line
}

func (p pluginCount) stoppedAll() bool { return p.stoppedInWalk && p.running <= 0 }

var providerBinary = regexp.MustCompile(`terraform-provider-([a-zA-Z0-9-]+)(?:_v(\d+\.\d+\.\d+))?`)

var platformFolder = regexp.MustCompile(`\b(linux|darwin|windows|freebsd|openbsd|solaris)_(amd64|arm64|386|arm)\b`)

func providerIn(text []byte) run.Provider {
	if m := providerBinary.FindSubmatch(text); m != nil {
		return run.Provider{Name: string(m[1]), Version: string(m[2])}
	}
	return run.Provider{}
}

// readPlugin reads what core logs about provider processes.
func (r *runReader) readPlugin(message []byte, rec *record.Record) bool {
	if rec.Level == record.Error && (has(message, "plugin.(*GRPCProvider)") || has(message, "plugin6.(*GRPCProvider)")) {
		if len(r.Crashes) == 0 && len(r.Interrupts) == 0 && (contains(message, "Unavailable") || contains(rec.JSON, "Unavailable")) {
			r.Crashes = append(r.Crashes, run.Crash{Event: r.now(), Reason: "it stopped answering"})
		}
		return true
	}
	whole := rec.JSON
	if whole == nil {
		if whole = message; !cut(&message, "provider: ") && !cut(&message, "plugin: ") {
			return false
		}
	}
	switch {
	case has(message, "starting plugin"):
		r.lockAcquired()
		r.plugins.running++
		provider := providerIn(whole)
		if r.Platform == "" {
			r.Platform = string(platformFolder.Find(whole))
		}
		r.Launches = append(r.Launches, run.Launch{Span: r.instant(), Position: r.now().Position, Provider: provider.Name})
		if provider.Name != "" && !slices.Contains(r.Providers, provider) {
			r.Providers = append(r.Providers, provider)
		}
	case has(message, "using plugin"):
		r.pluginReady()
	case has(message, "plugin process exited"):
		r.plugins.running--
		r.plugins.stoppedInWalk, r.plugins.lastExit = true, r.LastLine
		r.readExit(whole)
	case has(message, "waiting for all plugin processes") && (r.walk == nil || len(r.walk.visits) == 0):
		r.exiting = true
	default:
		return false
	}
	return true
}

func (r *runReader) pluginReady() {
	if launch := r.pendingLaunch(); launch != nil {
		launch.End, launch.Ready = r.Duration, true
	}
}

func (r *runReader) pendingLaunch() *run.Launch {
	const concurrent = 64 // more launches than can be under way at once
	recent := r.Launches[max(len(r.Launches)-concurrent, 0):]
	if i := slices.IndexFunc(recent, func(l run.Launch) bool { return !l.Ready }); i >= 0 {
		return &recent[i]
	}
	return nil
}

var exitError = regexp.MustCompile(`error(?:=|":)"([^"]*)"`)

// readExit tells a crash from a shutdown. Core kills a provider that is slow to
// stop, so a signal is a crash only while an operation was under way.
func (r *runReader) readExit(line []byte) {
	reason := exitError.FindSubmatch(line)
	if reason == nil || len(r.Interrupts) > 0 || r.exiting {
		return
	}
	crash := run.Crash{Event: r.now(), Provider: providerIn(line).Name, Reason: summary(reason[1])}
	if launch := r.pendingLaunch(); launch != nil && launch.Provider == crash.Provider {
		crash.NeverStarted, launch.End = true, r.Duration
	}
	if bytes.HasPrefix(reason[1], []byte("signal: killed")) && !crash.NeverStarted && !r.providerIsBusy(crash.Provider) {
		return
	}
	r.Crashes = append(slices.DeleteFunc(r.Crashes, func(c run.Crash) bool { return c.Provider == "" }), crash)
}

func (r *runReader) providerIsBusy(provider string) bool {
	if r.walk == nil || r.Detail < run.Trace {
		return len(r.Crashes) > 0
	}
	return slices.ContainsFunc(r.Operations[r.LastPhase().FirstOperation:], func(op run.Operation) bool {
		return op.Called != run.Unknown && op.Returned == run.Unknown && !op.Finished() && op.UsesProvider(provider)
	})
}
