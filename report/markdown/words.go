package markdown

import "tfgraph/analysis/phrase"

// Words escapes tfgraph's own words and figures. It is not enough for the user's text, which needs Code.
func Words(text string) string { return (&voice{inner: phrase.Plain{}}).Words(text) }
