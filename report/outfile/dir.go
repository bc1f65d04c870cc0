package outfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckEmpty refuses anything but an empty directory or a free name.
func CheckEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty; name a new or empty directory", dir)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return cannotWrite(dir, err)
	}
	return nil
}

// Fill writes files, whose paths are relative, into a new or empty directory. If it fails it leaves none of them.
func Fill(ctx context.Context, dir string, files []File) (err error) {
	if err := CheckEmpty(dir); err != nil {
		return err
	}
	var made []string
	defer func() {
		if err != nil {
			for _, path := range made {
				os.RemoveAll(path)
			}
		}
	}()
	if _, err := os.Lstat(dir); err != nil {
		made = append(made, dir)
	}

	// The directory itself is not replaced: it may be a mount point, or where the user's shell is.
	draft := temporaryIn(dir)
	defer os.RemoveAll(draft)
	for _, f := range files {
		path := filepath.Join(draft, f.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return cannotWrite(dir, err)
		}
		f.Path = filepath.Join(dir, f.Path)
		if err := f.writeTo(ctx, path, os.O_CREATE|os.O_EXCL); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(draft)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if err := os.Rename(filepath.Join(draft, entry.Name()), path); err != nil {
			return cannotWrite(path, err)
		}
		made = append(made, path)
	}
	return err
}
