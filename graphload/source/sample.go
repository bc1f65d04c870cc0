package source

import "strings"

// sample is the leading fields of some consecutive lines.
type sample [][]string

func sampleOf(data []byte) sample {
	const maxLines, maxWidth = 128, 256
	var lines sample
	for len(data) > 0 && len(lines) < maxLines {
		var line []byte
		line, data = CutLine(data)
		lines = append(lines, strings.Fields(string(line[:min(len(line), maxWidth)])))
	}
	return lines
}

// isID tells a line's own id from a unit's name, which may look just as random. A name comes
// back, while an id's column holds a new value of the same width on nearly every line.
// Times and counters differ only in their digits, and are not ids.
func (s sample) isID(field string, column int) bool {
	const minValues = 4
	values, lettersDiffer := map[string]bool{}, false
	for _, fields := range s {
		if len(fields) <= column || len(fields[column]) != len(field) {
			continue
		}
		if fields[column] == field {
			return false
		}
		values[fields[column]] = true
		lettersDiffer = lettersDiffer || withoutDigits(fields[column]) != withoutDigits(field)
	}
	return lettersDiffer && len(values) >= max(minValues, len(s)*3/4)
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, text)
}
