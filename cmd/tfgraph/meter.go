package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tfgraph/analysis/phrase"
	"tfgraph/report/text"
)

// meter shows one line of progress on a terminal, once work has taken long enough to need it.
type meter struct {
	mu   sync.Mutex
	line string
	stop func()
}

const meterInterval = 200 * time.Millisecond

func (a *app) startMeter() *meter {
	m := &meter{stop: func() {}}
	columns := width(a.err)
	if columns == 0 {
		return m
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		ticker := time.NewTicker(meterInterval)
		defer ticker.Stop()
		for drawn := false; ; drawn = true {
			select {
			case <-ticker.C:
				m.mu.Lock()
				fmt.Fprint(a.err, "\r", text.Shorten(m.line, columns-1), ansi.EraseLineRight)
				m.mu.Unlock()
			case <-done:
				if drawn {
					fmt.Fprint(a.err, "\r", ansi.EraseLineRight)
				}
				return
			}
		}
	})
	m.stop = sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
	return m
}

// update shows how many bytes of an input are done. With none it shows just the name.
func (m *meter) update(name string, done, total int64) {
	line := phrase.Printable(name)
	switch {
	case total > 0:
		line = fmt.Sprintf("reading %s: %d%%", line, 100*done/total)
	case done > 0:
		line = fmt.Sprintf("reading %s: %d MB", line, done>>20)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.line = line
}
