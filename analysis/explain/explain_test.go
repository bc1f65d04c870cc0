package explain_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/internal/fixture"
)

type want struct {
	id explain.ID
	// subject matches the first subject; seconds is within a tenth, or a second.
	subject  string
	seconds  float64
	facts    explain.Facts
	outcome  run.Outcome
	says     string
	onlyNote bool
}

func (w want) check(t *testing.T, x *explain.Explanation) {
	t.Helper()
	i := slices.IndexFunc(x.Findings, func(f explain.Finding) bool { return f.ID == w.id })
	if i < 0 || i > 0 && !w.onlyNote {
		t.Fatalf("the verdict is %q, want %s", x.Verdict, w.id)
	}
	f := x.Findings[i]
	if (f.Severity == explain.Note) != w.onlyNote || len(f.Evidence) == 0 || len(f.Advice) == 0 {
		t.Errorf("severity %s, %d lines of evidence, %d of advice", f.Severity, len(f.Evidence), len(f.Advice))
	}
	if w.subject != "" && (len(f.Subjects) == 0 || !regexp.MustCompile(w.subject).MatchString(f.Subjects[0])) {
		t.Errorf("the subjects are %q, want %s first", f.Subjects, w.subject)
	}
	if miss := f.Seconds - w.seconds; w.seconds > 0 && max(miss, -miss) > max(1, w.seconds/10) {
		t.Errorf("%.1f s, want %.1f", f.Seconds, w.seconds)
	}
	got, wanted := reflect.ValueOf(f.Facts), reflect.ValueOf(w.facts)
	for field := range wanted.NumField() {
		if !wanted.Field(field).IsZero() && !reflect.DeepEqual(got.Field(field).Interface(), wanted.Field(field).Interface()) {
			t.Errorf("the facts are %+v, want %+v", f.Facts, w.facts)
		}
	}
	if w.outcome != "" && x.Telling.Outcome != w.outcome {
		t.Errorf("the run %s, want %s", x.Telling.Outcome, w.outcome)
	}
	if all := fmt.Sprint(x.Verdict, f.Summary, f.Details, f.Advice); !strings.Contains(all, w.says) {
		t.Errorf("%q is missing from %s", w.says, all)
	}
}

