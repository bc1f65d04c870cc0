package graphload

import (
	"context"
	"os"
	"slices"

	"tfgraph/graphload/workdir"
)

// Beside holds the inputs that are given with a followed log and read only once.
type Beside struct {
	files  []*file
	config *workdir.Config
}

// LoadBeside reads files, "-" and directories. A directory gives only source positions:
// Terraform is at work in it, so it is asked nothing.
func (l Loader) LoadBeside(ctx context.Context, paths ...string) (*Beside, error) {
	var b Beside
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if b.config, err = workdir.ReadConfig(path); err != nil {
				return nil, &Error{File: path, Err: err}
			}
			continue
		}
		f, err := l.loadPath(ctx, path)
		if err != nil {
			return nil, err
		}
		b.files = append(b.files, f)
	}
	return &b, nil
}

// SnapshotWith is Snapshot with further inputs, which come before the log.
func (f *Follower) SnapshotWith(b *Beside) *Inputs {
	f.mu.Lock()
	defer f.mu.Unlock()
	in := f.loader.assemble(append(slices.Clip(b.files), f.file))
	in.Config = b.config
	return in
}
