package tflog

import (
	"bytes"
	"unique"

	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
)

// splitProvider recognises a record that a provider wrote, and returns its logger's name and its own text.
func splitProvider(rec *record.Record) (logger, text []byte, ok bool) {
	text = rec.Message
	if rec.JSON != nil {
		switch module := string(rec.Module); module {
		case "", "provider", "plugin", "provisioner":
			return nil, nil, false
		default:
			if has(rec.Module, "backend-") {
				return nil, nil, false
			}
		}
		logger = rec.Module
	} else {
		if !has(text, "provider.") && !has(text, "plugin.") || has(text, "plugin.(") {
			return nil, nil, false
		}
		colon := bytes.IndexByte(text, ':')
		if colon < 0 {
			return text, nil, true
		}
		logger, text = text[:colon], bytes.TrimPrefix(text[colon+1:], []byte(" "))
	}
	// Providers that use Go's log package put a time and a level of their own first.
	const stamp = len("2006/01/02 15:04:05 ")
	if len(text) > stamp && text[4] == '/' && text[stamp-1] == ' ' {
		text = text[stamp:]
	}
	_, text = record.CutLevel(text)
	return logger, text, true
}

func (r *runReader) readProvider(logger, text []byte, rec *record.Record) {
	switch {
	case has(text, "Received request"):
		rpc := rec.Field("tf_rpc")
		if has(rpc, "Validate") || has(rpc, "Upgrade") {
			return // these never leave the machine
		}
		call := run.Call{
			Span: run.Span{Start: r.Duration, End: run.Unknown}, Line: r.LastLine,
			ID: string(rec.Field("tf_req_id")), RPC: intern(rpc), ResourceType: resourceType(rec),
		}
		r.openCalls[call.ID] = len(r.Calls)
		r.Calls = append(r.Calls, call)
	case has(text, "Served request"):
		id := rec.Field("tf_req_id")
		if index, open := r.openCalls[string(id)]; open {
			r.Calls[index].End = r.Duration
			delete(r.openCalls, string(id))
		}
	case has(text, "plugin address") && !r.traits.LogsVisits:
		r.pluginReady()
	case has(text, "plugin received interrupt signal"): // core logs an interrupt only once it can act on it
		if len(r.Interrupts) == 0 {
			r.Interrupts = append(r.Interrupts, r.now())
		}
	case has(text, "panic: "), has(text, "fatal error: "):
		if len(r.Crashes) == 0 {
			r.Crashes = append(r.Crashes, run.Crash{Event: r.now(), Provider: providerIn(logger).Name, Reason: summary(text)})
		}
	default:
		if retry, ok := parseRetry(text); ok {
			retry.Event, retry.Provider = r.now(), providerIn(logger).Name
			retry.CallID, retry.ResourceType = string(rec.Field("tf_req_id")), resourceType(rec)
			if method := rec.Field("rpc.method"); retry.Request == "" {
				retry.Request = intern(method)
			}
			r.Retries = append(r.Retries, retry)
		}
	}
}

func resourceType(rec *record.Record) string {
	if name := rec.Field("tf_resource_type"); name != nil {
		return intern(name)
	}
	return intern(rec.Field("tf_data_source_type"))
}

func intern(text []byte) string { return unique.Make(string(text)).Value() }
