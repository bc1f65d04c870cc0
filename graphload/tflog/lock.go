package tflog

import (
	"slices"
	"time"

	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
)

// Core's retry loop logs nothing, so attempts show only in what each backend logs.
var (
	lockAttemptLines = []string{
		"statemgr.Filesystem: locking ", "LOCK http", "Attempting to lock remote state", "Locking remote state",
		"created consul lock session", `Executing HTTP remote state request for: "lock"`,
		"[aws-sdk-go] DEBUG: Request dynamodb/PutItem",
	}
	// Once it has the lock, Terraform reads the state.
	lockHeldLines = []string{"backend/local: reading remote state", "Locked remote state", "[aws-sdk-go] DEBUG: Request s3/GetObject"}
	unlockLines   = []string{
		"statemgr.Filesystem: unlocking ", "UNLOCK http", "Attempting to unlock remote state", "Unlocking remote state",
		`Executing HTTP remote state request for: "unlock"`, "[aws-sdk-go] DEBUG: Request dynamodb/DeleteItem",
	}
)

// minLockPause is a little less than the first sleep between attempts.
const minLockPause = 900 * time.Millisecond

// lockTries collects attempts in two ways: lines known to mark one, and, for backends that only
// log their HTTP requests, bursts of lines between the request for the lock and its end.
type lockTries struct {
	named, bursts []run.Event
	lastLine      time.Duration
}

func (t *lockTries) attempts() []run.Event {
	if len(t.named) > 0 {
		return slices.Clone(t.named)
	}
	return slices.Clone(t.bursts)
}

func hasAny(message []byte, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return has(message, prefix) })
}

func (r *runReader) readLock(message []byte, rec *record.Record) bool {
	cut(&message, "backend-s3: ")
	switch {
	case has(message, "backend/local: requesting state lock"):
		r.Lock.Requested = new(r.now())
	case hasAny(message, lockHeldLines), isBlobRequest(message, "GET "):
		r.lockAcquired()
	case hasAny(message, unlockLines):
		r.breakOff()
		r.Lock.Released, r.exiting = new(r.now()), true
	case r.Lock.Acquired != nil, len(r.Phases) > 0: // writing the state makes some of the same requests
		return false
	case hasAny(message, lockAttemptLines):
		r.lockAttempted()
		r.lockTries.named = append(r.lockTries.named, r.now())
		r.Lock.HTTP, r.Lock.Owner = has(message, "LOCK"), string(rec.Field("tf_backend.lock.who"))
	case r.Lock.Requested != nil && isBackendRequest(message, rec.Level), isBlobRequest(message, "HEAD "):
		r.lockAttempted()
		if t := &r.lockTries; len(t.bursts) == 0 || r.Duration-t.lastLine >= minLockPause {
			t.bursts = append(t.bursts, r.now())
		}
		r.lockTries.lastLine = r.Duration
		return false
	default:
		return false
	}
	return true
}

// isBackendRequest reports whether a line during the wait for the lock can be the backend's traffic.
func isBackendRequest(message []byte, level record.Level) bool {
	return has(message, "HTTP client ") || level == record.Debug && !has(message, "command: ") && !contains(message, "plugin")
}

// isBlobRequest recognises the azurerm backend, which asks for the lease's status with HEAD.
func isBlobRequest(message []byte, method string) bool {
	return has(message, method) && contains(message, ".blob.")
}

// lockAttempted takes the first attempt for the request, which is only logged at TRACE.
func (r *runReader) lockAttempted() {
	if r.Lock.Requested == nil {
		r.Lock.Requested = new(r.now())
	}
}

// lockAcquired is called for every line that a run without the lock could not have logged.
func (r *runReader) lockAcquired() {
	if !r.Lock.Awaited() {
		return
	}
	acquired := r.now()
	if tries := r.lockTries.named; r.Detail < run.Trace && len(tries) > 0 {
		acquired = tries[len(tries)-1] // the line that shows it came some time later
	}
	r.Lock.Acquired = &acquired
}
