// Package logfile reads and searches lines of an input without holding it in memory.
// Lines are numbered as the loader numbers them, since both read through source.Scanner.
package logfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sort"
	"sync"
	"unicode/utf8"

	"tfgraph/graphload/source"
)

const (
	// segmentBytes is about how much of a plain file has to be read to reach a line that was passed before.
	segmentBytes = 4 << 20
	// maxLineBytes is how much of a line is kept. A plan in JSON is one line.
	maxLineBytes = 8 << 10
)

// File is an input that can be read again. It may grow, shrink or be replaced, and is safe for concurrent use.
type File struct {
	path  string
	spool *os.File

	mu sync.Mutex
	// marks are where the known segments start, and seen is the file that they were found in.
	marks []mark
	seen  os.FileInfo
}

type mark struct {
	offset int64
	line   int
}

// Open returns nil if path cannot be read a second time.
func Open(path string) *File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return &File{path: path}
}

// Window is a run of lines.
type Window struct {
	First int
	Lines []string
	// Total is the number of lines in the file, or 0 if its end was not reached.
	Total int
}

// Line returns false for a line outside the window.
func (w Window) Line(number int) (string, bool) {
	if i := number - w.First; i >= 0 && i < len(w.Lines) {
		return w.Lines[i], true
	}
	return "", false
}

var errEnough = errors.New("enough has been read")

// Around reads the lines within reach of a line, or of the last if the file is shorter.
func (f *File) Around(ctx context.Context, line, reach int) (Window, error) {
	w, last := Window{First: max(line-reach, 1)}, 0
	err := f.scan(ctx, w.First, func(block source.Block) error {
		if last = lastLine(block); last < w.First {
			return nil
		}
		for number, rest := block.Line, block.Data; len(rest) > 0; number++ {
			var text []byte
			if text, rest = source.CutLine(rest); number-reach > line {
				return errEnough
			} else if number >= w.First {
				w.Lines = append(w.Lines, string(text[:min(len(text), maxLineBytes)]))
			}
		}
		return nil
	})
	switch {
	case errors.Is(err, errEnough):
		return w, nil
	case err == nil && 0 < last && last < w.First:
		return f.Around(ctx, last, reach)
	}
	w.Total = last
	return w, err
}

func lastLine(block source.Block) int {
	return block.Line + bytes.Count(bytes.TrimSuffix(block.Data, []byte{'\n'}), []byte{'\n'})
}

// scan passes on blocks, from some line at or before from, to the end of the file.
func (f *File) scan(ctx context.Context, from int, consume func(source.Block) error) error {
	handle := f.spool
	if handle == nil {
		opened, err := os.Open(f.path)
		if err != nil {
			return err
		}
		defer opened.Close()
		handle = opened
	}
	info, err := handle.Stat()
	if err != nil {
		return err
	}
	f.forgetIfReplaced(info)
	for at := f.markBefore(from); at.offset < info.Size(); {
		next := mark{offset: segmentEnd(handle, at.offset, info.Size())}
		var scanner source.Scanner
		err := scanner.Scan(ctx, io.NewSectionReader(handle, at.offset, next.offset-at.offset), func(block source.Block) error {
			block.Line += at.line - 1
			next.line = lastLine(block) + 1
			return consume(block)
		})
		if err != nil {
			return err
		}
		if at = next; at.offset < info.Size() {
			f.remember(at)
		}
	}
	return nil
}

// segmentEnd is the start of a line, or size. A packed or UTF-16 file can only be read from
// its start, so it is one segment; the first bytes of either are not UTF-8.
func segmentEnd(r io.ReaderAt, start, size int64) int64 {
	var head [4]byte
	end := start + segmentBytes
	if _, err := r.ReadAt(head[:], 0); err != nil || !utf8.Valid(head[:]) || end >= size {
		return size
	}
	rest := bufio.NewReader(io.NewSectionReader(r, end, size-end))
	for {
		part, err := rest.ReadSlice('\n')
		if end += int64(len(part)); err != bufio.ErrBufferFull {
			return end
		}
	}
}

func (f *File) forgetIfReplaced(info os.FileInfo) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen == nil || !os.SameFile(f.seen, info) || info.Size() < f.seen.Size() {
		f.marks = nil
	}
	f.seen = info
}

func (f *File) remember(m mark) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.marks) == 0 || m.offset > f.marks[len(f.marks)-1].offset {
		f.marks = append(f.marks, m)
	}
}

// markBefore returns the last known start of a segment at or before a line.
func (f *File) markBefore(line int) mark {
	f.mu.Lock()
	defer f.mu.Unlock()
	if i := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].line > line }); i > 0 {
		return f.marks[i-1]
	}
	return mark{line: 1}
}
