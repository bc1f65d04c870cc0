// Package addr parses the names that Terraform gives to vertices, so that one node can be
// recognised in DOT, logs, plans and state.
package addr

import "strings"

// Address is a parsed vertex name such as `module.a["x"].aws_subnet.b[0] (destroy)`.
type Address struct {
	ModuleInstance string // module.a["x"]; for a module's own vertices, that module
	Module         string // module.a
	Kind           Kind
	Type           string // aws_subnet; empty except for resources
	Name           string // b
	Key            string // [0]
	Suffix         string // destroy
	local          string // aws_subnet.b
}

// Parse never fails: a name of unknown form has KindOther.
func Parse(name string) Address {
	var a Address
	body, suffix := cutSuffix(name)
	a.Suffix = suffix

	rest, keyed := body, false
	for strings.HasPrefix(rest, "module.") {
		end := len("module.") + identifierLength(rest[len("module."):])
		a.Name = rest[len("module."):end]
		if key := keyLength(rest[end:]); key > 0 {
			end, keyed = end+key, true
		}
		a.ModuleInstance = body[:len(body)-len(rest)+end]
		rest = strings.TrimPrefix(rest[end:], ".")
	}
	a.Module = a.ModuleInstance
	if keyed {
		a.Module = string(AppendWithoutKeys(nil, a.ModuleInstance))
	}
	if rest == "" && a.Module != "" {
		a.Kind = KindModule
		return a
	}
	a.parseLocal(rest)
	return a
}

func (a *Address) parseLocal(rest string) {
	a.local, a.Name = rest, rest
	head := rest[:identifierLength(rest)]
	tail, dotted := strings.CutPrefix(rest[len(head):], ".")
	switch {
	case rest == "root", rest == "meta.count-boundary":
		a.Kind = KindBookkeeping
	case head == "provider", head == "provisioner":
		a.Kind, a.Name = wordKinds[head], tail
		if a.Suffix == "close" {
			a.Kind = KindBookkeeping
		}
	case !dotted || head == "":
		a.Kind = KindOther
	default:
		kind, reserved := wordKinds[head]
		switch {
		case !reserved:
			kind, a.Type = KindResource, head
		case kind.HasType():
			a.Type, tail, _ = strings.Cut(tail, ".")
		}
		a.Kind, a.Name = kind, tail[:identifierLength(tail)]
		a.Key = tail[len(a.Name):]
		a.local = rest[:len(rest)-len(a.Key)]
		if index, legacy := strings.CutPrefix(a.Key, "."); legacy { // 0.11 writes a.b.0
			a.Key = "[" + index + "]"
		}
	}
}

// Local is the address inside its module, without key or suffix.
func (a Address) Local() string { return a.local }

// Block names the configuration block: no instance keys, no suffix.
func (a Address) Block() string { return join(a.Module, a.local) }

// Instance names the object: keys kept, no suffix.
func (a Address) Instance() string { return join(a.ModuleInstance, a.local) + a.Key }

// Keyed reports whether the address picks one instance of a resource or module.
func (a Address) Keyed() bool { return a.Key != "" || len(a.Module) != len(a.ModuleInstance) }

// Destroys reports whether the vertex deletes its object.
func (a Address) Destroys() bool { return strings.HasPrefix(a.Suffix, "destroy") }

// Expands reports whether the vertex stands for a block and not for one of its objects.
func (a Address) Expands() bool {
	return strings.HasPrefix(a.Suffix, "expand") || a.Suffix == "prepare state" || a.Suffix == "clean up state"
}

// Block is Parse(name).Block().
func Block(name string) string { return Parse(name).Block() }

// ParentModule returns the module that calls module, or "" for the root.
func ParentModule(module string) string {
	if module == "" {
		return ""
	}
	call := module[:max(strings.LastIndexByte(module, '.'), 0)]
	return module[:max(len(call)-len(".module"), 0)]
}

// InModule reports whether path is module or lies below it.
func InModule(path, module string) bool {
	rest, ok := strings.CutPrefix(path, module)
	return ok && (module == "" || rest == "" || rest[0] == '.')
}

// AppendWithoutKeys appends name up to its suffix, leaving out instance keys.
// Unlike Block it allocates nothing, for lines that come by the million.
func AppendWithoutKeys[Text ~string | ~[]byte](dst []byte, name Text) []byte {
	start := 0
	for i := 0; i < len(name); i++ {
		switch name[i] {
		case ' ':
			return append(dst, name[start:i]...)
		case '[':
			dst = append(dst, name[start:i]...)
			start = i + max(keyLength(name[i:]), 1)
			i = start - 1
		}
	}
	return append(dst, name[start:]...)
}

// Split cuts a list of names at each sep that is outside keys and suffixes.
func Split(list, sep string) []string {
	var names []string
	start := 0
	for i := 0; i < len(list); i++ {
		switch {
		case list[i] == '[':
			i += max(keyLength(list[i:])-1, 0)
		case strings.HasPrefix(list[i:], " ("):
			i += max(strings.IndexByte(list[i:], ')'), 0)
		case strings.HasPrefix(list[i:], sep):
			names = append(names, list[start:i])
			start = i + len(sep)
			i = start - 1
		}
	}
	if start < len(list) {
		names = append(names, list[start:])
	}
	return names
}

func join(module, local string) string {
	if module == "" || local == "" {
		return module + local
	}
	return module + "." + local
}

// cutSuffix splits at the first parenthesis outside a key.
func cutSuffix(name string) (body, suffix string) {
	if !strings.HasSuffix(name, ")") {
		return name, ""
	}
	for i := 0; i < len(name); i++ {
		switch name[i] {
		case '[':
			i += max(keyLength(name[i:])-1, 0)
		case '(':
			return strings.TrimSuffix(name[:i], " "), name[i+1 : len(name)-1]
		}
	}
	return name, ""
}

func identifierLength(s string) int {
	for i := 0; i < len(s); i++ {
		if c := s[i]; c == '.' || c == '[' || c == ' ' {
			return i
		}
	}
	return len(s)
}

// keyLength measures the [0] or ["key"] that s starts with; an unclosed key takes the rest.
func keyLength[Text ~string | ~[]byte](s Text) int {
	if len(s) == 0 || s[0] != '[' {
		return 0
	}
	quoted := false
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == ']' && !quoted:
			return i + 1
		}
	}
	return len(s)
}
