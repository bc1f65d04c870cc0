// Package source turns a file as people save it into the lines that Terraform wrote:
// unpacked, in UTF-8, with LF endings, and without colours or a wrapper's line prefix.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
)

// Block is a run of whole lines. Only the input's last line can lack its newline.
type Block struct {
	Data []byte
	// Line is the number of the first line, from 1.
	Line int
	// Unit tells apart the programs whose lines a wrapper interleaves, such as Terragrunt's units.
	Unit string
}

// CutLine splits data after its first line. The line comes without its newline.
func CutLine(data []byte) (line, rest []byte) {
	if end := bytes.IndexByte(data, '\n'); end >= 0 {
		return data[:end], data[end+1:]
	}
	return data, nil
}

// Scanner reads one input on a goroutine of its own, ahead of the consumer.
type Scanner struct {
	// Live passes lines on as soon as they arrive, and not a buffer at a time.
	Live bool
	// Truncated is set by Scan if a packed input ended early.
	Truncated bool
}

const (
	chunkBytes = 256 << 10 // small enough to stay in cache between the two goroutines
	chunkCount = 4
)

type chunk struct {
	buffer []byte
	blocks []Block
	err    error
}

// Scan calls consume for each block in order. A block's data is valid only during the call.
func (s *Scanner) Scan(ctx context.Context, r io.Reader, consume func(Block) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	free, full := make(chan *chunk, chunkCount), make(chan *chunk, chunkCount)
	for range chunkCount {
		free <- &chunk{}
	}
	go produce(ctx, r, s.Live, free, full)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case c := <-full:
			for _, block := range c.blocks {
				if err := consume(block); err != nil {
					return err
				}
			}
			switch s.Truncated = errors.Is(c.err, io.ErrUnexpectedEOF); {
			case c.err == io.EOF, s.Truncated:
				return nil
			case c.err != nil:
				return c.err
			}
			free <- c
		}
	}
}

func produce(ctx context.Context, r io.Reader, live bool, free <-chan *chunk, full chan<- *chunk) {
	text, release, err := decode(r)
	defer release()
	var prefixes prefixStripper
	var partial []byte
	for line := 1; ; {
		var c *chunk
		select {
		case c = <-free:
		case <-ctx.Done():
			return
		}
		if c.blocks = c.blocks[:0]; cap(c.buffer) > 16*chunkBytes { // or every chunk would end up as large as the longest line
			c.buffer, c.blocks = nil, nil
		}
		if err == nil {
			var whole int
			c.buffer, whole, err = fill(append(c.buffer[:0], partial...), text, live)
			partial = append(partial[:0], c.buffer[whole:]...)
			data := stripEscapes(unifyNewlines(c.buffer[:whole]))
			next := line + bytes.Count(data, []byte{'\n'})
			c.blocks, line = prefixes.split(c.blocks, data, line), next
			err = cmp.Or(prefixes.err, err)
		}
		if errors.Is(err, errLongLine) {
			err = fmt.Errorf("line %d %w", line, err)
		}
		c.err = err
		full <- c
		if err != nil {
			return
		}
	}
}

var errLongLine = fmt.Errorf("is longer than %d MiB, which is tfgraph's limit", MaxLineBytes>>20)

// fill reads until buffer holds a whole line and is full, and returns the length of its whole lines.
func fill(buffer []byte, r io.Reader, live bool) (filled []byte, whole int, err error) {
	for {
		if len(buffer) == cap(buffer) || cap(buffer) < chunkBytes {
			if len(buffer) >= MaxLineBytes {
				return nil, 0, errLongLine
			}
			buffer = append(make([]byte, 0, min(max(2*len(buffer), chunkBytes), MaxLineBytes)), buffer...)
		}
		start := len(buffer)
		n, err := r.Read(buffer[start:min(cap(buffer), start+chunkBytes)])
		buffer = buffer[:start+n]
		if err != nil {
			return buffer, len(buffer), err
		}
		if end := lastLineEnd(buffer[start:]); end > 0 {
			whole = start + end
		}
		if whole > 0 && (live || len(buffer) >= chunkBytes) {
			return buffer, whole, nil
		}
	}
}

// lastLineEnd ignores carriage returns at the very end, which may be half of a CRLF.
func lastLineEnd(data []byte) int {
	if bytes.IndexByte(data, '\n') >= 0 {
		return bytes.LastIndexByte(data, '\n') + 1
	}
	if data = bytes.TrimRight(data, "\r"); bytes.IndexByte(data, '\r') >= 0 {
		return bytes.LastIndexByte(data, '\r') + 1
	}
	return 0
}