func TestRecordedFaults(t *testing.T) {
	type facts = explain.Facts
	for _, c := range []struct {
		recording, files string
		want
	}{
		{"outputs-65-hang-tf0.12", "destroy.trace.log", want{id: "output-fan-in", subject: `\.output\.`, seconds: 79, outcome: run.Unfinished,
			says: "Not deadlocked. 79 s of 89 s went to linking 396 outputs to their dependents, a known fault of 0.12 and earlier; it had reached output 259."}},
		{"outputs-20-tf0.12", "destroy.trace.log", want{id: "output-fan-in", facts: facts{Edges: 15438}, outcome: run.Completed, onlyNote: true}},
		{"layers-tf1.9", "destroy.trace.log", want{id: "instance-pairs", subject: "tier", facts: facts{Pairs: 90*140 + 90*60 + 140*60}, onlyNote: true}},
		{"cross-provider-tf1.9", "replace.trace.log", want{id: "cross-provider-checks", seconds: 16, says: "Upgrade to Terraform 1.11"}},
		{"module-depends-on-tf1.7", "plan.trace.log", want{id: "module-depends-on", subject: "^module.stage21$", says: "252 data sources"}},
		{"index-references-tf1.9", "plan.trace.log", want{id: "instance-references", subject: "record", facts: facts{Reads: 450 * 450}, onlyNote: true}},
		{"module-variables-tf1.11", "plan.trace.log", want{id: "large-graph", says: "9,000 variable nodes", onlyNote: true}},
		{"state-writes-tf1.3", "apply.trace.log", want{id: "state-writes", facts: facts{Writes: 260}, onlyNote: true}},
		{"critical-path-tf1.15", "apply.trace.log", want{id: "slow-operation", subject: "step1", seconds: 7, onlyNote: true}},
		{"parallelism-tf1.15", "apply.trace.log", want{id: "parallelism-limit", seconds: 15, facts: facts{Parallelism: 60}}},
		{"parallelism-tf1.15", "apply.console.txt graph-plan.dot", want{id: "parallelism-limit", seconds: 15}},
		{"provisioner-tf1.15", "apply.trace.log", want{id: "stuck-operation", subject: "bootstrap", seconds: 20, says: "null_resource.app had to wait"}},
		{"provisioner-tf1.15", "apply.console.txt", want{id: "stuck-operation", subject: "bootstrap", says: "a provisioner"}},
		{"provisioner-tf0.12", "apply.trace.log", want{id: "stuck-operation", subject: "seed", outcome: run.Unfinished}},
		{"provisioner-tf0.11", "apply.trace.log", want{id: "stuck-operation", subject: "null_resource.a", seconds: 10}},
		{"prompt-tf1.15", "plan.trace.log", want{id: "waiting-for-input", subject: "var.region"}},
		{"prompt-tf1.15", "plan.console.txt", want{id: "waiting-for-input", subject: "var.region"}},
		{"approval-tf1.15", "destroy.trace.log", want{id: "waiting-for-input", says: "approval"}},
		{"approval-tofu1.11", "no.trace.log", want{id: "run-failed", says: "not yes", onlyNote: true}},
		{"provider-crash-tf1.15", "apply.trace.log", want{id: "provider-crash", subject: "step1", outcome: run.Failed}},
		{"provider-crash-tf1.15", "apply.console.txt", want{id: "provider-crash", subject: "step1", outcome: run.Failed}},
		{"provider-crash-tofu1.11", "apply.trace.log", want{id: "provider-crash", says: "The time provider died (signal: killed)"}},
		{"lock-http-tf1.15", "waiter.trace.log", want{id: "state-lock", seconds: 47, facts: facts{Attempts: 7}, outcome: run.Completed}},
		{"lock-http-tf1.15", "timeout.console.txt timeout.trace.log holder.trace.log", want{id: "state-lock",
			facts: facts{Attempts: 5, Holder: "dev@build-7", LockTimeout: 52}, outcome: run.Failed, says: "held a lock from 14:41:37 to 14:42:16"}},
		{"lock-local-tf0.12", "waiter.trace.log", want{id: "state-lock", seconds: 47, facts: facts{Attempts: 7}, outcome: run.Completed}},
		{"lock-http-tf0.12", "waiter.trace.log waiter.console.txt", want{id: "state-lock", facts: facts{Attempts: 1}, says: "whatever `-lock-timeout` says"}},
		{"iam-conflict-tf1.15", "job-a.trace.log", want{id: "provider-retries", subject: "log_writer", outcome: run.Failed,
			facts: facts{Attempts: 5, Exhausted: true, Gaps: []float64{1, 2, 4, 8, 16}}}},
		{"iam-conflict-tf0.12", "recovers.trace.log", want{id: "provider-retries", facts: facts{Attempts: 4}, says: "went through", onlyNote: true}},
		{"iam-conflict-tf0.12", "job-a.trace.log job-b.trace.log job-c.trace.log", want{id: "lockstep-retries", facts: facts{Runs: 3}}},
		{"aws-throttle-tf1.15", "apply.trace.log", want{id: "provider-retries", subject: `setting\[2\]`, seconds: 116, facts: facts{Attempts: 7}}},
		{"aws-blocked-delete-tf1.15", "destroy.trace.log", want{id: "blocked-delete", subject: "aws_security_group.app", seconds: 66,
			facts: facts{Attempts: 11}, says: "aws_subnet.private: 8 attempts"}},
		{"cycle-tf0.12", "plan.trace.log", want{id: "cycle", outcome: run.Failed,
			says: "local.back → null_resource.ring2 → null_resource.ring1 → null_resource.ring0 → local.back"}},
		{"cycle-tofu1.11", "plan.trace.log", want{id: "cycle", says: "Break the edge from local.back to null_resource.ring2"}},
		{"cycle-tf1.15", "graph-plan.dot", want{id: "cycle", says: "ring2 → null_resource.ring1 → null_resource.ring0 → local.back"}},
		{"cycle-tf1.15", "plan.console.txt", want{id: "cycle", says: "does not give their order"}},
		{"aurora-zones-tf1.15", "plan1.show.json", want{id: "forced-replacement", subject: "aws_rds_cluster.orders", facts: facts{Attribute: "availability_zones"},
			says: "aws_rds_cluster_instance.orders[0], aws_rds_cluster_instance.orders[1] and null_resource.migrate"}},
		{"aurora-zones-tf1.15", "plan3.show.json plan1.show.json", want{id: "forced-replacement", says: "the difference came back"}},
		{"msk-order-tf1.15", "plan1.show.json", want{id: "unstable-value", facts: facts{Attribute: "bootstrap_brokers", Change: explain.Reordered}, says: "3 dependents"}},
		{"msk-order-tf1.15", "plan1.console.txt", want{id: "unstable-value", facts: facts{Change: explain.Reordered}}},
		{"msk-subset-tf0.12", "plan1.show.json plan2.show.json graph-plan.dot", want{id: "unstable-value", subject: "aws_msk_cluster.events",
			facts: facts{Change: explain.Subset}, says: "null_resource.consumer_sorted → local.sorted_brokers → aws_msk_cluster.events"}},
	} {
		t.Run(c.recording+"/"+c.files, func(t *testing.T) {
			t.Parallel()
			x := fixture.Results(t, c.recording, c.files).Explanation
			c.check(t, x)
			for _, r := range x.Runs {
				var total time.Duration
				for _, d := range r.Account {
					total += d
				}
				if total != r.Duration {
					t.Errorf("the account adds up to %v of %v", total, r.Duration)
				}
			}
		})
	}
}

