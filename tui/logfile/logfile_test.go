package logfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tfgraph/internal/fixture"
)

// The plain log has three segments.
const lineCount = 150_000

func record(number int) string {
	return fmt.Sprintf("2025-01-02T03:04:05.000Z [TRACE] this is Record %d of the log", number)
}

func sample(format string) []byte {
	var log bytes.Buffer
	for number := 1; number <= lineCount; number++ {
		fmt.Fprintf(&log, format, record(number))
	}
	return log.Bytes()
}

func TestLinesAndSearch(t *testing.T) {
	plain := sample("%s\n")
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	packer.Write(plain)
	packer.Close()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	for name, content := range map[string][]byte{
		"plain": plain, "no last newline": plain[:len(plain)-1], "gzip": packed.Bytes(), "UTF-16": wide,
		"colours and CRLF": sample("\x1b[1m%s\x1b[0m\r\n"), "prefixed": sample("build | %s\n"),
	} {
		t.Run(name, func(t *testing.T) {
			f := Open(fixture.Save(t, "run.log", content))
			for _, number := range []int{140_000, 1, 70_000} {
				w, err := f.Around(t.Context(), number, 5)
				if got, _ := w.Line(number); got != record(number) || len(w.Lines) > 11 || w.Total != 0 || err != nil {
					t.Errorf("line %d is %q among %d of %d, %v", number, got, len(w.Lines), w.Total, err)
				}
			}
			w, err := f.Around(t.Context(), 1<<30, 5)
			if got, _ := w.Line(lineCount); got != record(lineCount) || w.Total != lineCount || err != nil {
				t.Errorf("the last of %d lines is %q, %v", w.Total, got, err)
			}
			for _, c := range []struct {
				pattern              Pattern
				from, next, previous int
			}{
				{"record 149999 ", 1, 149_999, 0},
				{"Record 7 ", 149_000, 0, 7},
				{"RECORD", 10, 0, 0},
				{"0 of", 80_000, 80_010, 79_990},
			} {
				next, _ := f.Next(t.Context(), c.pattern, c.from)
				previous, _ := f.Previous(t.Context(), c.pattern, c.from)
				if next != c.next || previous != c.previous {
					t.Errorf("%+v: got %d and %d", c, next, previous)
				}
			}
		})
	}
}

func TestTruncatedFileIsReadAfresh(t *testing.T) {
	path := fixture.Save(t, "run.log", sample("%s\n"))
	f := Open(path)
	if _, err := f.Around(t.Context(), lineCount, 5); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("one\ntwo\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if w, err := f.Around(t.Context(), lineCount, 5); w.Total != 2 || w.Lines[1] != "two" {
		t.Errorf("got %+v, %v", w, err)
	}
}
