package synth

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
)

// release is what synthetic states and logs claim to come from.
const release = "1.9.8"

// WriteDOT writes what `terraform graph -type=plan` would.
func (s Spec) WriteDOT(out io.Writer) error {
	w := bufio.NewWriterSize(out, 64<<10)
	quote := func(prefix string, name []byte) {
		w.WriteString(prefix)
		if bytes.IndexByte(name, '"') >= 0 {
			name = bytes.ReplaceAll(name, []byte(`"`), []byte(`\"`))
		}
		w.Write(name)
		w.WriteByte('"')
	}
	w.WriteString("digraph {\n\tcompound = \"true\"\n\tnewrank = \"true\"\n\tsubgraph \"root\" {\n")
	s.each(func(name []byte, _ [][]byte) {
		quote("\t\t\"[root] ", name)
		quote(` [label = "`, bytes.TrimSuffix(name, []byte(" (expand)")))
		w.WriteString(", shape = \"box\"]\n")
	})
	s.each(func(name []byte, dependencies [][]byte) {
		for _, dependency := range dependencies {
			quote("\t\t\"[root] ", name)
			quote(` -> "[root] `, dependency)
			w.WriteByte('\n')
		}
	})
	w.WriteString("\t}\n}\n")
	return w.Flush()
}

// WriteState writes a state with some instances of each resource. It stores direct dependencies
// only; Terraform's transitive lists would grow with the square of the nodes.
func (s Spec) WriteState(out io.Writer, instances int) error {
	w := bufio.NewWriterSize(out, 64<<10)
	fmt.Fprintf(w, "{\n  \"version\": 4,\n  \"terraform_version\": %q,\n  \"serial\": 1,\n  \"outputs\": {},\n  \"resources\": [", release)
	separator := ""
	for v := range s.Nodes {
		if !s.isResource(v) {
			continue
		}
		var dependencies []string
		for reads := s.appendReads(nil, v); len(reads) > 0; reads = reads[1:] {
			if s.isResource(reads[0]) {
				dependencies = append(dependencies, fmt.Sprintf("%q", s.appendAddress(nil, reads[0])))
			} else {
				reads = s.appendReads(reads, reads[0])
			}
		}
		fmt.Fprintf(w, "%s\n    {\n      \"module\": %q,\n      \"mode\": \"managed\",\n      \"type\": \"null_resource\",\n      \"name\": \"r%d\",\n      \"provider\": %q,\n      \"instances\": [",
			separator, s.appendModule(nil, v), s.resourceNumber(v), provider)
		for i := range instances {
			fmt.Fprintf(w, "%s\n        {\n          \"index_key\": %d,\n          \"attributes\": {\n            \"id\": \"%d\",\n            \"triggers\": null\n          },\n          \"dependencies\": [%s]\n        }",
				strings.Repeat(",", min(i, 1)), i, v*instances+i, strings.Join(dependencies, ", "))
		}
		w.WriteString("\n      ]\n    }")
		separator = ","
	}
	w.WriteString("\n  ]\n}\n")
	return w.Flush()
}
