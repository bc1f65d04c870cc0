package logfile

import (
	"io"
	"os"
	"sync/atomic"
)

// Spool keeps a copy of a pipe, so that it can be read again. Logs hold secrets, so the copy is
// owner-only and has no name: it goes with the process, however that ends.
type Spool struct {
	pipe   io.Reader
	copy   *os.File
	failed atomic.Bool
}

// NewSpool copies what is read from pipe. Without room for the copy, reading still works.
func NewSpool(pipe io.Reader) *Spool {
	s := &Spool{pipe: pipe}
	var err error
	if s.copy, err = os.CreateTemp("", "tfgraph-"); err != nil || os.Remove(s.copy.Name()) != nil {
		s.failed.Store(true) // nothing is written to a file that would stay behind
	}
	return s
}

func (s *Spool) Read(buffer []byte) (int, error) {
	n, err := s.pipe.Read(buffer)
	if !s.failed.Load() {
		if _, writeErr := s.copy.Write(buffer[:n]); writeErr != nil {
			s.failed.Store(true)
		}
	}
	return n, err
}

// File returns the copy, or nil if there is no whole one.
func (s *Spool) File() *File {
	if s == nil || s.failed.Load() {
		return nil
	}
	return &File{spool: s.copy}
}

// Close drops the copy.
func (s *Spool) Close() {
	if s.copy != nil {
		s.copy.Close()
		os.Remove(s.copy.Name()) // for systems that cannot remove an open file
	}
}
