package tui_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"tfgraph/analysis"
	"tfgraph/internal/fixture"
	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

func TestFromHungDestroyToCauseSourceAndEvidence(t *testing.T) {
	s := openRecording(t, small, "outputs-65-hang-tf0.12", "destroy.trace.log config")
	s.shows("Not deadlocked", "building graphs 86 s", "output-fan-in", "terraform plan -destroy", "enter explore")
	s.press(enter, "Dependents", "module.svc64.output.id5", "unit/main.tf:38", `38 output "id5" {`)
	s.press("o", "963902▶", "is linked to 392 dependents")
	s.press(escape, "Dependents").press(escape, "Findings")
	s.click("DestroyOutputTransformer starts", "enter open in the log").press(enter, "889723▶", "*terraform.DestroyOutputTransformer")
}

func TestSummaryOfAGraphIsItsForecast(t *testing.T) {
	s := openOutputs(t, large).shows("A destroy is forecast", "Hottest nodes  ~ forecast", "What to cut")
	s.click("If nothing outside", "enter try it").press(enter, "Dependents", "✗ ", "cuts,")
}

func TestRunPicker(t *testing.T) {
	s := openRecording(t, large, "healthy-tf1.15", "apply.trace.log destroy.trace.log")
	s.press("r", "Runs", "apply.trace.log.zst:1", "destroy.trace.log.zst:1")
	s.press("G"+enter, "run 2/2", "the destroy completed").press("rg"+enter, "run 1/2", "the apply completed")
	s.press("5", "apply walk").press("rG"+enter, "run 2/2", "destroy.trace.log.zst:")
}

func TestHotspotsFoldSortAndFilter(t *testing.T) {
	s := openOutputs(t, small).press("2", "▸ output.id5 in 20 calls", "1 of 21", "~ forecast")
	s.press(right, "▾ output.id5", "│ module.svc18.output.id5", "1 of 41").press(down+left, "▸ output.id5", "1 of 21")
	s.press("s", "▾fan-in").click("fan-out", "▾fan-out", "a destroy adds about 60 edges for it")
	s.press("/svc19id3", "filter svc19id3", "module.svc19.output.id3", "1 of 1")
	s.press("zz", "Nothing matches").press(emulated.Backspace+emulated.Backspace+enter, "1 of 1", "esc clear filter")
	s.press(escape, "1 of 21").press("f", "1 of 287").press(emulated.WheelDown, "2 of 287").press("G", "287 of 287")
}

func TestCutsChangeTheForecast(t *testing.T) {
	s := openOutputs(t, small).press("2", "▸ output.id5 in 20 calls")
	s.press("x", "✗ output.id5", "with 20 cuts", "% less").press("u", "!✗", "!cuts")
	s.press("4", "Dependents").press(right+"X", "✂", "with 1 cut").press("X", "!✂", "!with 1 cut")
}

const nestedGraph = `digraph {
	"[root] module.shop.module.db.aws_db_instance.main (expand)" -> "[root] module.net.aws_vpc.main (expand)"
	"[root] module.shop.module.web.aws_instance.app (expand)" -> "[root] module.shop.module.db.aws_db_instance.main (expand)"
	"[root] module.shop.aws_route53_record.www (expand)" -> "[root] module.shop.module.web.aws_instance.app (expand)"
}
`

func TestModuleTree(t *testing.T) {
	s := open(t, small, fixture.Save(t, "graph.dot", []byte(nestedGraph)))
	s.press("3", "own", "▾total", "▾ module.shop", "├   module.", "└   module.", "1 of 4")
	s.press(left, "▸ module.shop", "1 of 2").press(enter, "Nodes in module.shop", "1 of 3", "!aws_vpc")
	s.press(escape, "▸ module.shop").press("/web", "module.shop.module.web", "1 of 1")
	s.press(enter+"2", "aws_vpc", "1 of 4")
}

