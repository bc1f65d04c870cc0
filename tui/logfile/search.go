package logfile

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"tfgraph/graphload/source"
)

// Pattern is literal text. Without a capital it ignores the case of ASCII letters.
type Pattern string

// fold returns data as the pattern sees it, with every byte in its place. It may use scratch.
func (p Pattern) fold(data []byte, scratch *[]byte) []byte {
	if strings.ToLower(string(p)) != string(p) {
		return data
	}
	folded := append((*scratch)[:0], data...)
	for i, c := range folded {
		if c-'A' < 26 {
			folded[i] = c + 'a' - 'A'
		}
	}
	*scratch = folded
	return folded
}

// Index returns the offset of the first match, or -1.
func (p Pattern) Index(text string) int {
	return bytes.Index(p.fold([]byte(text), new([]byte)), []byte(p))
}

// Next returns the first matching line after a line, or 0.
func (f *File) Next(ctx context.Context, p Pattern, after int) (found int, err error) {
	err = f.matches(ctx, p, after+1, func(int) bool { return true }, func(line int) bool {
		found = line
		return false
	})
	return found, err
}

// Previous returns the last matching line before a line, or 0. It goes back a segment at a time.
func (f *File) Previous(ctx context.Context, p Pattern, before int) (found int, err error) {
	for before > 1 && found == 0 && err == nil {
		from := f.markBefore(before - 1).line
		err = f.matches(ctx, p, from, func(line int) bool { return line < before }, func(line int) bool {
			found = line
			return true
		})
		before = from
	}
	return found, err
}

// matches yields the matching lines from a line on, for as long as they are within bounds.
func (f *File) matches(ctx context.Context, p Pattern, from int, within, yield func(line int) bool) error {
	var scratch []byte
	err := f.scan(ctx, from, func(block source.Block) error {
		if !within(block.Line) {
			return errEnough
		}
		if lastLine(block) < from {
			return nil
		}
		for line, rest := block.Line, p.fold(block.Data, &scratch); len(rest) > 0; line++ {
			at := bytes.Index(rest, []byte(p))
			if at < 0 {
				break
			}
			if line += bytes.Count(rest[:at], []byte{'\n'}); !within(line) || line >= from && !yield(line) {
				return errEnough
			}
			_, rest = source.CutLine(rest[at:])
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}
