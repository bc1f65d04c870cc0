package document

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	tfjson "github.com/hashicorp/terraform-json"

	"tfgraph/graphload/plan"
)

// jsonValue is decoded JSON of a shape that only the provider knows.
type jsonValue = any

type variable struct {
	Value jsonValue `json:"value"`
}

func fields(v jsonValue) map[string]jsonValue {
	object, _ := v.(map[string]jsonValue)
	return object
}

func sortedKeys(objects ...map[string]jsonValue) []string {
	var keys []string
	for _, object := range objects {
		keys = slices.AppendSeq(keys, maps.Keys(object))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func appendLeaves(leaves []string, v jsonValue) []string {
	switch v := v.(type) {
	case nil:
	case []jsonValue:
		for _, element := range v {
			leaves = appendLeaves(leaves, element)
		}
	case map[string]jsonValue:
		for _, key := range sortedKeys(v) {
			leaves = appendLeaves(leaves, v[key])
		}
	case string:
		if v != "" {
			leaves = append(leaves, v)
		}
	default:
		leaves = append(leaves, fmt.Sprint(v))
	}
	return leaves
}

func anyTrue(marks jsonValue) bool { return slices.Contains(appendLeaves(nil, marks), "true") }

// secretSet holds every leaf that the plan marks sensitive anywhere, so that a copy of
// a secret in an unmarked attribute is withheld too.
type secretSet map[string]bool

func (d *document) secrets() secretSet {
	secrets := secretSet{}
	for _, c := range slices.Concat(d.ResourceChanges, d.ResourceDrift) {
		if c != nil && c.Change != nil {
			secrets.add(c.Change.Before, c.Change.BeforeSensitive)
			secrets.add(c.Change.After, c.Change.AfterSensitive)
		}
	}
	d.eachPriorResource(func(_ string, r *tfjson.StateResource) {
		var marks jsonValue
		if json.Unmarshal(r.SensitiveValues, &marks) == nil {
			secrets.add(r.AttributeValues, marks)
		}
	})
	if d.PriorState != nil && d.PriorState.Values != nil {
		for _, output := range d.PriorState.Values.Outputs {
			if output != nil {
				secrets.add(output.Value, output.Sensitive)
			}
		}
	}
	if d.Configuration != nil && d.Configuration.RootModule != nil {
		for name, declared := range d.Configuration.RootModule.Variables {
			if declared != nil {
				secrets.add(d.Variables[name].Value, declared.Sensitive)
			}
		}
	}
	return secrets
}

// add follows marks, which mirror the value's shape down to each true.
func (s secretSet) add(value, marks jsonValue) {
	switch marks := marks.(type) {
	case bool:
		if marks {
			for _, leaf := range appendLeaves(nil, value) {
				s[leaf] = true
			}
		}
	case map[string]jsonValue:
		for key, mark := range marks {
			s.add(fields(value)[key], mark)
		}
	case []jsonValue:
		elements, _ := value.([]jsonValue)
		for i := range min(len(marks), len(elements)) {
			s.add(elements[i], marks[i])
		}
	}
}

func (s secretSet) value(v jsonValue) plan.Value {
	value := plan.Value{Leaves: appendLeaves(nil, v)}
	elements, isList := v.([]jsonValue)
	value.List = isList && len(elements) == len(value.Leaves)
	value.Sensitive = slices.ContainsFunc(value.Leaves, func(leaf string) bool { return s[leaf] })
	return value
}

// list returns the secrets that are long enough to be told from ordinary text inside another value.
func (s secretSet) list() []string {
	const minLength = 4
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(secret string) bool { return len(secret) < minLength })
}
