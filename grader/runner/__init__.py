"""Calls a learner's function in a limited child process, and reports what happened."""
