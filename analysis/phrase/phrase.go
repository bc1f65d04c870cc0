// Package phrase builds sentences whose fixed words are kept apart from the user's names and values.
//
// A sentence's template must be a constant, and its arguments are typed. A report can therefore
// speak the same sentences as the terminal while no text from an input passes unexamined.
package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// template is unexported so that other packages can only pass constants.
type template string

// Text is a sentence or part of one. The zero value is empty.
type Text struct {
	template template
	args     []Arg
}

// New fills each {} in t with the next argument. Backticks in t enclose code.
func New(t template, args ...Arg) Text { return Text{t, args} }

// Arg is one of this package's types.
type Arg interface {
	speak(b *strings.Builder, v Voice)
}

// Voice decides how each kind of text is written.
type Voice interface {
	// Words gets tfgraph's own words and figures.
	Words(text string) string
	Address(address string) string
	// Attribute gets an attribute's name and the address of its resource.
	Attribute(resource, name string) string
	// Term gets a name that is public only if it is well known: a provider, a graph step, an error code.
	Term(kind TermKind, name string) string
	// Private gets anything else from an input: values, messages, paths, people.
	Private(text string) string
}

// In writes the text in a voice.
func (t Text) In(v Voice) string {
	var b strings.Builder
	t.speak(&b, v)
	return b.String()
}

func (t Text) speak(b *strings.Builder, v Voice) {
	rest := string(t.template)
	for _, arg := range t.args {
		var words string
		words, rest, _ = strings.Cut(rest, "{}")
		b.WriteString(v.Words(words))
		arg.speak(b, v)
	}
	b.WriteString(v.Words(rest))
}

// String has the real names, made safe for a terminal.
func (t Text) String() string { return t.In(Plain{}) }

// MarshalText writes String.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// IsZero reports whether the text is empty.
func (t Text) IsZero() bool { return t.template == "" }

// Then appends a sentence. Either can be empty.
func (t Text) Then(next Text) Text {
	if t.IsZero() || next.IsZero() {
		return New(t.template+next.template, append(t.args[:len(t.args):len(t.args)], next.args...)...)
	}
	return New("{} {}", t, next)
}

// Plain is the voice that changes nothing but control characters.
type Plain struct{}

func (Plain) Words(text string) string            { return text }
func (Plain) Address(address string) string       { return Printable(address) }
func (Plain) Attribute(_, name string) string     { return Printable(name) }
func (Plain) Term(_ TermKind, name string) string { return Printable(name) }
func (Plain) Private(text string) string          { return Printable(text) }

// Printable replaces whatever could move a terminal's cursor, start an escape sequence or reorder text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r >= ' ' && r < '\x7f':
		case unicode.IsControl(r), unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return utf8.RuneError
		}
		return r
	}, text)
}
