//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tfgraph/internal/lab"
	"tfgraph/live"
	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

// heldConfig cannot finish until a file named release exists.
var heldConfig = lab.Config{"main.tf": `
resource "null_resource" "held" {
  provisioner "local-exec" {
    command = "until [ -e release ]; do sleep 0.1; done"
  }
}

resource "null_resource" "behind" {
  depends_on = [null_resource.held]
}
`}

// TestFollow watches one apply twice: with the binary and no terminal, and with the view on an emulated one.
func TestFollow(t *testing.T) {
	for _, engine := range []string{legacy, current, openTofu} {
		t.Run(engine, func(t *testing.T) {
			w := workspace(t, engine, heldConfig)
			path := filepath.Join(w.Dir, "apply.log")
			release := func() { must(t, os.WriteFile(filepath.Join(w.Dir, "release"), nil, 0o600)) }

			var summary bytes.Buffer
			narrator := command(w, "--follow", path)
			narrator.Stdout = &summary
			stderr, err := narrator.StderrPipe()
			must(t, err)
			must(t, narrator.Start())
			defer narrator.Process.Kill()
			defer time.AfterFunc(2*time.Minute, func() { narrator.Process.Kill() }).Stop()
			lines := bufio.NewScanner(stderr)
			hear := func(text string) {
				t.Helper()
				for lines.Scan() {
					if strings.Contains(lines.Text(), text) {
						return
					}
				}
				t.Fatalf("tfgraph never said %q", text)
			}

			log, err := live.Choose([]string{path, w.Dir})
			must(t, err)
			view, err := emulated.Start(tui.Options{Follow: &log}, emulated.Setup{Width: 100, Height: 30})
			must(t, err)
			defer view.Close()
			hear("waiting for Terraform")
			must(t, view.Await("Waiting for Terraform"))

			apply := w.Command("apply", "-auto-approve")
			apply.Env = append(apply.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+path)
			must(t, apply.Start())
			defer apply.Wait()
			defer release()
			hear("provisioner of null_resource.held")
			must(t, view.Await("● working", "provisioner of null_resource.held", "waiting   null_resource.behind", "main.tf:8"))

			release()
			must(t, view.Await("○ ended", "apply, completed"))
			_, err = io.Copy(io.Discard, stderr)
			must(t, err)
			must(t, narrator.Wait())
			if !strings.Contains(summary.String(), "apply, completed") {
				t.Errorf("the summary is:\n%s", &summary)
			}
		})
	}
}
