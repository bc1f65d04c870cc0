package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"tfgraph/analysis/explain"
	"tfgraph/internal/fixture"
)

func readDocs(t *testing.T) map[string][]byte {
	root := filepath.Dir(fixture.Dir())
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string][]byte{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		if pages[path], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	return pages
}

// TestDocumentedCommands runs, page by page and in order, each command that needs nothing but the repository.
func TestDocumentedCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands are written for a POSIX shell")
	}
	runnable := regexp.MustCompile(`(?m)^(?:bin/)?(tfgraph (?:.*testdata/|synth|bench).*)$`)
	count := 0
	for path, page := range readDocs(t) {
		dir := t.TempDir()
		if err := os.Symlink(fixture.Dir(), filepath.Join(dir, "testdata")); err != nil {
			t.Fatal(err)
		}
		for _, match := range runnable.FindAllSubmatch(page, -1) {
			line, want := string(match[1]), exitOK
			if strings.HasSuffix(line, "# exits with 1") {
				want = exitLimit
			}
			cmd := exec.Command("sh", "-c", line)
			cmd.Dir = dir
			if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != want {
				t.Errorf("%s: `%s` exits with %d:\n%s", filepath.Base(path), line, cmd.ProcessState.ExitCode(), output)
			}
			count++
		}
	}
	if count < 10 {
		t.Errorf("only %d commands were found", count)
	}
}

func TestDocsCoverEveryFindingAndFlagAndTheirLinksResolve(t *testing.T) {
	var all string
	for path, page := range readDocs(t) {
		all += string(page)
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), string(link[1]))); err != nil {
				t.Errorf("%s: %v", filepath.Base(path), err)
			}
		}
	}
	for _, id := range explain.IDs() {
		if !strings.Contains(all, "\n### "+string(id)+"\n") {
			t.Errorf("no section describes the finding %s", id)
		}
	}
	root := (&app{streams: systemStreams()}).rootCommand()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Example == "" {
			t.Errorf("the help of %s has no example", cmd.Name())
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(all, "--"+flag.Name) {
				t.Errorf("no page mentions %s --%s", cmd.Name(), flag.Name)
			}
		})
	}
}
