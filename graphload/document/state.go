package document

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/state"
)

// storedResources sums up the resources of a state file as they stream past.
type storedResources struct{ state.State }

type storedResource struct {
	Module    string `json:"module"`
	Mode      string `json:"mode"`
	Type      string `json:"type"`
	Name      string `json:"name"`
	Provider  string `json:"provider"`
	Instances []struct {
		Attributes   byteCount `json:"attributes"`
		Flat         byteCount `json:"attributes_flat"`
		Private      byteCount `json:"private"`
		Dependencies []string  `json:"dependencies"`
	} `json:"instances"`
}

func (s *storedResources) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return errors.ErrUnsupported
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		var stored storedResource
		if err := json.UnmarshalDecode(decoder, &stored); err != nil {
			return err
		}
		r := s.Resource(blockAddress(stored.Module, stored.Mode, stored.Type, stored.Name))
		r.Provider, r.Copies = stored.Provider, r.Copies+min(len(stored.Instances), 1)
		for _, instance := range stored.Instances {
			r.Instances++
			r.Bytes += int64(instance.Attributes + instance.Flat + instance.Private)
			r.DependOn(instance.Dependencies)
		}
	}
	_, err := decoder.ReadToken()
	return err
}

func blockAddress(module, mode, resourceType, name string) string {
	block := resourceType + "." + name
	if mode == "data" {
		block = "data." + block
	}
	if module != "" {
		block = addr.Block(module) + "." + block
	}
	return block
}

// shownValues is the tree of resources in `terraform show -json`, without their values.
type shownValues struct {
	RootModule shownModule `json:"root_module"`
}

type shownModule struct {
	Address   string `json:"address"`
	Resources []struct {
		Mode      string    `json:"mode"`
		Type      string    `json:"type"`
		Name      string    `json:"name"`
		Provider  string    `json:"provider_name"`
		Values    byteCount `json:"values"`
		DependsOn []string  `json:"depends_on"`
	} `json:"resources"`
	Children []shownModule `json:"child_modules"`
}

func (v *shownValues) addTo(s *state.State) {
	if v != nil {
		v.RootModule.addTo(s)
	}
}

func (m *shownModule) addTo(s *state.State) {
	here := map[*state.Resource]bool{}
	for _, shown := range m.Resources {
		r := s.Resource(blockAddress(m.Address, shown.Mode, shown.Type, shown.Name))
		if r.Provider = shown.Provider; !here[r] {
			here[r] = true
			r.Copies++
		}
		r.Instances++
		r.Bytes += int64(shown.Values)
		r.DependOn(shown.DependsOn)
	}
	for i := range m.Children {
		m.Children[i].addTo(s)
	}
}
