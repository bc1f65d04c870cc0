package ticket

import (
	"strings"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/report/anon"
	"tfgraph/report/picture"
)

// Sentence is text without markup.
type Sentence []Span

// Span is a stretch of one style. Text from an input is always Code.
type Span struct {
	Style Style
	Text  string
}

// Style says what a span is.
type Style string

const (
	Words     Style = "words"
	Code      Style = "code"
	Estimated Style = "estimated"
	Unknown   Style = "unknown"
)

// These keep any one sentence from filling a report.
const (
	maxName     = 160
	maxSentence = 1000
)

func words(text string) Sentence { return Sentence{{Words, text}} }

func code(name string) Sentence { return Sentence{{Code, picture.Shorten(name, maxName)}} }

func count(n int) Sentence { return words(phrase.FormatCount(n)) }

func measured(d time.Duration) Sentence { return words(phrase.FormatSeconds(d.Seconds())) }

func estimated(seconds float64) Sentence {
	return Sentence{{Estimated, "≈ " + strings.TrimPrefix(phrase.FormatSeconds(seconds), "<")}}
}

func unknown() Sentence { return Sentence{{Unknown, "unknown"}} }

func join(sentences []Sentence, separator string) Sentence {
	var all Sentence
	for i, s := range sentences {
		if i > 0 {
			all = append(all, Span{Words, separator})
		}
		all = append(all, s...)
	}
	return all
}

// recorder is a voice that takes down one sentence as spans.
type recorder struct {
	names  *anon.Names
	spans  Sentence
	length int
	inCode bool
}

func (r *recorder) add(style Style, text string) {
	if text == "" || r.length > maxSentence {
		return
	}
	if last := len(r.spans) - 1; last >= 0 && r.spans[last].Style == style {
		r.spans[last].Text += text
	} else {
		r.spans = append(r.spans, Span{style, text})
	}
	if r.length += len(text); r.length > maxSentence {
		r.spans = append(r.spans, Span{Words, " …"})
	}
}

func (r *recorder) Words(text string) string {
	for i, part := range strings.Split(text, "`") {
		if r.inCode = r.inCode != (i > 0); r.inCode {
			r.add(Code, part)
		} else {
			r.add(Words, part)
		}
	}
	return ""
}

func (r *recorder) name(text string) string {
	r.add(Code, picture.Shorten(text, maxName))
	return ""
}

func (r *recorder) Address(address string) string { return r.name(r.names.Address(address)) }
func (r *recorder) Private(text string) string    { return r.name(r.names.Private(text)) }
func (r *recorder) Attribute(resource, name string) string {
	return r.name(r.names.Attribute(resource, name))
}
func (r *recorder) Term(kind phrase.TermKind, name string) string {
	return r.name(r.names.Term(kind, name))
}

func (b *builder) say(text phrase.Text) Sentence {
	r := recorder{names: b.names}
	text.In(&r)
	return r.spans
}

func (b *builder) sayAll(texts []phrase.Text) []Sentence {
	sentences := make([]Sentence, len(texts))
	for i, text := range texts {
		sentences[i] = b.say(text)
	}
	return sentences
}
