package source

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func scan(t testing.TB, r io.Reader, live bool) (units map[string]string, err error) {
	units = map[string]string{}
	next := 1
	scanner := Scanner{Live: live}
	err = scanner.Scan(t.Context(), r, func(b Block) error {
		if b.Line != next {
			t.Errorf("a block starts at line %d, want %d", b.Line, next)
		}
		next += bytes.Count(b.Data, []byte("\n"))
		units[b.Unit] += string(b.Data)
		return nil
	})
	return units, err
}

const log = "2026/01/02 15:04:05 [INFO] Terraform version: 0.12.31\n2026/01/02 15:04:05 [TRACE] dump:\n  a - T\n    b - T\n\n  ------\n"

func TestOneRuleRemovesAnyPrefix(t *testing.T) {
	for name, prefix := range map[string]func(line int) string{
		"timestamp":     func(n int) string { return fmt.Sprintf("2027-01-02T16:00:0%d.%07dZ ", n, n*1234) },
		"trimmed zeros": func(n int) string { return "2027-01-02T16:00:00" + []string{"", ".5", ".25"}[n%3] + "Z " },
		"stream and unit": func(n int) string {
			return fmt.Sprintf("16:55:3%d.985 %s [live/app] terraform: ", n, []string{"STDERR", "INFO  "}[n%2])
		},
		"test logger":  func(n int) string { return fmt.Sprintf("TestNetwork 2027-01-02T16:00:0%dZ logger.go:%d: ", n, 66+20*n) },
		"line numbers": func(n int) string { return fmt.Sprintf("%6d\t", 8+n) },
		"look-alike":   func(n int) string { return fmt.Sprintf("2027/01/02 16:00:0%d [INFO] ", n) },
		"no space":     func(int) string { return "job_1|" },
		"own id": func(n int) string {
			return fmt.Sprintf("16:00:0%d event:%.6x build | ", n, sha256.Sum256([]byte{byte(n)}))
		},
		"new year": func(n int) string {
			return []string{"Thu Dec 31 11:59:59 PM 2026 ci: ", "Fri Jan  1 12:00:00 AM 2027 ci: "}[n/3]
		},
		"indented": func(int) string { return "    " },
	} {
		var wrapped strings.Builder
		for n, line := range strings.SplitAfter(strings.TrimSuffix(log, "\n"), "\n") {
			wrapped.WriteString(prefix(n) + line)
		}
		units, err := scan(t, strings.NewReader(wrapped.String()+"\n"), false)
		for _, got := range units {
			if err != nil || len(units) != 1 || got != log {
				t.Errorf("%s: got %q, %v", name, units, err)
			}
		}
	}
}

func TestInterleavedUnitsComeApart(t *testing.T) {
	var mixed strings.Builder
	for line := range strings.Lines(log) {
		mixed.WriteString("10:00:00.001 STDERR [app1] tofu: " + line + "10:00:00.002 STDERR [app2] tofu: " + line)
	}
	units, err := scan(t, strings.NewReader(mixed.String()), false)
	if err != nil || len(units) != 2 || units["[app1] tofu:"] != log || units["[app2] tofu:"] != log {
		t.Errorf("got %q, %v", units, err)
	}
}

func TestUnitsWithRandomNamesComeApart(t *testing.T) {
	const containers = 20
	var mixed strings.Builder
	for line := range strings.Lines(log) {
		for n := range containers {
			fmt.Fprintf(&mixed, "%.6x | %s", sha256.Sum256([]byte{byte(n)}), line)
		}
	}
	units, err := scan(t, strings.NewReader(mixed.String()), false)
	if err != nil || len(units) != containers {
		t.Fatalf("got %d units, %v", len(units), err)
	}
	for unit, got := range units {
		if got != log {
			t.Errorf("%s: got %q", unit, got)
		}
	}
}

func TestQuotedRecordsAreNoPrefix(t *testing.T) {
	text := log + "  | 2026/01/02 15:04:05 [INFO] from a response body\n" +
		"2026-01-02T15:04:05.000Z [DEBUG] plugin.terraform-provider-x: 2026/01/02 15:04:05 [INFO] Terraform version: 0.12\n"
	if units, _ := scan(t, strings.NewReader(text), false); units[""] != text {
		t.Errorf("got %q", units)
	}
}

func TestLineEndingsAndColoursSurviveAnySplit(t *testing.T) {
	const saved = "a\r\nb\rc\r\r\n\x1b[1;31md\x1b[0m\x1b]0;title\a\n\x1b\ne"
	for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
		if units, err := scan(t, r, true); err != nil || units[""] != "a\nb\nc\nd\n\ne" {
			t.Errorf("got %q, %v", units, err)
		}
	}
}

func TestALineLongerThanAChunk(t *testing.T) {
	text := "a\n" + strings.Repeat("x", 20*chunkBytes) + "\nb\n"
	if units, err := scan(t, strings.NewReader(text), false); err != nil || units[""] != text {
		t.Errorf("got %d bytes, %v", len(units[""]), err)
	}
}

func FuzzScan(f *testing.F) {
	f.Add([]byte("12:00 [a] " + strings.ReplaceAll(log, "\n", "\r\n12:01 [a] ")))
	f.Add([]byte("\xff\xfea\x00\n\x00"))
	f.Add([]byte("\x1b[0mx digraph {\nx }\n"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		units, _ := scan(t, bytes.NewReader(saved), false)
		for _, text := range units {
			if strings.ContainsAny(text, "\r\x1b") {
				t.Fatalf("%q is not clean", text)
			}
		}
	})
}