func TestHealthyRunsHaveNoProblem(t *testing.T) {
	cases := [][2]string{
		{"aws-healthy-tf1.15", "destroy.trace.log plan1.show.json"}, {"prompt-answered-tf1.15", "plan.trace.log"}, {"prompt-answered-tf1.15", "plan.console.txt"},
		{"lock-http-tf1.15", "uncontended.trace.log"}, {"cross-provider-tf1.15", "replace.trace.log"}, {"healthy-tf1.15", "destroy.console.txt"},
	}
	for _, release := range strings.Fields("tf0.11 tf0.12 tf0.13 tf1.3 tf1.5 tf1.9 tf1.15 tofu1.11") {
		cases = append(cases, [2]string{"healthy-" + release, "apply.trace.log"}, [2]string{"healthy-" + release, "destroy.trace.log"})
	}
	for _, c := range cases {
		x := fixture.Results(t, c[0], c[1]).Explanation
		if len(x.Runs) != 1 || x.Runs[0].Outcome != run.Completed || slices.ContainsFunc(x.Findings, func(f explain.Finding) bool {
			return f.Severity == explain.Problem || f.ID == "cross-provider-checks"
		}) {
			t.Errorf("%v: %d runs; %s", c, len(x.Runs), x.Verdict)
		}
	}
}

func TestCriticalPath(t *testing.T) {
	for files, order := range map[string]string{
		"apply.trace.log": "012", "destroy.trace.log": "210",
		"ui.console.txt graph-plan.dot": "012", "apply.console.txt graph-default.dot": "012", "destroy.console.txt terraform.tfstate": "210",
	} {
		var got string
		for _, op := range fixture.Results(t, "critical-path-tf1.15", files).Explanation.Telling.CriticalPath {
			got += strings.TrimPrefix(op.Address, "time_sleep.step")
		}
		if got != order {
			t.Errorf("%s: the path is %s, want %s", files, got, order)
		}
	}
}

