package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/graphload/run"
	"tfgraph/internal/fixture"
)

// script writes the log of a case that has no recording.
type script struct {
	strings.Builder
	now time.Time
}

func newScript(command string) *script {
	s := &script{now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	return s.log(0, "[INFO]  Terraform version: 1.12.0").log(0, `[INFO]  CLI args: []string{"terraform", %q}`, command)
}

func (s *script) log(after float64, format string, args ...any) *script {
	s.now = s.now.Add(time.Duration(after * float64(time.Second)))
	fmt.Fprintf(s, s.now.Format("2006-01-02T15:04:05.000Z ")+format+"\n", args...)
	return s
}

func (s *script) explain(t *testing.T) *explain.Explanation {
	return fixture.Analyze(t, fixture.Save(t, "run.log", []byte(s.String()))).Explanation
}

func TestRetriesOfOtherClients(t *testing.T) {
	for _, c := range []struct {
		recording, files string
		want
	}{
		{"aws-sdk1-tf0.12", "apply.trace.log", want{id: "provider-retries", subject: "busy", seconds: 24, facts: explain.Facts{Attempts: 6}}},
		{"aws-sdk1-tf0.12", "destroy.trace.log", want{id: "blocked-delete", subject: "aws_subnet.a", seconds: 25, facts: explain.Facts{Attempts: 6}}},
		// The provider logs each 429 and each retry of it.
		{"google-throttle-tf1.15", "apply.trace.log", want{id: "provider-retries", subject: "busy", seconds: 27,
			facts: explain.Facts{Attempts: 8, Gaps: []float64{0.5, 1, 1.5, 2.5, 4, 6.5, 10.5}}}},
		// calm happens to end with the retries, while busy polls for 20 s more.
		{"azure-throttle-tf1.15", "apply.trace.log", want{id: "provider-retries", subject: "busy", seconds: 20,
			facts: explain.Facts{Attempts: 6}, says: "one of azurerm_resource_group.busy and azurerm_resource_group.calm"}},
	} {
		t.Run(c.recording+"/"+c.files, func(t *testing.T) {
			c.outcome = run.Completed
			c.check(t, fixture.Results(t, c.recording, c.files).Explanation)
		})
	}
}

func TestARetryBelongsToItsOwnProvider(t *testing.T) {
	s := newScript("apply").log(0, "[DEBUG] Starting graph walk: walkApply")
	addresses := []string{"other_thing.slow", "google_thing.a"}
	for _, a := range addresses {
		s.log(0, "[TRACE] vertex %q: starting visit (*terraform.NodeApplyableResourceInstance)", a).log(0, "[DEBUG] %s: applying the planned Create change", a)
	}
	for _, sleep := range []int{1, 2, 4, 8, 16} {
		s.log(float64(sleep/2), "[DEBUG] provider.terraform-provider-google_v1.0.0: Retry Transport: Waiting %ds before trying request again", sleep)
	}
	s.log(16, "[TRACE] vertex %q: visit complete", addresses[0]).log(0, "[TRACE] vertex %q: visit complete", addresses[1]).log(0, `[TRACE] vertex "root": visit complete`)
	findings := s.explain(t).Findings
	i := slices.IndexFunc(findings, func(f explain.Finding) bool { return f.ID == "provider-retries" })
	if i < 0 || !slices.Equal(findings[i].Subjects, addresses[1:]) {
		t.Errorf("got %v, want retries of %s alone", findings, addresses[1])
	}
}

func TestLocksOfOtherBackends(t *testing.T) {
	for backend := range strings.FieldsSeq("s3-tf1.15 s3-tofu1.11 dynamodb-tf0.12 dynamodb-tf1.9 azurerm-tf1.5 azurerm-tf1.15 azurerm-tofu1.11") {
		t.Run(backend, func(t *testing.T) {
			want{id: "state-lock", seconds: 15, facts: explain.Facts{Attempts: 5}, outcome: run.Completed, says: "in 5 attempts"}.
				check(t, fixture.Results(t, "lock-"+backend, "waiter.trace.log").Explanation)
		})
	}
	for backend := range strings.FieldsSeq("dynamodb-tf0.12 azurerm-tf1.15") {
		want{id: "state-lock", seconds: 15, facts: explain.Facts{Attempts: 5}}.check(t, fixture.Results(t, "lock-"+backend, "waiter.debug.log").Explanation)
	}
	want{id: "state-lock", seconds: 15, says: "logs no attempts. By Terraform's schedule there were about 5."}.
		check(t, fixture.Results(t, "lock-gcs-tf1.15", "waiter.trace.log").Explanation)
}

func TestAnErrorAtStartUpIsOnlyOnTheConsole(t *testing.T) {
	want{id: "run-failed", outcome: run.Failed}.check(t, fixture.Results(t, "backend-error-tf0.12", "apply.trace.log apply.console.txt").Explanation)
}

func TestAProviderThatNeverAnswers(t *testing.T) {
	s := newScript("plan").log(0, `[DEBUG] provider: starting plugin: path=x/terraform-provider-aws_v6.0.0 args=["x"]`).log(0, "[DEBUG] provider: waiting for RPC address: plugin=x")
	want{id: "stuck-operation", subject: "provider.aws"}.check(t, s.explain(t))
	s.log(0.1, `[ERROR] provider: plugin process exited: plugin=x/terraform-provider-aws_v6.0.0 id=1 error="exit status 1"`)
	want{id: "provider-crash", says: "failed to start (exit status 1)", outcome: run.Failed}.check(t, s.explain(t))
}

func TestAnUnknownSlowStep(t *testing.T) {
	s := newScript("plan").log(0, "[DEBUG] Building and walking plan graph for NormalMode").
		log(0, "[TRACE] Executing graph transform *terraform.ForcedCBDTransformer").log(40, "[TRACE] Executing graph transform *terraform.CloseProviderTransformer")
	want{id: "slow-graph-step", seconds: 40, facts: explain.Facts{Step: "ForcedCBDTransformer"}}.check(t, s.explain(t))
}

func TestAnErrorIsNotTakenForRetries(t *testing.T) {
	const provider = "[DEBUG] provider.terraform-provider-aws_v6.0.0: "
	const denied = provider + "[DEBUG] [aws-sdk-go] DEBUG: Validate Response iam/CreateRole failed, attempt 0/25, error AccessDenied: no"
	const throttled = provider + "retrying request SQS/CreateQueue, attempt 2: tf_req_id=a"
	for name, c := range map[string]struct {
		lines []string
		id    explain.ID
	}{
		"two resources refused once each": {[]string{denied, denied}, "run-failed"},
		"one retry before another error":  {[]string{throttled}, "run-failed"},
		"the library gives up":            {[]string{throttled, provider + "max retry attempts exhausted, max 2: tf_req_id=a rpc.method=CreateQueue"}, "provider-retries"},
	} {
		s := newScript("apply").log(0, "[DEBUG] Starting graph walk: walkApply").log(0, "[DEBUG] aws_thing.a: applying the planned Create change")
		for _, line := range c.lines {
			s.log(0.3, "%s", line)
		}
		x := s.log(0, `[ERROR] vertex "aws_thing.a" error: FAKE-secret`).explain(t)
		if x.Findings[0].ID != c.id || strings.Contains(fmt.Sprint(x.Findings), "FAKE") {
			t.Errorf("%s: %s", name, x.Verdict)
		}
	}
}
