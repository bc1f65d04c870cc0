package source

import (
	"bytes"
	"regexp"
	"strings"
)

// pattern matches one wrapper's prefix while its times, counters, ids and stream names vary.
type pattern struct {
	parts []part
	// unit is the prefix without all that varies.
	unit string
	last []byte // the text that matched last
}

type part struct {
	class   partClass
	literal string
	width   int // of an id
}

type partClass uint8

const (
	literalPart partClass = iota
	numberPart
	wordPart
	idPart
	paddingPart
)

var (
	// A field varies if it is a time, a counter or a source position.
	varyingField = regexp.MustCompile(`^[^a-zA-Z]*\d[^a-zA-Z]*(m?s\W*)?$|:\d|\d[-/]\d\d[-/]\d`)
	number       = regexp.MustCompile(`\d[\d.]*`)
	// A word varies if it names a stream, or is part of a date or time.
	varyingWord = regexp.MustCompile(`^(\W*|\w+=)((?i:stdout|stderr|out|err|trace|debug|info|warn|error)|AM|PM|` +
		`Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(\W*)$`)
)

// newPattern generalises prefix, given the lines that follow its own.
func newPattern(prefix string, following sample) *pattern {
	p := &pattern{}
	var stable []string
	body := strings.TrimRight(prefix, " \t")
	for column, field := range strings.Fields(body) {
		p.parts = append(p.parts, part{class: paddingPart})
		if m := varyingWord.FindStringSubmatch(field); m != nil {
			p.parts = append(p.parts, part{literal: m[1]}, part{class: wordPart}, part{literal: m[3]})
			continue
		}
		if following.isID(field, column) {
			p.parts = append(p.parts, part{class: idPart, width: len(field)})
			continue
		}
		if !varyingField.MatchString(field) {
			p.parts = append(p.parts, part{literal: field})
			stable = append(stable, field)
			continue
		}
		for i, literal := range number.Split(field, -1) {
			if i > 0 {
				p.parts = append(p.parts, part{class: numberPart})
			}
			if literal != "" {
				p.parts = append(p.parts, part{literal: literal})
			}
		}
	}
	// The space after the prefix is exact, because indentation after it has meaning.
	p.parts = append(p.parts, part{literal: prefix[len(body):]})
	p.unit = strings.Join(stable, " ")
	return p
}

// match returns the length of the prefix that line starts with, or -1.
func (p *pattern) match(line []byte) int {
	if len(p.last) > 0 && bytes.HasPrefix(line, p.last) {
		return len(p.last)
	}
	at := 0
	for i := range p.parts {
		start := at
		switch part := &p.parts[i]; part.class {
		case literalPart:
			if i == len(p.parts)-1 && at == len(line) {
				return at // a blank line whose trailing space was trimmed
			}
			for j := range len(part.literal) {
				if at == len(line) || line[at] != part.literal[j] {
					return -1
				}
				at++
			}
			continue
		case paddingPart:
			for at < len(line) && (line[at] == ' ' || line[at] == '\t') {
				at++
			}
			continue
		case numberPart:
			for at < len(line) && (line[at]-'0' < 10 || line[at] == '.') {
				at++
			}
		case idPart:
			for at < len(line) && line[at] > ' ' {
				at++
			}
			if at-start != part.width {
				return -1
			}
		case wordPart:
			for at < len(line) && (line[at]|0x20)-'a' < 26 {
				at++
			}
		}
		if at == start {
			return -1
		}
	}
	p.last = append(p.last[:0], line[:at]...)
	return at
}
