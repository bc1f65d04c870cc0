// Package document reads Terraform's JSON documents: a state file, and `terraform show -json` of a state or plan.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
	"tfgraph/graphload/state"
)

// document has the top-level keys of all three kinds, so that one pass over the input decides.
type document struct {
	TerraformVersion string `json:"terraform_version"`

	Version       int             `json:"version"`
	Resources     storedResources `json:"resources"`
	EncryptedData *byteCount      `json:"encrypted_data"`
	Backend       *byteCount      `json:"backend"`
	Schema        *byteCount      `json:"schema"`

	FormatVersion string       `json:"format_version"`
	Values        *shownValues `json:"values"`

	PlannedValues      *shownValues               `json:"planned_values"`
	PriorState         *tfjson.State              `json:"prior_state"`
	ResourceChanges    resourceChanges            `json:"resource_changes"`
	ResourceDrift      resourceChanges            `json:"resource_drift"`
	RelevantAttributes []tfjson.ResourceAttribute `json:"relevant_attributes"`
	Configuration      *tfjson.Config             `json:"configuration"`
	Variables          map[string]variable        `json:"variables"`
	Timestamp          string                     `json:"timestamp"`
	Errored            bool                       `json:"errored"`
	Complete           *bool                      `json:"complete"`
}

// ErrOtherJSON is returned for a well-formed document of another kind, such as `terraform version -json` prints.
var ErrOtherJSON = errors.New("this JSON is not a Terraform state or plan")

var errUnrelated = fmt.Errorf("%w; save `terraform show -json [PLAN] > FILE` and pass that", ErrOtherJSON)

// Read decodes one document. The plan is nil unless it is one.
func Read(r io.Reader, at run.Position) (*state.State, *plan.Plan, error) {
	var d document
	decoder := jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err := json.UnmarshalDecode(decoder, &d); err != nil {
		if _, misshapen := errors.AsType[*json.SemanticError](err); misshapen && d.TerraformVersion+d.FormatVersion == "" {
			return nil, nil, errUnrelated
		}
		return nil, nil, describe(err)
	}
	var s *state.State
	var p *plan.Plan
	switch {
	case d.EncryptedData != nil:
		return nil, nil, errors.New("this state is encrypted; save `tofu show -json > state.json` and pass that")
	case d.Backend != nil:
		return nil, nil, errors.New("this is a backend's settings and not the state; save `terraform state pull > state.json` and pass that")
	case d.Version == 4:
		s = &d.Resources.State
	case d.Version > 0 && d.Version < 4 && d.TerraformVersion != "":
		return nil, nil, fmt.Errorf("this is state format %d, from Terraform 0.11 or earlier, and tfgraph reads format 4; "+
			"pass the graph without it, or a TF_LOG=TRACE log", d.Version)
	case d.Version > 4 && d.TerraformVersion != "":
		return nil, nil, fmt.Errorf("state format %d is newer than tfgraph knows; save `terraform show -json > state.json` and pass that", d.Version)
	case d.FormatVersion != "" && (d.PlannedValues != nil || d.ResourceChanges != nil):
		s, p = d.plannedState(), d.plan(at)
	case d.FormatVersion != "" && (d.Values != nil || d.TerraformVersion != ""):
		s = &state.State{}
		d.Values.addTo(s)
	case d.FormatVersion != "":
		return nil, nil, fmt.Errorf("%w; run `terraform show -json` where the state is", ErrOtherJSON)
	case d.Schema != nil:
		return nil, nil, errors.New("this is tfgraph's own output; to compare with it, pass it as --baseline")
	default:
		return nil, nil, errUnrelated
	}
	s.Engine = engine.New(productOf(s), d.TerraformVersion)
	if p != nil {
		p.Engine = s.Engine
	}
	return s, p, nil
}

// productOf goes by the providers' registry, as both products write terraform_version.
func productOf(s *state.State) engine.Name {
	for _, r := range s.Resources {
		if strings.Contains(r.Provider, "registry.opentofu.org/") {
			return engine.OpenTofu
		}
	}
	return engine.Terraform
}

// describe words a decoding error without quoting the document, which holds secrets.
func describe(err error) error {
	const remedy = "; save it again with `terraform state pull` or `terraform show -json [PLAN]`"
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short" + remedy)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the JSON is damaged at byte %d%s", syntax.ByteOffset, remedy)
	}
	return errors.New("this JSON does not have the form of a Terraform state or plan" + remedy)
}

// byteCount measures a JSON value, less its indentation, without keeping it.
type byteCount int64

func (n *byteCount) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	*n = byteCount(len(value))
	for line := range bytes.Lines(value) {
		*n -= byteCount(len(line) - len(bytes.TrimSpace(line)))
	}
	return err
}
