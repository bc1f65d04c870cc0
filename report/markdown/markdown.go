// Package markdown keeps users' text from becoming markup.
package markdown

import (
	"strings"

	"tfgraph/analysis/phrase"
)

// Code writes text as a code span, in which GitHub and GitLab interpret nothing: no HTML, mention or link.
func Code(text string) string {
	if text = phrase.Printable(text); text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Row writes one row of a table. A pipe ends a cell even inside a code span, unless it is escaped.
func Row(cells ...string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		// Renderers disagree on a backslash before an escaped pipe, so an invisible joiner parts them.
		escaped[i] = strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "\\\u2060|"), "|", `\|`)
	}
	return "| " + strings.Join(escaped, " | ") + " |\n"
}

// Text writes a sentence with each of the user's names, as the voice gives it, in a code span.
func Text(t phrase.Text, v phrase.Voice) string { return t.In(&voice{inner: v}) }

// voice serves one sentence, since it tracks whether the sentence has a code span open.
type voice struct {
	inner  phrase.Voice
	inCode bool
}

func (v *voice) Words(text string) string {
	var b strings.Builder
	for _, r := range v.inner.Words(text) {
		if r == '`' {
			v.inCode = !v.inCode
		}
		if !v.inCode && strings.ContainsRune(`<>*[]~`, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

func (v *voice) quote(text string) string {
	if v.inCode { // a backtick would end the sentence's own span
		return strings.ReplaceAll(phrase.Printable(text), "`", "ˋ")
	}
	return Code(text)
}

func (v *voice) Address(address string) string { return v.quote(v.inner.Address(address)) }
func (v *voice) Private(text string) string    { return v.quote(v.inner.Private(text)) }
func (v *voice) Attribute(resource, name string) string {
	return v.quote(v.inner.Attribute(resource, name))
}
func (v *voice) Term(kind phrase.TermKind, name string) string {
	return v.quote(v.inner.Term(kind, name))
}