func TestExplorerWalksAndGoesBack(t *testing.T) {
	s := openOutputs(t, large).press("4", `38 output "id5"`)
	s.press(right, "the node waits for module.svc19.null_resource.r5")
	s.press(right, `resource "null_resource" "r5"`, "came by module.svc19.output.id5")
	s.press(left+left, "module.svc19.output.id5 waits for the node").press(escape, `38 output "id5"`, "!came by")
	s.press("/svc3.local"+enter, "module.svc3.local.tag", "!Go to a node")
	s.press("wsvc2.output.id5"+enter, "by 2 steps at the shortest", "↓ module.svc3.var.upstream")
	s.press(down+enter, `variable "upstream"`)
}

func TestExplorerDrawsCycles(t *testing.T) {
	s := openRecording(t, small, "cycle-tf1.15", "graph-plan.dot").press("4", "↻ in a cycle")
	s.press("c", "A loop of 4 nodes", "╭─▶ local.back", "│ ↓ null_resource.ring2", "╰─↓ null_resource.ring0")
}

func TestTimeline(t *testing.T) {
	s := openRecording(t, large, "aws-throttle-tf1.15", "apply.trace.log")
	s.press("5", "◆ aws_ssm_parameter.setting[2]", "▆×▆", "6 failed attempts")
	s.press("+", "62 s of 124 s").press("0", "!of 124 s")
	s.press("c", "Critical path", "!aws_security_group").press("n", "─ gap: nothing logged", "aws_security_group")
	s.press(" ", "▸ apply walk", "!setting[2]").press(enter, "TRACE", "line ")
}

func TestTimelineTellsWaitingFromWorkingAndUnknown(t *testing.T) {
	openRecording(t, small, "parallelism-tf1.15", "apply.trace.log").press("5", "whole run").press("G", "┄┄▆▆", "┄ waiting")
	openRecording(t, small, "critical-path-tf1.15", "apply.console.txt").press("5", "takes 7 s", "queued ?")
}

func TestLogSearchAndEvidence(t *testing.T) {
	s := openRecording(t, large, "lock-http-tf1.15", "timeout.trace.log timeout.console.txt")
	s.press("6", "34▶", "the lock is requested").press("]", "the last attempt").press("]", "timeout.console.txt", "the refusal")
	s.press("f", "timeout.trace.log", "line 1 of").press("/go runtime"+enter, "/go runtime", "!line 1 of")
	s.press("n", "from the other end").press("G", "line 39 of 39").press("N", "!line 39 of")
	s.press("/Absent"+enter, "No line has Absent")
}

func TestViewsSayWhichInputTheyLack(t *testing.T) {
	openRecording(t, small, "cycle-tf1.15", "graph-plan.dot").
		press("5", "needs a run", "TF_LOG=TRACE").press("3", "no modules").press("2", "Nodes").press("e", "pass the configuration's directory")
	s := openRecording(t, small, "critical-path-tf1.15", "apply.console.txt")
	for key, title := range map[string]string{"2": "Hotspots", "3": "Modules", "4": "Explorer"} {
		s.press(key, "─ "+title, "needs a graph", "graph -type=plan")
	}
}

func TestHelpTabsAndResize(t *testing.T) {
	s := openOutputs(t, small).click("Modules", "▾total").press("?", "Help", "list the module's nodes", "!Everywhere")
	s.Resize(160, 50)
	s.shows("Everywhere").press("?\t", "Dependents")
	s.Resize(40, 10)
	s.shows("needs at least")
	s.Resize(80, 24)
	s.shows("Dependents", "q quit")
}

func TestCopy(t *testing.T) {
	const address = "module.svc19.output.id5"
	s := openOutputs(t, small).press("4", "Dependents").press("y", "Copied "+address)
	request := "]52;c;" + base64.StdEncoding.EncodeToString([]byte(address))
	for patience := time.After(time.Minute); !strings.Contains(s.Written(), request); {
		select {
		case <-patience:
			t.Fatal("the address was not sent to the clipboard")
		case <-time.After(time.Millisecond):
		}
	}
}

func TestEditorOpensAtTheSourceLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor is a shell script")
	}
	editor := filepath.Join(t.TempDir(), "editor")
	if err := os.WriteFile(editor, []byte("#!/bin/sh\necho \"$@\" > \"$0.args\"\nexit 3\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("VISUAL", editor+" --wait")
	openOutputs(t, small).press("4", "Dependents").press("e", "exit status 3", "Dependents")
	want := "--wait +38 " + filepath.Join(fixture.Dir(), "outputs-20-tf0.12", "config", "unit", "main.tf") + "\n"
	if got, err := os.ReadFile(editor + ".args"); string(got) != want {
		t.Errorf("the editor got %q, %v; want %q", got, err, want)
	}
}

func TestReportKey(t *testing.T) {
	failures := make(chan error, 2)
	failures <- nil
	failures <- errors.New("the disk is full")
	s := start(t, tui.Options{
		Paths: fixture.Paths(t, "cycle-tf1.15", "graph-plan.dot"),
		WriteReport: func(r *analysis.Results) (string, error) {
			return fmt.Sprint(r.Explanation.Findings[0].ID, ".md"), <-failures
		},
	}, small)
	s.shows("R report").press("R", "Wrote cycle.md").press("R", "No report was written: the disk is full")
}

func TestAwkwardNames(t *testing.T) {
	names := []string{`a.b[\"` + "\a\u009b31m\u202e\x1bc" + `\"]`, `a.wide[\"` + strings.Repeat("日本語", 40) + `\"]`, "a." + strings.Repeat("long", 2000)}
	dot := fmt.Sprintf("digraph {\n\"[root] %s\" -> \"[root] %s\"\n\"[root] %[2]s\" -> \"[root] %s\"\n}\n", names[0], names[1], names[2])
	s := open(t, small, fixture.Save(t, "graph\x1b[5m.dot", []byte(dot)))
	for _, view := range [][2]string{{"2", "Nodes"}, {"4", "Dependents"}, {"6", "line 1 of 4"}, {"1", "Hottest"}} {
		s.press(view[0], view[1], "日本語", "q quit")
		for y, row := range s.Cells()[1 : small.Height-1] {
			if edge := row[small.Width-1].Content; !strings.Contains("│╮╯", edge) || edge == "" {
				t.Errorf("row %d ends in %q:\n%s", y+1, edge, s.Text())
			}
		}
	}
	for _, sequence := range []string{"\u009b", "\u202e", "\x1bc", "\x1b[5m"} {
		if strings.Contains(s.Written(), sequence) {
			t.Errorf("%q reached the terminal", sequence)
		}
	}
}

func TestThemes(t *testing.T) {
	// selection returns the brightness of the selected row's background, or -1 if nothing has a colour.
	selection := func(setup emulated.Setup, bar string) int {
		setup.Width, setup.Height = small.Width, small.Height
		s := openRecording(t, setup, "state-writes-tf1.3", "apply.trace.log").shows(bar).press("2", "Nodes", "q quit")
		if paper := s.Cells()[3][4].Style.Bg; paper != nil {
			_, green, _, _ := paper.RGBA()
			return int(green >> 8)
		}
		for _, row := range s.Cells() {
			for _, cell := range row {
				if cell.Style.Fg != nil || cell.Style.Bg != nil {
					t.Fatalf("%q has a colour", cell.Content)
				}
			}
		}
		return -1
	}
	dark := selection(emulated.Setup{}, "■ writing state")
	light := selection(emulated.Setup{Light: true}, "■ writing state")
	plain := selection(emulated.Setup{NoColor: true}, "▃ writing state")
	if dark < 0 || dark > 100 || light < 200 || plain != -1 {
		t.Errorf("the selection's brightness is %d on dark, %d on light and %d without colour", dark, light, plain)
	}
}
