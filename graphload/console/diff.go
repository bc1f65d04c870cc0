package console

import (
	"regexp"
	"strconv"
	"strings"

	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
)

var (
	diffHeading   = regexp.MustCompile(`^  # (\S.*?) (has changed|has been changed|must be replaced|will be updated in-place|will be .*|is tainted.*|has .*)$`)
	diffAttribute = regexp.MustCompile(`^( +)[~+-] "?([\w-]+)"? *(?:= (.*)|\{.*)$`)
	stringChange  = regexp.MustCompile(`^("(?:\\.|[^"\\])*") -> ("(?:\\.|[^"\\])*")`)
)

// attributeIndent is the indentation of a resource's own attributes in a printed plan.
const attributeIndent = 6

// diffReader follows a printed plan. Terraform has already hidden its sensitive values.
type diffReader struct {
	plan      *plan.Plan
	change    *plan.Change
	attribute *plan.Attribute
}

// readDiff reports whether line is part of a printed plan.
func (r *Reader) readDiff(line string, number int) bool {
	d := &r.diff
	if strings.HasPrefix(line, "Plan: ") && d.plan != nil {
		r.plans = append(r.plans, d.plan)
		*d = diffReader{}
		return false
	}
	if strings.HasPrefix(line, "  # ") {
		d.startChange(line, run.Position{File: r.File, Line: number})
		return true
	}
	if d.change == nil || !strings.HasPrefix(line, "      ") {
		return false
	}
	if m := diffAttribute.FindStringSubmatch(line); m != nil {
		if len(m[1]) == attributeIndent {
			d.change.Attributes = append(d.change.Attributes, plan.Attribute{Name: m[2]})
			d.attribute = &d.change.Attributes[len(d.change.Attributes)-1]
		}
		if values := stringChange.FindStringSubmatch(m[3]); values != nil && d.attribute != nil {
			before, _ := strconv.Unquote(values[1]) // an HCL escape that Go lacks leaves the value empty
			after, _ := strconv.Unquote(values[2])
			d.attribute.Before.Leaves = append(d.attribute.Before.Leaves, before)
			d.attribute.After.Leaves = append(d.attribute.After.Leaves, after)
		}
	}
	if d.attribute != nil {
		d.attribute.ForcesReplacement = d.attribute.ForcesReplacement || strings.HasSuffix(line, "# forces replacement")
		d.attribute.Unknown = d.attribute.Unknown || strings.Contains(line, "(known after apply)")
	}
	return true
}

func (d *diffReader) startChange(line string, at run.Position) {
	m := diffHeading.FindStringSubmatch(line)
	if m == nil {
		return
	}
	if d.plan == nil {
		d.plan = &plan.Plan{Position: at, Printed: true, MarksSensitive: true}
	}
	d.change, d.attribute = nil, nil
	list, change := &d.plan.Changes, plan.Change{Position: at, Address: m[1]}
	switch verdict := m[2]; {
	case strings.HasSuffix(verdict, "changed"):
		list, change.Action = &d.plan.Drift, plan.Update
	case verdict == "will be updated in-place":
		change.Action = plan.Update
	case strings.Contains(verdict, "replaced"):
		change.Action, change.Requested = plan.Replace, verdict != "must be replaced"
	default:
		return
	}
	*list = append(*list, change)
	d.change = &(*list)[len(*list)-1]
}
