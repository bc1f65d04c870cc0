//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"

	"tfgraph/graphload/source"
)

// forms are ways in which the same log gets saved.
var forms = []struct {
	name    string
	copies  int
	rewrite func(line []byte, number int) []byte
}{
	{"as written", 1, nil},
	{"ten times over", 10, nil},
	{"CRLF", 1, func(line []byte, _ int) []byte { return fmt.Appendf(nil, "%s\r", line) }},
	{"coloured", 1, func(line []byte, _ int) []byte { return fmt.Appendf(nil, "\x1b[0m%s\x1b[0m", line) }},
	{"behind a CI timestamp", 1, func(line []byte, n int) []byte { return fmt.Appendf(nil, "2026-01-01T12:00:00.%07dZ %s", n%1e7, line) }},
}

func (b bench) compareLogs(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := source.ReadAll(file)
	if err != nil {
		return err
	}
	fmt.Println("| Log | Size | `explain` | MB/s | `lnav -n -q` | Faster |\n|---|--:|--:|--:|--:|--:|")
	row := func(name string, write func(io.Writer) error, withLnav bool) error {
		log, size, err := b.save("run.log", write)
		if err != nil {
			return err
		}
		ours, err := b.median(7, b.tfgraph, "explain", log)
		if err != nil {
			return err
		}
		peer := " | "
		if withLnav {
			theirs, err := b.median(7, "lnav", "-n", "-q", log)
			if err != nil {
				return err
			}
			peer = fmt.Sprintf("%v | %.1f×", theirs, theirs.seconds/ours.seconds)
		}
		fmt.Printf("| %s | %.0f MB | %v | %.0f | %s |\n", name, size, ours, size/ours.seconds, peer)
		return nil
	}
	for i, form := range forms {
		err := row(form.name, func(w io.Writer) error {
			for n, line := range bytes.Split(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) {
				if form.rewrite != nil {
					line = form.rewrite(line, n)
				}
				fmt.Fprintf(w, "%s\n", line)
			}
			for range form.copies - 1 {
				w.Write(text)
			}
			return nil
		}, i == 0)
		if err != nil {
			return err
		}
	}
	err = row("UTF-16", func(w io.Writer) error {
		_, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Writer(w).Write(text)
		return err
	}, false)
	fmt.Println()
	return err
}
