"""Runs the checks on submissions, in worker processes that collect them once."""
