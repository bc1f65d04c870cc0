package tui_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"tfgraph/internal/fixture"
	"tfgraph/live"
	"tfgraph/tui"
)

func TestFollow(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "run.log")
	log, err := live.Choose(append(fixture.Paths(t, "critical-path-tf1.15", "config"), path))
	must(err)
	s := start(t, tui.Options{Follow: &log}, large).shows("Waiting for Terraform", "● live")

	must(os.WriteFile(path, fixture.Text(t, "provisioner-tf1.15", "apply.trace.log"), 0o600))
	s.shows("● working  running a provisioner of null_resource.bootstrap", "Right now", "waiting   null_resource.app")
	longAgo := time.Now().Add(-3 * time.Hour)
	must(os.Chtimes(path, longAgo, longAgo))
	s.shows("for 3 h").press("6", "following the end", "waiting for")

	must(os.WriteFile(path, nil, 0o600))
	s.press("1", "Waiting for Terraform")
	must(os.WriteFile(path, fixture.Text(t, "critical-path-tf1.15", "apply.trace.log"), 0o600))
	s.shows("○ ended", "apply, completed, 12 s", "main.tf:6", "!Right now")
}
