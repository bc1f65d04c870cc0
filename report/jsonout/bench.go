package jsonout

import (
	"io"

	"tfgraph/analysis/bench"
)

// BenchDocument is the output of `tfgraph bench`.
type BenchDocument struct {
	Schema int            `json:"schema"`
	Series []bench.Series `json:"series"`
}

// Bench writes all series.
func Bench(w io.Writer, series []bench.Series) error { return Write(w, BenchDocument{Schema, series}) }
