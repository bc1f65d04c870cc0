package graphload_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"tfgraph/analysis"
	"tfgraph/analysis/explain"
	"tfgraph/graphload"
	"tfgraph/graphload/run"
	"tfgraph/graphload/synth"
	"tfgraph/internal/fixture"
)

func load(ctx context.Context, saved []byte) (*analysis.Results, error) {
	in, err := graphload.Loader{Stdin: bytes.NewReader(saved)}.Load(ctx, "-")
	if err != nil {
		return nil, err
	}
	return analysis.Analyze(in, 0)
}

func mustLoad(t *testing.T, saved []byte) *analysis.Results {
	t.Helper()
	results, err := load(t.Context(), saved)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// gist is all of a result that does not depend on line numbers.
func gist(r *analysis.Results) string {
	var b strings.Builder
	for _, x := range r.Explanation.Runs {
		fmt.Fprintln(&b, x.Release, x.Outcome, x.Duration, x.Account, len(x.Operations))
	}
	for _, f := range r.Explanation.Findings {
		fmt.Fprintln(&b, f.ID, f.Subjects, f.Seconds, f.Facts)
	}
	if hot, err := r.Hotspots(); err == nil {
		fmt.Fprintln(&b, hot.Nodes, hot.Modules)
	}
	return b.String()
}

func eachLine(format string) func([]byte) []byte {
	return func(text []byte) (saved []byte) {
		for line := range bytes.Lines(text) {
			saved = append(fmt.Appendf(saved, format, bytes.TrimSuffix(line, []byte("\n"))), '\n')
		}
		return saved
	}
}

var forms = map[string]func([]byte) []byte{
	"CRLF":    eachLine("%s\r"),
	"bare CR": func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r")) },
	"BOM":     func(text []byte) []byte { return append([]byte("\ufeff"), text...) },
	"UTF-16": func(text []byte) []byte {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(eachLine("%s\r")(text))
		return saved
	},
	"gzip": func(text []byte) []byte {
		var saved bytes.Buffer
		w, _ := gzip.NewWriterLevel(&saved, gzip.BestSpeed)
		w.Write(text)
		w.Close()
		return saved.Bytes()
	},
	"trailing spaces":  eachLine("%s  "),
	"no final newline": func(text []byte) []byte { return bytes.TrimSuffix(text, []byte("\n")) },
	"colours":          eachLine("\x1b[0m\x1b[1m%s\x1b[0m"),
	"text around": func(text []byte) []byte {
		return slices.Concat([]byte("$ make\n2026/01/01 10:00:00 [INFO] deploying\n\n"), text, []byte("\nDone.\n"))
	},
	"CI prefix":  eachLine("2027-01-02T16:00:00.1234567Z %s"),
	"Terragrunt": eachLine("16:55:35.985 STDERR [live/app] terraform: %s"),
}

func TestSavedFormsGiveTheSameResult(t *testing.T) {
	for _, c := range [][2]string{
		{"provisioner-tf0.12", "apply.trace.log"}, {"critical-path-tf1.15", "destroy.trace.log"}, {"cycle-tf1.15", "plan.trace.log"},
		{"lock-http-tf1.15", "timeout.trace.log"}, {"prompt-tf1.15", "plan.trace.log"},
		{"critical-path-tf1.15", "apply.console.txt"}, {"critical-path-tf1.15", "ui.console.txt"}, {"lock-http-tf1.15", "timeout.console.txt"},
		{"healthy-tf0.12", "graph-plan-destroy.dot"}, {"healthy-tf1.15", "graph-default.dot"},
		{"healthy-tf1.15", "terraform.tfstate"}, {"aurora-zones-tf1.15", "plan1.show.json"},
	} {
		clean := fixture.Text(t, c[0], c[1])
		want := gist(mustLoad(t, clean))
		for name, form := range forms {
			t.Run(c[0]+"/"+c[1]+"/"+name, func(t *testing.T) {
				if got := gist(mustLoad(t, form(clean))); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestOneStreamCanHoldEveryKind(t *testing.T) {
	in := mustLoad(t, slices.Concat(
		fixture.Text(t, "healthy-tf0.12", "apply.trace.log"), fixture.Text(t, "healthy-tf1.15", "graph-plan.dot"),
		fixture.Text(t, "healthy-tf1.15", "terraform.tfstate"), fixture.Text(t, "critical-path-tf1.15", "destroy.trace.log"),
		fixture.Text(t, "healthy-tofu1.11", "destroy.trace.log"))).Inputs
	var runs []string
	for _, r := range in.Runs {
		runs = append(runs, fmt.Sprint(r.Engine, " ", r.Command.Name, " ", r.Outcome))
		if r.Duration > 15*time.Second {
			t.Errorf("the %s run has taken in the time until the next: %v", r.Engine, r.Duration)
		}
	}
	want := []string{"Terraform 0.12.31 apply completed", "Terraform 1.15.5 destroy completed", "OpenTofu 1.11.5 destroy completed"}
	if !slices.Equal(runs, want) || len(in.Graphs) != 1 || in.State.Resources["null_resource.keyed"].Instances != 11 {
		t.Errorf("runs %q, %d graphs, state %v", runs, len(in.Graphs), in.State)
	}
}

// Up to 0.14, core logs local time without a zone, and plugins log it with one.
func TestAZoneOffsetChangesNoDuration(t *testing.T) {
	clean := fixture.Text(t, "iam-conflict-tf0.12", "job-a.trace.log")
	utc, east := mustLoad(t, clean), mustLoad(t, regexp.MustCompile(`(?m)^(\S+\.\d{3})Z `).ReplaceAll(clean, []byte("$1+0530 ")))
	if gist(utc) != gist(east) {
		t.Errorf("got\n%s\nwant\n%s", gist(east), gist(utc))
	}
	if offset := utc.Inputs.Runs[0].Start.Sub(east.Inputs.Runs[0].Start); offset != 5*time.Hour+30*time.Minute {
		t.Errorf("the starts are %v apart", offset)
	}
}

func TestErrorsOfOtherProgramsAreNotTheRuns(t *testing.T) {
	cancelled := append(fixture.Text(t, "provisioner-tf1.15", "apply.console.txt"), "Error: The operation was canceled.\n"...)
	if x := mustLoad(t, cancelled).Explanation; x.Telling.Outcome != run.Unfinished || x.Findings[0].ID != "stuck-operation" {
		t.Errorf("a cancelled job: %s", x.Verdict)
	}
	later := append(fixture.Text(t, "healthy-tf1.15", "apply.console.txt"), "\nError: the smoke test failed\n"...)
	if x := mustLoad(t, later).Explanation; len(x.Runs) != 1 || x.Telling.Outcome != run.Completed {
		t.Errorf("a later step's error: %s", x.Verdict)
	}
}

func TestAConsoleWithOnlyAnErrorJoinsAFailedLog(t *testing.T) {
	console := fixture.Save(t, "plan.txt", []byte("\nError: Reference to undeclared resource\n"))
	x := fixture.Analyze(t, console, fixture.Paths(t, "approval-tofu1.11", "no.trace.log")[0]).Explanation
	if len(x.Runs) != 1 || x.Telling.Errors[0].Summary != "Reference to undeclared resource" {
		t.Errorf("%d runs: %s", len(x.Runs), x.Verdict)
	}
}

func TestAnInterruptedRunIsNotExtendedOnceItHasStopped(t *testing.T) {
	const provider = "2027-01-02T15:31:30.000Z [DEBUG] plugin.terraform-provider-null_v2.1.2_x4: "
	log := "2027/01/02 15:31:00 [INFO] Terraform version: 0.12.31\n2027/01/02 15:31:00 [INFO] terraform: building graph: GraphTypeApply\n" +
		"2027/01/02 15:31:00 [TRACE] Executing graph transform *terraform.DestroyOutputTransformer\n" + provider + "plugin received interrupt signal, ignoring: count=1\n"
	for ending, want := range map[string]time.Duration{"": time.Hour, "2027-01-02T15:31:30.100Z [DEBUG] plugin: plugin process exited: path=x\n": 30 * time.Second} {
		r := mustLoad(t, []byte(log+ending)).Inputs.Runs[0]
		if r.ExtendTo(time.Hour); r.Duration != want || len(r.Interrupts) != 1 {
			t.Errorf("%v and %d interrupts, want %v", r.Duration, len(r.Interrupts), want)
		}
	}
}

func TestANewerReleaseIsReadAndMentioned(t *testing.T) {
	in := mustLoad(t, bytes.ReplaceAll(fixture.Text(t, "healthy-tf1.15", "apply.trace.log"), []byte("1.15.5"), []byte("2.3.0"))).Inputs
	if in.Runs[0].Outcome != run.Completed || len(in.Notices) != 1 || !strings.Contains(in.Notices[0], "2.3.0 is newer") {
		t.Errorf("%s, %q", in.Runs[0].Outcome, in.Notices)
	}
}

func TestCutRecordingsGiveNoFalseFinding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range [][2]string{
		{"healthy-tf0.11", "destroy.trace.log"}, {"healthy-tf0.12", "destroy.trace.log"}, {"healthy-tf1.5", "apply.trace.log"},
		{"healthy-tofu1.11", "destroy.trace.log"}, {"aws-healthy-tf1.15", "destroy.trace.log"}, {"prompt-answered-tf1.15", "plan.trace.log"},
		{"critical-path-tf1.15", "destroy.trace.log"}, {"lock-http-tf1.15", "uncontended.trace.log"}, {"healthy-tf1.15", "apply.console.txt"},
	} {
		whole := fixture.Text(t, c[0], c[1])
		for i := range 60 {
			a, b := random.IntN(len(whole)), random.IntN(len(whole))
			a, b = min(a, b), max(a, b)
			if whole[max(b-1, 0)] == '\n' || whole[b] == '\n' {
				continue // that is also how the log of a killed run ends
			}
			cut := [][]byte{whole[:b], whole[a:], whole[a:b], slices.Concat(whole[:a], whole[b:])}[i%4]
			results, err := load(t.Context(), cut)
			if err != nil {
				continue // too little is left to recognise
			}
			for _, f := range results.Explanation.Findings {
				if f.Severity == explain.Problem {
					t.Errorf("%v, cut %d at %d and %d: %s: %s", c, i%4, a, b, f.ID, f.Summary)
				}
			}
			render(t, results)
		}
	}
}

func TestAGraphOrStateCutShortIsRefused(t *testing.T) {
	for _, file := range []string{"graph-plan.dot", "terraform.tfstate"} {
		whole := bytes.TrimSpace(fixture.Text(t, "healthy-tf1.15", file))
		for length := len("digraph {"); length < len(whole); length += 7 {
			if _, err := load(t.Context(), whole[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%d bytes of %s: %v", length, file, err)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for want, line := range map[string]string{
		"nest more than":    strings.Repeat("module.m.", 201) + "t.n",
		"name is longer th": "t." + strings.Repeat("n", 70_000),
	} {
		if _, err := load(t.Context(), []byte("digraph {\n\""+line+"\"\n}\n")); err == nil || !strings.Contains(err.Error(), "stdin:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestALargeFileOfOtherTextIsRefusedEarly(t *testing.T) {
	junk := bytes.NewReader(bytes.Repeat([]byte(strings.Repeat("x", 4095)+"\n"), 2*graphload.MaxPreambleBytes/4096))
	if _, err := (graphload.Loader{Stdin: junk}).Load(t.Context(), "-"); err == nil || !strings.Contains(err.Error(), "first 32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestFollowReadsALogThatAppearsGrowsAndIsTruncated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.log")
	follower, err := graphload.Loader{}.Follow(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	go follower.Run(t.Context())
	await := func(want string) {
		t.Helper()
		var got string
		for deadline := time.Now().Add(time.Minute); got != want; time.Sleep(10 * time.Millisecond) {
			if got = ""; time.Now().After(deadline) {
				t.Fatalf("never saw %s", want)
			}
			for _, r := range follower.Snapshot().Runs {
				got += fmt.Sprint(r.Command.Name, " ", r.Outcome)
			}
		}
	}
	write := func(flag int, text []byte) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		file.Write(text)
	}
	whole := fixture.Text(t, "healthy-tf1.15", "destroy.trace.log")
	write(os.O_APPEND, whole[:len(whole)/2])
	await("destroy unfinished")
	write(os.O_APPEND, whole[len(whole)/2:])
	await("destroy completed")
	write(os.O_TRUNC, fixture.Text(t, "cycle-tf1.15", "plan.trace.log"))
	await("plan failed")
}

func BenchmarkLoadAndAnalyze(b *testing.B) {
	var tangle, state, jsonLog bytes.Buffer
	spec := synth.Spec{Shape: synth.Tangle, Nodes: 100_000, Degree: 7}
	if err := errors.Join(spec.WriteDOT(&tangle), spec.WriteState(&state, 1), synth.Spec{Shape: synth.Layers, Nodes: 10_000, Degree: 3}.WriteLog(&jsonLog, 0, true)); err != nil {
		b.Fatal(err)
	}
	founding := fixture.Text(b, "outputs-65-hang-tf0.12", "destroy.trace.log")
	for _, c := range []struct {
		name  string
		saved []byte
	}{
		{"log", founding}, {"prefixed-log", forms["CI prefix"](founding)}, {"json-log", jsonLog.Bytes()},
		{"provider-log", fixture.Text(b, "aws-throttle-tf1.15", "apply.trace.log")}, {"dot", tangle.Bytes()}, {"state", state.Bytes()},
	} {
		b.Run("input="+c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.saved)))
			for b.Loop() {
				if _, err := load(b.Context(), c.saved); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOtherOutputInACILogChangesNothing(t *testing.T) {
	log := fixture.Text(t, "critical-path-tf1.15", "apply.trace.log")
	middle := bytes.Index(log, []byte("\n2027-01-02T15:38:35")) + 1
	noisy := slices.Concat(
		[]byte("$ terraform version -json\n{\n  \"terraform_version\": \"1.15.5\",\n  \"platform\": \"linux_amd64\"\n}\n"),
		log[:middle], []byte("HTTP/1.1 200 OK\n\n"), fixture.Text(t, "healthy-tf1.15", "terraform.tfstate"), log[middle:],
		[]byte("2027/01/02 17:00:00 a later step\n2027-01-02T17:00:00.000Z [INFO]  and another\n"))
	if got, want := mustLoad(t, noisy), mustLoad(t, log); gist(got) != gist(want) || got.Inputs.State != nil {
		t.Errorf("got\n%s\nwant\n%s", gist(got), gist(want))
	}
}
