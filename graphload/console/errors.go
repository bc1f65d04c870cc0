package console

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

const maxSummaryBytes = 300

var (
	lockField     = regexp.MustCompile(`^ +(ID|Who|Created): +(.+)$`)
	lockID        = regexp.MustCompile(`\bID=([\w-]+)`)
	crashedBinary = regexp.MustCompile(`terraform-provider-([a-zA-Z0-9-]+)`)
	crashErrors   = []string{"Plugin did not respond", "plugin crashed!", "transport is closing"}
	startErrors   = []string{"Failed to load plugin schemas", "Could not load plugin", "Failed to instantiate provider", "Unrecognized remote plugin message"}
)

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func (r *Reader) readError(line string, number int, setApart bool) bool {
	if summary, ok := strings.CutPrefix(line, "Error: "); ok && setApart {
		afterSuccess := len(r.runs) > 0 && r.runs[len(r.runs)-1].Outcome == run.Completed
		r.at(number, afterSuccess).addError(summary, "")
		return true
	}
	if len(r.runs) == 0 {
		return false
	}
	s := r.runs[len(r.runs)-1]
	const maxErrorLines = 40
	return len(s.Errors) > 0 && number-s.LastLine <= maxErrorLines && s.readErrorDetail(line, number)
}

func (s *session) addError(summary, address string) {
	e := run.Error{Position: s.position(), Address: address, Printed: true, Summary: strings.ToValidUTF8(summary[:min(len(summary), maxSummaryBytes)], "")}
	event := run.Event{At: s.Duration, Position: e.Position}
	switch members, isCycle := strings.CutPrefix(summary, "Cycle:"); {
	case isCycle:
		e.Summary, e.Cycle = "Cycle", addr.Split(strings.TrimSpace(members), ", ")
	case strings.Contains(summary, "acquiring the state lock"), strings.HasPrefix(summary, "Error locking state"):
		s.Lock.Refused = new(e.Position)
		s.readLockID(summary)
	case len(s.Crashes) > 0, len(s.Interrupts) > 0:
	case containsAny(summary, crashErrors), containsAny(summary, startErrors):
		crash := run.Crash{Event: event, Reason: e.Summary, NeverStarted: containsAny(summary, startErrors)}
		if m := crashedBinary.FindStringSubmatch(summary); m != nil {
			crash.Provider = m[1]
		}
		s.Crashes = append(s.Crashes, crash)
	}
	s.Errors = append(s.Errors, e)
	s.end(address, s.Duration, true)
	s.conclude(run.Failed)
}

// readErrorDetail reads a line below an error's summary.
func (s *session) readErrorDetail(line string, number int) bool {
	e := &s.Errors[len(s.Errors)-1]
	switch field := lockField.FindStringSubmatch(line); {
	case strings.HasPrefix(line, "  with ") && strings.HasSuffix(line, ",") && e.Address == "":
		e.Address = line[len("  with ") : len(line)-1]
		s.end(e.Address, s.Duration, true)
	case field != nil && s.Lock.Refused != nil:
		switch holder := &s.Lock.Holder; field[1] {
		case "ID":
			holder.ID = field[2]
		case "Who":
			holder.Who = field[2]
		case "Created":
			holder.Since, _ = time.Parse("2006-01-02 15:04:05.999999999 -0700 MST", field[2]) // stays zero if in another form
		}
	case e.Summary == "Cycle" && number == s.LastLine+1 && strings.HasPrefix(line, "  "): // one member per line, since 1.16
		e.Cycle = append(e.Cycle, strings.TrimSpace(line))
		s.LastLine = number
	default:
		if s.Lock.Refused != nil {
			s.readLockID(line)
		}
		return false
	}
	return true
}

func (s *session) readLockID(text string) {
	if m := lockID.FindStringSubmatch(text); m != nil {
		s.Lock.Holder.ID = m[1]
	}
}

// hasTerraformError reports whether an error is one that only Terraform prints.
func (s *session) hasTerraformError() bool {
	return s.Lock.Refused != nil || len(s.Crashes) > 0 ||
		slices.ContainsFunc(s.Errors, func(e run.Error) bool { return e.Cycle != nil || e.Address != "" })
}