func TestTimeAtAnotherParallelism(t *testing.T) {
	r := fixture.Results(t, "parallelism-tf1.15", "apply.trace.log").Explanation.Telling
	for slots, want := range map[int]time.Duration{1: 180 * time.Second, 10: 18 * time.Second, 25: 9 * time.Second, 60: 3 * time.Second} {
		if got, _ := r.WalkTimeAt(slots); (got - want).Abs() > time.Second {
			t.Errorf("%d slots take %v, want %v", slots, got, want)
		}
	}
}

// atDebug drops the TRACE records, as TF_LOG=DEBUG would.
func atDebug(t *testing.T, recording, file string) string {
	var kept []byte
	keep := true
	for line := range bytes.Lines(fixture.Text(t, recording, file)) {
		if bytes.HasPrefix(line, []byte("20")) {
			keep = !bytes.Contains(line[:min(len(line), 36)], []byte("[TRACE]"))
		}
		if keep {
			kept = append(kept, line...)
		}
	}
	return fixture.Save(t, "apply.log", kept)
}

func TestDebugLogs(t *testing.T) {
	want{id: "state-lock", seconds: 47, facts: explain.Facts{Attempts: 7}, outcome: run.Completed}.
		check(t, fixture.Analyze(t, atDebug(t, "lock-http-tf1.15", "waiter.trace.log")).Explanation)
	want{id: "slow-graph-step", seconds: 16, says: "TF_LOG=TRACE"}.
		check(t, fixture.Analyze(t, atDebug(t, "cross-provider-tf1.9", "replace.trace.log")).Explanation)

	throttled := atDebug(t, "aws-throttle-tf1.15", "apply.trace.log")
	want{id: "provider-retries", says: "one of aws_ssm_parameter.setting"}.check(t, fixture.Analyze(t, throttled).Explanation)
	want{id: "provider-retries", says: "retrying aws_ssm_parameter.setting[2],"}.
		check(t, fixture.Analyze(t, throttled, fixture.Paths(t, "aws-throttle-tf1.15", "apply.console.txt")[0]).Explanation)

	x := fixture.Analyze(t, atDebug(t, "critical-path-tf1.15", "apply.trace.log")).Explanation
	if len(x.Findings) > 0 || x.Telling.Account[timeline.Unexplained] < 11*time.Second {
		t.Errorf("time that a DEBUG log cannot explain was explained: %s", x.Verdict)
	}
}

func editedPlan(t *testing.T, old, replacement string) *explain.Explanation {
	text := fixture.Text(t, "aurora-zones-tf1.15", "plan1.show.json")
	if !bytes.Contains(text, []byte(old)) {
		t.Fatalf("the plan lacks %s", old)
	}
	return fixture.Analyze(t, fixture.Save(t, "plan.json", bytes.ReplaceAll(text, []byte(old), []byte(replacement)))).Explanation
}

func TestAReplacementThatWasAskedForIsNoFinding(t *testing.T) {
	for old, replacement := range map[string]string{"replace_because_cannot_update": "replace_by_request", `"resource_drift"`: `"no_drift"`} {
		if x := editedPlan(t, old, replacement); len(x.Findings) > 0 {
			t.Errorf("with %s: %s", replacement, x.Verdict)
		}
	}
}

func TestSensitiveValuesAreWithheld(t *testing.T) {
	// The password is marked sensitive; this puts a copy of it inside the unmarked attribute that gets printed.
	x := editedPlan(t, `"us-east-1c"`, `"zone-FAKE-master-password"`)
	if printed := fmt.Sprint(x.Findings); x.Findings[0].ID != "forced-replacement" || strings.Contains(printed, "FAKE") {
		t.Errorf("got %s", printed)
	}
}
