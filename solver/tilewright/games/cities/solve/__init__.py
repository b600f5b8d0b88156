"""The solvers. `verbs` is the way in."""
