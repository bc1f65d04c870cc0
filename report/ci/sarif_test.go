package ci

import (
	"bytes"
	"net/url"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"tfgraph/analysis/gate"
	"tfgraph/internal/fixture"
)

func TestSARIFMatchesItsSchema(t *testing.T) {
	for files, wantFile := range map[string]string{"graph-default.dot terraform.tfstate config": "unit/main.tf", "graph-default.dot": "graph file.dot"} {
		r, err := fixture.Results(t, "outputs-20-tf0.12", files).Hotspots()
		if err != nil {
			t.Fatal(err)
		}
		violations, err := gate.Judge(r, gate.Limits{FanIn: new(270), Seconds: new(1.0)})
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		if err := (Check{Result: r, Violations: violations}).SARIF(&out, "1.0.0", "graph file.dot"); err != nil {
			t.Fatal(err)
		}
		log, err := sarif.FromBytes(out.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if err := log.Validate(); err != nil {
			t.Errorf("%s: %v", files, err)
		}
		results := log.Runs[0].Results
		uri, _ := url.PathUnescape(*results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI)
		if len(results) != len(violations)+len(r.Cuts()) || results[0].Level != "error" || !strings.HasSuffix(uri, wantFile) {
			t.Errorf("%s: %d results, the first an %s in %s", files, len(results), results[0].Level, uri)
		}
	}
}
