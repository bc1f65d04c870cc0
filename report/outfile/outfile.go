// Package outfile writes files whole or not at all, and never over an input.
package outfile

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Permissions of a new file, before the umask.
const (
	Shared    fs.FileMode = 0o666
	OwnerOnly fs.FileMode = 0o600
)

// File is a file to write.
type File struct {
	Path  string
	Mode  fs.FileMode
	Write func(io.Writer) error
}

// Replace writes all the files under temporary names, and only then puts them in place.
// If one fails, or ctx ends, what was there before is left as it was.
func Replace(ctx context.Context, files ...File) error {
	type move struct{ from, to string }
	var moves []move
	for _, f := range files {
		if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() { // a device or pipe cannot be replaced
			if err := f.writeTo(ctx, f.Path, 0); err != nil {
				return err
			}
			continue
		}
		m := move{to: resolve(f.Path)}
		m.from = temporaryIn(filepath.Dir(m.to))
		defer os.Remove(m.from)
		if err := f.writeTo(ctx, m.from, os.O_CREATE|os.O_EXCL); err != nil {
			return err
		}
		moves = append(moves, m)
	}
	for _, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			return cannotWrite(m.to, err)
		}
	}
	return nil
}

// Create writes f under the first free name of report.md, report-2.md and so on, and returns that path.
func Create(ctx context.Context, f File) (string, error) {
	extension := filepath.Ext(f.Path)
	stem := strings.TrimSuffix(f.Path, extension)
	for number := 2; ; number++ {
		claim, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.Mode)
		if errors.Is(err, fs.ErrExist) {
			f.Path = fmt.Sprintf("%s-%d%s", stem, number, extension)
			continue
		} else if err != nil {
			return "", cannotWrite(f.Path, err)
		}
		if err := cmp.Or(claim.Close(), Replace(ctx, f)); err != nil {
			os.Remove(f.Path)
			return "", err
		}
		return f.Path, nil
	}
}

func (f File) writeTo(ctx context.Context, path string, flags int) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, f.Mode)
	if err != nil {
		return cannotWrite(f.Path, err)
	}
	w := bufio.NewWriter(cancellable{ctx, file})
	if err := cmp.Or(f.Write(w), w.Flush(), file.Close(), ctx.Err()); err != nil {
		return cannotWrite(f.Path, err)
	}
	return nil
}

type cancellable struct {
	ctx context.Context
	out io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.out.Write(p)
}

func temporaryIn(dir string) string { return filepath.Join(dir, ".tfgraph-"+rand.Text()[:10]) }

// resolve follows symbolic links as far as the path exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// cannotWrite names the path that the user gave, and not a temporary one.
func cannotWrite(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
