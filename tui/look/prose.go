package look

import (
	"strings"

	"tfgraph/analysis/phrase"
)

// No input can forge these marks, since phrase.Printable removes control characters.
const addressMark, codeMark = "\x01", "\x02"

type markingVoice struct{ phrase.Plain }

func (markingVoice) Words(text string) string { return strings.ReplaceAll(text, "`", codeMark) }

func (markingVoice) Address(address string) string {
	return addressMark + phrase.Printable(address) + addressMark
}

// Prose writes a sentence with its addresses and code picked out.
func (r Role) Prose(t phrase.Text) Line {
	var line Line
	for i, part := range strings.Split(t.In(markingVoice{}), codeMark) {
		for j, piece := range strings.Split(part, addressMark) {
			role := r
			if i%2 == 1 {
				role = Code
			} else if j%2 == 1 {
				role = Address
			}
			line = append(line, role.Text(piece)...)
		}
	}
	return line
}
