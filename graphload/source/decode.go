package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one input, far above any real one.
const (
	MaxLineBytes     = 256 << 20 // `terraform show -json` prints a whole plan on one line
	MaxUnpackedBytes = 32 << 30
	// MaxUnpackRatio applies after the first GiB. Real logs pack about 100 to 1.
	MaxUnpackRatio = 900
	maxZstdWindow  = 256 << 20
)

var (
	// ErrBinaryPlan is returned for a plan saved with -out.
	ErrBinaryPlan = errors.New("this is a binary plan or a zip archive; for a plan, save `terraform show -json PLAN > plan.json` and pass that")
	// ErrBinary is returned for anything else that is not text.
	ErrBinary = errors.New("this is not text; tfgraph reads UTF-8 or UTF-16 with a byte-order mark, plain or packed with gzip or zstd")
)

// decode unpacks r and converts it to UTF-8. The caller must call release.
func decode(r io.Reader) (text io.Reader, release func(), err error) {
	release = func() {}
	packed := &countingReader{Reader: r}
	in := bufio.NewReader(packed)
	switch {
	case startsWith(in, "\x1f\x8b"):
		unpacker, err := gzip.NewReader(bufio.NewReaderSize(in, 64<<10))
		if err != nil {
			return nil, release, fmt.Errorf("unpacking gzip: %w", err)
		}
		in = bufio.NewReader(&unpackGuard{countingReader{Reader: unpacker}, packed})
	case startsWith(in, "\x28\xb5\x2f\xfd"):
		unpacker, err := zstd.NewReader(in, zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
		if err != nil {
			return nil, release, fmt.Errorf("unpacking zstd: %w", err)
		}
		in, release = bufio.NewReader(&unpackGuard{countingReader{Reader: unpacker}, packed}), unpacker.Close
	}
	switch {
	case startsWith(in, "PK\x03\x04"), startsWith(in, "tfplan\x01"), startsWith(in, "tfplan\x02"):
		return nil, release, ErrBinaryPlan
	case startsWith(in, "\xff\xfe"), startsWith(in, "\xfe\xff"):
		return transform.NewReader(bufio.NewReaderSize(in, 64<<10), unicode.BOMOverride(transform.Nop)), release, nil
	case startsWith(in, "\xef\xbb\xbf"):
		_, err = in.Discard(3)
	}
	if head, _ := in.Peek(min(in.Buffered(), 64)); bytes.IndexByte(head, 0) >= 0 {
		return nil, release, ErrBinary
	}
	return in, release, err
}

func startsWith(in *bufio.Reader, magic string) bool {
	head, _ := in.Peek(len(magic)) // a read error comes up again at the next read
	return string(head) == magic
}

type countingReader struct {
	io.Reader
	total int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total += int64(n)
	return n, err
}

// unpackGuard refuses archives that unpack to more than any real input.
type unpackGuard struct {
	countingReader
	packed *countingReader
}

func (g *unpackGuard) Read(p []byte) (int, error) {
	switch {
	case g.total > MaxUnpackedBytes:
		return 0, fmt.Errorf("it unpacks to more than %d GiB, which is tfgraph's limit", MaxUnpackedBytes>>30)
	case g.total > 1<<30 && g.total > MaxUnpackRatio*g.packed.total:
		return 0, fmt.Errorf("it unpacks to more than %d times its size, which is tfgraph's limit", MaxUnpackRatio)
	}
	return g.countingReader.Read(p)
}

// ReadAll returns a small input whole, unpacked and in UTF-8.
func ReadAll(r io.Reader) ([]byte, error) {
	text, release, err := decode(r)
	defer release()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(text, MaxLineBytes))
}
