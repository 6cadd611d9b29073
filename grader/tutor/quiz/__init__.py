"""Questions on a learner's own passing code. Each answer comes from runs of that code."""
