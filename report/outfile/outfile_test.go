package outfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func saying(path, text string, err error) File {
	return File{Path: path, Mode: OwnerOnly, Write: func(w io.Writer) error {
		io.WriteString(w, text)
		return err
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds checks every entry of the current directory, given as name=text.
func holds(t *testing.T, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name()) // a directory has none
		got = append(got, entry.Name()+"="+string(text))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the directory holds %q, want %q", got, want)
	}
}

func TestFailureLeavesWhatWasThere(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Replace(t.Context(), saying("a", "old", nil)))
	err := Replace(t.Context(), saying("a", "new", nil), saying("b", "half", syscall.ENOSPC))
	if !errors.Is(err, syscall.ENOSPC) || !strings.HasPrefix(err.Error(), "cannot write b: ") {
		t.Errorf("the error is %v", err)
	}
	holds(t, "a=old")

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if err := Replace(ctx, saying("a", "new", nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
	if _, err := Create(ctx, saying("c", "new", nil)); err == nil {
		t.Error("Create went on after an interrupt")
	}
	holds(t, "a=old")
}

func TestReplaceTightensTheModeAndKeepsALink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", nil, 0o644))
	must(t, os.Symlink("a", "link"))
	must(t, Replace(t.Context(), saying("link", "new", nil)))
	holds(t, "a=new", "link=new")
	if info, err := os.Stat("a"); err != nil || info.Mode().Perm() != OwnerOnly {
		t.Errorf("%v, %v", info, err)
	}
}

func TestCreateTakesTheNextFreeName(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"1", "2", "3"} {
		_, err := Create(t.Context(), saying("r.md", text, nil))
		must(t, err)
	}
	holds(t, "r-2.md=2", "r-3.md=3", "r.md=1")
}

func TestFillIsAllOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	good, bad := saying(filepath.Join("sub", "a"), "a", nil), saying("b", "", syscall.ENOSPC)
	for _, dir := range []string{"new", "."} {
		if err := Fill(t.Context(), dir, []File{good, bad}); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("the error is %v", err)
		}
		holds(t)
	}
	must(t, Fill(t.Context(), ".", []File{good}))
	if err := Fill(t.Context(), ".", []File{saying("c", "", nil)}); err == nil {
		t.Error("it filled a directory that was not empty")
	}
	holds(t, "sub=")
}

func TestCheckTargetKnowsAnInputUnderAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("config", 0o700))
	for _, name := range []string{"run.log", "piped.log", "old.md", "config/main.tf", "config/old.md"} {
		must(t, os.WriteFile(name, nil, 0o600))
	}
	must(t, os.Symlink("run.log", "soft"))
	must(t, os.Link("run.log", "hard"))
	stdin, err := os.Open("piped.log")
	must(t, err)
	defer stdin.Close()
	for path, allowed := range map[string]bool{
		"run.log": false, "config/../run.log": false, "soft": false, "hard": false, "piped.log": false, "config/main.tf": false,
		"config": false, "missing/new.md": false, "new.md": true, "old.md": true, "config/old.md": true,
	} {
		if err := CheckTarget(path, []string{"run.log", "-", "config"}, stdin); (err == nil) != allowed {
			t.Errorf("%s: %v", path, err)
		}
	}
}
