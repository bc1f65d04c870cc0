// Package jsonout writes results as JSON. Field names are a contract: add to them, never change them.
package jsonout

import (
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tfgraph/analysis/phrase"
)

// Schema is the version of the contract.
const Schema = 1

// Write prints one indented document. Nil slices become [].
func Write[Document any](w io.Writer, document Document) error {
	encoder := jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(encoder, document, json.Deterministic(true))
}

func seconds(d time.Duration) float64 { return phrase.Round(d.Seconds()) }
