package tflog

import "tfgraph/graphload/run"

// outcome infers how c ended. Terraform logs neither an exit status nor a last line.
func (r *runReader) outcome(c *run.Run) run.Outcome {
	last := c.LastPhase()
	failed := len(c.Errors) > 0 || len(c.Crashes) > 0 || last != nil && last.Invalid != nil
	walking := last != nil && last.Walk && !last.Finished
	switch {
	case failed && walking && c.Detail == run.Trace && !r.exiting && len(last.Visiting) > 0:
		return run.Unfinished // other operations were still running
	case failed:
		return run.Failed
	case len(c.Interrupts) > 0:
		return run.Unfinished
	case !walksToCompletion(c.Command.Name):
		if r.exiting {
			return run.Completed
		}
		return run.Undetermined
	case len(c.Prompts) > 0 && !c.Prompts[len(c.Prompts)-1].Answered:
		return run.Unfinished
	case r.reachedGoal(c):
		return run.Completed
	case r.exiting && (r.torn || walking && c.Detail == run.Trace || !c.Command.Known):
		return run.Undetermined
	case r.exiting:
		return run.Failed // it cleaned up without doing its job: a bad configuration, or approval refused
	case c.Detail < run.Trace && r.plugins.running <= 0 && last != nil && !r.inDestroyEdges && !c.CutShort:
		return run.Undetermined
	case c.Detail == run.Info && last == nil && len(c.Lock.Attempts) == 0:
		return run.Undetermined
	}
	return run.Unfinished
}

func walksToCompletion(command string) bool {
	return command == "" || command == "plan" || command == "apply" || command == "destroy" || command == "refresh"
}

// reachedGoal reports whether the command's last walk ran to its end.
func (r *runReader) reachedGoal(c *run.Run) bool {
	last := c.LastPhase()
	if last == nil {
		return r.exiting && c.Detail == run.Info
	}
	// Below TRACE a walk's end shows only in its providers being shut down.
	over := last.Finished || r.exiting || c.Detail < run.Trace && r.plugins.stoppedAll() && !r.inDestroyEdges && !c.CutShort
	switch {
	case !over:
		return false
	case last.Stage == run.StageApply:
		return last.Walk
	case c.Command.Applies(): // with nothing to change, 0.15 to 1.1 stop after the plan
		return r.exiting && last.Walk && last.Stage == run.StagePlan && len(c.Prompts) == 0
	case c.Command.Name == "refresh" && last.Stage == run.StageRefresh:
		return last.Walk
	case last.Stage == run.StageApplyCheck:
		return c.Command.Name != "" || r.exiting
	}
	planned := last.Stage == run.StageDestroyPlan || last.Stage == run.StagePlan && !c.Command.Destroy
	return planned && last.Walk && (c.Command.Name != "" || r.exiting)
}
