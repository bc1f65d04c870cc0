package explain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/graphload/run"
	"tfgraph/internal/fixture"
)

// These clients and backends have no recording. Their lines follow the format strings in their source.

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
	for name, c := range map[string]struct {
		provider, action string
		line             func(attempt, sleep int) string
		id               explain.ID
	}{
		"Azure": {"azurerm", "Create", func(n, sleep int) string {
			return fmt.Sprintf("[DEBUG] PUT https://service.example/a?b=c (status: 429): retrying in %ds (%d left)", sleep, 16-n)
		}, "provider-retries"},
		"Google's transport": {"google", "Create", func(_, sleep int) string {
			return fmt.Sprintf("2026/01/01 00:00:00 [DEBUG] Retry Transport: Waiting %ds before trying request again", sleep)
		}, "provider-retries"},
		"AWS SDK v1 throttled": {"aws", "Create", func(n, _ int) string {
			return fmt.Sprintf("[DEBUG] [aws-sdk-go] DEBUG: Retrying Request ec2/CreateSubnet, attempt %d", n)
		}, "provider-retries"},
		"AWS SDK v1 refused": {"aws", "Delete", func(int, int) string {
			return "[DEBUG] [aws-sdk-go] DEBUG: Validate Response ec2/DeleteSubnet failed, attempt 0/25, error DependencyViolation: in use"
		}, "blocked-delete"},
	} {
		t.Run(name, func(t *testing.T) {
			address := c.provider + "_thing.a"
			s := newScript("apply").log(0, "[DEBUG] Starting graph walk: walkApply")
			for _, a := range []string{address, "other_thing.slow"} {
				s.log(0, "[TRACE] vertex %q: starting visit (*terraform.NodeApplyableResourceInstance)", a).log(0, "[DEBUG] %s: applying the planned %s change", a, c.action)
			}
			for n, pause := 1, 0; n <= 5; n, pause = n+1, max(2*pause, 1) {
				s.log(float64(pause), "[DEBUG] provider.terraform-provider-%s_v1.0.0: %s", c.provider, c.line(n, max(2*pause, 1)))
			}
			s.log(16, "[TRACE] vertex %q: visit complete", "other_thing.slow").log(0, "[TRACE] vertex %q: visit complete", address).log(0, `[TRACE] vertex "root": visit complete`)
			want{id: c.id, subject: address, facts: explain.Facts{Attempts: 6}, outcome: run.Completed}.check(t, onlyID(s.explain(t), c.id))
		})
	}
}

func onlyID(x *explain.Explanation, id explain.ID) *explain.Explanation {
	for i, f := range x.Findings {
		if f.ID == id {
			x.Findings = x.Findings[i:]
		}
	}
	return x
}

func TestLocksOfOtherBackends(t *testing.T) {
	for name, c := range map[string]struct {
		lines    []string
		attempts int
		says     string
	}{
		"S3 from 1.10": {[]string{"[INFO]  backend-s3: Attempting to lock remote state (S3 Native only)...: tf_backend.operation=Lock"}, 5, "in 5 attempts"},
		"azurerm":      {[]string{"[DEBUG] Azure Backend Request: ", "[DEBUG] Azure Backend Response for https://store.example/a: "}, 5, "in 5 attempts"},
		"GCS":          {nil, 0, "logs no attempts. By Terraform's schedule there were about 5."},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript("plan").log(0, `[TRACE] backend/local: requesting state lock for workspace "default"`)
			for _, pause := range []time.Duration{0, 1, 2, 4, 8} {
				s.now = s.now.Add(pause * time.Second)
				for _, line := range c.lines {
					s.log(0.05, "%s", line)
				}
			}
			s.log(0.1, `[TRACE] backend/local: reading remote state for workspace "default"`)
			want{id: "state-lock", seconds: 15.5, facts: explain.Facts{Attempts: c.attempts}, says: c.says}.check(t, s.explain(t))
		})
	}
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
